//! The line protocols that hosts speak. `protocol.md` specifies them.

pub mod codingame;
mod diagram;
pub mod options;
mod text;
pub mod ugi;

pub use diagram::diagram;
