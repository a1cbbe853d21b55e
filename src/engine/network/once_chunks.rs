//! An array whose parts are computed when they are first needed.

use std::cell::UnsafeCell;
use std::mem::MaybeUninit;
use std::sync::Once;

use crate::engine::hints::ask_for_huge_pages;

/// Like a `OnceLock<Vec<T>>` for each chunk, but in one allocation, which is made at the start and
/// touched only as it is filled.
pub struct OnceChunks<T> {
    items: Box<[MaybeUninit<UnsafeCell<T>>]>,
    width: usize,
    chunks: Vec<Once>,
    all: Once,
}

// SAFETY: a chunk is written only under its `Once`, and read only after that.
unsafe impl<T: Send + Sync> Sync for OnceChunks<T> {}

impl<T: Copy> OnceChunks<T> {
    pub fn new(count: usize, width: usize) -> Self {
        let chunks = (0..count).map(|_| Once::new()).collect();
        Self { items: Box::new_uninit_slice(count * width), width, chunks, all: Once::new() }
    }

    pub fn get<C: AsRef<[T]>>(&self, index: usize, compute: impl FnOnce() -> C) -> &[T] {
        let chunk = &self.items[index * self.width..][..self.width];
        let start = UnsafeCell::raw_get(chunk.as_ptr().cast::<UnsafeCell<T>>());
        self.chunks[index].call_once(|| {
            let values = compute();
            // SAFETY: nothing else refers to the chunk's values yet, and there are as many new ones.
            unsafe { start.copy_from(values.as_ref()[..self.width].as_ptr(), self.width) };
        });
        // SAFETY: the chunk has been written, and never is again.
        unsafe { std::slice::from_raw_parts(start, self.width) }
    }

    /// Computes every chunk that is missing.
    pub fn fill<C: AsRef<[T]>>(&self, compute: impl Fn(usize) -> C) {
        self.all.call_once(|| {
            ask_for_huge_pages(&self.items);
            for index in 0..self.chunks.len() {
                self.get(index, || compute(index));
            }
        });
    }

    /// Every item, once `fill` has ended.
    #[inline]
    pub fn all(&self) -> Option<&[T]> {
        // SAFETY: every chunk has been written, and neither wrapper changes the layout.
        self.all.is_completed().then(|| unsafe {
            std::slice::from_raw_parts(self.items.as_ptr().cast(), self.items.len())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_chunk_is_computed_once_and_stays_where_it_is() {
        let chunks = OnceChunks::new(3, 2);
        let early = chunks.get(1, || [7, 8]);
        assert_eq!((chunks.get(1, || [0, 0]), chunks.all()), (early, None));
        chunks.fill(|index| [index; 2]);
        let all = chunks.all().unwrap();
        assert_eq!(all, [0, 0, 7, 8, 2, 2]);
        assert_eq!(all[2..].as_ptr(), early.as_ptr());
    }
}
