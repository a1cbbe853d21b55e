//! How long a player may think, and the clock that holds it to that.

use std::fmt;
use std::time::Duration;

/// Far above any real limit, and far below what would overflow a deadline.
const MAX_SECONDS: f64 = 1e7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// `base` for the game, or for every `moves` moves, and `increment` after each move.
    Clock {
        moves: Option<u32>,
        base: Duration,
        increment: Duration,
    },
    MoveTime(Duration),
    Nodes(u64),
}

impl Limit {
    /// Reads `[MOVES/][MINUTES:]SECONDS[+INCREMENT]`.
    pub fn parse_clock(text: &str) -> Result<Self, String> {
        let parse = || {
            let (moves, rest) = match text.split_once('/') {
                Some((moves, rest)) => (Some(moves.parse().ok().filter(|&moves| moves > 0)?), rest),
                None => (None, text),
            };
            let (base, increment) = rest.split_once('+').unwrap_or((rest, "0"));
            let (minutes, seconds) = base.split_once(':').unwrap_or(("0", base));
            let base = parse_seconds(minutes).ok()? * 60 + parse_seconds(seconds).ok()?;
            let increment = parse_seconds(increment).ok()?;
            (!base.is_zero()).then_some(Self::Clock { moves, base, increment })
        };
        parse().ok_or_else(|| "a time control is in seconds, as in 10+0.1, 1:30 or 20/5".into())
    }

    pub fn parse_move_time(text: &str) -> Result<Self, String> {
        let time = text.parse::<u32>().ok().filter(|&time| time > 0);
        let time = time.ok_or("a move time is a whole number of milliseconds, 1 or more")?;
        Ok(Self::MoveTime(Duration::from_millis(time.into())))
    }

    pub fn parse_nodes(text: &str) -> Result<Self, String> {
        let nodes = text.parse().ok().filter(|&nodes| nodes > 0);
        Ok(Self::Nodes(nodes.ok_or("a node limit is a whole number, 1 or more")?))
    }
}

pub fn parse_seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.trim().parse().ok().filter(|seconds| (0.0..=MAX_SECONDS).contains(seconds));
    Ok(Duration::from_secs_f64(seconds.ok_or("expected a number of seconds")?))
}

/// As the limit is written after `--engine`.
impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Clock { moves, base, increment } => {
                let moves = moves.map(|moves| format!("{moves}/")).unwrap_or_default();
                write!(f, "tc={moves}{}+{}", base.as_secs_f64(), increment.as_secs_f64())
            }
            Self::MoveTime(time) => write!(f, "movetime={}", time.as_millis()),
            Self::Nodes(nodes) => write!(f, "nodes={nodes}"),
        }
    }
}

/// One player's time in one game.
#[derive(Clone, Copy, Debug)]
pub struct GameClock {
    pub limit: Limit,
    /// What the next move may take. A node limit sets no time.
    pub remaining: Option<Duration>,
    moves_made: u32,
}

impl GameClock {
    pub fn new(limit: Limit) -> Self {
        let remaining = match limit {
            Limit::Clock { base: time, .. } | Limit::MoveTime(time) => Some(time),
            Limit::Nodes(_) => None,
        };
        Self { limit, remaining, moves_made: 0 }
    }

    pub fn moves_to_go(&self) -> Option<u32> {
        let Limit::Clock { moves: Some(moves), .. } = self.limit else { return None };
        Some(moves - self.moves_made % moves)
    }

    /// Charges a move. Time taken from the margin leaves the clock at zero, not in debt.
    pub fn charge(&mut self, time: Duration) {
        if let Limit::Clock { base, increment, .. } = self.limit {
            let earned = if self.moves_to_go() == Some(1) { base + increment } else { increment };
            self.remaining = self.remaining.map(|left| left.saturating_sub(time) + earned);
        }
        self.moves_made += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_controls_parse() {
        for (text, shown) in [("0.5+0.01", "0.5+0.01"), ("1:30", "90+0"), ("20/5+1", "20/5+1")] {
            assert_eq!(Limit::parse_clock(text).unwrap().to_string(), format!("tc={shown}"));
        }
        for text in ["", "0", "-1", "1+", "0/5", "nan", "1e30", "1+inf"] {
            assert!(Limit::parse_clock(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_clock_earns_its_increment_and_its_next_period() {
        let mut clock = GameClock::new(Limit::parse_clock("2/10+1").unwrap());
        for (spent, left, to_go) in [(3, 8, 1), (9, 11, 2), (1, 11, 1)] {
            clock.charge(Duration::from_secs(spent));
            assert_eq!(clock.remaining, Some(Duration::from_secs(left)));
            assert_eq!(clock.moves_to_go(), Some(to_go));
        }
    }
}
