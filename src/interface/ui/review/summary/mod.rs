//! Many reviews of one player: in which phase and from which openings the points went.

mod text;

use std::collections::BTreeMap;

use super::Review;
use crate::game::{Game, Outcome, Player, Position, Symmetry};
use crate::interface::backend::{Verdict, GRADES};
use crate::support::quoted::printable;

/// Each phase, and the number of stones with which it starts.
const PHASES: [(&str, usize); 3] =
    [("opening, moves 1-10", 0), ("middle, moves 11-20", 20), ("ending, from move 21", 40)];
/// How long an opening is that the players chose.
const OWN_OPENING_PLIES: usize = 2;
const SHOWN_MISTAKES: usize = 5;

#[derive(Clone, Copy, Default)]
struct Phase {
    moves: u32,
    loss: f32,
    /// In the order of `GRADES`.
    grades: [u32; 3],
    /// The games that were lost at one of its moves.
    defeats: u32,
}

#[derive(Clone, Copy, Default)]
struct Results {
    games: u32,
    /// Wins, draws and losses.
    outcomes: [u32; 3],
    /// The sum of the expected scores after the opening.
    expected: f32,
    loss: f32,
}

pub struct Summary {
    name: String,
    engine: String,
    /// The games that are to be reviewed, and those that have been.
    wanted: usize,
    reviewed: usize,
    phases: [Phase; 3],
    total: Results,
    /// By the opening and the side's index, with the name under which it was first met.
    openings: BTreeMap<(String, usize), (String, Results)>,
    /// Losses with the game still going on: by time, a crash or resignation.
    forfeits: u32,
    /// The largest losses, each with its description.
    worst: Vec<(f32, String)>,
}

impl Summary {
    pub fn new(name: &str, wanted: usize) -> Self {
        Self {
            name: name.into(),
            engine: String::new(),
            wanted,
            reviewed: 0,
            phases: Default::default(),
            total: Results::default(),
            openings: BTreeMap::new(),
            forfeits: 0,
            worst: Vec::new(),
        }
    }

    /// Counts a game in which the player had these sides. `place` says where to find it.
    pub fn add(&mut self, review: &Review, sides: &[Player], place: &str) {
        self.reviewed += 1;
        self.engine.clone_from(&review.engine);
        let (game, result) = (&review.record.game, review.record.result);
        let opening_plies = match review.book_plies {
            0 if game.start().ply() == 0 => OWN_OPENING_PLIES.min(game.moves().len()),
            imposed => imposed,
        };
        for &side in sides {
            let loss: f32 = (review.judged.verdicts.iter())
                .filter(|it| it.mover == side && !it.is_imposed)
                .map(|it| self.add_move(review, it, place))
                .sum();
            if let Some(it) = review.judged.turning_point.filter(|it| it.mover == side) {
                self.phase_of(game, &it).defeats += 1;
            }
            self.forfeits +=
                u32::from(result == Some(Outcome::Win(!side)) && !game.position().is_over());
            let (name, key) = opening_names(game, opening_plies);
            let opening = self.openings.entry((key, side.index()));
            for results in [&mut self.total, &mut opening.or_insert((name, Results::default())).1] {
                results.games += 1;
                results.expected += review.judged.best[opening_plies].score.percent_for(side);
                results.loss += loss;
                if let Some(outcome) = result {
                    results.outcomes[(1 - outcome.value_for(side)) as usize] += 1;
                }
            }
        }
    }

    /// Returns the move's loss.
    fn add_move(&mut self, review: &Review, verdict: &Verdict, place: &str) -> f32 {
        let phase = self.phase_of(&review.record.game, verdict);
        phase.moves += 1;
        phase.loss += verdict.loss;
        if let Some(grade) = GRADES.iter().position(|&it| Some(it) == verdict.grade) {
            phase.grades[grade] += 1;
            let (label, best) = (review.label(verdict), review.judged.best[verdict.index].moves[0]);
            let text = format!("{label:<11} {:>4}  {best}    {}", verdict.loss, printable(place));
            self.worst.push((verdict.loss, text));
            self.worst.sort_by(|a, b| b.0.total_cmp(&a.0));
            self.worst.truncate(SHOWN_MISTAKES);
        }
        verdict.loss
    }

    fn phase_of(&mut self, game: &Game, verdict: &Verdict) -> &mut Phase {
        let stones = game.start().ply() + verdict.index;
        &mut self.phases[PHASES.iter().rposition(|phase| phase.1 <= stones).unwrap_or(0)]
    }
}

/// The opening as it was played, and the name that it shares with its mirror images.
fn opening_names(game: &Game, plies: usize) -> (String, String) {
    let start = game.start();
    let names = Symmetry::ALL.map(|symmetry| {
        let is_empty = *start == Position::new(start.rules());
        let fen = (!is_empty).then(|| symmetry.position(start).fen());
        let moves = game.moves()[..plies].iter().map(|&it| symmetry.square(it).to_string());
        fen.into_iter().chain(moves).reduce(|a, b| a + " " + &b).unwrap_or("none".into())
    });
    (names[0].clone(), names.into_iter().min().unwrap_or_default())
}
