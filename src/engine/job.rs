//! One search, ready to run on any thread.

use std::mem;
use std::sync::{Arc, Mutex};

use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;
use rayon::ThreadPool;

use super::endgame::{level_of, ProofTable};
use super::memory::TreeMemory;
use super::network::NetworkEvaluator;
use super::options::SearchKind;
use super::playout::PlayoutEvaluator;
use super::prover::store::Store;
use super::search::{Evaluator, Instant, Limits, Report, Search, Signals, SolverUse, Tuned};
use super::simd::Simd;
use super::sparring::{reports, RandomPlayer};
use super::{networks, Diving, Level, Options, OwnBook};
use crate::game::{Bounds, Canonical, Game, Square, Verdict};
use crate::support::lock::held;

/// A search that has yet to run, from [`Engine::job`](super::Engine::job).
///
/// ```
/// use ninefold::{Engine, Limits, Options, Position, Rules};
///
/// let mut engine = Engine::new(Options::default())?;
/// let job = engine.job(Position::new(Rules::Standard), Limits::default());
/// let signals = job.signals();
/// let search = std::thread::spawn(|| job.run(|so_far| println!("{} nodes", so_far.nodes)));
/// signals.stop();
/// assert!(search.join().unwrap().best_move().is_some());
/// # Ok::<(), std::io::Error>(())
/// ```
#[must_use]
pub struct Job {
    pub(super) kind: SearchKind,
    pub(super) level: Level,
    pub(super) seed: u64,
    pub(super) book: OwnBook,
    pub(super) store: Option<Arc<Store>>,
    pub(super) skips_mirrors: bool,
    pub(super) game: Game,
    pub(super) limits: Limits,
    pub(super) signals: Arc<Signals>,
    pub(super) memory: Arc<TreeMemory>,
    pub(super) helpers: Option<Arc<ThreadPool>>,
    pub(super) state: Arc<Mutex<GameState>>,
}

impl Job {
    /// For steering the search from another thread.
    pub fn signals(&self) -> Arc<Signals> {
        Arc::clone(&self.signals)
    }

    /// Searches, on a clock that starts now. Progress goes to `on_report` at doubling intervals, up
    /// to a second, and the final state is returned.
    pub fn run(self, mut on_report: impl FnMut(&Report)) -> Report {
        self.run_in_this_crate(&mut on_report)
    }

    /// Generic code is compiled in its caller's crate, where the search's small functions would not
    /// be inlined without link-time optimisation.
    fn run_in_this_crate(mut self, on_report: &mut dyn FnMut(&Report)) -> Report {
        let (start, signals) = (Instant::now(), &*self.signals);
        let position = self.game.position();
        let mut moves = position.legal_moves().to_vec();
        moves.retain(|square| self.limits.moves.is_empty() || self.limits.moves.contains(square));
        if moves.is_empty() {
            return Report { bounds: Bounds::by_the_rules(position), ..Report::default() };
        }
        if let Some(square) = self.level.lapse(&self.game, &moves, self.seed) {
            return reports::unsearched(square);
        }
        if let Some(report) = self.book_report(&moves) {
            return Report { time: start.elapsed(), ..report };
        }
        // A move that the caller has left out may be better than all those that are searched.
        let has_every_move = moves.len() == position.legal_moves().len();
        let of_position = |mut report: Report| {
            if !has_every_move {
                report.bounds.upper = Verdict::Win;
            }
            Report { time: start.elapsed(), ..report }
        };
        let on_report = |so_far: &Report| on_report(&of_position(so_far.clone()));
        if self.skips_mirrors {
            moves = Canonical::of(position).distinct(&moves);
            self.limits.moves.clone_from(&moves);
        }
        let mut state = held(self.state.lock());
        let report = match self.kind {
            SearchKind::Mcts => reports::forced_win(&self.game, &moves)
                .or_else(|| Some(self.grow_tree(&mut state, start, signals, on_report))),
            SearchKind::Minimax => {
                reports::minimax(position, &moves, &self.limits, signals, start, on_report)
            }
            SearchKind::Random => state.random.choose(&moves).map(reports::unsearched),
        };
        of_position(report.unwrap_or_default())
    }

