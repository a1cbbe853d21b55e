//! From records to Elo. A live match and `report` count the same records in the same way.

mod course;
mod likeness;
mod merger;
mod pairings;
mod rating;
mod results;
mod roster;
mod sprt;
mod summary;
mod table;
mod tally;

pub use course::Course;
pub use merger::{Merger, RuleSets, Skipped};
pub use pairings::Counted;
pub use rating::Anchor;
pub use results::Results;
pub use roster::{ChosenPlayer, RosterEdit};
pub use sprt::{Sprt, SprtState};
pub use summary::{Entry, Summary};
pub use table::columns;
pub use tally::Tally;
