//! Arrays of integers that can be read as whole vectors.

/// Integers, and arrays and vectors of them.
///
/// # Safety
///
/// The type must have no padding, and any bytes must be a valid value.
pub unsafe trait Plain: Copy {}

// SAFETY: an integer.
unsafe impl Plain for i8 {}
// SAFETY: an integer.
unsafe impl Plain for u8 {}
// SAFETY: an integer.
unsafe impl Plain for i16 {}
// SAFETY: an integer.
unsafe impl Plain for i32 {}
// SAFETY: an array adds no padding to its items.
unsafe impl<T: Plain, const N: usize> Plain for [T; N] {}

/// Starts on a cache line.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Aligned<T>(pub T);

impl<T: Plain> Aligned<T> {
    /// The same bytes as vectors.
    #[inline]
    pub fn parts<V: Plain>(&self) -> &[V] {
        const { assert!(align_of::<V>() <= 64) };
        let count = size_of::<T>() / size_of::<V>();
        // SAFETY: the vectors lie within `self.0`, which is aligned for them; both types are plain.
        unsafe { std::slice::from_raw_parts(std::ptr::from_ref(self).cast(), count) }
    }

    #[inline]
    pub fn parts_mut<V: Plain>(&mut self) -> &mut [V] {
        let count = self.parts::<V>().len();
        // SAFETY: as in `parts`.
        unsafe { std::slice::from_raw_parts_mut(std::ptr::from_mut(self).cast(), count) }
    }
}
