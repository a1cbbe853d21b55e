//! Small tools that several parts share: files, locks, messages and seeded choices.

pub mod container;
pub mod file_kind;
pub mod lock;
#[cfg(feature = "cli")]
pub mod output;
pub mod quoted;
#[cfg(feature = "cli")]
pub mod random;
