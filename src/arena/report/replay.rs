//! Games in the few bytes from which the page can draw them without knowing the rules.

use std::collections::HashMap;

use serde::Serialize;

use crate::arena::stats::Counted;
use crate::game::{Player, Position, Square};
use crate::record::{result_words, Record};

/// A browser still opens a page of so many at once.
const MAX_GAMES: usize = 200_000;
/// Comments take six times the room of their moves, so only the first games keep theirs.
const MAX_COMMENT_BYTES: usize = 8 << 20;
/// The first of the 64 characters that stand for digits.
const ZERO: u8 = b'?';

#[derive(Default, Serialize)]
pub struct Replays {
    starts: Vec<StartView>,
    games: Vec<Replay>,
    #[serde(skip)]
    known_starts: HashMap<Position, usize>,
    #[serde(skip)]
    comment_bytes: usize,
}

/// A position from which games began.
#[derive(Serialize)]
struct StartView {
    rules: String,
    /// `None` for the empty board.
    fen: Option<String>,
    ply: usize,
    /// `X`, `O` or `.` for each cell, board by board.
    stones: String,
    owners: [usize; 9],
    playable: usize,
}

#[derive(Serialize)]
struct Replay {
    /// The entrants who played X and O.
    players: [usize; 2],
    /// X's, in half points.
    score: usize,
    start: usize,
    /// Three digits a move: see [`step`].
    steps: String,
    /// How many of the moves were imposed.
    book: usize,
    ending: String,
    /// The boards that won the game, as bits.
    winning: usize,
    /// Whether the game ended before its position did.
    forfeit: bool,
    /// Its place in its file, from 1, as `--game` takes it.
    number: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    round: Option<String>,
    /// Why the loser forfeited.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    /// Entry `n` is what was said after `n` moves.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    comments: Vec<String>,
}

impl Replays {
    pub fn add(&mut self, record: &Record, number: u64, counted: Counted) {
        if self.games.len() == MAX_GAMES {
            return;
        }
        let mut position = *record.game.start();
        let start = *self.known_starts.entry(position).or_insert_with(|| {
            self.starts.push(StartView::new(&position));
            self.starts.len() - 1
        });
        let steps = record.game.moves().iter().flat_map(|&square| {
            position.play(square);
            step(square, &position)
        });
        let end = record.game.position();
        let replay = Replay {
            players: counted.players,
            score: counted.x_score,
            start,
            steps: steps.collect(),
            book: record.book_plies(),
            ending: result_words(end, Some(record)),
            forfeit: !end.is_over(),
            winning: bits((0..9).filter(|&board| end.decided_the_game(board))),
            number,
            round: record.tags.get("Round").filter(|&round| round != "?").map(String::from),
            reason: record.tags.get("Reason").map(String::from),
            comments: self.comments(record),
        };
        self.games.push(replay);
    }

    fn comments(&mut self, record: &Record) -> Vec<String> {
        let comments = (0..=record.game.moves().len()).map(|plies| record.comment(plies));
        if self.comment_bytes > MAX_COMMENT_BYTES || comments.clone().all(str::is_empty) {
            return Vec::new();
        }
        // Two quotes and a comma go with each.
        self.comment_bytes += comments.clone().map(|comment| comment.len() + 3).sum::<usize>();
        comments.map(String::from).collect()
    }
}

impl StartView {
    fn new(position: &Position) -> Self {
        let stone = |index| position.stone_at(Square::from_index(index));
        let letter = |index| stone(index).map_or('.', |side| side.letter().to_ascii_uppercase());
        Self {
            rules: position.rules().to_string(),
            fen: (position.ply() > 0).then(|| position.fen()),
            ply: position.ply(),
            stones: (0..Square::COUNT).map(letter).collect(),
            owners: std::array::from_fn(|board| owner(position, board)),
            playable: playable(position),
        }
    }
}

/// A move and what it changes, as one number in base 64, lowest digit first: the square, then who
/// now has its board, then the boards to play in next.
fn step(square: Square, after: &Position) -> [char; 3] {
    let number =
        square.index() + Square::COUNT * (owner(after, square.board()) + 4 * playable(after));
    [0, 6, 12].map(|shift| char::from(ZERO + (number >> shift & 63) as u8))
}

/// 0 for nobody yet, 1 for X, 2 for O, and 3 for a drawn board.
fn owner(position: &Position, board: usize) -> usize {
    match position.owner(board) {
        Some(Player::X) => 1,
        Some(Player::O) => 2,
        None if position.closed_boards().contains(board) => 3,
        None => 0,
    }
}

fn playable(position: &Position) -> usize {
    bits(position.playable_boards().spots().filter(|_| !position.is_over()))
}

fn bits(boards: impl Iterator<Item = usize>) -> usize {
    boards.map(|board| 1 << board).sum()
}
