//! The instruction sets that have a code path of their own, and which of them this CPU runs.

use std::fmt;

/// A code path. All paths give the same results, and differ only in speed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Simd {
    /// Plain Rust, for every CPU.
    Portable,
    /// AVX2 with BMI2 and POPCNT.
    Avx2,
    /// The above with AVX-512 F, BW, DQ and VL, which the earliest AVX-512 servers have.
    Avx512,
    /// The vectors of 64-bit Arm. The network also uses their dot product if the CPU has it.
    Neon,
    /// The vectors of WebAssembly. A module cannot ask whether its host has them, so this path
    /// exists only in a build with `-C target-feature=+simd128`.
    Simd128,
}

impl Simd {
    /// Every path, with the slower of any two that one CPU runs coming first.
    pub const ALL: [Self; 5] =
        [Self::Portable, Self::Avx2, Self::Avx512, Self::Neon, Self::Simd128];

    /// The paths that this CPU runs, slowest first.
    pub fn supported() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|simd| simd.is_supported())
    }

    /// The fastest path that this CPU runs.
    pub fn best() -> Self {
        Self::supported().last().unwrap_or(Self::Portable)
    }

    pub fn is_supported(self) -> bool {
        match self {
            Self::Portable => true,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => {
                is_x86_feature_detected!("avx2")
                    && is_x86_feature_detected!("bmi2")
                    && is_x86_feature_detected!("popcnt")
            }
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => {
                Self::Avx2.is_supported()
                    && is_x86_feature_detected!("avx512f")
                    && is_x86_feature_detected!("avx512bw")
                    && is_x86_feature_detected!("avx512dq")
                    && is_x86_feature_detected!("avx512vl")
            }
            #[cfg(not(target_arch = "x86_64"))]
            Self::Avx2 | Self::Avx512 => false,
            Self::Neon => cfg!(all(target_arch = "aarch64", target_feature = "neon")),
            Self::Simd128 => cfg!(all(target_arch = "wasm32", target_feature = "simd128")),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
            Self::Neon => "neon",
            Self::Simd128 => "simd128",
        }
    }
}

impl fmt::Display for Simd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Calls intrinsics that touch no memory, in a method of a vector type that is private to the file
/// of its instruction set.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! cpu {
    ($call:expr) => {
        // SAFETY: such a type is used only under its file's `target_feature` functions, whose
        // callers have checked the CPU.
        unsafe { $call }
    };
}
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub(crate) use cpu;
