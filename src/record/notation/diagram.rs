//! A position under `classic` rules, as programs keep it that know no last move.

use crate::game::{Outcome, Player, Position, Rules, Square};

pub struct Diagram {
    /// By board, then by cell.
    pub cells: Vec<Option<Player>>,
    /// `None` for a board that is open.
    pub boards: Vec<Option<Outcome>>,
    pub side: Player,
    /// The open board to play in, unless the choice is free.
    pub target: Option<usize>,
}

impl Diagram {
    pub fn of(position: &Position) -> Self {
        let is_closed = |board| position.closed_boards().contains(board);
        let outcome = |board| position.owner(board).map_or(Outcome::Draw, Outcome::Win);
        Self {
            cells: (0..Square::COUNT).map(|it| position.stone_at(Square::from_index(it))).collect(),
            boards: (0..9).map(|board| is_closed(board).then(|| outcome(board))).collect(),
            side: position.side_to_move(),
            target: position.sent_to().filter(|&board| !is_closed(board)),
        }
    }

    /// The position has a last move if only one can have sent play to the target.
    pub fn position(&self) -> Result<Position, String> {
        let letter = |square: Square| self.cells[square.index()].map_or('1', Player::letter);
        let rows: Vec<String> =
            (0..9).map(|row| Square::in_row(row).map(letter).collect()).collect();
        let with_last = |last: String| {
            let fen = format!("{} {} 1 {last}", rows.join("/"), self.side);
            Position::from_fen(Rules::Classic, &fen).map_err(|why| why.to_string())
        };
        let free = with_last("0000".into())?;
        if Self::of(&free).boards != self.boards {
            return Err("the nine boards do not match the stones".into());
        }
        let Some(target) = self.target else { return Ok(free) };
        if self.boards[target].is_some() {
            return Err("the board to play in is closed".into());
        }
        match free.possible_last_moves(target)[..] {
            [only] => Ok(only),
            _ => with_last(format!("@{target}")),
        }
    }
}