    /// Whether a move is wanted. A search without a limit, or for a mate, is analysis.
    fn is_play(&self) -> bool {
        !self.limits.is_endless() && self.limits.mate.is_none()
    }

    fn book_report(&self, moves: &[Square]) -> Option<Report> {
        self.is_play().then(|| self.book.report(self.game.position(), moves, self.seed)).flatten()
    }

    fn grow_tree(
        &self,
        state: &mut GameState,
        start: Instant,
        signals: &Signals,
        on_report: impl FnMut(&Report),
    ) -> Report {
        let mut tree = self.memory.tree();
        if !mem::replace(&mut state.owns_tree, true) {
            tree.clear();
        }
        let (position, leader) = (self.game.position(), &mut *state.leader);
        let search = &Search::new(&mut tree, position, &self.limits, signals, start, leader);
        if let Some(store) = &self.store {
            search.take_in(|square| store.bounds_of_move(position, square).unwrap_or_default());
        }
        match &self.helpers {
            None => search.lead(leader, on_report),
            Some(pool) => pool.in_place_scope(|scope| {
                for helper in &mut state.helpers {
                    scope.spawn(|_| search.help(&mut **helper));
                }
                search.lead(leader, on_report);
            }),
        }
        // Analysis wants the longest defence, and not the trickiest.
        let is_analysis = !self.is_play() || self.limits.lines > 1 || self.limits.seeks_proof();
        if self.level == Level::FULL && !is_analysis {
            search.report_to_play(leader)
        } else {
            search.report()
        }
    }
}

/// The table of the dives comes on top of `Hash`: this fraction of it, up to a limit. It is far
/// quicker while it fits in the cache.
const TABLE_DIVISOR: usize = 256;
const LARGEST_TABLE: usize = 4 << 20;

type AnyEvaluator = Box<dyn Evaluator + Send>;

/// What lasts from one search of a game to the next, besides the tree.
pub struct GameState {
    pub leader: AnyEvaluator,
    pub helpers: Vec<AnyEvaluator>,
    pub random: RandomPlayer,
    /// Until its first search, the tree holds the work of another game.
    pub owns_tree: bool,
}

impl GameState {
    pub fn shared(options: &Options) -> Arc<Mutex<Self>> {
        let mut seeds = SplitMix64::seed_from_u64(options.seed);
        let random = RandomPlayer::new(seeds.next_u64());
        let bytes = (options.hash_mib * ((1 << 20) / TABLE_DIVISOR)).min(LARGEST_TABLE);
        let bytes = if options.solver_in_force() == SolverUse::Off { 0 } else { bytes };
        let table = Arc::new(ProofTable::new(bytes).expect("the memory for a small table"));
        let mut evaluator = || evaluator(options, seeds.next_u64(), Arc::clone(&table));
        Arc::new(Mutex::new(Self {
            random,
            leader: evaluator(),
            helpers: (1..options.threads).map(|_| evaluator()).collect(),
            owns_tree: false,
        }))
    }
}

fn evaluator(options: &Options, seed: u64, table: Arc<ProofTable>) -> AnyEvaluator {
    let simd = options.simd.unwrap_or_else(Simd::best);
    let (tuning, level) = (options.tuning(), level_of(simd));
    if let Some(network) = networks::chosen(options) {
        let evaluator = Tuned(NetworkEvaluator::new(network, simd), tuning);
        Box::new(Diving { evaluator, table, level })
    } else {
        let evaluator = Tuned(PlayoutEvaluator::new(simd, seed), tuning);
        Box::new(Diving { evaluator, table, level })
    }
}
