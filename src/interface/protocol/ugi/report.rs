//! A search's report as `info` and `bestmove` lines.

use super::reply::Squares;
use crate::engine::search::{Line, Report, Score};
use crate::engine::{centipawns, Options};
use crate::game::{Bounds, Position, Square, Verdict};

/// How the host wants its reports.
pub struct Style {
    /// How many of the best moves get a line.
    lines: usize,
    names_reply: bool,
    shows_chances: bool,
    suits_monitors: bool,
    /// The position that is searched.
    root: Position,
}

impl Style {
    pub fn new(options: &Options, position: &Position) -> Self {
        Self {
            lines: options.lines,
            names_reply: options.ponder,
            shows_chances: options.shows_chances,
            suits_monitors: options.suits_monitors,
            root: *position,
        }
    }

    /// Each field has an even number of words, as `monitors` skips those that it does not know in pairs.
    pub fn infos(&self, report: &Report) -> Vec<String> {
        let Report { depth, seldepth, hashfull, time, .. } = report;
        // A host crashes on `nodes 0`, and the root has been looked at in any case.
        let nodes = report.nodes.max(1);
        let nps = u128::from(nodes) * 1_000_000 / time.as_micros().max(1);
        let info = |(line, rank): (&Line, u32)| {
            let (unit, score) = match line.score {
                Score::Expected(result) => ("cp", centipawns(result)),
                Score::Draw => ("cp", 0),
                Score::Win(plies) => ("mate", i32::from(plies)),
                Score::Loss(plies) => ("mate", -i32::from(plies)),
            };
            format!(
                "info depth {depth} seldepth {seldepth} multipv {rank} score {unit} {score}{} \
                 nodes {nodes} nps {nps} hashfull {hashfull} time {}{} pv{}",
                self.wdl(line),
                time.as_millis(),
                proven(report.bounds),
                Squares(self.readable(&line.moves))
            )
        };
        report.lines.iter().take(self.lines).zip(1..).map(info).collect()
    }

    /// Hosts know a proven draw by `wdl 0 1000 0`, so it always has that, and no estimate does.
    fn wdl(&self, line: &Line) -> String {
        let is_proven_draw = line.score == Score::Draw;
        if !self.shows_chances && !is_proven_draw {
            return String::new();
        }
        match line.chances(&self.root).thousandths() {
            [0, 1000, 0] if !is_proven_draw && line.bounds.upper == Verdict::Win => {
                " wdl 1 999 0".into()
            }
            [0, 1000, 0] if !is_proven_draw => " wdl 0 999 1".into(),
            [win, draw, loss] => format!(" wdl {win} {draw} {loss}"),
        }
    }

    pub fn best_move(&self, report: &Report) -> String {
        match report.lines.first().map_or(&[][..], |line| &line.moves) {
            [] => "bestmove 0000".into(),
            [best, reply, ..] if self.names_reply => format!("bestmove {best} ponder {reply}"),
            [best, ..] => format!("bestmove {best}"),
        }
    }

    /// `monitors` ends a `pv` at the first move that is illegal at the root. It reads the rest as keys
    /// and values, and gives up on the engine if a word is left over.
    fn readable<'a>(&self, pv: &'a [Square]) -> &'a [Square] {
        if !self.suits_monitors {
            return pv;
        }
        let rest = pv.iter().skip_while(|&&square| self.root.is_legal(square)).count();
        &pv[..pv.len() - rest % 2]
    }
}

/// The field that gives the position's own bounds, if anything is proven.
fn proven(bounds: Bounds) -> String {
    match (bounds.lower, bounds.upper) {
        (Verdict::Loss, Verdict::Win) => String::new(),
        (Verdict::Draw, Verdict::Win) => " proven atleastdraw".into(),
        (Verdict::Loss, Verdict::Draw) => " proven atmostdraw".into(),
        (result, _) => format!(" proven {result}"),
    }
}
