//! Results of perfect play, and what is known of one.

use std::fmt;
use std::ops::Not;

use super::{Outcome, Player, Position};

/// The result of perfect play for one side. A better result is greater, and `!verdict` is the
/// other side's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    /// The opponent can force a win.
    Loss,
    /// Neither side can force a win.
    Draw,
    /// This side can force a win.
    Win,
}

impl Verdict {
    /// `win`, `draw` or `loss`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Win => "win",
        }
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        let all = [Self::Loss, Self::Draw, Self::Win];
        all.into_iter().find(|verdict| verdict.name().eq_ignore_ascii_case(name))
    }

    /// How a game ended for one side.
    pub(crate) fn of(outcome: Outcome, side: Player) -> Self {
        match outcome {
            Outcome::Win(winner) if winner == side => Self::Win,
            Outcome::Win(_) => Self::Loss,
            Outcome::Draw => Self::Draw,
        }
    }

    /// That of the side to move, if the game is over.
    pub(crate) fn of_finished(position: &Position) -> Option<Self> {
        position.outcome().map(|outcome| Self::of(outcome, position.side_to_move()))
    }

    /// The best result that falls short of a win or of a draw.
    pub(crate) fn missed(self) -> Self {
        match self {
            Self::Win => Self::Draw,
            Self::Draw | Self::Loss => Self::Loss,
        }
    }
}

impl Not for Verdict {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What is proven of a result. `!bounds` is the same from the other side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bounds {
    /// The result is no worse than this.
    pub lower: Verdict,
    /// The result is no better than this.
    pub upper: Verdict,
}

impl Bounds {
    pub(crate) const UNKNOWN: Self = Self { lower: Verdict::Loss, upper: Verdict::Win };

    pub(crate) const fn exactly(verdict: Verdict) -> Self {
        Self { lower: verdict, upper: verdict }
    }

    /// What the rules say of a position, for the side to move: nothing, unless the game is over.
    pub(crate) fn by_the_rules(position: &Position) -> Self {
        Verdict::of_finished(position).map_or(Self::UNKNOWN, Self::exactly)
    }

    /// The result, once the bounds have met.
    pub fn result(self) -> Option<Verdict> {
        (self.lower == self.upper).then_some(self.lower)
    }

    /// Whether the result is `goal` or better, if the bounds tell.
    pub fn reaches(self, goal: Verdict) -> Option<bool> {
        (self.lower >= goal || self.upper < goal).then_some(self.lower >= goal)
    }

    /// Takes in the answer to a question that was open.
    pub(crate) fn learn(&mut self, goal: Verdict, is_reached: bool) {
        if is_reached {
            self.lower = goal;
        } else {
            self.upper = goal.missed();
        }
    }

    /// What both say together, or `None` if they contradict each other.
    pub(crate) fn and(self, other: Self) -> Option<Self> {
        let (lower, upper) = (self.lower.max(other.lower), self.upper.min(other.upper));
        (lower <= upper).then_some(Self { lower, upper })
    }

    /// The bounds of a choice between two moves.
    pub(crate) fn or(self, other: Self) -> Self {
        Self { lower: self.lower.max(other.lower), upper: self.upper.max(other.upper) }
    }
}

impl Default for Bounds {
    /// Nothing is proven.
    fn default() -> Self {
        Self::UNKNOWN
    }
}

impl Not for Bounds {
    type Output = Self;

    fn not(self) -> Self {
        Self { lower: !self.upper, upper: !self.lower }
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match (self.lower, self.upper) {
            (Verdict::Loss, Verdict::Win) => "unknown",
            (Verdict::Loss, Verdict::Draw) => "at most a draw",
            (Verdict::Draw, Verdict::Win) => "at least a draw",
            (result, _) => result.name(),
        })
    }
}
