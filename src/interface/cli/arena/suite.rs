//! `ninefold suite`

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{mpsc, Arc};
use std::thread;

use anyhow::{anyhow, bail, ensure, Context, Result};
use serde::Serialize;
use serde_json::{json, Value};

use super::rate::OnePlayer;
use crate::arena::client::{CtrlC, Failure, Supervisor};
use crate::arena::{check_players, move_list, Plan, Protocol, Seat};
use crate::engine::prover::store::Store;
use crate::engine::Options;
use crate::game::{Rules, Square};
use crate::interface::cli::encoding::EncodingFlag;
use crate::interface::cli::positions::open_lines;
use crate::interface::cli::solve::Progress;
use crate::interface::cli::INTERRUPTED;
use crate::record::GameFile;
use crate::solver::puzzles::Puzzle;
use crate::solver::suite::{Case, CaseFinder, CaseKind};
use crate::solver::Solver;
use crate::support::file_kind::{self, FileKind};
use crate::support::output::{note, print, Files};
use crate::support::quoted::printable;

/// The summary by ply has a row for each so many.
const PLIES_A_ROW: usize = 5;
/// With at most this many free cells, even a simple search seldom errs.
const SHORT_ENDING: usize = 16;

/// Put proven positions to a player, and list the moves that give the result away
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ninefold suite --engine cmd=./bot proto=codingame\n  \
                        ninefold suite games.pgn --save solved.jsonl")]
pub struct Suite {
    /// Games, puzzles, or positions that --save wrote [default: the built-in positions]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    player: OnePlayer,
    /// Write the solved positions to this file, so that the next run needs no solver
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Take only this many positions, spread evenly over the kinds and plies
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pick: Option<u32>,
    /// A game is solved from its end back to the first position that takes more nodes than this
    #[arg(long, value_name = "N", default_value_t = 300_000)]
    solver_nodes: u64,
    /// Results of `ninefold solve --store` for the solver to start from
    #[arg(long, value_name = "FILE")]
    store: Option<PathBuf>,
    /// The rules of games that name none [default: standard]
    #[arg(long)]
    rules: Option<Rules>,
    #[command(flatten)]
    encoding: EncodingFlag,
    /// Write one JSON object
    #[arg(long)]
    json: bool,
}

/// What the player did with a case.
struct Attempt<'a> {
    case: &'a Case,
    /// `None` after a fault.
    played: Option<Square>,
    /// What it said with its move, or what its fault was.
    message: String,
}

#[derive(Clone, Copy, Default, Serialize)]
struct ErrorCount {
    positions: usize,
    errors: usize,
}

impl Suite {
    pub fn run(self) -> Result<ExitCode> {
        ensure!(
            self.player.is_given() || self.save.is_some(),
            "give a player by --engine, or a file to --save"
        );
        let mut files = Files::reading(&self.files);
        let mut saved = self.save.as_deref().map(|path| files.create(path)).transpose()?;
        let supervisor = Supervisor::take_charge(None, CtrlC::Heed)?;
        let mut is_bot = false;
        if self.player.is_given() {
            // A wrong command is to fail before the solver's work.
            let plan = self.player.plan(self.rules.unwrap_or_default(), Vec::new())?;
            for warning in check_players(&plan, &supervisor)? {
                note!("warning: {}", printable(&warning));
            }
            is_bot = plan.players[0].protocol == Protocol::CodinGame;
        }
        let mut cases = self.pick(self.read_cases(&supervisor)?);
        ensure!(!cases.is_empty(), "no position was proven in which a move gives the result away");
        if let Some(saved) = &mut saved {
            saved.write(cases.iter().map(|case| case.to_json() + "\n").collect::<String>())?;
            note!("saved {} positions", cases.len());
        }
        if self.player.is_given() && !supervisor.was_interrupted() {
            if is_bot {
                keep_reachable(&mut cases)?;
            }
            let rules = cases[0].game.start().rules();
            ensure!(
                cases.iter().all(|case| case.game.start().rules() == rules),
                "the positions have different rules"
            );
            let plan = self.player.plan(rules, Vec::new())?;
            let attempts = self.ask(&plan, &cases, &supervisor)?;
            print(if self.json {
                format!("{}\n", as_json(&attempts))
            } else {
                as_text(&attempts)?
            })?;
        }
        Ok(if supervisor.was_interrupted() { INTERRUPTED.into() } else { ExitCode::SUCCESS })
    }

