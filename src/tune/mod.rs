//! Tuning the numeric options of an engine by SPSA.
