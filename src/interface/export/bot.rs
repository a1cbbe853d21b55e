//! The program in the exported file: one search thread behind CodinGame's turn loop. Needs only
//! `std`.

use std::collections::hash_map::RandomState;
use std::collections::HashMap;
use std::hash::BuildHasher;
use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::engine::network::{Network, NetworkEvaluator};
use crate::engine::search::{Limits, Line, Report, Score, Search, Signals, Tree};
use crate::engine::simd::Simd;
use crate::game::{Canonical, CanonicalKey, Game, Player, Position, Rules, Square};
use crate::interface::protocol::codingame::{self, Bot, Pace, Reason};

const TREE_MEBIBYTES: usize = 128;
/// A first turn this long can spare half of itself to fill the network's table and touch the tree.
const AMPLE_TIME: Duration = Duration::from_millis(500);
/// `rustc` turns debug assertions on exactly when it does not optimise.
const IS_OPTIMISED: bool = !cfg!(debug_assertions);
/// Without optimisation, a turn gets a node for this much of its time. That also bounds the search
/// for a shorter win, which counts positions and does not watch the clock.
const SLOW_NODE_MICROS: u128 = 200;
/// A search that overruns its turn by more than this is answered from its last report.
const GRACE: Duration = Duration::from_millis(3);
/// Before this ply the bot varies its moves. Games have parted by then, and errors cost more.
const VARIED_PLIES: usize = 24;
/// A move is as good as the best if its value is this close, and it has had a quarter of the visits.
const AS_GOOD: f32 = 0.015;

/// Plays one game on the standard input and output. The `seed` chooses among moves that are as
/// good: 0 takes the first, and with none each game has its own.
pub fn run(
    load: fn() -> (Network, BotBook),
    pace: Pace,
    overhead: Duration,
    seed: Option<u64>,
) -> io::Result<()> {
    let simd = if Simd::Avx2.is_supported() { Simd::Avx2 } else { Simd::Portable };
    let build = if IS_OPTIMISED { "optimised" } else { "not optimised" };
    let _ = writeln!(io::stderr(), "Ninefold: {simd}, {build}");

    // The first league's game needs no network, so loading must not hold up the turn loop.
    let (sender, ready) = mpsc::channel();
    let loader = thread::spawn(move || {
        let mut deadline = Instant::now();
        let (network, book) = load();
        let network = Arc::new(network);
        if IS_OPTIMISED && pace.first_turn >= AMPLE_TIME {
            deadline += pace.first_turn / 2;
            warm_up(Arc::clone(&network), deadline);
        }
        let tree = Tree::with_mebibytes(TREE_MEBIBYTES);
        tree.touch(|| Instant::now() < deadline);
        let _ = sender.send(book);
        (tree, NetworkEvaluator::new(network, simd))
    });
    let mut bot = Submission {
        ready,
        overhead,
        seed: seed.unwrap_or_else(|| RandomState::new().hash_one(0)),
        searcher: Some(loader),
        book: BotBook::default(),
        nodes: 0,
        score: None,
    };
    codingame::play(&mut bot, Rules::Standard, pace, io::stdin().lock(), io::stdout().lock())
}

struct Submission {
    /// Gives the book when all is ready, and is closed from then on.
    ready: Receiver<BotBook>,
    overhead: Duration,
    seed: u64,
    /// The thread that last had the tree and the network, and hands them on when it ends.
    searcher: Option<JoinHandle<(Tree, NetworkEvaluator)>>,
    book: BotBook,
    /// Of the latest move that a search chose.
    nodes: u64,
    score: Option<Score>,
}

impl Submission {
    /// The search has a thread of its own, so that nothing in it can hold up the reply.
    fn search(
        &mut self,
        position: Position,
        actions: &[Square],
        start: Instant,
        time: Duration,
    ) -> Report {
        let limits = Limits {
            movetime: Some(usable(time)),
            nodes: (!IS_OPTIMISED).then_some((time.as_micros() / SLOW_NODE_MICROS) as u64),
            overhead: self.overhead,
            moves: actions.to_vec(),
            ..Limits::default()
        };
        let (sender, reports) = mpsc::channel();
        let previous = self.searcher.take().unwrap();
        self.searcher = Some(thread::spawn(move || {
            let (mut tree, mut evaluator) = previous.join().unwrap();
            let signals = Signals::default();
            let search =
                Search::new(&mut tree, &position, &limits, &signals, start, &mut evaluator);
            let send = |report: &Report| drop(sender.send(report.clone()));
            search.lead(&mut evaluator, send);
            send(&search.report());
            (tree, evaluator)
        }));
        latest(&reports, start + time + GRACE)
    }

    /// One of so many equals, by the seed and the ply.
    fn pick(&self, position: &Position, count: usize) -> usize {
        let mixed =
            self.seed.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(position.ply() as u32 * 5);
        (mixed.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 33) as usize % count
    }
}

