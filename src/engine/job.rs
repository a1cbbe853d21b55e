//! One search, ready to run on any thread.

use std::mem;
use std::sync::{Arc, Mutex};

use rayon::ThreadPool;

use super::hash::Hash;
use super::options::SearchKind;
use super::sparring::reports;
use super::team::Team;
use super::{Level, OwnBook};
use crate::engine::search::{Instant, Limits, Report, Search, Signals};
use crate::game::{Bounds, Canonical, Game, Square, Verdict};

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
    pub(super) skips_mirrors: bool,
    pub(super) game: Game,
    pub(super) limits: Limits,
    pub(super) signals: Arc<Signals>,
    pub(super) hash: Arc<Hash>,
    pub(super) helpers: Option<Arc<ThreadPool>>,
    pub(super) team: Arc<Mutex<Team>>,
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
            return reports::unsearched(position, square);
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
        let mut team = Team::lock(&self.team);
        let report = match self.kind {
            SearchKind::Mcts => reports::forced_win(&self.game, &moves)
                .or_else(|| Some(self.grow_tree(&mut team, start, signals, on_report))),
            SearchKind::Minimax => {
                reports::minimax(position, &moves, &self.limits, signals, start, on_report)
            }
            SearchKind::Random => {
                team.random.choose(&moves).map(|square| reports::unsearched(position, square))
            }
        };
        of_position(report.unwrap_or_default())
    }

    /// The book answers a request for a move. A search without a limit, or for a mate, is analysis.
    fn book_report(&self, moves: &[Square]) -> Option<Report> {
        let is_play = !self.limits.is_endless() && self.limits.mate.is_none();
        is_play.then(|| self.book.report(self.game.position(), moves, self.seed)).flatten()
    }

    fn grow_tree(
        &self,
        team: &mut Team,
        start: Instant,
        signals: &Signals,
        on_report: impl FnMut(&Report),
    ) -> Report {
        let mut tree = self.hash.tree();
        if !mem::replace(&mut team.owns_tree, true) {
            tree.clear();
        }
        let (position, leader) = (self.game.position(), &mut *team.leader);
        let search = &Search::new(&mut tree, position, &self.limits, signals, start, leader);
        let assist = team.assistant.turns(&self.limits, leader.tuning());
        match &self.helpers {
            None => search.lead_with(leader, on_report, assist),
            Some(pool) => pool.in_place_scope(|scope| {
                for helper in &mut team.helpers {
                    scope.spawn(|_| search.help(&mut **helper));
                }
                search.lead_with(leader, on_report, assist);
            }),
        }
        search.report()
    }
}
