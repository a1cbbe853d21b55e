//! Random games, many at once.
