//! The tree's memory, from `std` alone.

use std::hint::black_box;
use std::time::Instant;

use crate::hints::{ask_for_huge_pages, HUGE_PAGE, SMALLEST_PAGE};
use crate::search::Node;

/// Nodes that last as long as the process. Fresh memory is slow at its first touch, so this takes
/// the page faults that it can before `deadline`, and leaves the others to the search.
pub fn nodes(mebibytes: usize, deadline: Instant) -> &'static [Node] {
    // Zeroes come straight from the operating system, untouched.
    let bytes = vec![0u8; (mebibytes << 20) + HUGE_PAGE].leak();
    let misalignment = bytes.as_ptr().addr() % HUGE_PAGE;
    let bytes = &mut bytes[HUGE_PAGE - misalignment..][..mebibytes << 20];
    ask_for_huge_pages(bytes);
    for page in bytes.chunks_mut(SMALLEST_PAGE).take_while(|_| Instant::now() < deadline) {
        page[0] = black_box(0);
    }
    // SAFETY: any bytes are a valid `Node`, and nothing else refers to these.
    unsafe { bytes.align_to_mut().1 }
}
