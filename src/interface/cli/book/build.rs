//! `ninefold book build`

use std::collections::HashSet;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{ensure, Context, Result};
use clap::{value_parser, Args};

use super::{add_file, game_of, BOOK};
use crate::arena::client::{CtrlC, Supervisor};
use crate::arena::Shard;
use crate::engine::book::{Expansion, Finding, Findings};
use crate::engine::search::Limits;
use crate::engine::{Engine, Options};
use crate::game::{Canonical, Player, Position, Rules};
use crate::interface::cli::options::EngineFlags;
use crate::interface::cli::INTERRUPTED;
use crate::support::output::{note, Files, Kind};

/// The file is written after the first search that ends this long after the last writing.
const SAVE_INTERVAL: Duration = Duration::from_secs(5);
const NOTE_INTERVAL: Duration = Duration::from_secs(60);
/// The plan is made anew after one search for this many positions of the book, or fewer.
const POSITIONS_PER_SEARCH: usize = 200;
/// An empty file beside the book, which keeps a second build from undoing our work.
const LOCK: Kind = Kind { name: "a lock file", begins: |_| false };

/// Grow a book by deep searches. Run it again to carry on
#[derive(Args)]
#[command(after_help = "Example:\n  ninefold book build --out my.book --moves e5 --positions 1000")]
pub struct Build {
    /// The book to make, or to add to
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Start from a copy of this book
    #[arg(long, value_name = "BOOK")]
    from: Option<PathBuf>,
    /// The rule set [default: that of the book, or standard]
    #[arg(long)]
    rules: Option<Rules>,
    /// Grow only what follows these moves
    #[arg(long, default_value = "", hide_default_value = true)]
    moves: String,
    /// Grow only this side's repertoire
    #[arg(long, ignore_case = true, value_parser = ["x", "o"])]
    side: Option<String>,
    /// Nodes a position. One that had fewer is searched again
    #[arg(long, default_value_t = 500_000, value_parser = value_parser!(u32).range(1..))]
    nodes: u32,
    /// Stop when the book holds this many positions
    #[arg(long, value_name = "N")]
    positions: Option<usize>,
    /// Stop when no search is left that would serve one game in this many
    #[arg(long, value_name = "GAMES", value_parser = value_parser!(u64).range(1..))]
    one_in: Option<u64>,
    /// Do the Kth of N parts of the work that the book of --from needs
    #[arg(long, value_name = "K/N", requires = "from")]
    shard: Option<Shard>,
    #[command(flatten)]
    engine: EngineFlags,
}

impl Build {
    pub fn run(self) -> Result<ExitCode> {
        let supervisor = Supervisor::heed_signals(CtrlC::Heed)?;
        let mut files = Files::reading(&self.from);
        let mut out = files.replace(&self.out, BOOK)?;
        let mut lock_path = self.out.clone().into_os_string();
        lock_path.push(".lock");
        let _lock = files.append(lock_path.as_ref(), LOCK)?;
        let (mut findings, plan) = self.resume()?;
        let mut engine = self.start_engine(findings.rules)?;

        let goes_on = |findings: &Findings| {
            findings.len() < self.positions.unwrap_or(usize::MAX) && !supervisor.was_interrupted()
        };
        let (mut saved, mut noted) = (Instant::now(), Instant::now());
        while goes_on(&findings) {
            let mut wanted = plan.wanted(&findings);
            wanted.truncate(1 + findings.len() / POSITIONS_PER_SEARCH);
            if wanted.is_empty() {
                break;
            }
            for (position, share) in wanted {
                if !goes_on(&findings) {
                    break;
                }
                if let Some(finding) = search(&mut engine, position, self.nodes, &supervisor)? {
                    findings.add(finding);
                }
                if saved.elapsed() >= SAVE_INTERVAL {
                    out.write(findings.to_bytes())?;
                    saved = Instant::now();
                }
                if noted.elapsed() >= NOTE_INTERVAL {
                    note!("{} positions, down to one game in {:.0}", findings.len(), share.recip());
                    noted = Instant::now();
                }
            }
        }
        out.write(findings.to_bytes())?;
        note!("{} positions, from {} nodes", findings.len(), findings.nodes());
        Ok(if supervisor.was_interrupted() { INTERRUPTED.into() } else { ExitCode::SUCCESS })
    }

    /// What is known already, and what is to be added.
    fn resume(&self) -> Result<(Findings, Expansion)> {
        let own = Some(&self.out).filter(|path| path.metadata().is_ok_and(|it| it.len() > 0));
        let rules = match (self.rules, self.from.as_ref().or(own)) {
            (None, Some(path)) => Findings::read(path)?.rules,
            (rules, _) => rules.unwrap_or_default(),
        };
        ensure!(rules != Rules::Open, "open rules need no book: the engine knows X's forced win");
        let mut findings = Findings::new(rules);
        if let Some(path) = &self.from {
            add_file(&mut findings, path)?;
        }

        let is_grown = |side: &Player| {
            self.side.as_ref().is_none_or(|name| name.eq_ignore_ascii_case(&side.to_string()))
        };
        let mut plan = Expansion {
            opening: game_of(rules, &self.moves)?,
            sides: Player::BOTH.into_iter().filter(is_grown).collect(),
            nodes: self.nodes,
            least_use: self.one_in.map_or(0.0, |games| (games as f32).recip()),
            left_to_others: HashSet::new(),
        };
        let start = *plan.opening.start();
        ensure!(start == Position::new(rules), "--moves must start from the empty board");
        let root = plan.opening.position();
        ensure!(!root.is_over(), "the game is over after those moves");
        if let Some(shard) = self.shard {
            let has_root = findings.nodes_of(&Canonical::of(root).key) > 0;
            ensure!(
                has_root,
                "the book of --from lacks the position to grow from; build on it first"
            );
            plan.share(&findings, |number| shard.includes(number));
        }
        if let Some(path) = own {
            add_file(&mut findings, path)?;
        }
        Ok((findings, plan))
    }

    fn start_engine(&self, rules: Rules) -> Result<Engine> {
        // A tree takes about 220 bytes a node, and keeps half of its memory free.
        let hash_mib = (self.nodes as usize / 2000).clamp(16, 1024);
        // A choice among near equals needs good values for more than the best move.
        let engine =
            self.engine.start(Options { rules, hash_mib, lines: 3, ..Options::default() })?;
        let options = engine.options();
        ensure!(options.rules == rules, "give the rules by --rules, not as an option");
        ensure!(options.is_strongest(), "a book needs the tree search at full strength");
        ensure!(!options.book.is_on, "a book is built by searching: leave OwnBook off");
        engine.prepare();
        Ok(engine)
    }
}

/// `None` after Ctrl-C, since a search that was cut short must not pass for one of so many `nodes`.
fn search(
    engine: &mut Engine,
    position: Position,
    nodes: u32,
    supervisor: &Supervisor,
) -> Result<Option<Finding>> {
    engine.new_game();
    let limits = Limits::default().nodes(nodes.into()).moves(Finding::moves(&position));
    let job = engine.job(position, limits);
    let signals = job.signals();
    let report = job.run(|_| {
        if supervisor.was_interrupted() {
            signals.stop();
        }
    });
    if supervisor.was_interrupted() {
        return Ok(None);
    }
    Finding::new(position, nodes, &report).map(Some).context("the engine moved without a search")
}
