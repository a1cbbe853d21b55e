//! The opening book: deep searches of early positions, with their values backed up.
//!
//! [`Findings`] are what the searches found, and all that a file holds. A [`Book`] is made from
//! them, and answers questions. A `Repertoire` is one side's way through a book, and says what to
//! search next.

mod built_in;
mod file;
mod findings;
mod graph;
mod lookup;
mod own;
#[cfg(feature = "cli")]
mod plan;
#[cfg(feature = "cli")]
mod repertoire;
#[cfg(all(test, feature = "cli"))]
mod tests;

pub use file::SIGNATURE;
pub use findings::{Finding, Findings};
pub use graph::Book;
pub use lookup::BookMove;
pub use own::OwnBook;
#[cfg(feature = "cli")]
pub use plan::Plan;
#[cfg(feature = "cli")]
pub use repertoire::Repertoire;
