//! The ways to say how good a position is: a score, centipawns, and the chances of each result.

use super::proof::Proof;
use super::tree::Node;
use crate::game::{Bounds, Verdict};

/// How good a position is for the side to move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Score {
    /// The expected result, from -1 (a loss) to 1 (a win). It is too high for a move with only a
    /// few visits.
    Expected(f32),
    /// A proven draw.
    Draw,
    /// A proven win in at most this many plies.
    Win(u8),
    /// A proven loss in at most this many plies.
    Loss(u8),
}

impl Score {
    /// The expected result from -1 to 1, proven or not.
    pub fn expected(self) -> f32 {
        match self {
            Self::Expected(value) => value,
            Self::Draw => 0.0,
            Self::Win(_) => 1.0,
            Self::Loss(_) => -1.0,
        }
    }

    pub(super) fn bounds(self) -> Bounds {
        match self {
            Self::Expected(_) => Bounds::UNKNOWN,
            Self::Draw => Bounds::exactly(Verdict::Draw),
            Self::Win(_) => Bounds::exactly(Verdict::Win),
            Self::Loss(_) => Bounds::exactly(Verdict::Loss),
        }
    }

    pub(super) fn of(node: &Node) -> Self {
        let proof = node.proof();
        match (proof.lower(), proof.plies()) {
            (Verdict::Win, Some(plies)) => Self::Win(plies + 1),
            (_, Some(plies)) => Self::Loss(plies + 1),
            _ if proof == Proof::DRAW => Self::Draw,
            _ => Self::Expected(proof.clamp(node.value()).clamp(-1.0, 1.0)),
        }
    }
}

/// The chances of each result between strong players, for one side. They add up to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chances {
    /// That this side wins.
    pub win: f32,
    /// That nobody does.
    pub draw: f32,
    /// That the opponent does.
    pub loss: f32,
}

impl Chances {
    /// Splits an `expected` result from -1 to 1. What `bounds` rule out gets no chance.
    pub(crate) fn estimate(expected: f32, bounds: Bounds) -> Self {
        let may_go_either_way = bounds.lower == Verdict::Loss && bounds.upper == Verdict::Win;
        let draw = (1.0 - expected.abs()) * if may_go_either_way { 0.5 } else { 1.0 };
        let win = f32::midpoint(1.0 - draw, expected);
        Self { win, draw, loss: win - expected }
    }

    /// The win, the draw and the loss in whole thousandths, which add up to 1000.
    pub fn thousandths(self) -> [u16; 3] {
        let win = (1000.0 * self.win).round() as u16;
        let loss = ((1000.0 * self.loss).round() as u16).min(1000 - win);
        [win, 1000 - win - loss, loss]
    }
}

/// The scale that hosts display: 400 more centipawns mean ten times the odds.
const SCALE: f64 = 800.0 / std::f64::consts::LN_10;
/// Keeps the scale finite.
const MOST_CERTAIN: f64 = 0.9999;

/// From a result between -1 and 1.
pub fn centipawns(result: f32) -> i32 {
    (SCALE * f64::from(result).clamp(-MOST_CERTAIN, MOST_CERTAIN).atanh()).round() as i32
}

pub fn expected_result(centipawns: i32) -> f32 {
    (f64::from(centipawns) / SCALE).tanh() as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scale_is_the_documented_one() {
        let at_score = |score: f32| centipawns(2.0 * score - 1.0);
        assert_eq!(
            [0.0, 0.25, 0.5, 0.64, 0.75, 1.0].map(at_score),
            [-1720, -191, 0, 100, 191, 1720]
        );
        assert!((-1720..=1720).all(|cp| centipawns(expected_result(cp)) == cp));
    }
}
