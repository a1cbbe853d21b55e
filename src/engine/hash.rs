//! The tree, in memory straight from the operating system.

use std::hint::black_box;
use std::io;
use std::ops::Deref;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8};
use std::sync::{Arc, Mutex, MutexGuard};

use memmap2::{MmapMut, MmapRaw};

use super::headroom::headroom;
use crate::hints::SMALLEST_PAGE;
use crate::search::{Node, Tree};

const MIB: u64 = 1 << 20;
/// What the rest of the process needs, with one network in use.
const OTHER_BYTES: u64 = 96 * MIB;

pub struct Hash {
    tree: Mutex<Tree>,
    pages: Arc<MmapRaw>,
    is_resident: AtomicBool,
}

impl Hash {
    /// Reserves the memory without touching it. `freed_bytes` are about to be given back.
    pub fn new(mebibytes: usize, freed_bytes: u64) -> io::Result<Self> {
        let pages = reserve(mebibytes as u64 * MIB, freed_bytes).map_err(|why| {
            io::Error::new(why.kind(), format!("cannot have a Hash of {mebibytes} MiB: {why}"))
        })?;
        let pages = Arc::new(pages);
        let tree = Mutex::new(Tree::new(Nodes(Arc::clone(&pages))));
        Ok(Self { tree, pages, is_resident: AtomicBool::new(false) })
    }

    pub fn tree(&self) -> MutexGuard<'_, Tree> {
        self.tree.lock().expect("no search panics")
    }

    /// The memory that is known to be in use.
    pub fn resident_bytes(&self) -> u64 {
        u64::from(self.is_resident.load(Relaxed)) * self.pages.len() as u64
    }

    /// Takes every page fault now, and leaves the tree as it is.
    pub fn make_resident(&self) {
        let _no_search = self.tree();
        if self.is_resident.swap(true, Relaxed) {
            return;
        }
        for offset in (0..self.pages.len()).step_by(SMALLEST_PAGE) {
            // SAFETY: the byte is inside the map, and the lock keeps all other access out.
            let byte = unsafe { AtomicU8::from_ptr(self.pages.as_mut_ptr().add(offset)) };
            // A read before the write would fault twice, and could break up a huge page.
            byte.fetch_add(black_box(0), Relaxed);
        }
    }
}

fn reserve(bytes: u64, freed_bytes: u64) -> io::Result<MmapRaw> {
    let spare = bytes.min(OTHER_BYTES);
    let free = headroom().map(|free| free + freed_bytes);
    if let Some(free) = free.filter(|&free| free < bytes + spare) {
        let why = format!("only {} MiB are free, and the program needs some too", free / MIB);
        return Err(io::Error::new(io::ErrorKind::OutOfMemory, why));
    }
    let pages = MmapMut::map_anon(bytes.try_into().map_err(io::Error::other)?)?;
    // A limit on the address space must leave the same to spare.
    MmapMut::map_anon(spare as usize)?;
    // A kernel without huge pages refuses, which costs only speed.
    #[cfg(target_os = "linux")]
    let _ = pages.advise(memmap2::Advice::HugePage);
    Ok(pages.into())
}

struct Nodes(Arc<MmapRaw>);

impl Deref for Nodes {
    type Target = [Node];

    #[allow(clippy::cast_ptr_alignment, reason = "a map starts on a page")]
    fn deref(&self) -> &[Node] {
        let count = self.0.len() / size_of::<Node>();
        // SAFETY: the map is aligned, initialised and lives as long as `self`. Any bytes are a
        // valid `Node`, whose fields are all atomic.
        unsafe { std::slice::from_raw_parts(self.0.as_mut_ptr().cast(), count) }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use super::*;
    use crate::game::{Position, Rules};
    use crate::playout::PlayoutEvaluator;
    use crate::search::{Limits, Line, Search, Signals};
    use crate::simd::Simd;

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
    fn a_mapped_tree_equals_one_on_the_heap_even_if_touched_between_searches() {
        let (mapped, mut heap) = (Hash::new(1, 0).unwrap(), Tree::with_mebibytes(1));
        for _ in 0..2 {
            assert_eq!(search(&mut mapped.tree()), search(&mut heap));
            mapped.make_resident();
        }
    }
}
