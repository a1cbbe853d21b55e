//! Books through the real binary. No test depends on what the shipped book holds.

mod build;
mod play;
mod show;
mod support;
