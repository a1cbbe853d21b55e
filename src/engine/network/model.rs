//! A network whose widths are constants to the compiler, behind an interface that hides them.

use super::layers::{Layers, Stack};
use super::layout::{Layout, Weights};
use super::portable;
use super::shape::STACK_HEADS;
use super::stance::Stance;
use super::table::{BoardRows, RowTable};
use crate::engine::simd::Simd;
use crate::game::{Position, Square};

/// What a forward pass reads for one position.
pub struct Inputs<'a, const IMAGE: usize, const HIDDEN: usize> {
    pub layers: &'a Layers<IMAGE, HIDDEN>,
    pub stack: &'a Stack<IMAGE, HIDDEN>,
    pub stance: Stance,
    pub boards: [BoardRows<'a, IMAGE>; 9],
}

/// One path's forward pass, which needs that path's instructions.
pub type Forward<const IMAGE: usize, const HIDDEN: usize> =
    unsafe fn(&Inputs<IMAGE, HIDDEN>, &[Square], &mut [f32]) -> [i32; STACK_HEADS];

pub trait Inference: Send + Sync {
    fn fill_table(&self);
    /// The instructions of each forward pass that this CPU runs, slowest first.
    fn paths(&self) -> Vec<Simd>;
    /// Runs the forward pass that has this place among the `paths`.
    fn infer(
        &self,
        path: usize,
        position: &Position,
        phase: usize,
        moves: &[Square],
        logits: &mut [f32],
    ) -> [i32; STACK_HEADS];
}

pub struct Model<const IMAGE: usize, const HIDDEN: usize> {
    table: RowTable<IMAGE>,
    layers: Layers<IMAGE, HIDDEN>,
    /// Only those whose instructions the CPU has.
    pub(super) passes: Vec<(Simd, Forward<IMAGE, HIDDEN>)>,
}

impl<const IMAGE: usize, const HIDDEN: usize> Model<IMAGE, HIDDEN> {
    pub fn new(Weights { shape, bytes }: &Weights) -> Self {
        assert!(shape.image == IMAGE && shape.hidden == HIDDEN);
        let mut passes: Vec<(Simd, Forward<IMAGE, HIDDEN>)> = vec![
            (Simd::Portable, portable::forward),
            #[cfg(target_arch = "x86_64")]
            (Simd::Avx2, super::avx2::forward),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            (Simd::Simd128, super::simd128::forward),
        ];
        #[cfg(target_arch = "x86_64")]
        passes.append(&mut super::avx512::forward_passes());
        #[cfg(target_arch = "aarch64")]
        passes.append(&mut super::neon::forward_passes());
        passes.retain(|(simd, _)| simd.is_supported());
        let layout = Layout::of(*shape);
        let (table, layers) = (RowTable::new(&layout, bytes), Layers::new(&layout, bytes));
        Self { table, layers, passes }
    }
}

impl<const IMAGE: usize, const HIDDEN: usize> Inference for Model<IMAGE, HIDDEN> {
    fn fill_table(&self) {
        self.table.fill();
    }

    fn paths(&self) -> Vec<Simd> {
        self.passes.iter().map(|&(simd, _)| simd).collect()
    }

    fn infer(
        &self,
        path: usize,
        position: &Position,
        phase: usize,
        moves: &[Square],
        logits: &mut [f32],
    ) -> [i32; STACK_HEADS] {
        let stance = Stance::of(position);
        let inputs = Inputs {
            layers: &self.layers,
            stack: &self.layers.stacks[stance.stack(phase)],
            stance,
            boards: self.table.rows(position, stance),
        };
        // SAFETY: the CPU has the instructions of all `passes`.
        unsafe { self.passes[path].1(&inputs, moves, logits) }
    }
}
