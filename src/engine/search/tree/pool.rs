//! The memory of the tree: a flat array with siblings side by side, in two halves.
//!
//! New nodes fill the active half. When that is full the halves swap roles, which takes no time,
//! and a block of siblings is copied over when it is next visited. What has not been visited by
//! the following swap is forgotten; its parent keeps the visits, value and proof.
//!
//! Late in a game, moves that lead to the same position share one block of replies
//! in the active half.

use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, RwLock, RwLockReadGuard};

use super::node::{total_visits, Node};
use super::transpositions::{shared_key, Expansion, Key, Transpositions};
use super::zeroed::ZeroedArray;
use crate::engine::hints::prefetch;
use crate::engine::search::Tuning;
use crate::game::{Position, Square};
use crate::support::lock::held;

/// The root's moves lie before both halves, and are never forgotten.
const ROOT_SLOTS: usize = Square::COUNT;
/// A worker reserves this many nodes at a time, so that workers seldom meet at the counter.
const LEASE_NODES: usize = 512;
/// About as much as the replies within one board take.
const PREFETCHED_BYTES: usize = 256;
/// The table of transpositions gets this fraction of the memory: about a slot for each block that
/// a half holds.
const TABLE_DIVISOR: usize = 16;
/// Even a short search writes all over the table, and may have to wait for each of its pages.
const LARGEST_TABLE: usize = 32 << 20;

pub struct Pool {
    memory: ZeroedArray<Node>,
    transpositions: Transpositions,
    /// Workers read-lock this for a round of iterations, so none is in the tree during a swap.
    halves: RwLock<Halves>,
    /// Held by the one worker that is seeing to a swap.
    swapper: Mutex<()>,
}

struct Halves {
    active: Range<usize>,
    retired: Range<usize>,
    used: AtomicUsize,
    swaps: u64,
    /// Grows whenever the active half starts to fill anew.
    era: u64,
}

/// Nodes of the active half that one worker has reserved.
#[derive(Default)]
pub struct Lease {
    free: Range<usize>,
    swaps: u64,
}

/// The active half has no room; the holder of the `View` must drop it and call `Pool::swap`.
pub struct Full;

impl Pool {
    /// `None` if the system refuses the memory.
    pub fn new(bytes: usize) -> Option<Self> {
        let table_bytes = (bytes / TABLE_DIVISOR).min(LARGEST_TABLE);
        let memory = ZeroedArray::new(bytes - table_bytes)?;
        let transpositions = Transpositions(ZeroedArray::new(table_bytes)?);
        let half = (memory.len().min(u32::MAX as usize).saturating_sub(ROOT_SLOTS)) / 2;
        assert!(half >= 8 * LEASE_NODES, "the deepest line must fit in half of the memory");
        let middle = ROOT_SLOTS + half;
        let halves = Halves {
            active: ROOT_SLOTS..middle,
            retired: middle..middle + half,
            used: AtomicUsize::new(0),
            swaps: 0,
            era: 0,
        };
        Some(Self { memory, transpositions, halves: RwLock::new(halves), swapper: Mutex::new(()) })
    }

    /// As `ZeroedArray::touch`. The table comes first, since even a short search uses all of it.
    pub fn touch(&self, is_time: impl Fn() -> bool) {
        self.transpositions.0.touch(&is_time);
        self.memory.touch(is_time);
    }

    /// Frees every node. The caller must reset the root's moves.
    pub fn clear(&mut self) {
        let halves = held(self.halves.get_mut());
        *halves.used.get_mut() = 0;
        halves.swaps = 0;
        halves.era += 1;
    }

    pub fn root_slots(&self) -> &[Node] {
        &self.memory[..ROOT_SLOTS]
    }

    pub fn view(&self) -> View<'_> {
        let halves = held(self.halves.read());
        View { nodes: &self.memory, transpositions: &self.transpositions, halves }
    }

    /// Swaps the halves, and says so, unless another worker has done it since `lease` ran out.
    pub fn swap(&self, lease: &Lease) -> bool {
        // The write lock is free only while no worker is in a round. Before a swap that soon comes
        // about, as they all run out of room. After it, the wait could outlast the whole search.
        let _turn = held(self.swapper.lock());
        if self.view().halves.swaps != lease.swaps {
            return false;
        }
        let halves = &mut *held(self.halves.write());
        std::mem::swap(&mut halves.active, &mut halves.retired);
        *halves.used.get_mut() = 0;
        halves.swaps += 1;
        halves.era += 1;
        for node in self.root_slots() {
            if node.replies().is_some_and(|replies| halves.active.contains(&replies.start)) {
                node.forget_replies();
            }
        }
        true
    }

    /// Swaps the halves, and says so, if the active one is three quarters full.
    pub fn swap_if_crowded(&self) -> bool {
        let view = self.view();
        let is_crowded = view.halves.used.load(Relaxed) > view.capacity() / 4 * 3;
        let lease = Lease { free: 0..0, swaps: view.halves.swaps };
        drop(view);
        is_crowded && self.swap(&lease)
    }
}

/// Access to the nodes, during which the halves do not swap.
pub struct View<'a> {
    nodes: &'a [Node],
    transpositions: &'a Transpositions,
    halves: RwLockReadGuard<'a, Halves>,
}

