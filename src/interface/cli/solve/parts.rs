//! The results that `--merge` reads.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{anyhow, ensure, Context, Result};
use serde::Deserialize;

use super::JSON_VERSION;
use crate::game::{Position, Rules, Square};
use crate::interface::cli::positions::open_lines;
use crate::record::Encoding;
use crate::solver::{Bounds, MergedParts, Part, Verdict};
use crate::support::file_kind::FileKind;
use crate::support::output::note;

/// A job that was killed may leave half a line, which must not cost the others' work.
pub fn read(paths: &[PathBuf], encoding: Encoding) -> Result<Vec<Part>> {
    let mut parts = Vec::new();
    for path in paths {
        let wanted = "the output of `solve --json`";
        let mut damaged = 0;
        for (line, number) in
            open_lines(path, encoding, wanted, &[FileKind::SolverResults])?.zip(1_u64..)
        {
            let source = format!("line {number} of {}", path.display());
            let part = match line? {
                Ok(text) if text.trim().is_empty() => continue,
                Ok(text) => read_part(&text, source.clone()),
                Err(why) => Err(anyhow!(why)),
            };
            damaged += u64::from(part.is_err());
            match part {
                Ok(part) => parts.push(part),
                Err(why) if damaged == 1 => note!("warning: {source} is left out: {why:#}"),
                Err(_) => {}
            }
        }
        if damaged > 1 {
            note!("warning: so are {} more lines of {}", damaged - 1, path.display());
        }
    }
    Ok(parts)
}

pub fn warn_of_foreign(results: &MergedParts, wanted: Rules) {
    let mut foreign = results.foreign_parts();
    if let Some(Part { source, position, .. }) = foreign.next() {
        let (rules, more) = (position.rules(), foreign.count());
        let why = if rules == wanted {
            "is no part of this position".into()
        } else {
            format!("is under {rules} rules, not {wanted}")
        };
        note!("warning: {source} {why}. It is left out, with {more} more that do not belong.");
    }
}

/// What a merge needs of a result.
#[derive(Deserialize)]
struct StoredResult {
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
    let stored: StoredResult =
        serde_json::from_str(text).ok().context("it is no whole result of `solve --json`")?;
    let version = stored.version;
    ensure!(version == JSON_VERSION, "it has version {version}; this program reads {JSON_VERSION}");
    let position = Position::from_fen(stored.rules.parse()?, &stored.fen)?;
    let bounds = Verdict::named(&stored.lower).zip(Verdict::named(&stored.upper));
    let bounds = bounds
        .map(|(lower, upper)| Bounds { lower, upper })
        .filter(|&it| it.lower <= it.upper && it.result() == Verdict::named(&stored.result))
        .context("its result and its bounds do not agree")?;
    let line = Square::parse_all(&stored.line)?;
    let mut end = position;
    line.iter().try_for_each(|&square| end.try_play(square)).context("its line is illegal")?;
    let time = Duration::try_from_secs_f64(stored.seconds)?;
    Ok(Part { position, bounds, line, nodes: stored.nodes, time, source })
}
