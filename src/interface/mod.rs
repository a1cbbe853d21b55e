//! The ways in which people and programs reach the rest: protocols, the board, the exported bot and
//! the command line.

pub mod backend;
#[cfg(feature = "cli")]
pub mod cli;
#[cfg(feature = "cli")]
mod export;
#[cfg(feature = "cli")]
mod protocol;
#[cfg(feature = "cli")]
mod ui;
pub mod view;
