//! `ninefold export codingame`: the file, and the bot that `rustc` makes of it.

mod file;
mod first_league;
mod play;
mod support;
