//! What an engine says of its search.

use std::iter::Peekable;
use std::str::FromStr;

use super::reply::ReportedScore;
use crate::game::{Bounds, Square, Verdict};

/// The fields of one `info` line. Unknown words are passed over.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Info {
    /// The line's place among the best, from 1.
    pub rank: u64,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    /// An exact score only.
    pub score: Option<ReportedScore>,
    /// Whether the line gave a bound in place of a score: its depth is not finished.
    pub is_bound: bool,
    /// What is proven of the position itself, for the side to move.
    pub bounds: Bounds,
    /// The thousandths of a win, a draw and a loss.
    pub wdl: Option<[u16; 3]>,
    /// The moves may be illegal.
    pub pv: Vec<Square>,
}

impl Info {
    /// Takes the words after `info`. From an engine that `proves_draws`, a draw at odds of 1000 in
    /// 1000 is a proof; from another, it may be a rounded estimate.
    pub(super) fn parse<'a>(words: impl Iterator<Item = &'a str>, proves_draws: bool) -> Self {
        let words = &mut words.peekable();
        let mut info = Self { rank: 1, ..Self::default() };
        while let Some(word) = words.next() {
            match word.to_ascii_lowercase().as_str() {
                "string" => break,
                "multipv" => info.rank = take(words).unwrap_or(0),
                "depth" => info.depth = take(words),
                "nodes" => info.nodes = take(words),
                "cp" => info.score = take(words).map(ReportedScore::Centipawns),
                "mate" => info.score = take(words).map(ReportedScore::Mate),
                "wdl" => info.wdl = thousandths(words),
                "proven" => info.bounds = words.next().and_then(bounds_named).unwrap_or_default(),
                "upperbound" | "lowerbound" => info.is_bound = true,
                "pv" => info.pv = std::iter::from_fn(|| take(words)).collect(),
                _ => {}
            }
        }
        if proves_draws && info.wdl == Some([0, 1000, 0]) {
            info.score = Some(ReportedScore::Draw);
        }
        info.score.take_if(|_| info.is_bound);
        info
    }
}

fn thousandths<'a>(words: &mut Peekable<impl Iterator<Item = &'a str>>) -> Option<[u16; 3]> {
    Some([take(words)?, take(words)?, take(words)?])
}

fn bounds_named(word: &str) -> Option<Bounds> {
    match word.to_ascii_lowercase().as_str() {
        "atleastdraw" => Some(Bounds { lower: Verdict::Draw, upper: Verdict::Win }),
        "atmostdraw" => Some(Bounds { lower: Verdict::Loss, upper: Verdict::Draw }),
        result => Verdict::named(result).map(Bounds::exactly),
    }
}

/// The next word, if it is such a value. Any other may be a keyword, and stays.
fn take<'a, T: FromStr>(words: &mut Peekable<impl Iterator<Item = &'a str>>) -> Option<T> {
    let value = words.peek()?.parse().ok()?;
    words.next();
    Some(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_exact_score_is_a_score() {
        for (line, score) in [
            ("score mate 9 pv e5", Some(ReportedScore::Mate(9))),
            ("depth score cp -3 string upperbound", Some(ReportedScore::Centipawns(-3))),
            ("score mate 9 upperbound pv e5", None),
            ("score lowerbound mate -4", None),
            ("score cp 30 nodes 5 pv e5 LowerBound", None),
            ("score cp 0.35", None),
            ("string score mate 1", None),
        ] {
            assert_eq!(Info::parse(line.split(' '), true).score, score, "{line}");
        }
    }

    #[test]
    fn a_draw_is_proven_only_by_an_engine_that_proves_draws() {
        let score = |odds, proves_draws| {
            Info::parse(format!("score cp 0 wdl {odds} pv e5").split(' '), proves_draws).score
        };
        assert_eq!(score("0 1000 0", true), Some(ReportedScore::Draw));
        assert_eq!(score("0 1000 0", false), Some(ReportedScore::Centipawns(0)));
        assert_eq!(score("1 998 1", true), Some(ReportedScore::Centipawns(0)));
    }
}
