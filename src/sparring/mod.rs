//! Weaker players to measure against.
