//! The protocols and `bench`, through the real binary and real pipes.

mod analyse;
mod bench;
mod codingame;
mod constants;
mod errors;
mod examples;
mod fuzz;
mod hosts;
mod ordering;
mod process;
mod resources;
mod search;
mod solver;
