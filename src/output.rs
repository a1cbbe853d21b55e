//! The one way to write a file, and to speak on standard error.
