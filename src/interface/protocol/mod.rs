//! The line protocols that hosts speak. `protocol.md` specifies them.

pub mod codingame;
mod diagram;
pub mod text;
pub mod ugi;

pub use diagram::diagram;