impl Bot for Submission {
    fn prepare(&mut self, _: &[Square], start: Instant, time: Duration) {
        let patience = (time * 3 / 4).saturating_sub(start.elapsed());
        if let Ok(book) = self.ready.recv_timeout(patience) {
            self.book = book;
        }
    }

    fn choose(
        &mut self,
        game: &Game,
        actions: &[Square],
        start: Instant,
        time: Duration,
    ) -> Square {
        let position = game.position();
        let Report { nodes, mut lines, .. } = self.search(*position, actions, start, time);
        let best = lines[0].clone();
        lines.retain(|line| {
            line.moves[0] == best.moves[0]
                || position.ply() < VARIED_PLIES && is_as_good(line, &best)
        });
        let line = &lines[self.pick(position, lines.len())];
        (self.nodes, self.score) = (nodes, Some(line.score));
        line.moves[0]
    }

    fn ponder(&mut self, game: &Game, actions: &[Square], start: Instant, time: Duration) {
        self.search(*game.position(), actions, start, time);
    }

    fn book_move(&self, position: &Position, actions: &[Square]) -> Option<Square> {
        let moves = self.book.moves(position, actions);
        (!moves.is_empty()).then(|| moves[self.pick(position, moves.len())])
    }

    /// CodinGame shows up to 19 characters.
    fn message(&self, reason: Reason) -> Option<String> {
        Some(match (reason, self.score) {
            (Reason::FirstLeague(result), _) => format!("{result:+}.00 3x3"),
            (Reason::Book, _) => "in book".into(),
            (_, None) => "forced".into(),
            (Reason::Forced, Some(score)) => format!("{:+.2} forced", score.expected()),
            (Reason::Chosen, Some(Score::Win(distance))) => format!("+1.00 win in {distance}"),
            (Reason::Chosen, Some(Score::Loss(distance))) => format!("-1.00 loss in {distance}"),
            (Reason::Chosen, Some(Score::Draw)) => "+0.00 draw".into(),
            (Reason::Chosen, Some(Score::Expected(outlook))) => {
                format!("{outlook:+.2} n={}", self.nodes)
            }
        })
    }
}

/// The last report that comes by the `deadline`. The first is waited for, however late: it has the
/// network's choice at least.
fn latest<T>(reports: &Receiver<T>, deadline: Instant) -> T {
    let mut report = reports.recv().unwrap();
    while let Ok(later) = reports.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
        report = later;
    }
    report
}

fn is_as_good(line: &Line, best: &Line) -> bool {
    let (Score::Expected(value), Score::Expected(best_value)) = (line.score, best.score) else {
        return false;
    };
    value >= best_value - AS_GOOD
        && line.visits * 4 > best.visits
        && line.bounds.lower >= best.bounds.lower
}

/// On a slow machine, the search starts at `deadline` beside the rest of this work.
fn warm_up(network: Arc<Network>, deadline: Instant) {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        network.warm_up();
        let _ = sender.send(());
    });
    let _ = receiver.recv_timeout(deadline.saturating_duration_since(Instant::now()));
}

/// Slow code looks at the clock seldom, so it must stop early.
fn usable(time: Duration) -> Duration {
    if IS_OPTIMISED {
        time
    } else {
        time / 2
    }
}

/// The bot's book: the canonical names of its moves in each position that it knows.
#[derive(Default)]
pub struct BotBook(HashMap<CanonicalKey, Vec<Square>>);

impl BotBook {
    /// `numbers` are two trees of moves, for X and for O. In a tree, each move is its place among
    /// the legal ones, counted from 1, and then the tree after it. A 0 ends the tree.
    pub fn new(numbers: Vec<i8>) -> Self {
        let (mut book, mut numbers) = (Self::default(), numbers.into_iter());
        for side in Player::BOTH {
            book.read(side, &Position::new(Rules::Standard), &mut numbers);
        }
        book
    }

    fn read(&mut self, side: Player, position: &Position, numbers: &mut impl Iterator<Item = i8>) {
        while let Some(number @ 1..) = numbers.next() {
            let square = position.legal_moves()[number as usize - 1];
            if position.side_to_move() == side {
                let canonical = Canonical::of(position);
                self.0.entry(canonical.key).or_default().push(canonical.square(square));
            }
            self.read(side, &position.after(square), numbers);
        }
    }

    /// The book's moves of which a mirror image is `allowed`, each as the first such image.
    pub fn moves(&self, position: &Position, allowed: &[Square]) -> Vec<Square> {
        let canonical = Canonical::of(position);
        let image = |name: &Square| {
            allowed.iter().copied().find(|&square| canonical.square(square) == *name)
        };
        self.0.get(&canonical.key).into_iter().flatten().filter_map(image).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_that_hangs_does_not_hold_up_the_reply() {
        let (search, reports) = mpsc::channel();
        search.send("early").unwrap();
        search.send("later").unwrap();
        assert_eq!(latest(&reports, Instant::now() + Duration::from_millis(5)), "later");
    }
}
