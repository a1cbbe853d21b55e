//! `ninefold book build --games`: growing a book along one player's games.
//!
//! Each game is surveyed by short searches and by the solver, and its rival's moves are noted. The
//! book then chooses the moves that do best against those rivals. Where a game went wrong, and where
//! the book's choice leaves it, longer searches follow until that choice stands.

use std::collections::HashMap;
use std::fmt::Write;
use std::time::{Duration, Instant};

use anyhow::{ensure, Result};

use super::builder::Builder;
use super::played::PlayedGames;
use crate::engine::book::{Book, BookMove};
use crate::game::{Bounds, Canonical, Player, Position, Square, Verdict};
use crate::solver::suite::{result_of, solve_moves};
use crate::solver::Solver;
use crate::support::output::note;
use crate::support::quoted::printable;

/// The last position that gets an entry follows this many moves. A bot proves later ones itself.
const DEEPEST_PLY: usize = 45;
/// Before this ply the solver has no hope.
const FIRST_SOLVED_PLY: usize = 24;
/// A search of the survey has this share of a full one's nodes.
const SURVEY_DIVISOR: u32 = 5;
/// The solver's nodes for a position, for each node of a full search. They take about as long.
const SOLVER_NODES_PER_NODE: u64 = 4;
/// A move went wrong if it is worth this much less than the best.
const LEAST_ERROR: f32 = 0.05;
/// A value below this is nearer to a loss than to a draw.
const LIKELY_LOST: f32 = -0.5;
const NOTE_INTERVAL: Duration = Duration::from_secs(60);

/// A game, from the player's side.
struct OwnGame {
    /// Where it is in its file.
    place: String,
    side: Player,
    /// For the player: -1, 0 or 1.
    result: i8,
    /// Each position up to `DEEPEST_PLY`, with the move that was played.
    plies: Vec<(Position, Square)>,
    /// The first plies, which an opening imposed on both players.
    imposed: usize,
}

/// A move of the player's, and the one that the book would play in its place.
struct Improvement {
    position: Position,
    played: BookMove,
    better: BookMove,
}

pub struct Preparation<'b> {
    builder: &'b mut Builder,
    solver: Solver,
    games: Vec<OwnGame>,
    /// Of a full search.
    nodes: u32,
}

impl<'b> Preparation<'b> {
    pub fn new(
        builder: &'b mut Builder,
        files: &PlayedGames,
        sides: &[Player],
        nodes: u32,
    ) -> Result<Self> {
        let (rules, mut games) = (builder.findings.rules, Vec::new());
        files.read(rules, |record, place| {
            let mut position = Position::new(rules);
            let Some(outcome) = record.result() else { return };
            if *record.game().start() != position {
                return;
            }
            let mut plies = Vec::new();
            for &square in record.game().moves().iter().take(DEEPEST_PLY + 1) {
                plies.push((position, square));
                position.play(square);
            }
            for &side in sides.iter().filter(|&&side| files.is_own(record, side)) {
                let (place, plies, imposed) = (place.clone(), plies.clone(), record.book_plies());
                games.push(OwnGame {
                    place,
                    side,
                    result: outcome.value_for(side),
                    plies,
                    imposed,
                });
            }
        })?;
        ensure!(
            !games.is_empty(),
            "the player has no finished game from the empty board to prepare from"
        );
        // If the run is cut short, the losses have been seen.
        games.sort_by_key(|game| game.result);
        let solver = Solver::new(builder.engine.options().clone())?;
        Ok(Self { builder, solver, games, nodes })
    }

    /// Returns what the book now does in each game, or nothing after Ctrl-C.
    pub fn run(mut self) -> Result<String> {
        let mut noted = Instant::now();
        for index in 0..self.games.len() {
            self.survey(index)?;
            if noted.elapsed() >= NOTE_INTERVAL {
                note!("{} of {} games surveyed", index + 1, self.games.len());
                noted = Instant::now();
            }
        }
        self.note_rival_moves();
        while !self.builder.supervisor.was_interrupted() {
            let book = Book::new(self.builder.findings.clone());
            let mut wanted: Vec<_> =
                self.games.iter().flat_map(|game| game.critical(&book)).collect();
            wanted.retain(|position| {
                position.ply() <= DEEPEST_PLY && self.builder.lacks(position, self.nodes)
            });
            if wanted.is_empty() {
                return self.changes(&book);
            }
            for position in wanted {
                if self.builder.lacks(&position, self.nodes) {
                    let proofs = self.solve(&position);
                    self.add(position, self.nodes, &proofs)?;
                }
            }
        }
        Ok(String::new())
    }

    /// Solves a game from its end backwards as far as the solver reaches, and searches all of it.
    fn survey(&mut self, index: usize) -> Result<()> {
        let (side, short) = (self.games[index].side, (self.nodes / SURVEY_DIVISOR).max(1));
        let mut positions: Vec<_> =
            self.games[index].plies.iter().map(|&(position, _)| position).collect();
        let (mut proofs, mut is_lost) = (vec![Vec::new(); positions.len()], true);
        for ply in (0..positions.len()).rev() {
            let position = positions[ply];
            let mut result = self.builder.findings.result(&position);
            if result.is_none() {
                // A position that has been surveyed before is beyond the solver's reach.
                if !self.builder.lacks(&position, short) {
                    break;
                }
                proofs[ply] = self.solve(&position);
                result = result_of(&proofs[ply]);
            }
            // Of an ending that stays lost, the first position says all.
            let lost = if position.side_to_move() == side { Verdict::Loss } else { Verdict::Win };
            is_lost &= result == Some(lost);
            if is_lost {
                positions.truncate(ply + 1);
            }
            if result.is_none() {
                break;
            }
        }
        for (ply, position) in positions.into_iter().enumerate() {
            // A short search is not to take the place of another network's long one.
            let is_foreign =
                self.builder.findings.contains(&position) && self.builder.lacks(&position, 1);
            self.add(position, if is_foreign { self.nodes } else { short }, &proofs[ply])?;
        }
        Ok(())
    }

