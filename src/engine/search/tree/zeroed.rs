//! Room for a tree, which the operating system hands over only as it is touched.

use std::alloc::{alloc_zeroed, Layout};
use std::hint::black_box;
use std::ops::Deref;

use crate::engine::hints::{ask_for_huge_pages, SMALLEST_PAGE};

/// What can lie in untouched memory.
///
/// # Safety
///
/// Bytes of zero must be a valid value.
pub unsafe trait Zeroable {
    /// Writes to its page and changes nothing, by adding `zero` to a field in one step.
    fn rewrite(&self, zero: u64);
}

pub struct ZeroedArray<T>(Box<[T]>);

impl<T: Zeroable> ZeroedArray<T> {
    /// `None` if the system refuses.
    pub fn new(bytes: usize) -> Option<Self> {
        let count = (bytes / size_of::<T>()).max(1);
        let layout = Layout::array::<T>(count).ok()?;
        // SAFETY: the layout is not empty, and is the one that the box frees. Zeroes are a valid `T`.
        let items = unsafe {
            let start = std::ptr::NonNull::new(alloc_zeroed(layout))?.as_ptr();
            Box::from_raw(std::ptr::slice_from_raw_parts_mut(start.cast::<T>(), count))
        };
        ask_for_huge_pages(&items);
        Some(Self(items))
    }

    /// Takes now the page faults that would slow a search, for as long as there `is_time`. The
    /// contents stay as they are.
    pub fn touch(&self, is_time: impl Fn() -> bool) {
        for item in self.0.iter().step_by(SMALLEST_PAGE / size_of::<T>()).take_while(|_| is_time())
        {
            // A read before the write would fault twice, and could break up a huge page.
            item.rewrite(black_box(0));
        }
    }
}

impl<T> Deref for ZeroedArray<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}
