//! The network as the search's evaluator.

use std::sync::Arc;

use super::layers::OUTPUT_UNIT;
use super::layout::Weights;
use super::model::{Inference, Model};
use super::shape::{Shape, DOUBT_REACH, HEAD_GAIN, MIDDLE_DOUBT, STACK_HEADS};
use crate::engine::search::{Evaluator, Opinion, Tuning};
use crate::engine::simd::Simd;
use crate::game::{Position, Square};

/// Weights, ready for inference. Threads share one.
pub struct Network {
    pub(super) shape: Shape,
    pub(super) model: Box<dyn Inference>,
}

impl Network {
    /// Picks the code that was compiled for the weights' shape, which must have been `checked`.
    pub fn new(weights: &Weights) -> Self {
        match weights.shape.image {
            64 => Self::with_image::<64>(weights),
            128 => Self::with_image::<128>(weights),
            192 => Self::with_image::<192>(weights),
            _ => Self::with_image::<256>(weights),
        }
    }

    fn with_image<const IMAGE: usize>(weights: &Weights) -> Self {
        match weights.shape.hidden {
            32 => Self::with_widths::<IMAGE, 32>(weights),
            64 => Self::with_widths::<IMAGE, 64>(weights),
            96 => Self::with_widths::<IMAGE, 96>(weights),
            _ => Self::with_widths::<IMAGE, 128>(weights),
        }
    }

    /// For a caller that knows the widths of the weights, and wants no code for others.
    pub fn with_widths<const IMAGE: usize, const HIDDEN: usize>(weights: &Weights) -> Self {
        Self { shape: weights.shape, model: Box::new(Model::<IMAGE, HIDDEN>::new(weights)) }
    }

    /// Does now the work that would otherwise slow the first searches.
    pub fn warm_up(&self) {
        self.model.fill_table();
    }
}

#[derive(Clone)]
pub struct NetworkEvaluator {
    network: Arc<Network>,
    /// A place among the network's `paths`.
    pub(super) path: usize,
}

impl NetworkEvaluator {
    /// Takes the portable path if the CPU lacks `simd`.
    pub fn new(network: Arc<Network>, simd: Simd) -> Self {
        let path = network.model.paths().iter().rposition(|&path| path == simd).unwrap_or(0);
        Self { network, path }
    }

    /// The sums of a stack's heads. Also writes the logits of the `moves`.
    #[inline]
    pub fn heads(
        &self,
        position: &Position,
        phase: usize,
        moves: &[Square],
        logits: &mut [f32],
    ) -> [f32; STACK_HEADS] {
        let sums = self.network.model.infer(self.path, position, phase, moves, logits);
        sums.map(|sum| sum as f32 * OUTPUT_UNIT)
    }
}

impl Evaluator for NetworkEvaluator {
    fn tuning(&self) -> Tuning {
        Tuning::NETWORK
    }

    fn evaluate(&mut self, position: &Position, moves: &[Square], logits: &mut [f32]) -> Opinion {
        let sums = self.heads(position, self.network.shape.phase_of(position), moves, logits);
        let [value, doubt] = sums.map(|sum| tanh(sum * HEAD_GAIN));
        Opinion { value, doubt: MIDDLE_DOUBT + DOUBT_REACH * doubt }
    }
}

/// A Padé approximant, within 0.002, because the platforms' own differ in their last bits.
fn tanh(x: f32) -> f32 {
    let x = x.clamp(-3.5, 3.5);
    let square = x * x;
    x * (945.0 + square * (105.0 + square)) / (945.0 + square * (420.0 + square * 15.0))
}
