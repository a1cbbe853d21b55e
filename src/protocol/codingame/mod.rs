//! CodinGame's turn protocol. Needs only `std`.

mod turn;

use std::io::{self, BufRead, Write};
use std::time::{Duration, Instant};

use crate::game::{Game, Position, Rules, Square};
use turn::Turn;

/// How long a bot may think, from the first line of a turn.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    pub first_turn: Duration,
    pub later_turns: Duration,
}

impl Pace {
    /// CodinGame allows 1000 ms, which include starting the process, and then 100 ms. Its machines
    /// stall for up to 20 ms, and the move overhead comes off too.
    pub const CODINGAME: Self =
        Self { first_turn: Duration::from_millis(900), later_turns: Duration::from_millis(80) };
}

/// Whoever chooses the moves.
pub trait Bot {
    /// Returns one of `actions`, which are two or more legal moves, within `time` of `start`.
    fn choose(&mut self, game: &Game, actions: &[Square], start: Instant, time: Duration)
        -> Square;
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
    let mut time = pace.first_turn;
    while let Some(Turn { start, opponent, actions }) = Turn::read(&mut input)? {
        if let Some(square) = opponent {
            follow(&mut game, square);
        }
        let choice = game.as_ref().and_then(|game| choose(bot, game, &actions, start, time));
        let choice = choice.unwrap_or(actions[0]);
        writeln!(output, "{} {}", choice.row(), choice.column())?;
        output.flush()?;
        follow(&mut game, choice);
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
) -> Option<Square> {
    // In the order of the legal moves, so that the referee's shuffling changes nothing.
    let mut legal = game.position().legal_moves().to_vec();
    legal.retain(|square| actions.contains(square));
    match legal[..] {
        [] | [_] => legal.pop(),
        _ => Some(bot.choose(game, &legal, start, time)),
    }
}

fn follow(game: &mut Option<Game>, square: Square) {
    if let Some(Err(why)) = game.as_mut().map(|game| game.try_play(square)) {
        *game = None;
        // A bot plays on even if nobody reads its standard error.
        let _ = writeln!(
            io::stderr(),
            "warning: {} {} breaks the rules, as {why}; playing the first listed action from now on",
            square.row(),
            square.column()
        );
    }
}
