//! The match runner and its kin, through the real binary and real pipes.

#[cfg(unix)]
mod commands;
mod damage;
mod event;
#[cfg(target_os = "linux")]
mod fairness;
mod faults;
mod files;
#[cfg(unix)]
mod identity;
mod input;
mod matches;
mod openings;
mod processes;
mod referee;
mod report;
mod resume;
mod settings;
#[cfg(unix)]
mod signals;
#[path = "../support/mod.rs"]
mod support;
