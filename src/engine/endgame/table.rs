//! What all threads have found, in memory of a fixed size. Any of it may be forgotten.

use std::io;
use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::state::State;
use crate::engine::hints::{ask_for_huge_pages, prefetch};
use crate::game::{Grid, Square};

/// Where a state belongs in the table, and how it is told from the others there.
#[derive(Clone, Copy)]
pub struct Address {
    bucket: usize,
    pub check: u64,
    /// In the bits from `CHECK_SHIFT` up.
    more_check: u64,
    playable: Grid,
}

/// The second word has, from the top: `more_check`, the logarithm of the work done, and the data.
/// The first is `check ^ second`, so that the halves of two writes do not pass for an entry.
///
/// The data is packed costs, an effort, or else two sets of boards: those known to hold a move that
/// succeeds, and those known to hold none. Such an entry serves whichever board the mover is sent to.
#[derive(Default)]
struct TableEntry([AtomicU64; 2]);

const WORK_SHIFT: u32 = 32;
const CHECK_SHIFT: u32 = 38;
const WORK_BITS: u64 = (1 << CHECK_SHIFT) - (1 << WORK_SHIFT);
const FAILING_SHIFT: u32 = 9;
/// An effort is counted in this many nodes, so that short visits seldom cost a write.
const EFFORT_UNIT: u64 = 1024;

#[derive(Default)]
#[repr(align(64))]
struct Bucket([TableEntry; 4]);

pub struct ProofTable(Vec<Bucket>);

impl ProofTable {
    /// `None` if the system refuses the memory.
    pub fn new(bytes: usize) -> Option<Self> {
        let (mut buckets, count) = (Vec::new(), (bytes / size_of::<Bucket>()).max(1));
        buckets.try_reserve_exact(count).ok()?;
        ask_for_huge_pages(buckets.spare_capacity_mut());
        buckets.resize_with(count, Bucket::default);
        Some(Self(buckets))
    }

    pub fn clear(&self) {
        self.0.iter().flat_map(|bucket| &bucket.0).for_each(|entry| entry.write(0, 0));
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }

    /// Hands all its words to `write`, a bucket at a time.
    pub fn write_bytes(&self, mut write: impl FnMut(&[u8]) -> io::Result<()>) -> io::Result<()> {
        self.0.iter().try_for_each(|bucket| {
            let bytes = |word: &AtomicU64| word.load(Relaxed).to_le_bytes();
            let words = bucket.0.each_ref().map(|entry| entry.0.each_ref().map(bytes));
            write(words.as_flattened().as_flattened())
        })
    }

    /// Has `read` fill in what `write_bytes` gave.
    pub fn read_bytes(
        &mut self,
        mut read: impl FnMut(&mut [u8]) -> io::Result<()>,
    ) -> io::Result<()> {
        self.0.iter_mut().try_for_each(|bucket| {
            let mut words = [[[0; 8]; 2]; 4];
            read(words.as_flattened_mut().as_flattened_mut())?;
            *bucket =
                Bucket(words.map(|pair| TableEntry(pair.map(|it| u64::from_le_bytes(it).into()))));
            Ok(())
        })
    }

    /// Also starts to load the bucket.
    #[inline]
    pub fn address(&self, state: &State) -> Address {
        // Three rounds of a Feistel network, so no two keys get the same pair of words.
        let (mut left, mut right) = ((state.key >> 64) as u64, state.key as u64);
        left ^= scramble(right);
        right ^= scramble(left);
        left ^= scramble(right);
        let bucket = ((u128::from(right) * self.0.len() as u128) >> 64) as usize;
        prefetch(self.0.as_ptr().wrapping_add(bucket), 1);
        Address { bucket, check: left, more_check: right << CHECK_SHIFT, playable: state.playable }
    }

    /// Whether the side to move succeeds, if that is known.
    #[inline]
    pub fn result(&self, address: Address) -> Option<bool> {
        let (_, word) = self.find(address)?;
        let [good, bad] = [word, word >> FAILING_SHIFT].map(|bits| Grid::from_bits(bits as u16));
        let succeeds = !(good & address.playable).is_empty();
        (succeeds || (address.playable & !bad).is_empty()).then_some(succeeds)
    }

