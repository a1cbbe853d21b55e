//! How an expected result splits into wins, draws and losses.

use crate::game::{Bounds, Verdict};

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
