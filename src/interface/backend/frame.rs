//! A position as a page draws it. All that follows from the rules is worked out here.

use serde::Serialize;

use super::wire::{squares, Named, Winner};
use crate::game::{IllegalMove, Outcome, Player, Position, Rules, Square};
use crate::record::result_words;

/// Boards, and the cells of each, are in reading order.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Frame {
    fen: String,
    ply: usize,
    turn: String,
    /// `X`, `O` or `.` for each cell.
    stones: String,
    /// For each cell, a letter that says why it cannot be played, or `.`.
    refusals: String,
    #[serde(with = "squares")]
    legal: Vec<Square>,
    /// `X`, `O`, `=` for a drawn board, or `.`.
    owners: String,
    closed: Vec<usize>,
    sent_to: Option<usize>,
    /// The boards that have won the game.
    winning: Vec<usize>,
    last: Option<Named<Square>>,
    result: Option<FrameEnding>,
}

#[derive(Serialize)]
struct FrameEnding {
    winner: Winner,
    words: String,
    cause: &'static str,
    /// Those won by X and by O.
    boards: [usize; 2],
}

impl Frame {
    pub fn new(position: &Position) -> Self {
        let mark = |player: Option<Player>, empty| {
            player.map_or(empty, |it| it.letter().to_ascii_uppercase())
        };
        let closed = position.closed_boards();
        let owner =
            |board| mark(position.owner(board), if closed.contains(board) { '=' } else { '.' });
        let cells = (0..Square::COUNT).map(Square::from_index);
        Self {
            fen: position.fen(),
            ply: position.ply(),
            turn: position.side_to_move().to_string(),
            stones: cells.clone().map(|square| mark(position.stone_at(square), '.')).collect(),
            refusals: cells.map(|square| refusal(*position, square)).collect(),
            legal: position.legal_moves().to_vec(),
            owners: (0..9).map(owner).collect(),
            closed: closed.spots().collect(),
            sent_to: position.sent_to(),
            winning: (0..9).filter(|&board| position.decided_the_game(board)).collect(),
            last: position.last_move().map(Named),
            result: position.outcome().map(|outcome| FrameEnding::new(position, outcome)),
        }
    }
}

impl FrameEnding {
    fn new(end: &Position, outcome: Outcome) -> Self {
        let is_outright = Player::BOTH.into_iter().any(|side| end.rules().is_win(end.won(side)));
        let cause = match (is_outright, end.rules()) {
            (true, Rules::Tictacku) => "five",
            (true, _) => "line",
            (false, Rules::Classic) => "full",
            (false, _) => "count",
        };
        let boards = Player::BOTH.map(|side| end.won(side).len());
        Self { winner: Winner::of(outcome), words: result_words(end, None), cause, boards }
    }
}

fn refusal(mut position: Position, square: Square) -> char {
    match position.try_play(square) {
        Ok(()) => '.',
        Err(IllegalMove::GameOver) => 'o',
        Err(IllegalMove::Occupied) => 't',
        Err(IllegalMove::ClosedBoard) => 'c',
        Err(IllegalMove::WrongBoard) => 'w',
    }
}
