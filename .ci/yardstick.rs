//! A fixed amount of work for the compiler. Any change to it needs a new limit in `compile-time`.

use std::collections::{BTreeMap, HashMap};
use std::hint::black_box;

fn work<const N: usize>() {
    let mut keys: Vec<[u16; N]> = black_box(Vec::new());
    keys.sort();
    let mut ordered: BTreeMap<_, _> = keys.iter().copied().zip(0_u64..).collect();
    ordered.retain(|_, value| *value % 3 == 0);
    let hashed: HashMap<_, _> = ordered.into_iter().collect();
    println!("{hashed:?}");
}

fn main() {
    for run in [work::<1>, work::<2>, work::<3>, work::<5>, work::<7>, work::<9>] {
        run();
    }
}
