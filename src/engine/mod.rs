//! The engine. The folders hold its parts, and the files beside them join those into an [`Engine`]:
//! options, memory, threads and the choice of evaluator.

mod assistant;
mod bench;
pub mod book;
mod centipawns;
mod hash;
mod headroom;
pub mod hints;
mod job;
mod level;
pub mod network;
mod networks;
mod options;
pub mod playout;
pub mod prover;
pub mod search;
pub mod settings;
pub mod simd;
pub mod sparring;
mod team;

use std::hint::black_box;
use std::io;
use std::sync::{Arc, Mutex};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::engine::search::{Evaluation, Limits, Report};
use crate::game::{Game, Position, Rules};
pub use book::OwnBook;
pub use centipawns::{centipawns, expected_result};
use hash::Hash;
pub use headroom::headroom;
pub use job::Job;
pub use level::Level;
pub use networks::BuiltIn;
pub use options::{EvaluatorKind, Options, SearchKind, SolverUse};
pub use settings::OptionError;
use team::Team;

/// A player with its options, threads and tree. It plays by the rules of the position that it is
/// given, and keeps the tree when one position follows from the last.
// A job shares what it needs, and a change here replaces a part instead of altering it. So the
// engine can be told anything while a job runs, and the change takes effect with the next.
pub struct Engine {
    options: Options,
    hash: Arc<Hash>,
    /// The threads besides the one that runs a job.
    helpers: Option<Arc<ThreadPool>>,
    team: Arc<Mutex<Team>>,
}

impl Engine {
    /// Reserves the memory and starts the threads that the options ask for.
    ///
    /// # Errors
    ///
    /// If the system refuses either.
    pub fn new(options: Options) -> io::Result<Self> {
        Ok(Self {
            hash: Arc::new(Hash::new(options.hash_mib, 0)?),
            helpers: start_helpers(options.threads)?,
            team: Team::shared(&options),
            options,
        })
    }

    /// Has the default options, with less `Hash` if that is all there is, so that the user gets
    /// the chance to choose.
    pub(crate) fn with_defaults() -> io::Result<Self> {
        let mut options = Options::default();
        loop {
            match Self::new(options.clone()) {
                Err(_) if options.hash_mib > 1 => options.hash_mib /= 2,
                result => return result,
            }
        }
    }

    /// The options in force.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Changes the options, and forgets earlier searches.
    ///
    /// # Errors
    ///
    /// As [`Self::new`]. Nothing has changed then.
    pub fn configure(&mut self, options: Options) -> io::Result<()> {
        let hash = (options.hash_mib != self.options.hash_mib)
            .then(|| Hash::new(options.hash_mib, self.hash.resident_bytes()))
            .transpose()?;
        if options.threads != self.options.threads {
            self.helpers = start_helpers(options.threads)?;
        }
        if let Some(hash) = hash {
            self.hash = Arc::new(hash);
        }
        self.team = Team::shared(&options);
        self.options = options;
        Ok(())
    }

    /// Does the slow work that would otherwise happen on the clock. Waits for a running job.
    pub fn prepare(&self) {
        self.hash.make_resident();
        if let Some(network) = networks::chosen(&self.options) {
            network.warm_up();
        }
        OwnBook::in_force(&self.options).get(self.options.rules);
        Team::lock(&self.team).assistant.prepare();
    }

    /// Forgets earlier searches and restarts the random streams, so that the same calls repeat
    /// exactly.
    pub fn new_game(&mut self) {
        self.team = Team::shared(&self.options);
    }

    /// Searches a [`Position`], or the last one of a [`Game`], on this thread.
    pub fn search(&mut self, game: impl Into<Game>, limits: Limits) -> Report {
        self.job(game, limits).run(|_| {})
    }

    /// The same search, to be run on any thread, watched and stopped. The jobs of one engine run
    /// one at a time.
    pub fn job(&mut self, game: impl Into<Game>, limits: Limits) -> Job {
        let game = game.into();
        self.follow(game.position().rules());
        let Options { move_overhead, lines, search, level, seed, .. } = self.options;
        let nodes = limits.nodes.into_iter().chain(level.nodes()).min();
        Job {
            kind: search,
            level,
            seed,
            book: OwnBook::in_force(&self.options),
            skips_mirrors: self.options.skips_mirrors,
            game,
            limits: Limits { overhead: move_overhead, lines, nodes, ..limits },
            signals: Arc::default(),
            hash: Arc::clone(&self.hash),
            helpers: self.helpers.clone(),
            team: Arc::clone(&self.team),
        }
    }

    /// Judges a position without a search: by the network, or else by a few random games.
    pub fn evaluate(&mut self, position: &Position) -> Evaluation {
        self.follow(position.rules());
        Evaluation::of(position, &mut *Team::lock(&self.team).leader)
    }

    fn follow(&mut self, rules: Rules) {
        if rules != self.options.rules {
            self.options.rules = rules;
            self.new_game();
        }
    }
}

fn start_helpers(threads: usize) -> io::Result<Option<Arc<ThreadPool>>> {
    /// A thread's stack of 2 MiB, and what goes with it.
    const THREAD_BYTES: usize = 3 << 20;
    if threads <= 1 {
        return Ok(None);
    }
    let refused = |why: String| io::Error::other(format!("cannot start {threads} Threads: {why}"));
    // A thread that runs out of address space while it starts aborts the whole process.
    let mut stacks = Vec::<u8>::new();
    stacks.try_reserve_exact((threads - 1) * THREAD_BYTES).map_err(|it| refused(it.to_string()))?;
    drop(black_box(stacks));
    let pool = ThreadPoolBuilder::new().num_threads(threads - 1).build();
    Ok(Some(Arc::new(pool.map_err(|it| refused(it.to_string()))?)))
}
