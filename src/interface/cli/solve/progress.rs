//! Progress on standard error.

use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressFinish};

use crate::support::output::note;

const TICK: Duration = Duration::from_millis(100);
/// Without a terminal, the time between two lines of progress is that so far, within these.
const SHORTEST_INTERVAL: Duration = Duration::from_secs(5);
const LONGEST_INTERVAL: Duration = Duration::from_secs(600);

/// A spinner on a terminal, and otherwise a line now and then.
pub struct Progress {
    spinner: ProgressBar,
    start: Instant,
    due: Duration,
}

impl Progress {
    pub fn new() -> Self {
        let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
        let due = if spinner.is_hidden() { SHORTEST_INTERVAL } else { TICK };
        Self { spinner, start: Instant::now(), due }
    }

    /// Takes the spinner away while `print` writes to the terminal.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.spinner.suspend(print)
    }

    pub fn show(&mut self, standing: impl FnOnce() -> String) {
        let elapsed = self.start.elapsed();
        if elapsed >= self.due {
            let message = format!("{} s: {}", HumanCount(elapsed.as_secs()), standing());
            if self.spinner.is_hidden() {
                note!("{message}");
                self.due = elapsed + elapsed.min(LONGEST_INTERVAL);
            } else {
                self.spinner.set_message(message);
                self.spinner.tick();
                self.due = elapsed + TICK;
            }
        }
    }
}
