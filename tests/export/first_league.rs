//! The 3x3 game, as the exported bot and `ninefold codingame` play it.

use std::path::Path;

use ninefold::{Position, Rules, Square};

use crate::support::{Bot, BINARY, FAST};

const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

fn bots() -> [Bot; 2] {
    let engine = ["codingame", "--movetime=20", "--option=Hash=1"];
    [Bot::start(&FAST, &[]), Bot::start(Path::new(BINARY), &engine)]
}

fn square(cell: usize) -> Square {
    Square::from_row_column(cell / 3, cell % 3).unwrap()
}

fn free_cells([own, enemy]: [u16; 2]) -> Vec<usize> {
    let is_over = LINES.iter().any(|line| line & !own == 0 || line & !enemy == 0);
    (0..9).filter(|cell| !is_over && (own | enemy) >> cell & 1 == 0).collect()
}

fn after([own, enemy]: [u16; 2], cell: usize) -> [u16; 2] {
    [enemy, own | 1 << cell]
}

/// For the side to move, whose stones come first.
fn value(stones: [u16; 2]) -> i8 {
    let best = free_cells(stones).into_iter().map(|cell| -value(after(stones, cell))).max();
    best.unwrap_or_else(|| -i8::from(LINES.iter().any(|line| line & !stones[1] == 0)))
}

#[test]
fn every_move_is_perfect_from_either_side() {
    for (game, first) in (0..9).map(Some).chain([None; 4]).enumerate() {
        for mut bot in bots() {
            let mut reply = first;
            let mut stones = first.map_or([0; 2], |cell| after([0; 2], cell));
            while !free_cells(stones).is_empty() {
                let actions: Vec<Square> = free_cells(stones).into_iter().map(square).collect();
                let next = after(stones, bot.turn(reply.map(square), &actions).0.cell());
                assert_eq!(-value(next), value(stones));
                let replies = free_cells(next);
                reply = replies.iter().copied().cycle().nth(game);
                stones = reply.map_or(next, |cell| after(next, cell));
            }
            assert!(!bot.finish().contains("warning"));
        }
    }
}

#[test]
fn a_full_game_that_starts_in_the_corner_goes_on_as_one() {
    for mut bot in bots() {
        let mut position = Position::new(Rules::Standard);
        while position.ply() < 8 {
            position.try_play(position.legal_moves()[0]).unwrap();
            let (choice, message) = bot.turn(position.last_move(), &position.legal_moves());
            assert!(if position.ply() == 1 {
                choice == square(4)
            } else {
                !message.contains("3x3")
            });
            position.try_play(choice).unwrap();
        }
        assert!(!bot.finish().contains("warning"));
    }
}
