//! Self-play games, and the file that holds them.

use std::path::Path;

use anyhow::{ensure, Context, Result};

use crate::container::{Content, Format};
use crate::game::{Position, Rules, Square};

/// The body is the plies of whole games from the empty board. A ply is its square and its
/// `Choice`; unless that is `Opening`, the value in 16 bits and a byte for each legal move follow.
const FORMAT: Format = Format {
    name: "self-play file",
    signature: *b"9FOLDPLY",
    versions: 1..=1,
    most_mebibytes: 4096,
};
pub const VALUE_ONE: f32 = i16::MAX as f32;

/// Why a move was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// For variety, without a search.
    Opening = 0,
    /// The search liked it best.
    Best = 1,
    /// For variety, against the search's advice.
    Exploratory = 2,
}

/// One move of a game, with what the search thought before it.
#[derive(Clone, Copy, Debug)]
pub struct Ply<'a> {
    /// Before the move.
    pub position: Position,
    /// The move that was played.
    pub square: Square,
    /// Why it was. An opening move has a value of 0 and an empty policy.
    pub choice: Choice,
    /// For the side to move.
    pub value: f32,
    /// In proportion to the visits of each legal move; all zero when no move is better than another.
    pub policy: &'a [u8],
}

/// Games in the form of their file, which takes about 13 bytes a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Games {
    /// Those of every game.
    pub rules: Rules,
    bytes: Vec<u8>,
}

impl Games {
    pub(crate) fn new(rules: Rules) -> Self {
        Self { rules, bytes: Vec::new() }
    }

    pub(crate) fn push(&mut self, ply: &Ply) {
        self.bytes.extend([ply.square.index() as u8, ply.choice as u8]);
        if ply.choice != Choice::Opening {
            self.bytes.extend(((ply.value * VALUE_ONE) as i16).to_le_bytes());
            self.bytes.extend(ply.policy);
        }
    }

    pub(crate) fn followed_by(mut self, other: Self) -> Self {
        self.bytes.extend(other.bytes);
        self
    }

    /// Reads a self-play file, and checks every move.
    ///
    /// # Errors
    ///
    /// Names the file, and says why it cannot be read.
    pub fn read(path: &Path) -> Result<Self> {
        FORMAT.read(path, |Content { rules, body, .. }| {
            let games = Self { rules, bytes: body.to_vec() };
            games.try_for_each(|_| {})?;
            Ok(games)
        })
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        FORMAT.seal(self.rules, &self.bytes)
    }

    /// Hands each game's plies to `visit`.
    #[allow(clippy::missing_panics_doc, reason = "only whole games are ever held")]
    pub fn for_each(&self, visit: impl FnMut(&[Ply])) {
        self.try_for_each(visit).expect("the games were checked when read");
    }

    fn try_for_each(&self, mut visit: impl FnMut(&[Ply])) -> Result<()> {
        let mut rest = &self.bytes[..];
        let mut plies = Vec::new();
        while !rest.is_empty() {
            let mut position = Position::new(self.rules);
            while !position.is_over() {
                let ply = parse_ply(&mut rest, position).context("a game is malformed")?;
                ensure!(position.is_legal(ply.square), "a game has an illegal move");
                position.play(ply.square);
                plies.push(ply);
            }
            visit(&plies);
            plies.clear();
        }
        Ok(())
    }
}

fn parse_ply<'a>(bytes: &mut &'a [u8], position: Position) -> Option<Ply<'a>> {
    let &[square, choice] = bytes.split_off(..2)? else { return None };
    let square =
        (usize::from(square) < Square::COUNT).then(|| Square::from_index(square.into()))?;
    let choice = *[Choice::Opening, Choice::Best, Choice::Exploratory].get(usize::from(choice))?;
    let mut ply = Ply { position, square, choice, value: 0.0, policy: &[] };
    if choice != Choice::Opening {
        ply.value =
            f32::from(i16::from_le_bytes(bytes.split_off(..2)?.try_into().ok()?)) / VALUE_ONE;
        ply.policy = bytes.split_off(..position.legal_moves().len())?;
    }
    Some(ply)
}
