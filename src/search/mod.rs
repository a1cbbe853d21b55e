//! Monte Carlo tree search.

mod evaluator;

pub use evaluator::{Evaluator, Tuning};
