//! The positions of nelhage/ultimattt: the side to move, the nine boards, and the cells by board.

use super::diagram::Diagram;
use crate::game::{Outcome, Player, Position};
use crate::record::Problem;

pub fn is_at_start_of(text: &str) -> bool {
    matches!(text.as_bytes(), [b'X' | b'O' | b'x' | b'o', b';', ..])
}

pub fn read(text: &str) -> Result<Position, Problem> {
    let position = diagram(text).map_err(String::from).and_then(|it| it.position());
    position.map_err(|why| Problem::unreadable("the ultimattt position", text, why))
}

fn diagram(text: &str) -> Result<Diagram, &'static str> {
    let [side, boards, cells] = text.split(';').collect::<Vec<_>>()[..] else {
        return Err("it must have three parts, with semicolons between");
    };
    let board = |letter| match letter {
        '.' | '@' => Some(None),
        '#' => Some(Some(Outcome::Draw)),
        _ => Player::from_letter(letter).map(|owner| Some(Outcome::Win(owner))),
    };
    let cell =
        |letter| if letter == '.' { Some(None) } else { Player::from_letter(letter).map(Some) };
    let has_nine_boards = boards.len() == 9 && boards.matches('@').count() < 2;
    let has_all_cells = cells.split('/').map(str::len).eq([9; 9]);
    let side = side.chars().find_map(Player::from_letter).ok_or("the side must be X or O")?;
    let target = boards.find('@');
    let (Some(boards), true) = (boards.chars().map(board).collect(), has_nine_boards) else {
        return Err("it must have nine boards, each X, O, # or a dot, or for one of them @");
    };
    let (Some(cells), true) = (cells.replace('/', "").chars().map(cell).collect(), has_all_cells)
    else {
        return Err("it must have nine groups of nine cells, each X, O or a dot");
    };
    Ok(Diagram { cells, boards, side, target })
}

pub fn write(position: &Position) -> String {
    let Diagram { cells, boards, side, target } = Diagram::of(position);
    let letter = |player: Player| player.letter().to_ascii_uppercase();
    let board = |(index, outcome)| match outcome {
        Some(Outcome::Win(owner)) => letter(owner),
        Some(Outcome::Draw) => '#',
        None if target == Some(index) => '@',
        None => '.',
    };
    let boards: String = boards.into_iter().enumerate().map(board).collect();
    let group = |cells: &[Option<Player>]| cells.iter().map(|it| it.map_or('.', letter)).collect();
    format!("{side};{boards};{}", cells.chunks(9).map(group).collect::<Vec<String>>().join("/"))
}