    fn read_cases(&self, supervisor: &Supervisor) -> Result<Vec<Case>> {
        let mut cases = if self.files.is_empty() { Case::built_in() } else { Vec::new() };
        let (mut games, mut puzzles) = (Vec::new(), Vec::new());
        for path in &self.files {
            match file_kind::of_path(path) {
                Some(FileKind::Suite) => cases.extend(self.read_lines(path, Case::from_json)?),
                Some(FileKind::Puzzles) => {
                    puzzles.extend(self.read_lines(path, Puzzle::from_json)?);
                }
                _ => {
                    let mut file = GameFile::open(path, self.encoding.get(), self.rules)?;
                    while let Some(record) = file.next_sound()? {
                        games.push(record.game);
                    }
                }
            }
        }
        if games.is_empty() && puzzles.is_empty() {
            return Ok(cases);
        }
        let store = self.store.as_deref().map(Store::read).transpose()?.map(Arc::new);
        let options = Options { hash_mib: 64, store, ..Options::default() };
        let solver = || Solver::new(options.clone());
        let must_stop = || supervisor.was_interrupted();
        let mut finder = CaseFinder::new([solver()?, solver()?], self.solver_nodes, &must_stop);
        for Puzzle { game, result, line, .. } in puzzles {
            let case = finder.classify(game, result, line[..1].to_vec());
            // A search that was cut short may have given a position the wrong kind.
            if must_stop() {
                break;
            }
            cases.push(case);
        }
        let mut progress = Progress::new();
        for (game, done) in games.iter().zip(1..) {
            let found = finder.of_game(game);
            if must_stop() {
                break;
            }
            cases.extend(found);
            progress
                .show(|| format!("{} positions from {done} of {} games", cases.len(), games.len()));
        }
        options.store.as_deref().map(Store::check_undisputed).transpose()?;
        Ok(cases)
    }

    fn read_lines<T>(&self, path: &Path, parse: fn(&str) -> Result<T>) -> Result<Vec<T>> {
        let (kinds, mut items) = ([FileKind::Suite, FileKind::Puzzles], Vec::new());
        for (line, number) in open_lines(path, self.encoding.get(), "a suite", &kinds)?.zip(1..) {
            let place = || format!("{}: line {number}", path.display());
            let line = line?.map_err(anyhow::Error::msg).with_context(place)?;
            if !line.trim().is_empty() {
                items.push(parse(&line).with_context(place)?);
            }
        }
        Ok(items)
    }

    fn pick(&self, mut cases: Vec<Case>) -> Vec<Case> {
        let count = self.pick.map_or(usize::MAX, |count| count as usize);
        if count >= cases.len() {
            return cases;
        }
        cases.sort_by_key(|case| (case.kind, case.game.position().ply()));
        (0..count).map(|index| cases[index * cases.len() / count].clone()).collect()
    }

    /// In the order of the cases. After Ctrl-C some are missing.
    fn ask<'a>(
        &self,
        plan: &Plan,
        cases: &'a [Case],
        supervisor: &Supervisor,
    ) -> Result<Vec<Attempt<'a>>> {
        let next = AtomicUsize::new(0);
        let work = |answers: mpsc::Sender<_>| {
            let mut seat = Seat::new(plan, 0);
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(case) = cases.get(index) else { return Ok(()) };
                let (played, message) = match seat.ask(&case.game, supervisor) {
                    _ if supervisor.stop.is_set() => return Ok(()),
                    Ok(reply) => (Some(reply.square), reply.annotation.message),
                    Err(Failure::Fault(_, reason)) => (None, reason),
                    Err(Failure::Setup(why)) => bail!("{} {why}", plan.players[0].name),
                    Err(Failure::Stopped) => return Ok(()),
                };
                answers
                    .send((index, Attempt { case, played, message }))
                    .map_err(|_| anyhow!("nobody listens"))?;
            }
        };
        thread::scope(|scope| {
            let (sender, answers) = mpsc::channel();
            let start =
                |sender| scope.spawn(|| work(sender).inspect_err(|_| supervisor.stop.set()));
            let workers: Vec<_> =
                std::iter::repeat_n(sender, self.player.concurrency.into()).map(start).collect();
            let (mut progress, mut attempts) = (Progress::new(), BTreeMap::new());
            for (index, attempt) in answers {
                attempts.insert(index, attempt);
                progress.show(|| format!("{} of {} positions", attempts.len(), cases.len()));
            }
            workers.into_iter().try_for_each(|worker| worker.join().expect("no worker panics"))?;
            Ok(attempts.into_values().collect())
        })
    }
}

impl Attempt<'_> {
    fn is_error(&self) -> bool {
        self.played.is_none_or(|square| !self.case.good.contains(&square))
    }

    fn good(&self) -> Vec<String> {
        self.case.good.iter().map(Square::to_string).collect()
    }
}

