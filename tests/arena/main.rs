//! The match runner and its kin, through the real binary and real pipes.

mod faults;
mod matches;
mod openings;
mod processes;
mod referee;
mod report;
mod resume;
mod support;
