//! Vectors with a lane for each of nine spots: the cells of a board, or the boards. Each move of a
//! board has the lane of its cell, which is also that of the board that it sends the opponent to.

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, mask16x16, Level};

use crate::engine::simd::Simd as Path;
use crate::game::Grid;

/// The instruction set of the vector code, as its library names it.
pub type VectorLevel = Level;
pub type Lanes<S> = i16x16<S>;
pub type Mask<S> = mask16x16<S>;
/// Lanes in memory.
pub type Row = [i16; 16];

/// The number of each lane.
pub const SPOTS: Row = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
/// The grid of each lane's own spot.
pub const SINGLES: Row = [1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0, 0];

/// The best vector code for a processor on which this is the engine's fastest path.
pub fn level_of(path: Path) -> VectorLevel {
    match path {
        #[cfg(target_arch = "x86_64")]
        Path::Portable => Level::new().as_sse4_2().map_or(Level::baseline(), Level::Sse4_2),
        #[cfg(target_arch = "x86_64")]
        Path::Avx2 => Level::new().as_avx2().map_or(Level::baseline(), Level::Avx2),
        _ => Level::new(),
    }
}

/// The same grid in every lane.
#[inline(always)]
pub fn everywhere<S: Simd>(simd: S, grid: Grid) -> Lanes<S> {
    Lanes::splat(simd, grid.bits() as i16)
}

#[inline(always)]
pub fn spots_of<S: Simd>(mask: Mask<S>) -> Grid {
    Grid::from_bits(mask.to_bitmask() as u16)
}

/// The lanes that share a bit with `other`.
#[inline(always)]
pub fn meet<S: Simd>(lanes: Lanes<S>, other: impl SimdInto<Lanes<S>, S>) -> Mask<S> {
    (lanes & other.simd_into(lanes.simd)).simd_gt(0)
}

/// `lanes` where the mask is true, and 0 elsewhere.
#[inline(always)]
pub fn only_if<S: Simd>(mask: Mask<S>, lanes: impl SimdInto<Lanes<S>, S>) -> Lanes<S> {
    mask.select(lanes.simd_into(mask.token()), Lanes::splat(mask.token(), 0))
}
