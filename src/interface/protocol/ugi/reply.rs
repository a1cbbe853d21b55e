//! What the engine says, as text.

use std::fmt::{self, Display, Write as _};
use std::io::{self, Write};
use std::process;

use super::command::Topic;
use crate::engine::settings;
use crate::game::{Outcome, Player, Position, Square};
use crate::interface::protocol::diagram;

pub const HELP: &str = "\
Squares run from a1 at the bottom left to i9. Times are in milliseconds. The commands:
  ugi, uci                           list the options
  isready                            answer readyok
  setoption name NAME value VALUE    set an option
  uginewgame, ucinewgame             start a new game
  position startpos [moves ...]      set the position
  position fen FEN [moves ...]
  moves ...                          play moves in the current position
  go [LIMIT]...                      search: movetime T, nodes N, depth N, infinite, ponder,
                                     p1time T, p2time T, p1inc T, p2inc T, movestogo N,
                                     mate N, searchmoves ...
  go perft N                         count the sequences of N moves
  ponderhit                          the expected move was played
  stop                               end the search
  query WHAT                         p1turn, gameover, result, fen or moves
  d                                  draw the board
  constants                          list the further options that tune the search
  help                               show this list
  quit                               exit";

pub fn say(line: impl Display) {
    say_all([line]);
}

/// Sends lines in one write. If nobody listens any more, the program ends.
pub fn say_all(lines: impl IntoIterator<Item = impl Display>) {
    let mut text = String::new();
    for line in lines {
        writeln!(text, "{line}").expect("a string takes any text");
    }
    match io::stdout().write_all(text.as_bytes()) {
        Ok(()) => {}
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => process::exit(0),
        Err(error) => {
            crate::support::output::note!("error: cannot write the output: {error}");
            process::exit(1)
        }
    }
}

pub fn handshake(last_word: &str) -> impl Iterator<Item = String> {
    let name = concat!("id name Ninefold ", env!("CARGO_PKG_VERSION"));
    let identity = [name, "id author the Ninefold project"].map(String::from);
    identity.into_iter().chain(settings::declarations()).chain([last_word.into()])
}

pub fn response(query: Topic, position: &Position) -> String {
    let answer = match query {
        Topic::FirstPlayersTurn => (position.side_to_move() == Player::X).to_string(),
        Topic::GameOver => position.is_over().to_string(),
        Topic::Result => String::from(match position.outcome() {
            Some(Outcome::Win(Player::X)) => "p1win",
            Some(Outcome::Win(Player::O)) => "p2win",
            Some(Outcome::Draw) => "draw",
            None => "none",
        }),
        Topic::Fen => position.fen(),
        Topic::Moves => return format!("response{}", Squares(&position.legal_moves())),
    };
    format!("response {answer}")
}

/// Displays each square after a space.
pub struct Squares<'a>(pub &'a [Square]);

impl Display for Squares<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|square| write!(f, " {square}"))
    }
}

/// Displays the board, its FEN and its state.
pub struct Drawing<'a>(pub &'a Position);

impl Display for Drawing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let position = self.0;
        writeln!(f, "{}", diagram(position, |mark, _| mark.into()))?;
        writeln!(f, "Fen: {}\nRules: {}", position.fen(), position.rules())?;
        match position.outcome() {
            None => write!(f, "{} to move", position.side_to_move()),
            Some(Outcome::Win(player)) => write!(f, "{player} has won"),
            Some(Outcome::Draw) => f.write_str("The game is drawn"),
        }
    }
}
