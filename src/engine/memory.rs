//! The tree's memory, which hosts know by the option `Hash`, and the check that comes before every
//! large allocation.

use std::io;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard};

use super::headroom::{address_headroom, headroom};
use super::search::{Limits, Tree};
use super::Options;
use crate::support::lock::held;

const MIB: u64 = 1 << 20;
/// What the rest of the process may touch later: the tables of one or two networks.
const OTHER_BYTES: u64 = 128 * MIB;
/// What must stay free for reports, games and the like.
const SPARE_BYTES: u64 = 8 * MIB;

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
    let (what, bytes) = (format!("a Hash of {mebibytes} MiB"), mebibytes as u64 * MIB);
    // The free memory does not yet show what has been reserved and not touched.
    check(&what, bytes + bytes.min(OTHER_BYTES), headroom().map(|free| free + freed_bytes))?;
    check(&what, bytes + SPARE_BYTES, address_headroom())?;
    allocate(mebibytes).ok_or_else(|| refusal(&what, "the system refuses it"))
}

/// Refuses `what` if its `bytes` would leave too little for the small allocations that come later,
/// whose failure ends the process.
pub fn ensure_room(what: &str, bytes: u64) -> io::Result<()> {
    check(what, bytes + SPARE_BYTES, headroom().into_iter().chain(address_headroom()).min())
}

fn check(what: &str, needed: u64, free: Option<u64>) -> io::Result<()> {
    match free {
        Some(free) if free < needed => Err(refusal(
            what,
            &format!("only {} MiB are free, and the program needs some too", free / MIB),
        )),
        _ => Ok(()),
    }
}

pub fn refusal(what: &str, why: &str) -> io::Error {
    io::Error::new(io::ErrorKind::OutOfMemory, format!("cannot have {what}: {why}"))
}

/// The `Hash` in MiB with which an analysis within `limits` forgets nothing. It is no less than the
/// default, and no more than 1 GiB or a quarter of the free memory.
pub fn analysis_hash(limits: &Limits) -> usize {
    // A node adds some eight moves of 24 bytes, and only half of the memory is filled at a time.
    const BYTES_PER_NODE: u64 = 420;
    const LARGEST: u64 = 1024 * MIB;
    // A fast core searches a node in about a microsecond.
    let by_time = limits.movetime.map(|time| u64::try_from(time.as_micros()).unwrap_or(u64::MAX));
    let nodes = limits.nodes.into_iter().chain(by_time).min().unwrap_or(u64::MAX);
    let free = headroom().into_iter().chain(address_headroom()).min().unwrap_or(u64::MAX);
    let bytes = nodes.saturating_mul(BYTES_PER_NODE).min(LARGEST).min(free / 4);
    ((bytes / MIB) as usize).max(Options::default().hash_mib)
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use super::*;
    use crate::engine::playout::PlayoutEvaluator;
    use crate::engine::search::{Line, Search, Signals};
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
    fn an_analysis_gets_more_than_the_default_only_if_it_needs_it() {
        let default = Options::default().hash_mib;
        let for_nodes = |nodes| analysis_hash(&Limits::default().nodes(nodes));
        assert_eq!(for_nodes(100_000), default);
        if headroom().is_none_or(|free| free > 2048 * MIB) {
            assert_eq!(for_nodes(1_000_000), 400);
        }
        assert!(analysis_hash(&Limits::default()) <= 1024);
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
