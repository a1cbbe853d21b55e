//! The library's calls in JavaScript's values. Only the modules in `js/` call this crate: they check
//! the types of the arguments, and are the interface that users see.
#![allow(clippy::missing_errors_doc, reason = "the modules in js/ document them")]

mod engine;
mod game;
mod solver;
mod values;

pub use engine::{Engine, Options};
pub use game::Game;
pub use solver::Solving;
