//! The standing of a match in play: a bar on a terminal, and otherwise a line now and then.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::support::output::note;
use crate::support::quoted::printable;

/// Unless it is given, the time between two lines is a tenth of the match so far, within these.
const SHORTEST_INTERVAL: Duration = Duration::from_secs(10);
const LONGEST_INTERVAL: Duration = Duration::from_secs(300);

pub struct GameProgress {
    bar: ProgressBar,
    interval: Option<Duration>,
    printed: Instant,
}

impl GameProgress {
    /// An `interval` of zero prints no lines.
    pub fn new(games: usize, done: usize, interval: Option<Duration>) -> Self {
        let style =
            ProgressStyle::with_template("{bar:16} {pos}/{len} {eta:>3} {wide_msg}{prefix}");
        let bar = ProgressBar::new(games as u64).with_position(done as u64);
        bar.set_style(style.expect("the template is valid"));
        bar.reset_eta();
        bar.tick();
        Self { bar, interval, printed: Instant::now() }
    }

    pub fn say(&self, text: &str) {
        self.bar.suspend(|| note!("{}", printable(text)));
    }

    pub fn count_game(&mut self, standing: impl FnOnce() -> String) {
        self.bar.inc(1);
        let usual = (self.bar.elapsed() / 10).clamp(SHORTEST_INTERVAL, LONGEST_INTERVAL);
        let interval = self.interval.unwrap_or(usual);
        if !self.bar.is_hidden() {
            // The first line is cut to the terminal's width, and the others follow below it.
            let standing = standing();
            let (first, others) = standing.split_at(standing.find('\n').unwrap_or(standing.len()));
            self.bar.set_message(first.to_owned());
            self.bar.set_prefix(others.to_owned());
        } else if !interval.is_zero() && self.printed.elapsed() >= interval {
            let (done, games) = (self.bar.position(), self.bar.length().unwrap_or_default());
            note!("{done}/{games} games: {}", standing());
            self.printed = Instant::now();
        }
    }
}

impl Drop for GameProgress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
