//! Positions as one line of text.

use std::error::Error;
use std::fmt;

use super::validate::validate;
use super::{Grid, Player, Position, Rules, Square};

const NO_MOVE: &str = "0000";

impl Position {
    /// Reads a FEN: the rows from rank 9 down, the side to move, the move number, and the last
    /// move. In its place may stand `0000` for a free choice, or `@0` to `@8` for the board to play
    /// in. When a small board holds a line of both players, which only
    /// [`Rules::Open`] allows, a fifth field gives the nine owners as `x`, `o` or `.`.
    ///
    /// Letter case and spacing are free. The move number follows from the stones, so any will do.
    ///
    /// # Errors
    ///
    /// Names what is malformed, or why no game under `rules` can have this position.
    pub fn from_fen(rules: Rules, fen: &str) -> Result<Self, FenError> {
        let fields: Vec<&str> = fen.split_whitespace().take(6).collect();
        let (&[rows, side, number, last_move], owners @ ([] | [_])) =
            fields.split_first_chunk().ok_or_else(wrong_field_count)?
        else {
            return Err(wrong_field_count());
        };
        let stones = parse_rows(rows)?;
        let side = side.parse().ok().and_then(Player::from_letter);
        let side = side.ok_or_else(|| FenError::new("the side to move must be x or o"))?;
        if !number.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(FenError::new("the move number must be a whole number"));
        }
        let (last_move, named_board) = parse_last_move(last_move)?;
        let won = match owners.first() {
            Some(owners) => parse_owners(owners)?,
            None => stones.map(|boards| boards_with_line(&boards)),
        };
        let position = Self::from_parts(rules, stones, won, last_move);
        validate(&position, side)?;
        Ok(named_board.map_or(position, |board| position.sending_to(board)))
    }

    /// Writes the FEN that [`Position::from_fen`] reads.
    pub fn fen(&self) -> String {
        let rows: Vec<String> = (0..9).map(|row| self.fen_row(row)).collect();
        let last_move = match (self.last_move(), self.sent_to()) {
            (Some(square), _) => square.to_string(),
            (None, Some(board)) => format!("@{board}"),
            (None, None) => NO_MOVE.into(),
        };
        let side = self.side_to_move().letter();
        let mut fen = format!("{} {side} {} {last_move}", rows.join("/"), self.ply() / 2 + 1);
        if Player::BOTH.iter().any(|&side| boards_with_line(self.stones(side)) != self.won(side)) {
            fen.push(' ');
            fen.extend((0..9).map(|board| self.owner(board).map_or('.', Player::letter)));
        }
        fen
    }

    /// The position with each last move that could have sent play to `board`.
    pub(crate) fn possible_last_moves(&self, board: usize) -> Vec<Self> {
        let stones = Player::BOTH.map(|player| *self.stones(player));
        let won = Player::BOTH.map(|player| self.won(player));
        (0..9)
            .map(|from| Self::from_parts(self.rules(), stones, won, Some(Square::new(from, board))))
            .filter(|position| validate(position, self.side_to_move()).is_ok())
            .collect()
    }

    /// The FEN for other programs, which know no `@`: where a stone could have sent play to the
    /// named board, it stands in as the last move. The side X is a capital, since mcthouacbb/uttt
    /// takes anything else for O.
    pub(crate) fn portable_fen(&self) -> String {
        let named = self.named_board();
        let stand_in = named.and_then(|board| self.possible_last_moves(board).pop());
        stand_in.unwrap_or(*self).fen().replacen(" x ", " X ", 1)
    }

    fn fen_row(&self, row: usize) -> String {
        let mut text = Vec::new();
        for square in Square::in_row(row) {
            match (self.stone_at(square), text.last_mut()) {
                (Some(player), _) => text.push(player.letter() as u8),
                (None, Some(gap)) if gap.is_ascii_digit() => *gap += 1,
                (None, _) => text.push(b'1'),
            }
        }
        text.into_iter().map(char::from).collect()
    }
}

fn wrong_field_count() -> FenError {
    FenError::new("a FEN has rows, side to move, move number, last move and perhaps owners")
}

/// The last move, or else the board to play in, if either is known.
fn parse_last_move(text: &str) -> Result<(Option<Square>, Option<usize>), FenError> {
    let why = |_| FenError::new("the last move must be a square or 0000, or a board from @0 to @8");
    match text.as_bytes() {
        &[b'@', digit @ b'0'..=b'8'] => Ok((None, Some(usize::from(digit - b'0')))),
        _ if text == NO_MOVE => Ok((None, None)),
        _ => Ok((Some(text.parse().map_err(why)?), None)),
    }
}

fn boards_with_line(stones: &[Grid; 9]) -> Grid {
    (0..9).filter(|&board| stones[board].has_line()).collect()
}

fn parse_rows(text: &str) -> Result<[[Grid; 9]; 2], FenError> {
    let count = text.split('/').count();
    if count != 9 {
        return Err(FenError::new(format!("a FEN has 9 rows, not {count}")));
    }
    let mut stones = [[Grid::EMPTY; 9]; 2];
    for (row, letters) in text.split('/').enumerate() {
        let wrong_length = || FenError::new(format!("rank {} must have 9 squares", 9 - row));
        let mut column = 0;
        for letter in letters.chars() {
            let square = Square::from_row_column(row, column).ok_or_else(wrong_length)?;
            if let Some(player) = Player::from_letter(letter) {
                stones[player.index()][square.board()] |= Grid::single(square.cell());
                column += 1;
            } else if let Some(gap @ 1..) = letter.to_digit(10) {
                column += gap as usize;
            } else {
                return Err(FenError::new(format!(
                    "{letter:?} is not x, o or a digit from 1 to 9"
                )));
            }
        }
        if column != 9 {
            return Err(wrong_length());
        }
    }
    Ok(stones)
}

fn parse_owners(text: &str) -> Result<[Grid; 2], FenError> {
    if text.len() != 9 || !text.chars().all(|letter| "xoXO.".contains(letter)) {
        return Err(FenError::new("the fifth field must be nine owners, each x, o or a dot"));
    }
    Ok(Player::BOTH.map(|player| {
        let owned = text.char_indices().filter(|&(_, c)| Player::from_letter(c) == Some(player));
        owned.map(|(board, _)| board).collect()
    }))
}

/// A FEN is malformed, or shows a position that no game can have. It displays as the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FenError(String);

impl FenError {
    pub(super) fn new(cause: impl Into<String>) -> Self {
        Self(cause.into())
    }
}

impl fmt::Display for FenError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Error for FenError {}