    /// What the solver proves of each move, if it is worth asking.
    fn solve(&mut self, position: &Position) -> Vec<(Square, Bounds)> {
        if position.ply() < FIRST_SOLVED_PLY {
            return Vec::new();
        }
        let nodes = u64::from(self.nodes) * SOLVER_NODES_PER_NODE;
        solve_moves(&mut self.solver, *position, nodes, &|| {
            self.builder.supervisor.was_interrupted()
        })
    }

    fn add(&mut self, position: Position, nodes: u32, proofs: &[(Square, Bounds)]) -> Result<()> {
        if self.builder.supervisor.was_interrupted() {
            return Ok(());
        }
        // Beside a proof, the search only ranks the moves that are left.
        let is_solved = result_of(proofs).is_some();
        self.builder.search(position, if is_solved { nodes.div_ceil(10) } else { nodes })?;
        self.builder.findings.prove(&position, proofs);
        Ok(())
    }

    fn note_rival_moves(&mut self) {
        let mut counts = HashMap::<_, u8>::new();
        for game in &self.games {
            for &(position, square) in game.chosen_by(!game.side) {
                let canonical = Canonical::of(&position);
                let games = counts.entry((canonical.key, canonical.square(square))).or_default();
                *games = games.saturating_add(1);
                self.builder.findings.note_rival_move(&position, square, *games);
            }
        }
    }

    fn changes(&self, book: &Book) -> Result<String> {
        let (mut text, mut changed) = (String::new(), 0);
        for game in &self.games {
            let departure = game.departure(book);
            if game.result > 0 && departure.is_none() {
                continue;
            }
            let result = ["lost", "drawn", "won"][(game.result + 1) as usize];
            writeln!(text, "{}, {result} as {}", printable(&game.place), game.side)?;
            if let Some(error) = game.worst_error(book) {
                writeln!(text, "  went wrong at {}", error.describe())?;
            }
            match &departure {
                Some(departure) => writeln!(text, "  the book departs at {}", departure.describe()),
                None => writeln!(text, "  the book finds nothing better"),
            }?;
            changed += usize::from(departure.is_some());
        }
        writeln!(
            text,
            "The book departs from {changed} of {} games, and repeats the others.",
            self.games.len()
        )?;
        Ok(text)
    }
}

impl OwnGame {
    /// The plies at which this side chose its move.
    fn chosen_by(&self, side: Player) -> impl Iterator<Item = &(Position, Square)> {
        self.plies
            .iter()
            .skip(self.imposed)
            .filter(move |(position, _)| position.side_to_move() == side)
    }

    /// The player's moves that are not the ones which `choose` gives.
    fn improvements<'a>(
        &'a self,
        book: &'a Book,
        choose: impl Fn(&Position) -> Option<Square> + 'a,
    ) -> impl Iterator<Item = Improvement> + 'a {
        self.chosen_by(self.side).filter_map(move |&(position, played)| {
            let (better, canonical) = (choose(&position)?, Canonical::of(&position));
            if canonical.square(better) == canonical.square(played) {
                return None;
            }
            let (played, better) =
                (book.describe(&position, played)?, book.describe(&position, better)?);
            Some(Improvement { position, played, better })
        })
    }

    /// The first move at which the book leaves the game.
    fn departure(&self, book: &Book) -> Option<Improvement> {
        self.improvements(book, |position| book.best_moves(position).first().copied()).next()
    }

    /// The move that gave most away, in a game that was not won.
    fn worst_error(&self, book: &Book) -> Option<Improvement> {
        let errors = self.improvements(book, |position| book.best_move(position));
        let errors = errors.filter(|error| self.result < 1 && error.gain() >= LEAST_ERROR);
        errors.max_by(|a, b| a.gain().total_cmp(&b.gain()))
    }

    /// The positions that deserve a full search: where the game could have gone better, and the two
    /// that would follow.
    fn critical(&self, book: &Book) -> Vec<Position> {
        let mut positions = Vec::new();
        for Improvement { mut position, better, .. } in
            [self.departure(book), self.worst_error(book)].into_iter().flatten()
        {
            positions.push(position);
            // After a proven move there is nothing to check.
            if better.bounds.result().is_none() {
                for &square in better.line.iter().take(2) {
                    position.play(square);
                    positions.push(position);
                }
            }
        }
        positions
    }
}

impl Improvement {
    fn gain(&self) -> f32 {
        self.better
            .value
            .zip(self.played.value)
            .map_or(0.0, |(better, played)| given_away(better, played))
    }

    fn describe(&self) -> String {
        let [better, played] = [&self.better, &self.played].map(|known| match known.value {
            Some(value) if known.bounds == Bounds::UNKNOWN => {
                format!("{} ({value:+.2})", known.square)
            }
            Some(_) => format!("{} (proven: {})", known.square, known.bounds),
            None => known.square.to_string(),
        });
        format!("ply {}: {better} in place of {played}", self.position.ply() + 1)
    }
}

/// In a position that seems lost already, a value falls because the proof has come within reach, and
/// not because of the move.
fn given_away(better: f32, played: f32) -> f32 {
    if better < LIKELY_LOST {
        0.0
    } else {
        better - played
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_move_goes_wrong_in_a_position_that_seems_lost() {
        assert!(given_away(-0.72, -1.0) < LEAST_ERROR);
        assert!(given_away(-0.25, -1.0) > given_away(0.25, 0.0));
    }
}
