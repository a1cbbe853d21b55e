//! The network as the search's evaluator.

use std::sync::Arc;

use super::layers::{Layers, OUTPUT_UNIT};
use super::portable;
use super::shape::{to_floats, DOUBT_REACH, HEAD_GAIN, MIDDLE_DOUBT, STACK_HEADS};
use super::stance::Stance;
use super::table::{BoardRows, Table};
use crate::game::{Position, Square};
use crate::search::{Evaluator, Opinion, Tuning};
use crate::simd::Simd;

const TUNING: Tuning = Tuning {
    exploration: 1.0,
    prior_sharpness: 0.8,
    first_play_reduction: -0.04,
    first_play_slope: 0.12,
    minimax_share: 0.4,
    minimax_growth: 0.48,
    estimate_weight: 3.0,
};

/// Weights, ready for inference. Threads share one.
pub struct Network {
    table: Table,
    layers: Layers,
}

impl Network {
    /// `weights` are laid out as `shape` says.
    pub fn new(weights: &[i8]) -> Self {
        Self { table: Table::new(&to_floats(weights)), layers: Layers::new(weights) }
    }

    /// Does now the work that would otherwise slow the first searches.
    pub fn warm_up(&self) {
        self.table.fill();
    }
}

/// One path's forward pass, which needs that path's instructions.
pub(super) type Forward =
    unsafe fn(&Layers, Stance, &[BoardRows; 9], &[Square], &mut [f32]) -> [i32; STACK_HEADS];

/// The forward passes that this CPU runs, slowest first.
pub(super) fn forward_passes() -> Vec<(Simd, Forward)> {
    let mut passes: Vec<(Simd, Forward)> = vec![
        (Simd::Portable, portable::forward),
        #[cfg(target_arch = "x86_64")]
        (Simd::Avx2, super::avx2::forward),
        #[cfg(target_arch = "x86_64")]
        (Simd::Avx512, super::avx512::forward),
    ];
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx512vnni") {
        passes.push((Simd::Avx512, super::avx512::forward_vnni));
    }
    passes.retain(|(simd, _)| simd.is_supported());
    passes
}

#[derive(Clone)]
pub struct NetworkEvaluator {
    network: Arc<Network>,
    pub(super) forward: Forward,
}

impl NetworkEvaluator {
    /// Takes the portable path if the CPU lacks `simd`.
    pub fn new(network: Arc<Network>, simd: Simd) -> Self {
        let pass = forward_passes().into_iter().rfind(|&(path, _)| path == simd);
        let forward = pass.map_or(portable::forward as Forward, |(_, forward)| forward);
        Self { network, forward }
    }
}

impl Evaluator for NetworkEvaluator {
    fn tuning(&self) -> Tuning {
        TUNING
    }

    fn evaluate(&mut self, position: &Position, moves: &[Square], logits: &mut [f32]) -> Opinion {
        let stance = Stance::of(position);
        let boards = self.network.table.rows(position, stance);
        // SAFETY: `forward` comes from `forward_passes`, which asks the CPU for its instructions.
        let sums = unsafe { (self.forward)(&self.network.layers, stance, &boards, moves, logits) };
        let [value, doubt] = sums.map(|sum| tanh(sum as f32 * (OUTPUT_UNIT * HEAD_GAIN)));
        Opinion { value, doubt: MIDDLE_DOUBT + DOUBT_REACH * doubt }
    }
}

/// A Padé approximant, within 0.002, because the platforms' own differ in their last bits.
fn tanh(x: f32) -> f32 {
    let x = x.clamp(-3.5, 3.5);
    let square = x * x;
    x * (945.0 + square * (105.0 + square)) / (945.0 + square * (420.0 + square * 15.0))
}
