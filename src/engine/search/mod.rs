//! Monte Carlo tree search with proofs. Needs only `std`, and knows nothing of text, thread pools
//! or instruction sets.
//!
//! A [`Search`] grows a [`Tree`] with the help of an [`Evaluator`] until its [`Limits`] are met:
//!
//! ```text
//! let search = Search::new(&mut tree, &position, &limits, &signals, start, &mut evaluator);
//! search.help(&mut other_evaluator);          // on any number of other threads
//! search.lead(&mut evaluator, |report| ...);  // on one thread; ends the helpers too
//! let best = search.report().best_move();
//! ```

mod chances;
mod clock;
mod evaluation;
mod evaluator;
mod formulas;
mod judgement;
mod limits;
mod mate;
mod memory;
mod node;
mod numbers;
mod pool;
mod proof;
mod ranking;
mod report;
mod root;
mod root_proofs;
mod run;
#[cfg(test)]
mod tests;
mod transpositions;
mod tree;
mod tuning;
mod worker;

#[cfg(not(target_family = "wasm"))]
pub use std::time::Instant;

// There `std` has no clock.
#[cfg(target_family = "wasm")]
pub use web_time::Instant;

pub use chances::Chances;
pub use clock::Clock;
pub use evaluation::Evaluation;
pub use evaluator::{Evaluator, Opinion, Tuned};
pub use limits::{Limits, Signals};
pub use numbers::{rough_exp2, rough_log2};
pub use report::{Line, Report, Score};
pub use root_proofs::{OpenMove, RootProofs};
pub use run::Search;
pub use tree::Tree;
pub use tuning::{Constant, Tuning};
