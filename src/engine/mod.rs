//! Options, the current game, memory, threads and the choice of evaluator.

mod centipawns;
mod hash;
mod headroom;
mod job;
mod level;
mod networks;
mod options;
mod sparring;
mod team;

use std::io;
use std::sync::{Arc, Mutex};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::game::{Game, Position};
use crate::search::Limits;
pub use centipawns::{centipawns, expected_result};
use hash::Hash;
pub use job::Job;
pub use level::Level;
pub use networks::BuiltIn;
pub use options::{EvaluatorKind, Options, SearchKind};
use team::Team;

/// A [`Job`] shares what it needs, and a change here replaces a part instead of altering it. So
/// the engine can be told anything while a job runs, and the change takes effect with the next.
pub struct Engine {
    options: Options,
    game: Game,
    hash: Arc<Hash>,
    /// The threads besides the one that runs a job.
    helpers: Option<Arc<ThreadPool>>,
    team: Arc<Mutex<Team>>,
}

impl Engine {
    pub fn new(options: Options) -> io::Result<Self> {
        Ok(Self {
            game: Game::new(Position::new(options.rules)),
            hash: Arc::new(Hash::new(options.hash_mib, 0)?),
            helpers: start_helpers(options.threads)?,
            team: Team::shared(&options),
            options,
        })
    }

    /// Has the default options, with less `Hash` if that is all there is, so that the user gets
    /// the chance to choose.
    pub fn with_defaults() -> io::Result<Self> {
        let mut options = Options::default();
        loop {
            match Self::new(options.clone()) {
                Err(_) if options.hash_mib > 1 => options.hash_mib /= 2,
                result => return result,
            }
        }
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Forgets earlier searches, and under new rules the game too. An error changes nothing.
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
        if options.rules != self.options.rules {
            self.game = Game::new(Position::new(options.rules));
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
    }

    /// Returns to the empty board, and to the state in which the same commands repeat exactly.
    pub fn new_game(&mut self) {
        self.game = Game::new(Position::new(self.options.rules));
        self.team = Team::shared(&self.options);
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The next search keeps whatever the last one found out about this game's position.
    pub fn set_game(&mut self, game: Game) {
        self.game = game;
    }

    /// A search of the current position. The options supply the overhead and the number of lines.
    pub fn job(&self, limits: Limits) -> Job {
        let Options { move_overhead, lines, search, level, seed, .. } = self.options;
        let nodes = limits.nodes.into_iter().chain(level.nodes()).min();
        Job {
            kind: search,
            level,
            seed,
            game: self.game.clone(),
            limits: Limits { overhead: move_overhead, lines, nodes, ..limits },
            hash: Arc::clone(&self.hash),
            helpers: self.helpers.clone(),
            team: Arc::clone(&self.team),
        }
    }
}

fn start_helpers(threads: usize) -> io::Result<Option<Arc<ThreadPool>>> {
    let pool = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads - 1).build());
    let refused = |why| io::Error::other(format!("cannot start {threads} Threads: {why}"));
    Ok(pool.transpose().map_err(refused)?.map(Arc::new))
}
