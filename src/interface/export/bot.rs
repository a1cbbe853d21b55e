//! The program in the exported file: one search thread behind CodinGame's turn loop. Needs only
//! `std`.

use std::collections::HashMap;
use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver};
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::engine::network::{Network, NetworkEvaluator};
use crate::engine::search::{Limits, Report, Score, Search, Signals, Tree};
use crate::engine::simd::Simd;
use crate::game::{Canonical, CanonicalKey, Game, Player, Position, Rules, Square};
use crate::interface::protocol::codingame::{self, Bot, Pace, Reason};

const TREE_MEBIBYTES: usize = 128;
/// With this much of a turn left, it can spare some to fill the network's table and touch the tree.
const AMPLE_TIME: Duration = Duration::from_millis(500);
/// `rustc` turns debug assertions on exactly when it does not optimise.
const IS_OPTIMISED: bool = !cfg!(debug_assertions);
/// Without optimisation, a turn gets a node for this much of its time. That also bounds the search
/// for a shorter win, which counts positions and does not watch the clock.
const SLOW_NODE_MICROS: u128 = 200;

/// Plays one game on the standard input and output.
pub fn run(load: fn() -> (Network, BotBook), pace: Pace, overhead: Duration) -> io::Result<()> {
    // Loading can take longer than a short turn, so it must not hold up the turn loop.
    let (sender, loader) = mpsc::channel();
    std::thread::spawn(move || {
        let _ = sender.send(load());
    });
    let simd = if Simd::Avx2.is_supported() { Simd::Avx2 } else { Simd::Portable };
    let build = if IS_OPTIMISED { "optimised" } else { "not optimised" };
    let _ = writeln!(io::stderr(), "Ninefold: {simd}, {build}");

    let mut bot = Submission {
        loader,
        simd,
        overhead,
        searcher: None,
        book: BotBook::default(),
        report: Report::default(),
    };
    codingame::play(&mut bot, Rules::Standard, pace, io::stdin().lock(), io::stdout().lock())
}

struct Submission {
    loader: Receiver<(Network, BotBook)>,
    simd: Simd,
    overhead: Duration,
    /// `None` until the network has arrived.
    searcher: Option<(Tree, NetworkEvaluator)>,
    book: BotBook,
    /// Of the latest search.
    report: Report,
}

impl Bot for Submission {
    fn prepare(&mut self, start: Instant, time: Duration) {
        if self.searcher.is_some() {
            return;
        }
        let patience = (usable(time) * 3 / 4).saturating_sub(start.elapsed());
        let Ok((network, book)) = self.loader.recv_timeout(patience) else { return };
        let network = Arc::new(network);
        self.book = book;
        let mut deadline = start;
        if IS_OPTIMISED && time >= start.elapsed() + AMPLE_TIME {
            deadline += time / 2;
            warm_up(Arc::clone(&network), deadline);
        }
        let tree = Tree::with_mebibytes(TREE_MEBIBYTES);
        tree.touch(|| Instant::now() < deadline);
        self.searcher = Some((tree, NetworkEvaluator::new(network, self.simd)));
    }

    fn choose(
        &mut self,
        game: &Game,
        actions: &[Square],
        start: Instant,
        time: Duration,
    ) -> Square {
        let Some((tree, evaluator)) = &mut self.searcher else {
            // On the empty board, that is the centre.
            return actions[actions.len() / 2];
        };
        let limits = Limits {
            movetime: Some(usable(time)),
            nodes: (!IS_OPTIMISED).then_some((time.as_micros() / SLOW_NODE_MICROS) as u64),
            overhead: self.overhead,
            moves: actions.to_vec(),
            ..Limits::default()
        };
        let signals = Signals::default();
        let search = Search::new(tree, game.position(), &limits, &signals, start, evaluator);
        search.lead(evaluator, |_| {});
        self.report = search.report();
        self.report.best_move().expect("the actions are legal")
    }

    fn ponder(&mut self, game: &Game, actions: &[Square], start: Instant, time: Duration) {
        self.choose(game, actions, start, time);
        // No message is to quote a search of another position.
        self.report = Report::default();
    }

    fn book_move(&self, position: &Position, actions: &[Square]) -> Option<Square> {
        self.book.choose(position, actions)
    }

    /// CodinGame shows up to 19 characters.
    fn message(&self, reason: Reason) -> Option<String> {
        Some(match (reason, self.report.lines.first().map(|line| line.score)) {
            (Reason::FirstLeague(result), _) => format!("{result:+}.00 3x3"),
            (Reason::Book, _) => "in book".into(),
            (Reason::Forced, None) => "forced".into(),
            (Reason::Forced, Some(score)) => format!("{:+.2} forced", score.expected()),
            (Reason::Chosen, None) => "loading".into(),
            (Reason::Chosen, Some(Score::Win(distance))) => format!("+1.00 win in {distance}"),
            (Reason::Chosen, Some(Score::Loss(distance))) => format!("-1.00 loss in {distance}"),
            (Reason::Chosen, Some(Score::Draw)) => "+0.00 draw".into(),
            (Reason::Chosen, Some(Score::Expected(outlook))) => {
                format!("{outlook:+.2} n={}", self.report.nodes)
            }
        })
    }
}

/// On a slow machine, the search starts at `deadline` beside the rest of this work.
fn warm_up(network: Arc<Network>, deadline: Instant) {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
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

/// The bot's book: the canonical name of one move for each position that it knows.
#[derive(Default)]
pub struct BotBook(HashMap<CanonicalKey, Square>);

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
                self.0.insert(canonical.key, canonical.square(square));
            }
            self.read(side, &position.after(square), numbers);
        }
    }

    /// The book's move, if it or a mirror image of it is `allowed`.
    pub fn choose(&self, position: &Position, allowed: &[Square]) -> Option<Square> {
        let canonical = Canonical::of(position);
        let name = *self.0.get(&canonical.key)?;
        allowed.iter().copied().find(|&square| canonical.square(square) == name)
    }
}
