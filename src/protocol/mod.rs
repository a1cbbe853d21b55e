//! The line protocols that hosts speak. `protocol.md` specifies them.

pub mod codingame;
pub mod options;
mod text;
pub mod ugi;
