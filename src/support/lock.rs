//! The one way to take a lock. Needs only `std`.

use std::sync::{LockResult, PoisonError};

/// The guard of a lock, even if its last holder panicked. That panic is reported where it
/// happened, and a second one here would cut short the ending of players and the saving of work.
pub fn held<Guard>(lock: LockResult<Guard>) -> Guard {
    lock.unwrap_or_else(PoisonError::into_inner)
}
