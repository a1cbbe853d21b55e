//! From records to Elo. A live match and `report` count the same records in the same way.

mod elo;
mod likeness;
mod merger;
mod pairings;
mod results;
mod sprt;
mod summary;
mod table;
mod tally;

pub use merger::Merger;
pub use sprt::Sprt;
pub use summary::Summary;
pub use table::printable;
pub use tally::Tally;
