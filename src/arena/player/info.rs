//! What an engine says of its search.

use crate::arena::annotation::Score;
use crate::game::Square;

/// The fields of one `info` line. Unknown words are passed over.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Info {
    /// The line's place among the best, from 1.
    pub rank: u64,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub score: Option<Score>,
    /// The moves may be illegal.
    pub pv: Vec<Square>,
}

impl Info {
    /// Takes the words after `info`.
    pub(super) fn parse<'a>(words: impl Iterator<Item = &'a str>) -> Self {
        let mut words = words.peekable();
        let mut info = Self { rank: 1, ..Self::default() };
        while let Some(word) = words.next() {
            let mut number = || words.next().and_then(|number| number.parse::<i64>().ok());
            let score = |number: Option<i64>| number.and_then(|it| i32::try_from(it).ok());
            match word {
                "string" => break,
                "multipv" => info.rank = number().map_or(0, i64::unsigned_abs),
                "depth" => info.depth = score(number()).map(i32::unsigned_abs),
                "nodes" => info.nodes = number().map(i64::unsigned_abs),
                "cp" => info.score = score(number()).map(Score::Centipawns),
                "mate" => info.score = score(number()).map(Score::Mate),
                "pv" => {
                    while let Some(square) = words.peek().and_then(|word| word.parse().ok()) {
                        info.pv.push(square);
                        words.next();
                    }
                }
                _ => {}
            }
        }
        info
    }
}
