//! CodinGame's turn protocol. Needs only `std`.

mod first_league;
mod turn;

use std::io::{self, BufRead, Write};
use std::time::{Duration, Instant};

use crate::game::{Game, Position, Rules, Square};
use first_league::FirstLeague;
use turn::Turn;

/// How long a bot may think, from the first line of a turn.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    pub first_turn: Duration,
    pub later_turns: Duration,
}

impl Pace {
    /// CodinGame allows 1000 ms, which include starting the process, and then 100 ms. It cuts a
    /// turn off at about 112 ms, and its machines stall for up to 20 ms.
    pub const CODINGAME: Self =
        Self { first_turn: Duration::from_millis(900), later_turns: Duration::from_millis(85) };
}

/// Whoever chooses the moves.
pub trait Bot {
    /// Begins every turn, even one with no choice to make, with the actions in the referee's order.
    /// It may use part of the turn's `time`.
    fn prepare(&mut self, _actions: &[Square], _start: Instant, _time: Duration) {}

    /// Returns one of `actions`, which are two or more legal moves, within `time` of `start`.
    fn choose(&mut self, game: &Game, actions: &[Square], start: Instant, time: Duration)
        -> Square;

    /// One of `actions` to play without a search, if the bot's book has one.
    fn book_move(&self, position: &Position, actions: &[Square]) -> Option<Square>;

    /// As `choose`, in a position that may come later.
    fn ponder(&mut self, game: &Game, actions: &[Square], start: Instant, time: Duration) {
        self.choose(game, actions, start, time);
    }

    /// One line of text to send with a move, if any.
    fn message(&self, _reason: Reason) -> Option<String> {
        None
    }
}

/// Why a move is played.
#[derive(Clone, Copy)]
pub enum Reason {
    /// The bot chose it.
    Chosen,
    /// It is in the bot's book.
    Book,
    /// There was no choice to offer the bot.
    Forced,
    /// It is perfect in the first league's 3x3 game, with this result: -1, 0 or 1.
    FirstLeague(i8),
}

/// Plays one game, until the input ends.
pub fn play(
    bot: &mut impl Bot,
    rules: Rules,
    pace: Pace,
    mut input: impl BufRead,
    mut output: impl Write,
) -> io::Result<()> {
    // `None` once the referee has allowed a move that our rules forbid.
    let mut game = Some(Game::new(Position::new(rules)));
    // After a first move of `0 0` it may be either game. Only the 3x3 one can be lost at once.
    let mut first_league = (rules == Rules::Standard).then(FirstLeague::default);
    let mut time = pace.first_turn;
    while let Some(Turn { start, opponent, actions }) = Turn::read(&mut input)? {
        bot.prepare(&actions, start, time);
        let solved = first_league.as_mut().and_then(|league| league.answer(opponent, &actions));
        if solved.is_none() {
            first_league = None;
        }
        if let Some(square) = opponent {
            follow(&mut game, square, solved.is_some());
        }
        let (choice, reason) = match (solved, &game) {
            (Some((square, result)), _) => (square, Reason::FirstLeague(result)),
            (None, Some(game)) => choose(bot, game, &actions, start, time),
            (None, None) => (actions[0], Reason::Forced),
        };
        let message = bot.message(reason).map_or_else(String::new, |text| format!(" {text}"));
        writeln!(output, "{} {}{message}", choice.row(), choice.column())?;
        output.flush()?;
        follow(&mut game, choice, solved.is_some());
        time = pace.later_turns;
    }
    Ok(())
}

fn choose(
    bot: &mut impl Bot,
    game: &Game,
    actions: &[Square],
    start: Instant,
    time: Duration,
) -> (Square, Reason) {
    // In the order of the legal moves, so that the referee's shuffling changes nothing.
    let mut legal = game.position().legal_moves().to_vec();
    legal.retain(|square| actions.contains(square));
    if legal.len() < 2 {
        return (*legal.first().unwrap_or(&actions[0]), Reason::Forced);
    }
    if let Some(square) = bot.book_move(game.position(), &legal) {
        search_ahead(bot, game.clone(), square, start, time);
        return (square, Reason::Book);
    }
    (bot.choose(game, &legal, start, time), Reason::Chosen)
}

/// Spends the time of a book move on the replies to it. The next search starts from what is found.
fn search_ahead(
    bot: &mut impl Bot,
    mut game: Game,
    square: Square,
    start: Instant,
    time: Duration,
) {
    let Ok(()) = game.try_play(square) else { return };
    let mut replies = game.position().legal_moves().to_vec();
    // After the other replies, the book moves again.
    replies.retain(|&reply| {
        let next = game.position().after(reply);
        bot.book_move(&next, &next.legal_moves()).is_none()
    });
    // A search with no choice would end at once.
    if let [only] = replies[..] {
        let Ok(()) = game.try_play(only) else { return };
        replies = game.position().legal_moves().to_vec();
    }
    if replies.len() > 1 {
        bot.ponder(&game, &replies, start, time);
    }
}

fn follow(game: &mut Option<Game>, square: Square, is_first_league: bool) {
    let Some(Err(why)) = game.as_mut().map(|game| game.try_play(square)) else { return };
    *game = None;
    if !is_first_league {
        // A bot plays on even if nobody reads its standard error.
        let _ = writeln!(
            io::stderr(),
            "warning: {} {} breaks the rules, as {why}; playing the first listed action from now on",
            square.row(),
            square.column()
        );
    }
}
