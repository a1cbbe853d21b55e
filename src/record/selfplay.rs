//! Self-play games, and the file that holds them.

use std::path::Path;

use anyhow::{ensure, Context, Result};

use crate::game::{Position, Rules, Square};
use crate::support::container::{Content, Format};

/// The body is the plies of whole games from the empty board. A ply is its square and its
/// `Choice`; unless that is `Opening`, the value in 16 bits and a byte for each legal move follow.
/// From version 2 on, leaves may follow each game.
const FORMAT: Format = Format {
    name: "self-play file",
    signature: *b"9FOLDPLY",
    versions: 1..=2,
    most_mebibytes: 4096,
};
pub const VALUE_ONE: f32 = i16::MAX as f32;
/// Begins a leaf, where the next game would begin with a square.
const LEAF_MARK: u8 = u8::MAX;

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

/// A position beside a game, such as a search has at its leaves, with what a search thought of it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leaf<'a> {
    pub position: Position,
    /// For the side to move.
    pub value: f32,
    /// In proportion to the odds of each legal move.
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
            self.push_label(ply.value, ply.policy);
        }
    }

    /// `moves` lead to the leaf from a position of the last game.
    pub(crate) fn push_leaf(&mut self, moves: &[Square], leaf: &Leaf) {
        let shared_plies = leaf.position.ply() - moves.len();
        self.bytes.extend([LEAF_MARK, shared_plies as u8, moves.len() as u8]);
        self.bytes.extend(moves.iter().map(|square| square.index() as u8));
        self.push_label(leaf.value, leaf.policy);
    }

    fn push_label(&mut self, value: f32, policy: &[u8]) {
        self.bytes.extend(((value * VALUE_ONE) as i16).to_le_bytes());
        self.bytes.extend(policy);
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
            games.try_for_each(|_, _| {})?;
            Ok(games)
        })
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        FORMAT.seal(self.rules, &self.bytes)
    }

    /// Hands each game's plies to `visit`.
    pub fn for_each(&self, mut visit: impl FnMut(&[Ply])) {
        self.for_each_with_leaves(|plies, _| visit(plies));
    }

    pub(crate) fn for_each_with_leaves(&self, visit: impl FnMut(&[Ply], &[Leaf])) {
        self.try_for_each(visit).expect("the games were checked when read");
    }

    fn try_for_each(&self, mut visit: impl FnMut(&[Ply], &[Leaf])) -> Result<()> {
        let mut rest = &self.bytes[..];
        let (mut plies, mut leaves) = (Vec::new(), Vec::new());
        while !rest.is_empty() {
            let mut position = Position::new(self.rules);
            while !position.is_over() {
                let ply = parse_ply(&mut rest, position).context("a game is malformed")?;
                ensure!(position.is_legal(ply.square), "a game has an illegal move");
                position.play(ply.square);
                plies.push(ply);
            }
            while let Some(after_mark) = rest.strip_prefix(&[LEAF_MARK]) {
                rest = after_mark;
                leaves.push(parse_leaf(&mut rest, &plies).context("a leaf is malformed")?);
            }
            visit(&plies, &leaves);
            plies.clear();
            leaves.clear();
        }
        Ok(())
    }
}

fn parse_ply<'a>(bytes: &mut &'a [u8], position: Position) -> Option<Ply<'a>> {
    let &[square, choice] = bytes.split_off(..2)? else { return None };
    let choice = *[Choice::Opening, Choice::Best, Choice::Exploratory].get(usize::from(choice))?;
    let mut ply = Ply { position, square: parse_square(square)?, choice, value: 0.0, policy: &[] };
    if choice != Choice::Opening {
        (ply.value, ply.policy) = parse_label(bytes, &position)?;
    }
    Some(ply)
}

fn parse_leaf<'a>(bytes: &mut &'a [u8], game: &[Ply]) -> Option<Leaf<'a>> {
    let &[shared_plies, own_plies] = bytes.split_off(..2)? else { return None };
    let mut position = game.get(usize::from(shared_plies))?.position;
    for &square in bytes.split_off(..usize::from(own_plies))? {
        position.try_play(parse_square(square)?).ok()?;
    }
    let (value, policy) = parse_label(bytes, &position)?;
    (!position.is_over()).then_some(Leaf { position, value, policy })
}

fn parse_square(byte: u8) -> Option<Square> {
    (usize::from(byte) < Square::COUNT).then(|| Square::from_index(byte.into()))
}

/// The value and the policy.
fn parse_label<'a>(bytes: &mut &'a [u8], position: &Position) -> Option<(f32, &'a [u8])> {
    let value = i16::from_le_bytes(bytes.split_off(..2)?.try_into().ok()?);
    Some((f32::from(value) / VALUE_ONE, bytes.split_off(..position.legal_moves().len())?))
}
