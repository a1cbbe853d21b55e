//! Where the threads are at work.

use std::sync::atomic::AtomicU16;
use std::sync::atomic::Ordering::Relaxed;

use crate::engine::endgame::Address;

const PLACES: usize = 1 << 14;

/// How many threads are at work in each state, so that each can prefer another.
/// States may share a count, which only misleads a choice.
pub struct BusyCounts(Vec<AtomicU16>);

impl BusyCounts {
    pub fn new() -> Self {
        Self((0..PLACES).map(|_| AtomicU16::new(0)).collect())
    }

    pub fn at(&self, address: Address) -> u16 {
        self.place(address).load(Relaxed)
    }

    /// Counts this thread in at `address`, for as long as the `work` takes.
    pub fn join<T>(&self, address: Address, work: impl FnOnce() -> T) -> T {
        self.place(address).fetch_add(1, Relaxed);
        let result = work();
        self.place(address).fetch_sub(1, Relaxed);
        result
    }

    fn place(&self, address: Address) -> &AtomicU16 {
        &self.0[address.check as usize % PLACES]
    }
}
