//! What is certain about a move: a lower and an upper bound on its result.

pub mod dives;
pub mod mate;

use crate::game::{Bounds, Position, Verdict};

/// Bounds on a move's result for the player who makes it, in one byte. A win or a loss also holds
/// the number of plies that follow the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Proof(u8);

impl Proof {
    // This order makes `can_beat`, which selection asks of every move, one comparison.
    pub const OPEN: Self = Self(0);
    pub const AT_LEAST_DRAW: Self = Self(1);
    pub const AT_MOST_DRAW: Self = Self(2);
    pub const DRAW: Self = Self(3);
    const FIRST_WIN: u8 = 4;
    const FIRST_LOSS: u8 = 128;

    pub const fn win(plies: u8) -> Self {
        Self(Self::FIRST_WIN + plies)
    }

    pub const fn loss(plies: u8) -> Self {
        Self(Self::FIRST_LOSS + plies)
    }

    pub const fn from_byte(byte: u8) -> Self {
        Self(byte)
    }

    pub const fn byte(self) -> u8 {
        self.0
    }

    /// What is plain without search of the move that led to `position`: that it ended the game,
    /// or allows a win in one.
    #[inline]
    pub fn immediate(position: &Position) -> Self {
        match position.outcome().map(|outcome| outcome.value_for(!position.side_to_move())) {
            Some(1) => Self::win(0),
            Some(0) => Self::DRAW,
            Some(_) => Self::loss(0),
            None if position.winning_move().is_some() => Self::loss(1),
            None => Self::OPEN,
        }
    }

    /// For a result within these bounds, and a win or a loss within `plies`.
    pub fn between(bounds: Bounds, plies: u8) -> Self {
        match (bounds.lower, bounds.upper) {
            (Verdict::Win, _) => Self::win(plies),
            (_, Verdict::Loss) => Self::loss(plies),
            (Verdict::Draw, Verdict::Draw) => Self::DRAW,
            (Verdict::Draw, Verdict::Win) => Self::AT_LEAST_DRAW,
            (Verdict::Loss, Verdict::Draw) => Self::AT_MOST_DRAW,
            (Verdict::Loss, Verdict::Win) => Self::OPEN,
        }
    }

    /// What two proofs of one move show together. Of two distances, it keeps the shorter.
    pub fn and(self, other: Self) -> Self {
        let (lower, upper) = (self.lower().max(other.lower()), self.upper().min(other.upper()));
        Self::between(
            Bounds { lower, upper },
            self.plies().into_iter().chain(other.plies()).min().unwrap_or(0),
        )
    }

    /// What follows for a move from the proofs of all its replies.
    pub fn from_replies(replies: impl Iterator<Item = Self>) -> Self {
        let mut best = Bounds::exactly(Verdict::Loss);
        let (mut shortest_win, mut longest_loss) = (u8::MAX, 0);
        for reply in replies {
            best = best.or(reply.bounds());
            match (reply.lower(), reply.plies()) {
                (Verdict::Win, Some(plies)) => shortest_win = shortest_win.min(plies),
                (_, Some(plies)) => longest_loss = longest_loss.max(plies),
                (_, None) => {}
            }
        }
        Self::between(
            !best,
            1 + if best.lower == Verdict::Win { shortest_win } else { longest_loss },
        )
    }

    pub fn bounds(self) -> Bounds {
        Bounds { lower: self.lower(), upper: self.upper() }
    }

    pub fn lower(self) -> Verdict {
        match self {
            Self::AT_LEAST_DRAW | Self::DRAW => Verdict::Draw,
            Self(Self::FIRST_WIN..Self::FIRST_LOSS) => Verdict::Win,
            _ => Verdict::Loss,
        }
    }

    pub fn upper(self) -> Verdict {
        match self {
            Self::AT_MOST_DRAW | Self::DRAW => Verdict::Draw,
            Self(Self::FIRST_LOSS..) => Verdict::Loss,
            _ => Verdict::Win,
        }
    }

    /// The result that the opponent is sure of with one of their replies: as in alpha-beta, the other
    /// replies matter only if they can beat it.
    pub fn alpha_of_replies(self) -> Verdict {
        !self.upper()
    }

    /// The plies that follow a proven win or loss.
    pub fn plies(self) -> Option<u8> {
        self.0.checked_sub(Self::FIRST_LOSS).or(self.0.checked_sub(Self::FIRST_WIN))
    }

    pub fn is_exact(self) -> bool {
        self.0 >= Self::DRAW.0
    }

    /// Whether more search could show this move to be better than `alpha`.
    pub fn can_beat(self, alpha: Verdict) -> bool {
        let first_hopeless = match alpha {
            Verdict::Loss => Self::DRAW,
            Verdict::Draw => Self::AT_MOST_DRAW,
            Verdict::Win => Self::OPEN,
        };
        self.0 < first_hopeless.0
    }

    /// The value nearest to `value` that the bounds allow.
    pub fn clamp(self, value: f32) -> f32 {
        if self == Self::OPEN {
            return value;
        }
        let [lower, upper] = [self.lower(), self.upper()].map(|bound| f32::from(bound as u8) - 1.0);
        value.clamp(lower, upper)
    }
}
