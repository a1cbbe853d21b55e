//! `mock-player tunable [HABIT]`: a UGI engine whose strength depends on two options.
//!
//! It is best at `Bias` -1.5, which it does not list, and `Depth` 12, which it does.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::Path;

use ninefold::{Position, Rules, Square};

pub fn speak(habit: &str) {
    let (mut position, mut bias, mut depth) = (Position::new(Rules::Standard), 0.0, 0.0);
    let mut games = 0;
    for line in io::stdin().lines().map_while(Result::ok) {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["ugi"] => {
                if habit == "has-c" {
                    eprintln!("Config file not found\nC library not found");
                }
                println!("option name Rules type string default standard");
                println!("option name Depth type spin default 0 min 0 max 30");
                println!("option name Ponder type check default false\nugiok");
            }
            ["isready"] => println!("readyok"),
            ["uginewgame"] => games += 1,
            ["setoption", "name", "Bias", "value", _] if habit == "fickle" && games > 5 => {
                println!("info string error Bias is fixed now");
            }
            ["setoption", "name", "Bias", "value", value] => bias = value.parse().unwrap(),
            ["setoption", "name", "Depth", "value", value] => {
                depth = value.parse::<u8>().unwrap().into();
            }
            ["setoption", "name", "C", ..] if habit == "has-c" => {}
            ["setoption", "name", "Whole", "value", value] => drop(value.parse::<i32>().unwrap()),
            ["setoption", "name", name, ..] if habit == "stderr" => eprintln!("no option {name}"),
            ["setoption", "name", name, ..] if habit != "silent" => {
                println!("No such option: {name}");
            }
            ["position", ..] => position = super::read_position(&line),
            ["go", ..] if habit == "frail" && games == 3 => std::process::exit(3),
            // Never answers, and ends with its input.
            ["go", ..] if games == 11 && Path::new("stall").exists() => {}
            ["go", ..] => println!("bestmove {}", choose(&position, bias, depth)),
            ["quit"] => return,
            _ => {}
        }
    }
}

/// The best move by a simple rule or, the more often the further off the options are, the worst.
fn choose(position: &Position, bias: f64, depth: f64) -> Square {
    let luck = |square: Option<Square>| {
        let mut hasher = DefaultHasher::new();
        (position, square).hash(&mut hasher);
        hasher.finish()
    };
    let error = ((bias + 1.5) / 4.0).powi(2) + ((depth - 12.0) / 16.0).powi(2);
    let sign = if ((luck(None) % 1000) as f64) < 1000.0 * error { -1 } else { 1 };
    let worth = |&square: &Square| {
        let mut next = *position;
        next.try_play(square).unwrap();
        let gives = next.legal_moves().iter().any(|&reply| takes_board(&next, reply));
        (
            sign * (2 * i32::from(takes_board(position, square)) - i32::from(gives)),
            luck(Some(square)),
        )
    };
    position.legal_moves().iter().copied().max_by_key(worth).unwrap()
}

fn takes_board(position: &Position, square: Square) -> bool {
    let (row, column) = (square.row() % 3, square.column() % 3);
    let is_own = |(down, across): (usize, usize)| {
        let cell =
            Square::from_row_column(square.row() - row + down, square.column() - column + across);
        cell == Some(square) || position.stone_at(cell.unwrap()) == Some(position.side_to_move())
    };
    let line = |cell: &dyn Fn(usize) -> (usize, usize)| (0..3).map(cell).all(is_own);
    line(&|at| (row, at))
        || line(&|at| (at, column))
        || line(&|at| (at, at))
        || line(&|at| (at, 2 - at))
}
