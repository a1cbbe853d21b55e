//! The arguments of `go`.

use std::num::IntErrorKind;
use std::time::Duration;

use crate::engine::search::{Clock, Limits};
use crate::game::{Position, Square};
use crate::support::quoted::Quoted;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Go {
    pub ponder: bool,
    infinite: bool,
    nodes: Option<u64>,
    depth: Option<u32>,
    mate: Option<u8>,
    movetime: Option<Duration>,
    /// By player.
    times: [Option<Duration>; 2],
    increments: [Option<Duration>; 2],
    movestogo: Option<u32>,
    moves: Vec<Square>,
}

impl Go {
    pub fn parse(words: &[&str]) -> Result<Self, String> {
        let mut go = Self::default();
        let mut words = words.iter().copied().peekable();
        while let Some(word) = words.next() {
            let key = word.to_ascii_lowercase();
            match key.as_str() {
                "infinite" => go.infinite = true,
                "ponder" => go.ponder = true,
                "nodes" => go.nodes = Some(count(&key, words.next())?),
                "depth" => go.depth = Some(small_count(&key, words.next())?),
                "mate" => {
                    go.mate = Some(count(&key, words.next())?.min(Square::COUNT as u64) as u8);
                }
                "movestogo" => go.movestogo = Some(small_count(&key, words.next())?),
                "movetime" => go.movetime = Some(time(&key, words.next())?),
                "p1time" | "wtime" => go.times[0] = Some(time(&key, words.next())?),
                "p2time" | "btime" => go.times[1] = Some(time(&key, words.next())?),
                "p1inc" | "winc" => go.increments[0] = Some(time(&key, words.next())?),
                "p2inc" | "binc" => go.increments[1] = Some(time(&key, words.next())?),
                "searchmoves" => {
                    while let Some(square) = words.peek().and_then(|word| word.parse().ok()) {
                        go.moves.push(square);
                        words.next();
                    }
                    if go.moves.is_empty() {
                        return Err("searchmoves needs at least one square".into());
                    }
                }
                _ => return Err(format!("unexpected {} in go", Quoted(word))),
            }
        }
        Ok(go)
    }

    /// Whether only `stop` releases the move.
    pub fn is_infinite(&self) -> bool {
        self.infinite || !(self.has_fixed_limit() || self.mentions_clocks())
    }

    pub fn limits(&self, position: &Position) -> Result<Limits, String> {
        for &square in &self.moves {
            let mut trial = *position;
            trial
                .try_play(square)
                .map_err(|why| format!("illegal move {square} in searchmoves: {why}"))?;
        }
        if self.infinite {
            return Ok(Limits { moves: self.moves.clone(), ..Limits::default() });
        }
        let mover = position.side_to_move().index();
        // A host that sends clocks expects a move, even if it leaves out the one that matters.
        let missing = (self.mentions_clocks() && !self.has_fixed_limit()).then_some(Duration::ZERO);
        let clock = self.times[mover].or(missing).map(|remaining| Clock {
            remaining,
            increment: self.increments[mover].unwrap_or_default(),
            moves_to_go: self.movestogo,
        });
        let Self { nodes, depth, mate, movetime, .. } = *self;
        Ok(Limits {
            nodes,
            depth,
            mate,
            movetime,
            clock,
            moves: self.moves.clone(),
            ..Limits::default()
        })
    }

    fn has_fixed_limit(&self) -> bool {
        self.nodes.is_some()
            || self.depth.is_some()
            || self.mate.is_some()
            || self.movetime.is_some()
    }

    fn mentions_clocks(&self) -> bool {
        self.movestogo.is_some() || self.times.iter().chain(&self.increments).any(Option::is_some)
    }
}

/// A number too large to hold counts as the largest.
fn integer(word: &str) -> Option<i64> {
    match word.parse::<i64>().map_err(|error| *error.kind()) {
        Ok(number) => Some(number),
        // The parser gives up at the overflow, without looking at the rest.
        Err(_) if !word.bytes().skip(1).all(|byte| byte.is_ascii_digit()) => None,
        Err(IntErrorKind::PosOverflow) => Some(i64::MAX),
        Err(IntErrorKind::NegOverflow) => Some(i64::MIN),
        Err(_) => None,
    }
}

fn count(key: &str, word: Option<&str>) -> Result<u64, String> {
    let word = word.unwrap_or_default();
    let count = integer(word).and_then(|number| number.try_into().ok());
    count.ok_or_else(|| format!("{key} needs a whole number from 0 up, not {}", Quoted(word)))
}

fn small_count(key: &str, word: Option<&str>) -> Result<u32, String> {
    Ok(count(key, word)?.try_into().unwrap_or(u32::MAX))
}

fn time(key: &str, word: Option<&str>) -> Result<Duration, String> {
    let word = word.unwrap_or_default();
    let time = integer(word).map(|millis| Duration::from_millis(millis.max(0) as u64));
    time.ok_or_else(|| format!("{key} needs whole milliseconds, not {}", Quoted(word)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;

    #[test]
    fn p1_and_w_are_always_x() {
        let x_to_move = Position::new(Rules::Standard);
        let o_to_move = x_to_move.after(Square::new(4, 4));
        let clock = |remaining, increment| Clock {
            remaining: Duration::from_millis(remaining),
            increment: Duration::from_millis(increment),
            moves_to_go: Some(5),
        };
        for line in ["p1time 1 p2time 2 p1inc 3 p2inc 4", "binc 4 winc 3 btime 2 wtime 1"] {
            let words: Vec<&str> = line.split(' ').chain(["movestogo", "5"]).collect();
            let go = Go::parse(&words).unwrap();
            assert_eq!(go.limits(&x_to_move).unwrap().clock, Some(clock(1, 3)));
            assert_eq!(go.limits(&o_to_move).unwrap().clock, Some(clock(2, 4)));
        }
    }
}
