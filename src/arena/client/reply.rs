//! A player's move, and the comment that a record gives it, such as `+0.35/12 0.021500s`.

use std::fmt::Write;
use std::time::Duration;

use crate::game::Square;

/// A move that a player gave in time. It may be illegal.
#[derive(Clone, Debug)]
pub struct Reply {
    pub square: Square,
    pub annotation: Annotation,
}

/// An engine's opinion of its own position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReportedScore {
    Centipawns(i32),
    /// Plies to the end, negative when losing.
    Mate(i32),
    /// A proven draw.
    Draw,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Annotation {
    pub score: Option<ReportedScore>,
    pub depth: Option<u32>,
    pub time: Duration,
    /// What a bot said with its move. It comes last, so that it is never taken for the rest.
    pub message: String,
}

impl Annotation {
    pub fn comment(&self) -> String {
        let mut text = match self.score {
            Some(ReportedScore::Centipawns(score)) => format!("{:+.2}", f64::from(score) / 100.0),
            Some(ReportedScore::Mate(plies)) if plies < 0 => format!("-M{}", plies.unsigned_abs()),
            Some(ReportedScore::Mate(plies)) => format!("+M{plies}"),
            Some(ReportedScore::Draw) => "+0.00".into(),
            None => String::new(),
        };
        if let (Some(_), Some(depth)) = (self.score, self.depth) {
            let _ = write!(text, "/{depth}");
        }
        let gap = if text.is_empty() { "" } else { " " };
        let _ = write!(text, "{gap}{}.{:06}s", self.time.as_secs(), self.time.subsec_micros());
        if self.score == Some(ReportedScore::Draw) {
            text.push_str(" proven draw");
        }
        if !self.message.is_empty() {
            text.extend([" ", &self.message]);
        }
        text
    }
}

/// The seconds that a comment says its move took.
pub fn reply_seconds(comment: &str) -> Option<f64> {
    let mut times =
        comment.split_ascii_whitespace().filter_map(|word| word.strip_suffix(['s', 'S']));
    times.find_map(|time| time.parse().ok().filter(|seconds| (0.0..1e9).contains(seconds)))
}
