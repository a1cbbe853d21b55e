//! `ninefold book build`

use std::collections::HashSet;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{ensure, Result};
use clap::{value_parser, Args};

use super::builder::Builder;
use super::played::PlayedGames;
use super::preparation::Preparation;
use super::{note_networks, parse_side, read_book, with_rules, BOOK};
use crate::arena::client::{CtrlC, Supervisor};
use crate::arena::Shard;
use crate::engine::book::{Findings, GrowthPlan, NetworkId};
use crate::engine::{Engine, Options};
use crate::game::{Player, Position, Rules};
use crate::interface::cli::options::EngineFlags;
use crate::interface::cli::positions::PositionArgs;
use crate::interface::cli::INTERRUPTED;
use crate::support::output::{note, print, Files, Kind};

const NOTE_INTERVAL: Duration = Duration::from_secs(60);
/// The plan is made anew after one search for this many positions of the book, or fewer.
const POSITIONS_PER_SEARCH: usize = 200;
/// An empty file beside the book, which keeps a second build from undoing our work.
const LOCK: Kind = Kind { name: "a lock file", begins: |_| false };

/// Grow a book by deep searches, or prepare it from a player's games. Run it again to carry on
///
/// Given a position, it grows only what follows that.
#[derive(Args)]
#[command(after_help = "Examples:\n  ninefold book build --out my.book --moves e5 --positions 1000\n  \
                  ninefold book build --out my.book --from builtin --games *.json --player me",
    mut_arg("games", |it| it.help("Prepare from the games of --player in these files").requires("player")
        .conflicts_with_all(["words", "fen", "moves", "positions", "one_in", "shard"])))]
pub struct Build {
    /// The book to make, or to add to
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Start from a copy of this book: a file, or builtin
    #[arg(long, value_name = "BOOK")]
    from: Option<PathBuf>,
    /// The rule set [default: that of the book, or standard]
    #[arg(long)]
    rules: Option<Rules>,
    #[command(flatten)]
    root: PositionArgs,
    /// Grow only this side's repertoire
    #[arg(long, value_name = "x|o", value_parser = parse_side)]
    side: Option<Player>,
    /// Nodes a position. One that had fewer is searched again
    #[arg(long, default_value_t = 500_000, value_parser = value_parser!(u32).range(1..))]
    nodes: u32,
    /// Stop when the book holds this many positions, those of --from included
    #[arg(long, value_name = "N")]
    positions: Option<usize>,
    /// Stop when no search is left that would serve one game in this many
    #[arg(long, value_name = "GAMES", value_parser = value_parser!(u64).range(1..))]
    one_in: Option<u64>,
    /// Do the Kth of N parts of the work that the book of --from needs
    #[arg(long, value_name = "K/N", requires = "from")]
    shard: Option<Shard>,
    #[command(flatten)]
    games: PlayedGames,
    #[command(flatten)]
    engine: EngineFlags,
}

impl Build {
    pub fn run(self) -> Result<ExitCode> {
        let supervisor = Supervisor::heed_signals(CtrlC::Heed)?;
        let mut files = Files::reading(self.from.iter().chain(&self.games.games));
        let out = files.replace(&self.out, BOOK)?;
        let mut lock_path = out.target().to_owned().into_os_string();
        lock_path.push(".lock");
        let _lock = files.append(lock_path.as_ref(), LOCK)?;

        let base = self.from.as_deref().map(read_book).transpose()?;
        let is_begun = self.out.metadata().is_ok_and(|it| it.len() > 0);
        let own = is_begun.then(|| Findings::read(&self.out)).transpose()?;
        let rules =
            self.rules.or(base.as_ref().or(own.as_ref()).map(|it| it.rules)).unwrap_or_default();
        ensure!(rules != Rules::Open, "open rules need no book: the engine knows X's forced win");
        let mut findings = Findings::new(rules);
        if let Some((base, path)) = base.zip(self.from.as_ref()) {
            findings = with_rules(base, rules, path)?;
        }
        let mut engine = self.start_engine(rules)?;
        let network = NetworkId::of(&mut engine);
        let expansion = self.expansion(&findings, network)?;
        if let Some(own) = own {
            findings.add_all(with_rules(own, rules, &self.out)?, Some(network));
        }
        note_networks(&findings, Some(network));

        let mut builder = Builder {
            findings,
            engine,
            network,
            supervisor,
            out,
            saved: Instant::now(),
            searches: 0,
        };
        let changes = if self.games.games.is_empty() {
            self.expand(&mut builder, &expansion)?;
            String::new()
        } else {
            Preparation::new(&mut builder, &self.games, &expansion.sides, self.nodes)?.run()?
        };
        // The book is not to be lost to a reader who has left.
        builder.save()?;
        print(changes)?;
        let Builder { findings, supervisor, searches, .. } = builder;
        note!(
            "{searches} new searches; the book has {} positions, from {} nodes",
            findings.len(),
            findings.nodes()
        );
        Ok(if supervisor.was_interrupted() { INTERRUPTED.into() } else { ExitCode::SUCCESS })
    }

    /// What is to be added to the book of `--from`.
    fn expansion(&self, base: &Findings, network: NetworkId) -> Result<GrowthPlan> {
        if let (Some(_), Some(wanted)) = (&self.from, self.positions) {
            ensure!(
                wanted > base.len(),
                "the book of --from holds {} positions already, and --positions counts those too: \
                 give {} to add {wanted}",
                base.len(),
                base.len() + wanted
            );
        }
        let mut expansion = GrowthPlan {
            opening: self.root.game(Some(base.rules), self.games.encoding.get())?,
            sides: self.side.map_or(Player::BOTH.into(), |side| vec![side]),
            network,
            nodes: self.nodes,
            least_use: self.one_in.map_or(0.0, |games| (games as f32).recip()),
            left_to_others: HashSet::new(),
        };
        let start = *expansion.opening.start();
        ensure!(
            start == Position::new(base.rules),
            "a book grows along moves from the empty board, so it cannot start from a FEN"
        );
        let root = expansion.opening.position();
        ensure!(!root.is_over(), "the game is over after those moves");
        if let Some(shard) = self.shard {
            ensure!(
                base.contains(root),
                "the book of --from lacks the position to grow from; build on it first"
            );
            expansion.share(base, |number| shard.includes(number));
        }
        Ok(expansion)
    }

    fn expand(&self, builder: &mut Builder, expansion: &GrowthPlan) -> Result<()> {
        let goes_on = |builder: &Builder| {
            builder.findings.len() < self.positions.unwrap_or(usize::MAX)
                && !builder.supervisor.was_interrupted()
        };
        let mut noted = Instant::now();
        while goes_on(builder) {
            let mut wanted = expansion.wanted(&builder.findings);
            wanted.truncate(1 + builder.findings.len() / POSITIONS_PER_SEARCH);
            if wanted.is_empty() {
                break;
            }
            for (position, share) in wanted {
                if !goes_on(builder) {
                    break;
                }
                builder.search(position, self.nodes)?;
                if noted.elapsed() >= NOTE_INTERVAL {
                    note!(
                        "{} positions, down to one game in {:.0}",
                        builder.findings.len(),
                        share.recip()
                    );
                    noted = Instant::now();
                }
            }
        }
        Ok(())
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
        Ok(engine)
    }
}
