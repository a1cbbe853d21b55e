//! The results that all threads have found, in memory of a fixed size.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::state::State;
use crate::game::Grid;
use crate::hints::{ask_for_huge_pages, prefetch};

/// What is known of the stones of a position, by the board that the side to move may play in.
#[derive(Clone, Copy, Default)]
pub struct Known {
    /// The boards that hold a move that succeeds.
    pub good: Grid,
    /// The boards in which every move fails.
    pub bad: Grid,
}

/// Where a state belongs in the table, and how it is told from the others there.
#[derive(Clone, Copy)]
pub struct Address {
    bucket: usize,
    check: u64,
    /// In the bits above `DATA_BITS`.
    more_check: u64,
}

/// The first word is `check ^ second`, so that the halves of two writes never pass for an entry.
/// The second has, from the top: `more_check`, the work, `bad` and `good`.
#[derive(Default)]
struct Entry([AtomicU64; 2]);

const WORK_SHIFT: u32 = 18;
const DATA_BITS: u32 = 24;

#[derive(Default)]
#[repr(align(64))]
struct Bucket([Entry; 4]);

pub struct Table(Vec<Bucket>);

impl Table {
    /// `None` if the system refuses the memory.
    pub fn new(bytes: usize) -> Option<Self> {
        let (mut buckets, count) = (Vec::new(), (bytes / size_of::<Bucket>()).max(1));
        buckets.try_reserve_exact(count).ok()?;
        ask_for_huge_pages(buckets.spare_capacity_mut());
        buckets.resize_with(count, Bucket::default);
        Some(Self(buckets))
    }

    pub fn clear(&mut self) {
        self.0.fill_with(Bucket::default);
    }

    /// Also starts to load the bucket.
    #[inline]
    pub fn address(&self, state: &State) -> Address {
        // Three rounds of a Feistel network: no two keys get the same pair of words.
        let (mut left, mut right) = ((state.key >> 64) as u64, state.key as u64);
        left ^= scramble(right ^ state.position.rules() as u64);
        right ^= scramble(left);
        left ^= scramble(right);
        let bucket = ((u128::from(right) * self.0.len() as u128) >> 64) as usize;
        prefetch(self.0.as_ptr().wrapping_add(bucket), 1);
        Address { bucket, check: left, more_check: right << DATA_BITS }
    }

    #[inline]
    pub fn read(&self, address: Address) -> Known {
        let data = self.0[address.bucket].0.iter().find_map(|entry| entry.data_for(address));
        let data = data.unwrap_or(0);
        Known { good: Grid::from_bits(data as u16), bad: Grid::from_bits((data >> 9) as u16) }
    }

    /// Adds to what is known. If the state is new, it replaces the one that took the least work.
    #[inline]
    pub fn add(&self, address: Address, known: Known, nodes: u64) {
        let entries = &self.0[address.bucket].0;
        let work_in = |data: u64| data & ((1 << DATA_BITS) - (1 << WORK_SHIFT));
        let same = entries.iter().find_map(|entry| Some((entry, entry.data_for(address)?)));
        let (entry, old) = same.unwrap_or_else(|| {
            let cheapest = entries.iter().min_by_key(|entry| work_in(entry.0[1].load(Relaxed)));
            (cheapest.unwrap_or(&entries[0]), 0)
        });
        let work = (u64::from(nodes.max(1).ilog2() + 1) << WORK_SHIFT).max(work_in(old));
        let results = u64::from(known.good.bits()) | u64::from(known.bad.bits()) << 9;
        let second = address.more_check | work | results | old & ((1 << WORK_SHIFT) - 1);
        entry.0[0].store(address.check ^ second, Relaxed);
        entry.0[1].store(second, Relaxed);
    }
}

impl Entry {
    #[inline]
    fn data_for(&self, address: Address) -> Option<u64> {
        let [first, second] = [0, 1].map(|word| self.0[word].load(Relaxed));
        let is_same =
            first ^ second == address.check && (second ^ address.more_check) >> DATA_BITS == 0;
        is_same.then_some(second)
    }
}

/// The two halves of a wide product, folded together.
fn scramble(word: u64) -> u64 {
    let product = u128::from(word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ product as u64
}
