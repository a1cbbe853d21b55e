//! The ways to say how good a position is: a score, centipawns, and the chances of each result.

use super::proof::Proof;
use super::tree::Node;
use crate::game::{Bounds, Position, Verdict};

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
///
/// They are fitted to the results of games, and so are more decided than [`Score::Expected`]: strong
/// play turns a small lead into a win more often than that says.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chances {
    /// That this side wins.
    pub win: f32,
    /// That nobody does.
    pub draw: f32,
    /// That the opponent does.
    pub loss: f32,
}

/// For each of `Rules::ALL`, from `scripts/fit-chances.py`: the weight of the score and what each ply
/// adds to it, then the margin of a draw and what each ply adds to that.
const MODELS: [[f32; 4]; 4] = [
    [6.761, 0.085, 1.517, 0.047],
    [11.364, 0.061, 4.386, 0.020],
    [1.736, 0.035, 0.216, 0.007],
    [10.557, -0.054, 4.975, 0.009],
];

impl Chances {
    /// Of a move in `position`. A side wins if its lead, give or take some logistic noise, exceeds the
    /// margin of a draw. What the `bounds` rule out gets no chance.
    pub(super) fn estimate(position: &Position, score: Score, bounds: Bounds) -> Self {
        let [weight, weight_by_ply, margin, margin_by_ply] = MODELS[position.rules() as usize];
        let ply = position.ply() as f32;
        let lead = (weight + weight_by_ply * ply)
            * (f64::from(centipawns(score.expected())) / SCALE) as f32;
        let margin = (margin + margin_by_ply * ply).max(0.01);
        let beyond_margin = |lead: f32| logistic(lead - margin);
        let certainty = |verdict| f32::from(bounds.result() == Some(verdict));
        let win = if bounds.reaches(Verdict::Win).is_some() {
            certainty(Verdict::Win)
        } else {
            beyond_margin(lead)
        };
        let loss = if bounds.reaches(Verdict::Draw).is_some() {
            certainty(Verdict::Loss)
        } else {
            beyond_margin(-lead)
        };
        Self { win, draw: (1.0 - win - loss).max(0.0), loss }
    }

    /// The win, the draw and the loss in whole thousandths, which add up to 1000.
    pub fn thousandths(self) -> [u16; 3] {
        let win = (1000.0 * self.win).round() as u16;
        let loss = ((1000.0 * self.loss).round() as u16).min(1000 - win);
        [win, 1000 - win - loss, loss]
    }
}

/// `1 / (1 + e^-x)`, with `e^y` as `(1 + y / n)^n`. The last bit of `exp` differs between platforms.
fn logistic(x: f32) -> f32 {
    const SQUARINGS: u32 = 30;
    let base = 1.0 - f64::from(x) / f64::from(1 << SQUARINGS);
    (1.0 / (1.0 + (0..SQUARINGS).fold(base, |power, _| power * power))) as f32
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
    fn chances_add_up_follow_the_score_and_keep_to_the_bounds() {
        for rules in crate::game::Rules::ALL {
            let of = |value, bounds| {
                Chances::estimate(&Position::new(rules), Score::Expected(value), bounds)
            };
            let all = [-1.0, -0.2, 0.0, 0.2, 1.0].map(|value| of(value, Bounds::UNKNOWN));
            assert!(all.iter().all(|it| (it.win + it.draw + it.loss - 1.0).abs() < 1e-6));
            assert!(all.is_sorted_by(|a, b| a.win < b.win && a.loss > b.loss));
            assert_eq!(of(0.0, Bounds::exactly(Verdict::Draw)).thousandths(), [0, 1000, 0]);
            assert_eq!(of(1.0, Bounds::exactly(Verdict::Win)).thousandths(), [1000, 0, 0]);
            let safe = Bounds { lower: Verdict::Draw, upper: Verdict::Win };
            assert!(matches!(of(0.0, safe).thousandths(), [1..=999, _, 0]));
            assert!(matches!(of(0.0, !safe).thousandths(), [0, _, 1..=999]));
        }
    }

    #[test]
    fn the_logistic_function_is_the_usual_one() {
        for x in [-200.0_f32, -9.0, -0.5, 0.0, 2.0, 200.0] {
            assert!((logistic(x) - 1.0 / (1.0 + (-x).exp())).abs() < 1e-6, "{x}");
        }
    }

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