    /// Keeps the move that succeeds, or that there is none, which took `nodes` to find.
    #[inline]
    pub fn settle(&self, address: Address, good_move: Option<Square>, nodes: u64) {
        let all_failing = u64::from(address.playable.bits()) << FAILING_SHIFT;
        let news = good_move.map_or(all_failing, |square| 1 << square.board());
        self.update(address, nodes, |known| known | news);
    }

    /// The packed costs of a state that is not settled, and whether any nodes were spent on it.
    pub fn estimate(&self, address: Address) -> Option<(u32, bool)> {
        let (_, word) = self.find(address.of_estimate())?;
        Some((word as u32, word & WORK_BITS != 0))
    }

    pub fn set_estimate(&self, address: Address, costs: u32, nodes: u64) {
        self.update(address.of_estimate(), nodes, |_| costs.into());
    }

    pub fn drop_estimate(&self, address: Address) {
        if let Some((entry, _)) = self.find(address.of_estimate()) {
            entry.write(0, 0);
        }
    }

    /// Counts a visit that has left a state open. `nodes` are a thread's counts before and after.
    pub fn add_effort(&self, address: Address, nodes: Range<u64>) {
        let units = nodes.end / EFFORT_UNIT - nodes.start / EFFORT_UNIT;
        if units > 0 {
            let total = (self.take_effort(address) / EFFORT_UNIT + units).min(u32::MAX.into());
            self.update(address.of_effort(), total * EFFORT_UNIT, |_| total);
        }
    }

    /// Roughly the nodes of all such visits, which are then forgotten.
    pub fn take_effort(&self, address: Address) -> u64 {
        let Some((entry, word)) = self.find(address.of_effort()) else { return 0 };
        entry.write(0, 0);
        u64::from(word as u32) * EFFORT_UNIT
    }

    /// The entry, and its second word.
    #[inline]
    fn find(&self, address: Address) -> Option<(&TableEntry, u64)> {
        self.0[address.bucket].0.iter().find_map(|entry| {
            let [first, second] = [0, 1].map(|word| entry.0[word].load(Relaxed));
            let is_same = first ^ second == address.check
                && (second ^ address.more_check) >> CHECK_SHIFT == 0;
            is_same.then_some((entry, second))
        })
    }

    /// A new state takes the place of the one with the least work, and starts with no data.
    #[inline]
    fn update(&self, address: Address, nodes: u64, change: impl FnOnce(u64) -> u64) {
        let (entry, old) = self.find(address).unwrap_or_else(|| {
            let entries = &self.0[address.bucket].0;
            let cheapest = entries.iter().min_by_key(|entry| entry.0[1].load(Relaxed) & WORK_BITS);
            (cheapest.unwrap_or(&entries[0]), 0)
        });
        let work = u64::from(u64::BITS - nodes.leading_zeros()) << WORK_SHIFT & WORK_BITS;
        let data = change(old % (1 << WORK_SHIFT));
        entry.write(address.check, address.more_check | work.max(old & WORK_BITS) | data);
    }
}

impl Address {
    /// Costs hold for one set of playable boards only, and lie beside the result.
    fn of_estimate(self) -> Self {
        Self { check: self.check ^ u64::from(self.playable.bits()) << CHECK_SHIFT, ..self }
    }

    /// And so does an effort.
    fn of_effort(self) -> Self {
        Self { check: self.check ^ u64::from(self.playable.bits()) << (CHECK_SHIFT + 9), ..self }
    }
}

impl TableEntry {
    #[inline]
    fn write(&self, check: u64, second: u64) {
        self.0[0].store(check ^ second, Relaxed);
        self.0[1].store(second, Relaxed);
    }
}

/// The two halves of a wide product, folded together. The constants are digits of π and of the
/// golden ratio.
fn scramble(word: u64) -> u64 {
    let product = u128::from(word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ product as u64
}
