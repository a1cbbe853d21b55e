//! `gui`, `play`, `review` and the help, through the binary. The pages are tested in tests/browser.

mod board;
mod gui;
mod help;
mod levels;
mod play;
mod review;
#[cfg(unix)]
mod spy;
#[path = "../support/mod.rs"]
#[expect(dead_code, reason = "some of it serves only matches")]
mod support;

/// X wins at once with g8.
const WIN_IN_ONE: &str = "9/xxxxxx1xx/9/oo1oo1oo1/9/9/o8/o8/9 x 9 0000";
