//! The engine. The folders hold its parts, and the files beside them join those into an [`Engine`]:
//! options, memory, threads and the choice of evaluator.

pub mod book;
mod diving;
pub mod endgame;
mod headroom;
pub mod hints;
mod job;
mod level;
mod memory;
pub mod network;
mod networks;
mod numbers;
mod options;
pub mod playout;
pub mod prover;
pub mod search;
pub mod settings;
pub mod simd;
pub mod sparring;

use std::sync::{mpsc, Arc, Mutex};
use std::{io, thread};

use rayon::{ThreadBuilder, ThreadPool, ThreadPoolBuilder};

use crate::game::{Game, Position, Rules};
use crate::support::lock::held;
pub use book::OwnBook;
pub use diving::Diving;
pub use headroom::headroom;
use job::GameState;
pub use job::Job;
pub use level::Level;
pub use memory::analysis_hash;
use memory::TreeMemory;
pub use networks::{unpack, BuiltIn};
pub use options::{EvaluatorKind, Options, SearchKind};
pub use search::{centipawns, expected_result, SolverUse};
use search::{Evaluation, Limits, Report};
pub use settings::OptionError;
use sparring::RandomPlayer;

/// The lengths of the random games whose last positions `bench` searches.
const BENCH_PLIES: [u64; 12] = [0, 1, 2, 4, 8, 12, 16, 20, 25, 30, 35, 40];

/// A player with its options, threads and tree. It plays by the rules of the position that it is
/// given, and keeps the tree when one position follows from the last.
///
/// ```
/// use ninefold::{Engine, Limits, Options, Position, Rules};
///
/// let mut engine = Engine::new(Options::default().with("MultiPV", 3)?)?;
/// let position = Position::new(Rules::Standard);
/// let report = engine.search(position, Limits::default().nodes(1000));
/// for line in &report.lines[..3] {
///     println!("{} wins {:.0}% of games", line.moves[0], 100.0 * line.chances(&position).win);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
// A job shares what it needs, and a change here replaces a part instead of altering it. So the
// engine can be told anything while a job runs, and the change takes effect with the next.
pub struct Engine {
    options: Options,
    memory: Arc<TreeMemory>,
    /// The threads besides the one that runs a job.
    helpers: Option<Arc<ThreadPool>>,
    state: Arc<Mutex<GameState>>,
}

impl Engine {
    /// Reserves the memory and starts the threads that the options ask for.
    ///
    /// # Errors
    ///
    /// If the system refuses either.
    pub fn new(options: Options) -> io::Result<Self> {
        unpack_data(&options)?;
        Ok(Self {
            memory: Arc::new(TreeMemory::new(options.hash_mib, 0)?),
            helpers: start_helpers(options.threads)?,
            state: GameState::shared(&options),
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
        unpack_data(&options)?;
        let memory = (options.hash_mib != self.options.hash_mib)
            .then(|| TreeMemory::new(options.hash_mib, self.memory.resident_bytes()))
            .transpose()?;
        if options.threads != self.options.threads {
            self.helpers = start_helpers(options.threads)?;
        }
        if let Some(memory) = memory {
            self.memory = Arc::new(memory);
        }
        self.state = GameState::shared(&options);
        self.options = options;
        Ok(())
    }

    /// Does the slow work that would otherwise happen on the clock. Waits for a running job.
    pub fn prepare(&self) {
        self.memory.make_resident();
        if let Some(network) = networks::chosen(&self.options) {
            network.warm_up();
        }
    }

    /// Forgets earlier searches and restarts the random streams, so that the same calls repeat
    /// exactly.
    pub fn new_game(&mut self) {
        self.state = GameState::shared(&self.options);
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
        if self.options.level != Level::FULL {
            // Its move is to depend on the position and the seed alone, not on a hint or an undo.
            self.new_game();
        }
        let Options { move_overhead, lines, search, level, seed, .. } = self.options;
        let nodes = limits.nodes.into_iter().chain(level.nodes()).min();
        let solver = self.options.solver_in_force();
        Job {
            kind: search,
            level,
            seed,
            book: OwnBook::in_force(&self.options),
            store: self.options.store.clone().filter(|_| self.options.is_strongest()),
            skips_mirrors: self.options.skips_mirrors,
            game,
            limits: Limits { overhead: move_overhead, lines, nodes, solver, ..limits },
            signals: Arc::default(),
            memory: Arc::clone(&self.memory),
            helpers: self.helpers.clone(),
            state: Arc::clone(&self.state),
        }
    }

    /// Judges a position without a search: by the network, or else by a few random games.
    pub fn evaluate(&mut self, position: &Position) -> Evaluation {
        self.follow(position.rules());
        Evaluation::of(position, &mut *held(self.state.lock()).leader)
    }

    /// Searches about `nodes` in each of some fixed positions, and returns the total.
    ///
    /// Each search's limit depends a little on what the one before found. So the total is a signature
    /// of the search's behaviour, while the time stays steady.
    #[doc(hidden)]
    pub fn bench(&mut self, nodes: u64) -> u64 {
        let (mut total, mut extra) = (0, 0);
        for plies in BENCH_PLIES {
            self.new_game();
            let game = random_game(self.options.rules, plies);
            let report = self.search(game, Limits::default().nodes(nodes + extra));
            total += report.nodes;
            extra = report.lines.first().map_or(0, |best| best.visits % 1000);
        }
        total
    }

    fn follow(&mut self, rules: Rules) {
        if rules != self.options.rules {
            self.options.rules = rules;
            endgame::Rulebook::of(rules);
            self.new_game();
        }
    }
}

fn random_game(rules: Rules, plies: u64) -> Game {
    let (mut game, mut player) = (Game::new(Position::new(rules)), RandomPlayer::new(plies));
    for _ in 0..plies {
        if let Some(square) = player.choose(&game.position().legal_moves()) {
            game.try_play(square).expect("a legal move");
        }
    }
    game
}

/// Does now what could fail, or be slow, if it were left to the first search.
fn unpack_data(options: &Options) -> io::Result<()> {
    networks::unpack_chosen(options)?;
    OwnBook::in_force(options).get(options.rules);
    endgame::Rulebook::of(options.rules);
    Ok(())
}

fn start_helpers(threads: usize) -> io::Result<Option<Arc<ThreadPool>>> {
    /// A thread's stack of 2 MiB, and what goes with it.
    const THREAD_BYTES: u64 = 3 << 20;
    if threads <= 1 {
        return Ok(None);
    }
    // A thread that runs out of address space while it starts aborts the whole process. The allocator
    // may give each an arena of its own, so they start one by one, each after a look at what is left.
    let start = |helper: ThreadBuilder| {
        memory::ensure_room("another", THREAD_BYTES)?;
        let (started, news) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            let _ = started.send(());
            helper.run();
        })?;
        news.recv().map_err(io::Error::other)
    };
    let pool = ThreadPoolBuilder::new().num_threads(threads - 1).spawn_handler(start).build();
    let refused = |why| io::Error::other(format!("cannot start {threads} Threads: {why}"));
    Ok(Some(Arc::new(pool.map_err(refused)?)))
}
