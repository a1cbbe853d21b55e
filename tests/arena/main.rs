//! The match runner and its kin, through the real binary and real pipes.

#[cfg(unix)]
mod commands;
mod damage;
mod faults;
mod files;
mod matches;
mod openings;
mod processes;
mod referee;
mod report;
mod resume;
#[cfg(unix)]
mod signals;
#[path = "../support/mod.rs"]
mod support;
