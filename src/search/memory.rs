//! Room for a tree's nodes, which the operating system hands over only as it is touched.

use std::alloc::{alloc_zeroed, Layout};
use std::hint::black_box;
use std::ops::Deref;

use super::node::Node;
use crate::hints::{ask_for_huge_pages, SMALLEST_PAGE};

pub struct Memory(Box<[Node]>);

impl Memory {
    /// `None` if the system refuses.
    #[allow(clippy::cast_ptr_alignment, reason = "the layout is that of nodes")]
    pub fn new(mebibytes: usize) -> Option<Self> {
        let count = mebibytes.checked_mul(1 << 20)? / size_of::<Node>();
        let layout = Layout::array::<Node>(count).ok().filter(|_| count > 0)?;
        // SAFETY: the layout is not empty, and is the one that the box frees. Zeroes are a valid
        // `Node`, whose fields are all integers.
        let mut nodes = unsafe {
            let start = std::ptr::NonNull::new(alloc_zeroed(layout))?.as_ptr();
            Box::from_raw(std::ptr::slice_from_raw_parts_mut(start.cast::<Node>(), count))
        };
        ask_for_huge_pages(&mut nodes);
        Some(Self(nodes))
    }

    /// Takes now the page faults that would slow a search, for as long as there `is_time`. The
    /// nodes stay as they are.
    pub fn touch(&self, is_time: impl Fn() -> bool) {
        for node in
            self.0.iter().step_by(SMALLEST_PAGE / size_of::<Node>()).take_while(|_| is_time())
        {
            // A read before the write would fault twice, and could break up a huge page.
            node.add_visits(black_box(0));
        }
    }
}

impl Deref for Memory {
    type Target = [Node];

    fn deref(&self) -> &[Node] {
        &self.0
    }
}
