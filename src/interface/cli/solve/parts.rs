//! `--split` and `--merge`

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{anyhow, ensure, Context, Result};
use serde::Deserialize;

use super::json::{result_name, VERSION};
use super::Solve;
use crate::game::{Position, Square};
use crate::interface::cli::positions::open_lines;
use crate::solver::{split, Bounds, Part, Results, Verdict};
use crate::support::output::note;

impl Solve {
    pub(super) fn split_or_merge(&self) -> Result<ExitCode> {
        let (root, parts) = (self.position(self.rules)?, self.read_parts()?);
        let results = Results::new(root, &parts)?;
        let mut foreign = results.foreign_parts();
        if let Some(Part { source, position, .. }) = foreign.next() {
            let (rules, more) = (position.rules(), foreign.count());
            let why = if rules == root.rules() {
                "is no part of this position".into()
            } else {
                format!("is under {rules} rules, not {}", root.rules())
            };
            note!("warning: {source} {why}. It is left out, with {more} more that do not belong.");
        }
        if let Some(plies) = self.split {
            let mut stdout = BufWriter::new(io::stdout().lock());
            for part in split(&results, plies, self.all)? {
                writeln!(stdout, "{}", part.fen())?;
            }
            stdout.flush()?;
        } else {
            let solution = results.solution(self.all);
            self.print(&solution, None)?;
            let mut all = solution.moves().iter().map(|it| it.1).chain([solution.bounds()]);
            if all.any(|bounds| bounds.result().is_none()) {
                note!("note: parts are missing or unsolved; add --split PLIES to list them");
            }
        }
        Ok(ExitCode::SUCCESS)
    }

    /// A job that was killed may leave half a line, which must not cost the others' work.
    fn read_parts(&self) -> Result<Vec<Part>> {
        let mut parts = Vec::new();
        for path in &self.merge {
            for (line, number) in open_lines(path, self.encoding.get())?.zip(1_u64..) {
                let line = line.with_context(|| format!("cannot read {}", path.display()))?;
                if line.as_ref().is_ok_and(|text| text.trim().is_empty()) {
                    continue;
                }
                let source = format!("line {number} of {}", path.display());
                let line = line.map_err(|why| anyhow!(why));
                match line.and_then(|text| read_part(&text, source.clone())) {
                    Ok(part) => parts.push(part),
                    Err(why) => note!("warning: {source} is left out: {why:#}"),
                }
            }
        }
        Ok(parts)
    }
}

/// What a merge needs of a result.
#[derive(Deserialize)]
struct Stored {
    version: u32,
    rules: String,
    fen: String,
    result: String,
    lower: String,
    upper: String,
    #[serde(default)]
    line: Vec<String>,
    #[serde(default)]
    nodes: u64,
    #[serde(default)]
    seconds: f64,
}

fn read_part(text: &str, source: String) -> Result<Part> {
    let stored: Stored =
        serde_json::from_str(text).ok().context("it is no whole result of `solve --json`")?;
    let version = stored.version;
    ensure!(version == VERSION, "it has version {version}; this program reads {VERSION}");
    let position = Position::from_fen(stored.rules.parse()?, &stored.fen)?;
    let bounds = Verdict::named(&stored.lower).zip(Verdict::named(&stored.upper));
    let bounds = bounds
        .map(|(lower, upper)| Bounds { lower, upper })
        .filter(|&it| it.lower <= it.upper && result_name(it) == stored.result)
        .context("its result and its bounds do not agree")?;
    let line = stored.line.iter().map(|name| name.parse()).collect::<Result<Vec<Square>, _>>()?;
    let mut end = position;
    line.iter().try_for_each(|&square| end.try_play(square)).context("its line is illegal")?;
    let time = Duration::try_from_secs_f64(stored.seconds)?;
    Ok(Part { position, bounds, line, nodes: stored.nodes, time, source })
}
