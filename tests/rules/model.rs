//! The rules once more, slowly and plainly: rows and columns, no bits, nothing cached.

use std::cmp::Ordering;

use ninefold::{IllegalMove, Outcome, Player, Rules, Square};

type ThreeByThree = [[Option<Player>; 3]; 3];

#[derive(Clone, Copy)]
pub struct Model {
    rules: Rules,
    stones: [[Option<Player>; 9]; 9],
    owners: ThreeByThree,
    last_move: Option<Square>,
    plies: usize,
}

/// In reading order.
pub fn all_squares() -> impl Iterator<Item = Square> {
    (0..81).map(|index| Square::from_row_column(index / 9, index % 9).unwrap())
}

fn has_line(grid: ThreeByThree, player: Player) -> bool {
    let owns = |row: usize, column: usize| grid[row][column] == Some(player);
    (0..3).any(|row| (0..3).all(|column| owns(row, column)))
        || (0..3).any(|column| (0..3).all(|row| owns(row, column)))
        || (0..3).all(|step| owns(step, step))
        || (0..3).all(|step| owns(step, 2 - step))
}

fn letter(stone: Option<Player>) -> char {
    match stone {
        Some(Player::X) => 'x',
        Some(Player::O) => 'o',
        None => '.',
    }
}

impl Model {
    pub fn new(rules: Rules) -> Self {
        Self { rules, stones: [[None; 9]; 9], owners: [[None; 3]; 3], last_move: None, plies: 0 }
    }

    pub fn side_to_move(&self) -> Player {
        [Player::X, Player::O][self.plies % 2]
    }

    pub fn stone_at(&self, square: Square) -> Option<Player> {
        self.stones[square.row()][square.column()]
    }

    pub fn play(&mut self, square: Square) {
        let (mover, row, column) = (self.side_to_move(), square.row(), square.column());
        self.stones[row][column] = Some(mover);
        if has_line(self.board(row / 3, column / 3), mover) {
            self.owners[row / 3][column / 3].get_or_insert(mover);
        }
        self.last_move = Some(square);
        self.plies += 1;
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let count = |player| self.owners.iter().flatten().filter(|&&it| it == Some(player)).count();
        let has_won = |&player: &Player| match self.rules {
            Rules::Tictacku => count(player) >= 5,
            _ => has_line(self.owners, player),
        };
        if let Some(winner) = [Player::X, Player::O].into_iter().find(has_won) {
            return Some(Outcome::Win(winner));
        }
        if (0..9).any(|board| self.is_open(board / 3, board % 3)) {
            return None;
        }
        Some(match count(Player::X).cmp(&count(Player::O)) {
            _ if self.rules == Rules::Classic => Outcome::Draw,
            Ordering::Greater => Outcome::Win(Player::X),
            Ordering::Less => Outcome::Win(Player::O),
            Ordering::Equal => Outcome::Draw,
        })
    }

    pub fn check(&self, square: Square) -> Result<(), IllegalMove> {
        let board = (square.row() / 3, square.column() / 3);
        let sent_to = self.last_move.map(|last| (last.row() % 3, last.column() % 3));
        if self.outcome().is_some() {
            Err(IllegalMove::GameOver)
        } else if self.stone_at(square).is_some() {
            Err(IllegalMove::Occupied)
        } else if !self.is_open(board.0, board.1) {
            Err(IllegalMove::ClosedBoard)
        } else if sent_to.is_some_and(|to| to != board && self.is_open(to.0, to.1)) {
            Err(IllegalMove::WrongBoard)
        } else {
            Ok(())
        }
    }

    pub fn legal_moves(&self) -> Vec<Square> {
        all_squares().filter(|&square| self.check(square).is_ok()).collect()
    }

    pub fn fen(&self) -> String {
        let mut fen = self.stones.map(|row| String::from_iter(row.map(letter))).join("/");
        for gap in (1..=9).rev() {
            fen = fen.replace(&".".repeat(gap), &gap.to_string());
        }
        let last_move = self.last_move.map_or("0000".into(), |square| square.to_string());
        let side = letter(Some(self.side_to_move()));
        fen = format!("{fen} {side} {} {last_move}", self.plies / 2 + 1);
        let mut boards = (0..9).map(|board| self.board(board / 3, board % 3));
        if boards.any(|board| has_line(board, Player::X) && has_line(board, Player::O)) {
            fen.push(' ');
            fen.extend(self.owners.into_iter().flatten().map(letter));
        }
        fen
    }

    fn board(&self, row: usize, column: usize) -> ThreeByThree {
        [0, 1, 2].map(|down| [0, 1, 2].map(|right| self.stones[3 * row + down][3 * column + right]))
    }

    fn is_open(&self, row: usize, column: usize) -> bool {
        let has_room = self.board(row, column).as_flattened().contains(&None);
        has_room && (self.rules == Rules::Open || self.owners[row][column].is_none())
    }
}
