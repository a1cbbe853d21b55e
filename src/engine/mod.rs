//! Options, the current game, the choice of evaluator, and threads.