impl<'a> View<'a> {
    /// The replies to any node, for reading only: they may lie in the retired half.
    pub fn peek(&self, node: &Node) -> Option<&'a [Node]> {
        let replies = node.replies()?;
        let retired = self.nodes[self.halves.retired.clone()].as_ptr_range();
        let overwritten = retired.contains(&std::ptr::from_ref(node))
            && self.halves.active.contains(&replies.start);
        (!overwritten).then(|| &self.nodes[replies])
    }

    /// The replies to a root move or a node of the active half, themselves in the active half. If
    /// they are shared, `key` gives the key of their position.
    #[inline]
    pub fn enter(
        &self,
        node: &Node,
        key: impl FnOnce() -> Option<Key>,
        lease: &mut Lease,
    ) -> Result<Option<&'a [Node]>, Full> {
        match node.replies() {
            Some(replies) if self.halves.retired.contains(&replies.start) => {
                self.rescue(node, key(), replies, lease)?;
                Ok(self.peek(node))
            }
            replies => Ok(replies.map(|replies| &self.nodes[replies])),
        }
    }

    /// Starts to load the replies to `node`. Without any it loads the root's moves, which is
    /// cheaper than a branch.
    #[inline]
    pub fn prefetch_replies(&self, node: &Node) {
        prefetch(self.nodes.as_ptr().wrapping_add(node.first_reply()), PREFETCHED_BYTES);
    }

    /// Gives `node` its `count` replies, which `fill` must reset.
    #[inline]
    pub fn add_replies(
        &self,
        node: &Node,
        count: usize,
        lease: &mut Lease,
        fill: impl FnOnce(&[Node]),
    ) -> Result<(), Full> {
        let replies = self.allocate(count, lease)?;
        fill(&self.nodes[replies.clone()]);
        node.replace_replies(None, replies);
        Ok(())
    }

    /// The key of `position` if its replies are shared. Starts to load what `adopt_replies` will read.
    #[inline]
    pub fn prefetch_key(&self, position: &Position, tuning: &Tuning) -> Option<Key> {
        shared_key(position, tuning).inspect(|&key| self.transpositions.prefetch(key))
    }

    /// Gives `node` the replies that its position already has, if another move has led there.
    #[inline]
    pub fn adopt_replies(&self, node: &Node, key: Key) -> Option<&'a [Node]> {
        node.adopt(self.transpositions.find(key, self.halves.era)?);
        self.peek(node)
    }

    /// Lets other moves to its position adopt the replies of `node`, which lie in the active half.
    #[inline]
    pub fn share_replies(&self, node: &Node, key: Key) {
        self.transpositions.record(key, self.halves.era, node.expansion());
    }

    /// Copies nodes out of either half, without their links to what has been overwritten.
    pub fn copy(&self, from: &[Node], to: &[Node]) {
        for (original, copy) in from.iter().zip(to) {
            copy.copy_from(original);
            if self.peek(original).is_none() {
                copy.forget_replies();
            }
        }
    }

    /// The nodes that one half holds.
    pub fn capacity(&self) -> usize {
        self.halves.active.len()
    }

    /// The share of the memory that has been used, in thousandths.
    pub fn permille_used(&self) -> u32 {
        let half = self.capacity() as u64;
        let used = self.halves.used.load(Relaxed) as u64 + self.halves.swaps.min(2) * half;
        (used * 500 / half).min(1000) as u32
    }

    #[cold]
    fn rescue(
        &self,
        node: &Node,
        key: Option<Key>,
        old: Range<usize>,
        lease: &mut Lease,
    ) -> Result<(), Full> {
        // Another move to the position may have been here first. But it may also have begun afresh.
        let visits = |replies: &Range<usize>| total_visits(&self.nodes[replies.clone()]);
        let shared = key.and_then(|key| self.transpositions.find(key, self.halves.era));
        let shared = shared.map(Expansion::replies);
        let new = if let Some(shared) = shared.filter(|shared| visits(shared) >= visits(&old)) {
            shared
        } else {
            let new = self.allocate(old.len(), lease)?;
            self.copy(&self.nodes[old.clone()], &self.nodes[new.clone()]);
            new
        };
        node.replace_replies(Some(old), new);
        if let Some(key) = key {
            self.share_replies(node, key);
        }
        Ok(())
    }

    #[inline]
    fn allocate(&self, count: usize, lease: &mut Lease) -> Result<Range<usize>, Full> {
        if lease.swaps != self.halves.swaps || lease.free.len() < count {
            *lease = Lease { free: 0..0, swaps: self.halves.swaps };
            let start = self.halves.active.start + self.halves.used.fetch_add(LEASE_NODES, Relaxed);
            if start + LEASE_NODES > self.halves.active.end {
                return Err(Full);
            }
            lease.free = start..start + LEASE_NODES;
        }
        let start = lease.free.start;
        lease.free.start += count;
        // Otherwise the next replies would wait for their memory at the first atomic operation.
        prefetch(self.nodes.as_ptr().wrapping_add(lease.free.start), PREFETCHED_BYTES);
        Ok(start..lease.free.start)
    }
}
