//! `--split` and `--merge`: the parts that are written, and the results that are read.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{anyhow, ensure, Context, Result};
use indicatif::HumanCount;
use serde::{Deserialize, Serialize};

use super::{JsonLine, Progress, Solve, JSON_VERSION};
use crate::game::{Position, Square};
use crate::interface::cli::positions::{open_lines, Fields};
use crate::interface::view::SolveRequest;
use crate::record::Encoding;
use crate::solver::{split, Bounds, Guide, MergedParts, Part, Question, Verdict, MOST_PLIES};
use crate::support::file_kind::FileKind;
use crate::support::output::{note, Files};

/// A line of a guided split.
#[derive(Serialize)]
struct ListedQuestion {
    rules: &'static str,
    fen: String,
    /// The goal. It has a key of its own, so that a result with a `goal` is no such line.
    ask: &'static str,
}

/// The goal that a line of a file asks for, if any.
pub fn goal_of(fields: Option<&Fields>) -> Result<Option<Verdict>, String> {
    let asked = fields.and_then(|fields| fields.get("ask")).filter(|&it| it != "" && !it.is_null());
    let goal = asked.map(|it| SolveRequest::parse_goal(it.as_str().unwrap_or_default()));
    goal.transpose().map_err(|why| format!("`ask` is refused: {why}"))
}

pub fn split_or_merge(flags: &Solve) -> Result<()> {
    flags.warn_of_limits("a split or a merge");
    let root = flags.position(flags.rules)?;
    let parts = read(&flags.merge, flags.encoding.get())?;
    let results = MergedParts::new(root, &parts)?;
    warn_of_foreign(&results, &root);
    let Some(plies) = flags.split else { return merge(flags, &results) };
    let mut stdout = BufWriter::new(io::stdout().lock());
    if flags.guided {
        let mut progress = Progress::new();
        let watch =
            &mut |done| progress.show(|| format!("{} positions searched", HumanCount(done as u64)));
        let guide =
            Guide::new(&results, flags.solver.options(root.rules())?, flags.guide_nodes, watch)?;
        let questions = guide.split(plies, flags.goal, flags.all, flags.fill)?;
        drop(progress);
        let stuck = questions.iter().filter(|it| results.was_given_up(&it.position)).count();
        if stuck > 0 {
            note!("warning: parts that were given up and cannot be split: {stuck}. Raise the jobs' limit");
        }
        for Question { position, goal } in questions {
            let content = ListedQuestion {
                rules: position.rules().name(),
                fen: position.fen(),
                ask: goal.name(),
            };
            let line = JsonLine { version: JSON_VERSION, input: None, content };
            writeln!(stdout, "{}", serde_json::to_string(&line)?)?;
        }
    } else {
        for part in split(&results, plies, flags.goal, flags.all)? {
            writeln!(stdout, "{}", part.fen())?;
        }
    }
    Ok(stdout.flush()?)
}

fn merge(flags: &Solve, results: &MergedParts) -> Result<()> {
    if let Some(mut file) = flags.open_store(0, Files::reading(&flags.merge))? {
        results.keep_in(&file.store)?;
        file.save()?;
        file.close()?;
    }
    let solution = results.solution(flags.all);
    flags.print(&solution, flags.request(), None)?;
    let mut all = solution.moves().iter().map(|it| it.1).chain([solution.bounds()]);
    if !all.all(|bounds| answers(bounds, flags.goal)) {
        note!("note: parts are missing or unsolved; add --split PLIES to list them");
    }
    Ok(())
}

/// Whether the bounds tell if the goal is reached or, without one, the result.
fn answers(bounds: Bounds, goal: Option<Verdict>) -> bool {
    goal.map_or(bounds.result().is_some(), |goal| bounds.reaches(goal).is_some())
}

/// A job that was killed may leave half a line, which must not cost the others' work.
fn read(paths: &[PathBuf], encoding: Encoding) -> Result<Vec<Part>> {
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

fn warn_of_foreign(results: &MergedParts, root: &Position) {
    let mut foreign = results.foreign_parts();
    if let Some(Part { source, position, .. }) = foreign.next() {
        let (rules, more) = (position.rules(), foreign.count());
        let why = if rules != root.rules() {
            format!("is under {rules} rules, not {}", root.rules())
        } else if position.ply() > root.ply() + MOST_PLIES {
            format!("is no part of this position, or lies over {MOST_PLIES} plies ahead of it")
        } else {
            "is no part of this position".into()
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
    goal: Option<String>,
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
    let was_given_up = !answers(bounds, stored.goal.as_deref().and_then(Verdict::named));
    Ok(Part { position, bounds, was_given_up, line, nodes: stored.nodes, time, source })
}
