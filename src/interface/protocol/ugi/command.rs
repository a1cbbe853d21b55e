//! A line of text as a command.

use super::go::Go;
use crate::game::Square;
use crate::support::quoted::Quoted;

/// No game is this long, so any deeper count is 0.
const MAX_PERFT_DEPTH: u32 = Square::COUNT as u32;

#[derive(Debug, PartialEq, Eq)]
pub enum Command {
    /// `ugi` or `uci`, with the word that ends the answer.
    Handshake(&'static str),
    IsReady,
    SetOption {
        name: String,
        value: String,
    },
    NewGame,
    /// A FEN stays text until its turn, because what it means depends on the rules then in force.
    Position {
        fen: Option<String>,
        moves: Vec<Square>,
    },
    Moves(Vec<Square>),
    Go(Go),
    Perft(u32),
    PonderHit,
    Stop,
    Query(Topic),
    Draw,
    Help,
    Constants,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    FirstPlayersTurn,
    GameOver,
    Result,
    Fen,
    Moves,
}

impl Command {
    /// Reads a line that is not blank.
    pub fn parse(line: &str) -> Result<Self, String> {
        let (word, rest) = first_word(line);
        let words: Vec<&str> = rest.split_whitespace().collect();
        let alone = |command| match words.first() {
            None => Ok(command),
            Some(extra) => Err(format!("unexpected {} after {word}", Quoted(extra))),
        };
        match word.to_ascii_lowercase().as_str() {
            "ugi" => alone(Self::Handshake("ugiok")),
            "uci" => alone(Self::Handshake("uciok")),
            "isready" => alone(Self::IsReady),
            "setoption" => parse_setoption(rest),
            "uginewgame" | "ucinewgame" => alone(Self::NewGame),
            "position" => parse_position(&words),
            "moves" => parse_squares(&words).map(Self::Moves),
            "go" => match &words[..] {
                [perft, depth @ ..] if is(perft, "perft") => parse_perft(depth),
                _ => Go::parse(&words).map(Self::Go),
            },
            "ponderhit" => alone(Self::PonderHit),
            "stop" => alone(Self::Stop),
            "query" => parse_query(rest).map(Self::Query),
            "d" => alone(Self::Draw),
            "constants" => alone(Self::Constants),
            "help" => alone(Self::Help),
            "quit" => alone(Self::Quit),
            _ => Err(format!("unknown command {}; try help", Quoted(word))),
        }
    }
}

fn is(word: &str, keyword: &str) -> bool {
    word.eq_ignore_ascii_case(keyword)
}

/// The first word, and the trimmed text after it.
fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

/// The value is the rest of the line with its spacing kept, since it may be a path.
fn parse_setoption(text: &str) -> Result<Command, String> {
    let usage = || "expected setoption name NAME value VALUE".to_string();
    let (keyword, mut rest) = first_word(text);
    let mut name = Vec::new();
    while is(keyword, "name") && !rest.is_empty() {
        let (word, value) = first_word(rest);
        if is(word, "value") {
            return Ok(Command::SetOption { name: name.join(" "), value: value.into() });
        }
        name.push(word);
        rest = value;
    }
    if name.is_empty() {
        return Err(usage());
    }
    Ok(Command::SetOption { name: name.join(" "), value: String::new() })
}

fn parse_position(words: &[&str]) -> Result<Command, String> {
    let mut parts = words.splitn(2, |word| is(word, "moves"));
    let fen = match parts.next().unwrap_or_default() {
        [start] if is(start, "startpos") => None,
        [fen, start] if is(fen, "fen") && is(start, "startpos") => None,
        [fen, fields @ ..] if is(fen, "fen") => Some(fields.join(" ")),
        _ => {
            return Err("expected position startpos or position fen FEN, then perhaps moves".into())
        }
    };
    Ok(Command::Position { fen, moves: parse_squares(parts.next().unwrap_or_default())? })
}

fn parse_squares(words: &[&str]) -> Result<Vec<Square>, String> {
    let parse =
        |word: &&str| word.parse().map_err(|why| format!("bad move {}: {why}", Quoted(word)));
    words.iter().map(parse).collect()
}

fn parse_perft(words: &[&str]) -> Result<Command, String> {
    let depth = words.join(" ");
    depth.parse().ok().filter(|&depth| depth <= MAX_PERFT_DEPTH).map(Command::Perft).ok_or_else(
        || format!("perft needs a depth from 0 to {MAX_PERFT_DEPTH}, not {}", Quoted(&depth)),
    )
}

fn parse_query(text: &str) -> Result<Topic, String> {
    match text.to_ascii_lowercase().as_str() {
        "p1turn" => Ok(Topic::FirstPlayersTurn),
        "gameover" => Ok(Topic::GameOver),
        "result" => Ok(Topic::Result),
        "fen" => Ok(Topic::Fen),
        "moves" => Ok(Topic::Moves),
        _ => {
            Err(format!("query takes p1turn, gameover, result, fen or moves, not {}", Quoted(text)))
        }
    }
}
