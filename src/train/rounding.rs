//! Rounding the weights a few at a time, so that those still free can make up for the others.

use crate::engine::network::{Layout, Shape, Tensor};
use crate::support::random::Random;

/// Weights are rounded over this last part of a fit. Most go early, while the rate is still high.
const ROUNDED_PART: f32 = 0.4;

pub struct Rounding(Vec<Fate>);

/// What becomes of one weight.
struct Fate {
    /// It becomes a multiple of this, of at most `limit` times.
    step: f32,
    limit: f32,
    /// When only this part of the fit is left.
    due: f32,
    fixed: Option<f32>,
}

impl Rounding {
    /// The large matrices' bytes become multiples of `coarseness`.
    pub fn new(shape: Shape, coarseness: u8, random: &mut Random) -> Self {
        let layout = Layout::of(shape);
        let large = [layout.boards, layout.targets, layout.second, layout.third].map(Tensor::range);
        let mut fates = Vec::new();
        for tensor in layout.tensors() {
            let multiple = f32::from(if large.contains(&tensor.range()) { coarseness } else { 1 });
            let (step, limit) = (multiple * tensor.step, (f32::from(i8::MAX) / multiple).floor());
            let fate =
                |_| Fate { step, limit, due: ROUNDED_PART * random.unit().sqrt(), fixed: None };
            fates.extend(tensor.range().map(fate));
        }
        Self(fates)
    }

    /// Keeps the optimiser from spending its step on weights that are fixed.
    pub fn mask(&self, gradient: &mut [f32]) {
        for (slope, _) in gradient.iter_mut().zip(&self.0).filter(|(_, fate)| fate.fixed.is_some())
        {
            *slope = 0.0;
        }
    }

    /// Rounds the weights whose turn has come, and puts back those that were rounded before. With
    /// no part of the fit left, that is all of them.
    pub fn apply(&mut self, weights: &mut [f32], part_left: f32) {
        for (weight, fate) in weights.iter_mut().zip(&mut self.0) {
            if part_left <= fate.due {
                let nearest = || (*weight / fate.step).round().clamp(-fate.limit, fate.limit);
                *weight = fate.step * *fate.fixed.get_or_insert_with(nearest);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::train::optimiser::quantise;

    #[test]
    fn weights_are_fixed_by_degrees_and_end_on_their_grid() {
        let (shape, layout) = (Shape::FIRST, Layout::of(Shape::FIRST));
        let mut rounding = Rounding::new(shape, 4, &mut Random::for_training(1, 0));
        let mut fixed_share = |part_left, weight| {
            let mut weights = vec![weight; layout.weight_count()];
            rounding.apply(&mut weights, part_left);
            let mut free = vec![1.0; weights.len()];
            rounding.mask(&mut free);
            (1.0 - free.iter().sum::<f32>() / free.len() as f32, quantise(shape, &weights).bytes)
        };
        assert!(fixed_share(0.5, 0.3).0 < 1e-6);
        assert!((fixed_share(ROUNDED_PART / 2.0, 7.0 / 64.0).0 - 0.75).abs() < 0.01);

        let (fixed, bytes) = fixed_share(0.0, 127.0 / 64.0);
        assert!(fixed > 1.0 - 1e-6);
        for (tensor, early, late) in [(layout.second, 8, 124), (layout.policy, 7, 127)] {
            let bytes = &bytes[tensor.range()];
            assert!(bytes.iter().all(|&byte| byte == early || byte == late));
            assert!(bytes.contains(&early) && bytes.contains(&late));
        }
    }
}
