//! Where games start.

mod file;
mod generator;
mod stored;

use std::collections::HashSet;

use crate::game::{Canonical, Game, Position, Rules, Square};
use crate::support::random::Random;

pub use file::OpeningsFile;
pub use generator::{Generator, OpeningStyle};
pub use stored::StoredOpenings;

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

    pub fn stored(set: StoredOpenings, rules: Rules, seed: u64) -> Self {
        Self::shuffled(set.name, set.games(rules), seed)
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
