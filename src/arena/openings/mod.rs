//! Where games start.

mod file;
mod generator;

use std::collections::HashSet;

use crate::game::{Canonical, Game, Position, Rules, Square};
use crate::support::random::Random;

pub use file::OpeningsFile;
pub use generator::{Generator, OpeningStyle};

const CENTRE: Square = Square::new(4, 4);

pub enum Openings {
    /// This many uniformly random plies.
    Random(usize),
    /// e5 and a random reply, as games start on CodinGame's ladder.
    Centre,
    Empty,
    /// Used in this order, over and over. Records name them by `origin` and a checksum.
    Listed {
        origin: &'static str,
        games: Vec<Game>,
    },
}

impl Openings {
    pub fn read(file: &OpeningsFile<'_>, seed: u64) -> anyhow::Result<Self> {
        Ok(Self::shuffled("file", file.read()?, seed))
    }

    /// The built-in lines that start as games on CodinGame's ladder do.
    pub fn ladder(rules: Rules, seed: u64) -> Self {
        Self::shuffled("ladder", ladder_games(rules), seed)
    }

    fn shuffled(origin: &'static str, mut games: Vec<Game>, seed: u64) -> Self {
        Random::new(seed, 0).shuffle(&mut games);
        Self::Listed { origin, games }
    }

    /// Cuts the longer lines of a list to `plies` moves, and keeps the first of those that then
    /// reach the same position. Returns whether any was longer.
    pub fn cut(&mut self, plies: usize) -> bool {
        let Self::Listed { games, .. } = self else { return false };
        if games.iter().all(|game| game.moves().len() <= plies) {
            return false;
        }
        let mut seen = HashSet::new();
        games.retain_mut(|game| {
            let mut start = Game::new(*game.start());
            for &square in game.moves().iter().take(plies) {
                start.try_play(square).expect("the move was legal before");
            }
            *game = start;
            seen.insert(Canonical::of(game.position()).key)
        });
        true
    }

    /// The openings of a list, in order. Other kinds are made as they are needed, and give none.
    pub fn listed(&self) -> &[Game] {
        match self {
            Self::Listed { games, .. } => games,
            _ => &[],
        }
    }

    pub(super) fn get(&self, rules: Rules, seed: u64, round: u64) -> Game {
        let mut game = Game::new(Position::new(rules));
        let mut random = Random::new(seed, round);
        match self {
            Self::Random(plies) => random_line(&game, *plies, &mut random),
            Self::Centre => {
                game.try_play(CENTRE).expect("any first move is legal");
                random_line(&game, 1, &mut random)
            }
            Self::Empty => game,
            Self::Listed { games, .. } => games[(round % games.len() as u64) as usize].clone(),
        }
    }

    /// Whether some opening cannot be reached by playing its moves from the empty board.
    pub(super) fn has_fen(&self) -> bool {
        self.listed().iter().any(|game| game.start().ply() > 0)
    }

    /// Differs whenever the openings do.
    pub(super) fn describe(&self) -> String {
        match self {
            Self::Random(plies) => format!("random {plies}"),
            Self::Centre => "centre".into(),
            Self::Empty => "empty".into(),
            Self::Listed { origin, games } => {
                let mut sum = crc32fast::Hasher::new();
                for game in games {
                    sum.update((game.start().fen() + &move_list(game)).as_bytes());
                }
                format!("{origin} {:08x}", sum.finalize())
            }
        }
    }
}

pub fn move_list(game: &Game) -> String {
    game.moves().iter().map(Square::to_string).collect::<Vec<_>>().join(" ")
}

/// Continues a game by uniformly random plies that do not end it.
fn random_line(start: &Game, plies: usize, random: &mut Random) -> Game {
    let mut game = start.clone();
    while game.moves().len() < start.moves().len() + plies {
        let moves = game.position().legal_moves();
        game.try_play(moves[random.below(moves.len())]).expect("the move is legal");
        if game.position().is_over() {
            game = start.clone();
        }
    }
    game
}

/// The built-in `ladder` openings. They are stored, so that they cost no time and stay the same
/// when the engine changes. docs/match-openings.md says how they were made.
///
/// One move list a line. No board is won in any, so all are legal under all rules.
const LADDER: &str = include_str!("ladder.txt");

fn ladder_games(rules: Rules) -> Vec<Game> {
    let play = |line: &str| {
        let mut game = Game::new(Position::new(rules));
        for word in line.split_whitespace() {
            game.try_play(word.parse().expect("a square")).expect("a legal move");
        }
        game
    };
    LADDER.lines().map(play).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_is_its_own_under_all_rules() {
        for rules in Rules::ALL {
            let games = ladder_games(rules);
            assert!(games.iter().all(|game| game.moves()[0] == CENTRE && game.moves().len() == 8));
            let distinct: HashSet<_> =
                games.iter().map(|it| Canonical::of(it.position()).key).collect();
            assert_eq!((games.len(), distinct.len()), (5000, 5000));
        }
    }

    /// Records hold this label, and a match resumes only while it stays the same.
    #[test]
    fn a_seed_gives_the_same_lines_in_every_release() {
        assert_eq!(Openings::ladder(Rules::Standard, 1).describe(), "ladder 5520964d");
    }
}
