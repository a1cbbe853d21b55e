//! The tree's memory, which hosts know by the option `Hash`, and how much the system has to give.
//!
//! Linux grants address space that it cannot back, and kills the process that touches it. macOS
//! swaps, and Windows refuses the request.

use std::hint::black_box;
use std::io;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard};

use crate::engine::search::Tree;
use crate::support::lock::held;

const MIB: u64 = 1 << 20;
/// What the rest of the process needs, with one network in use.
const OTHER_BYTES: u64 = 96 * MIB;

pub struct TreeMemory {
    tree: Mutex<Tree>,
    bytes: u64,
    is_resident: AtomicBool,
}

impl TreeMemory {
    /// Reserves the memory without touching it. `freed_bytes` are about to be given back.
    pub fn new(mebibytes: usize, freed_bytes: u64) -> io::Result<Self> {
        let tree = reserve(mebibytes, freed_bytes, Tree::new)?;
        let bytes = mebibytes as u64 * MIB;
        Ok(Self { tree: Mutex::new(tree), bytes, is_resident: AtomicBool::new(false) })
    }

    pub fn tree(&self) -> MutexGuard<'_, Tree> {
        held(self.tree.lock())
    }

    /// The memory that is known to be in use.
    pub fn resident_bytes(&self) -> u64 {
        u64::from(self.is_resident.load(Relaxed)) * self.bytes
    }

    /// Takes every page fault now, and leaves the tree as it is.
    pub fn make_resident(&self) {
        let tree = self.tree();
        if !self.is_resident.swap(true, Relaxed) {
            tree.touch(|| true);
        }
    }
}

/// What `allocate` makes of `mebibytes`, if the system has them and some to spare.
pub fn reserve<T>(
    mebibytes: usize,
    freed_bytes: u64,
    allocate: impl FnOnce(usize) -> Option<T>,
) -> io::Result<T> {
    let kind = io::ErrorKind::OutOfMemory;
    let refusal =
        |why| io::Error::new(kind, format!("cannot have a Hash of {mebibytes} MiB: {why}"));
    let bytes = mebibytes as u64 * MIB;
    let spare = bytes.min(OTHER_BYTES);
    let free = headroom().map(|free| free + freed_bytes);
    if let Some(free) = free.filter(|&free| free < bytes + spare) {
        let why = format!("only {} MiB are free, and the program needs some too", free / MIB);
        return Err(refusal(why));
    }
    // A limit on the address space must leave the same to spare.
    let leaves_room =
        |_: &T| black_box(&mut Vec::<u8>::new()).try_reserve_exact(spare as usize).is_ok();
    allocate(mebibytes).filter(leaves_room).ok_or_else(|| refusal(kind.to_string()))
}

/// The lesser of what the machine has available and what the container has left, in bytes.
#[cfg(target_os = "linux")]
pub fn headroom() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    // Without /proc it knows nothing.
    (system.total_memory() > 0).then(|| {
        let left = system.cgroup_limits().map(|group| group.total_memory.saturating_sub(group.rss));
        system.available_memory().min(left.unwrap_or(u64::MAX))
    })
}

/// No limit is known.
#[cfg(not(target_os = "linux"))]
pub fn headroom() -> Option<u64> {
    None
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use super::*;
    use crate::engine::playout::PlayoutEvaluator;
    use crate::engine::search::{Limits, Line, Search, Signals};
    use crate::engine::simd::Simd;
    use crate::game::{Position, Rules};

    fn search(tree: &mut Tree) -> Vec<Line> {
        let limits = Limits { nodes: Some(10_000), ..Limits::default() };
        let (position, signals) = (Position::new(Rules::Standard), Signals::default());
        let mut evaluator = PlayoutEvaluator::new(Simd::best(), 0);
        let search =
            Search::new(tree, &position, &limits, &signals, Instant::now(), &mut evaluator);
        search.lead(&mut evaluator, |_| {});
        search.report().lines
    }

    #[test]
    fn touching_a_tree_between_searches_changes_nothing() {
        let (touched, mut untouched) = (TreeMemory::new(1, 0).unwrap(), Tree::with_mebibytes(1));
        for _ in 0..2 {
            assert_eq!(search(&mut touched.tree()), search(&mut untouched));
            touched.make_resident();
        }
    }
}