/// Leaves out the positions to which a CodinGame bot cannot be led.
fn keep_reachable(cases: &mut Vec<Case>) -> Result<()> {
    const WHY: &str =
        "lack their moves from the empty board, and a CodinGame bot cannot start from a FEN";
    let all = cases.len();
    cases.retain(|case| case.game.start().ply() == 0);
    ensure!(!cases.is_empty(), "the positions {WHY}");
    if cases.len() < all {
        note!("warning: {} of {all} positions are left out: they {WHY}", all - cases.len());
    }
    Ok(())
}

fn count_by<K: Ord>(attempts: &[Attempt], key: impl Fn(&Case) -> K) -> BTreeMap<K, ErrorCount> {
    let mut counts = BTreeMap::<K, ErrorCount>::new();
    for attempt in attempts {
        let count = counts.entry(key(attempt.case)).or_default();
        count.positions += 1;
        count.errors += usize::from(attempt.is_error());
    }
    counts
}

/// By the first ply of each row.
fn count_by_ply(attempts: &[Attempt]) -> BTreeMap<usize, ErrorCount> {
    count_by(attempts, |case| case.game.position().ply() / PLIES_A_ROW * PLIES_A_ROW)
}

/// A likely cause, if the player errs far more often where the count of boards matters. Only short
/// endings show that, since a weak player errs everywhere in long ones.
fn diagnosis(attempts: &[Attempt]) -> Option<String> {
    let is_short = |case: &Case| case.game.position().playable_cells() <= SHORT_ENDING;
    let counts = count_by(attempts, |case| (is_short(case), case.kind == CaseKind::BoardCount));
    let (counted, other) = (counts.get(&(true, true))?, counts.get(&(true, false))?);
    if counted.errors < 5 || counted.errors * other.positions < 4 * other.errors * counted.positions
    {
        return None;
    }
    Some(format!(
        "In short endings it errs in {} of {} positions where the count of boards decides, and in {} \
         of {} others. Does it call a full board a draw? With no line, more boards win.",
        counted.errors, counted.positions, other.errors, other.positions
    ))
}

fn as_json(attempts: &[Attempt]) -> Value {
    let failure = |attempt: &Attempt| {
        let position = attempt.case.game.position();
        json!({
            "moves": attempt.case.game.moves().iter().map(Square::to_string).collect::<Vec<_>>(),
            "fen": position.fen(),
            "ply": position.ply(),
            "kind": attempt.case.kind,
            "result": attempt.case.result.name(),
            "played": attempt.played.map(|square| square.to_string()),
            "good": attempt.good(),
            "message": attempt.message,
        })
    };
    let failures: Vec<_> = attempts.iter().filter(|it| it.is_error()).map(failure).collect();
    json!({
        "positions": attempts.len(),
        "errors": failures.len(),
        "failures": failures,
        "by_ply": count_by_ply(attempts),
        "by_kind": count_by(attempts, |case| case.kind.name()),
        "diagnosis": diagnosis(attempts),
    })
}

fn as_text(attempts: &[Attempt]) -> Result<String> {
    let (mut text, mut errors) = (String::new(), 0);
    for attempt in attempts.iter().filter(|it| it.is_error()) {
        let Case { game, result, kind, .. } = attempt.case;
        let message = printable(&attempt.message);
        let deed = match attempt.played {
            Some(square) if message.is_empty() => format!("played {square}"),
            Some(square) => format!("played {square} ({message})"),
            None => message.clone(),
        };
        let (side, good) = (game.position().side_to_move(), attempt.good().join(" "));
        writeln!(text, "{side} {deed}, but only {good} keeps the {result} [{}]", kind.name())?;
        let start = if game.start().ply() > 0 { game.start().fen() + " " } else { String::new() };
        writeln!(text, "  after {start}{}", move_list(game))?;
        errors += 1;
    }
    let by_ply = count_by_ply(attempts)
        .into_iter()
        .map(|(ply, count)| (format!("{ply} to {}", ply + PLIES_A_ROW - 1), count));
    let by_kind = count_by(attempts, |case| case.kind)
        .into_iter()
        .map(|(kind, count)| (kind.name().into(), count));
    for (title, rows) in [("after ply", by_ply.collect::<Vec<_>>()), ("kind", by_kind.collect())] {
        writeln!(text, "\n{title:<12} positions  errors")?;
        for (name, ErrorCount { positions, errors }) in rows {
            writeln!(
                text,
                "{name:<12} {positions:9} {errors:7} {:4.0}%",
                100.0 * errors as f64 / positions as f64
            )?;
        }
    }
    writeln!(text, "\n{errors} errors in {} positions.", attempts.len())?;
    if let Some(diagnosis) = diagnosis(attempts) {
        writeln!(text, "{diagnosis}")?;
    }
    Ok(text)
}
