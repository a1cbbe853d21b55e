//! A search's report as `info` and `bestmove` lines.

use super::reply::Squares;
use crate::engine::centipawns;
use crate::engine::search::{Line, Report, Score};
use crate::game::{Position, Square};

/// How the host wants its reports.
pub struct Style {
    /// How many of the best moves get a line.
    pub lines: usize,
    pub names_reply: bool,
    /// The searched position, if the host may be `monitors`.
    pub monitors_root: Option<Position>,
}

impl Style {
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
            let odds = if line.score == Score::Draw { " wdl 0 1000 0" } else { "" };
            format!(
                "info depth {depth} seldepth {seldepth} multipv {rank} score {unit} {score}{odds} \
             nodes {nodes} nps {nps} hashfull {hashfull} time {} pv{}",
                time.as_millis(),
                Squares(self.readable(&line.moves))
            )
        };
        report.lines.iter().take(self.lines).zip(1..).map(info).collect()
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
        let Some(root) = &self.monitors_root else { return pv };
        let rest = pv.iter().skip_while(|&&square| root.is_legal(square)).count();
        &pv[..pv.len() - rest % 2]
    }
}
