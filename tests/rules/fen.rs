//! Reading and writing FENs: clean, sloppy, wrong and damaged.

use ninefold::{Position, Rules};
use rand_xoshiro::rand_core::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::{below, random_positions};

/// The top left board holds a line of both players.
const CONTESTED: &str = "xxx6/ooo6/9/9/9/9/9/9/9 x 4";

fn assert_refused(rules: Rules, fen: &str, cause: &str) {
    let error = Position::from_fen(rules, fen).expect_err(fen).to_string();
    assert!(error.contains(cause), "{fen}: {error}");
}

#[test]
fn every_position_reached_survives_the_round_trip() {
    let mut with_owners = 0;
    for (position, model) in random_positions(300) {
        let fen = position.fen();
        assert_eq!(fen, model.fen());
        assert_eq!(Position::from_fen(position.rules(), &fen), Ok(position), "{fen}");
        with_owners += usize::from(fen.split(' ').count() == 5);
    }
    assert!(with_owners > 100);
}

#[test]
fn sloppy_forms_read_as_the_clean_one() {
    for (position, _) in random_positions(5) {
        let fen = position.fen();
        let number = format!(" {} ", position.ply() / 2 + 1);
        for sloppy in [
            fen.to_uppercase(),
            format!("  {}\r\n", fen.replace(' ', " \t ")),
            fen.replace(&number, " 0 "),
            fen.replace(&number, " 99999999999999999999999 "),
        ] {
            assert_eq!(Position::from_fen(position.rules(), &sloppy), Ok(position), "{sloppy}");
        }
    }
}

#[test]
fn an_unknown_last_move_gives_a_free_choice() {
    let fen = "9/9/9/3o5/4x4/9/9/9/9 x 2 0000";
    let position = Position::from_fen(Rules::Standard, fen).unwrap();
    assert_eq!((position.last_move(), position.legal_moves().len()), (None, 79));
    assert_eq!(position.fen(), fen);
}

#[test]
fn a_board_may_be_named_in_place_of_the_last_move() {
    let stones = "xxx6/oo7/9/9/9/9/9/9/9 o 3";
    let fen = format!("{stones} @8");
    let mut position = Position::from_fen(Rules::Standard, &fen).unwrap();
    assert_eq!((position.last_move(), position.fen()), (None, fen));
    assert!(position.legal_moves().iter().map(|square| square.board()).eq([8; 9]));
    position.try_play("h2".parse().unwrap()).unwrap();
    assert!(position.fen().ends_with(" x 4 h2"));

    let closed = Position::from_fen(Rules::Standard, &format!("{stones} @0"));
    assert_eq!(closed, Position::from_fen(Rules::Standard, &format!("{stones} 0000")));
    assert_refused(Rules::Standard, &format!("{stones} @9"), "a board from @0 to @8");
}

#[test]
fn the_fifth_field_names_the_owner_of_a_contested_board() {
    for owners in ["x........", "o........"] {
        let fen = format!("{CONTESTED} 0000 {owners}");
        assert_eq!(Position::from_fen(Rules::Open, &fen).unwrap().fen(), fen);
    }
    for (rest, cause) in [
        ("0000", "a fifth field must give its owner"),
        ("0000 .........", "a fifth field must give its owner"),
        ("0000 xo.......", "top middle board has an owner that does not match"),
        ("0000 x.......", "nine owners"),
        ("0000 x.......-", "nine owners"),
        ("c8 o........", "cannot have won a board that already had a line"),
    ] {
        assert_refused(Rules::Open, &format!("{CONTESTED} {rest}"), cause);
    }
}

#[test]
fn a_malformed_fen_is_refused_with_its_cause() {
    for (fen, cause) in [
        ("", "a FEN has rows, side to move"),
        ("9/9/9/9/9/9/9/9/9 x 1", "a FEN has rows, side to move"),
        ("9/9/9/9/9/9/9/9/9 x 1 0000 ......... more", "a FEN has rows, side to move"),
        ("9/9/9/9/9/9/9/9 x 1 0000", "9 rows, not 8"),
        ("9/9/9/9/9/9/9/9/9/ x 1 0000", "9 rows, not 10"),
        ("8/9/9/9/9/9/9/9/9 x 1 0000", "rank 9 must have 9 squares"),
        ("9/9/9/9/9/9/9/9/9x o 1 0000", "rank 1 must have 9 squares"),
        ("9/9/9/9/55/9/9/9/9 x 1 0000", "rank 5 must have 9 squares"),
        ("9/9/9/9/4k4/9/9/9/9 o 1 0000", "'k' is not x, o or a digit"),
        ("09/9/9/9/9/9/9/9/9 x 1 0000", "'0' is not x, o or a digit"),
        ("9/9/9/9/9/9/9/9/9 w 1 0000", "side to move must be x or o"),
        ("9/9/9/9/9/9/9/9/9 x -1 0000", "move number"),
        ("9/9/9/9/9/9/9/9/9 x 1 j1", "last move must be a square or 0000"),
    ] {
        assert_refused(Rules::Standard, fen, cause);
    }
}

#[test]
fn an_impossible_position_is_refused_with_its_cause() {
    for (fen, cause) in [
        ("9/9/9/9/9/9/9/9/9 o 1 0000", "O cannot be to move when the stones are 0 of X and 0 of O"),
        ("9/9/9/9/4x4/9/9/9/9 x 1 e5", "X cannot be to move when the stones are 1 of X and 0 of O"),
        ("9/9/9/9/4x4/9/9/9/9 o 1 a1", "the last move, a1, must hold a stone of X"),
        ("9/9/9/3o5/4x4/9/9/9/9 x 2 e5", "the last move, e5, must hold a stone of O"),
        ("xxx6/ooo6/9/9/9/9/9/9/9 x 4 0000", "top left board has a line of both players"),
        ("xxx6/9/xxx6/oo1oo1oo1/9/9/9/9/9 x 7 0000", "was played in after it was won"),
        ("xxx6/o8/9/oo7/9/9/9/9/9 x 4 a8", "is in a board that was already won"),
        ("xxx6/x8/9/oo1o5/9/9/9/9/9 o 4 a8", "is in a board that was already won"),
        ("xxxxxxxxx/9/9/oo1oo1oo1/9/9/oo1o5/9/9 x 10 0000", "play went on after the game was won"),
        ("xxxxxxxxx/9/9/oo1oo1oo1/9/9/oo1o5/9/8x o 10 i1", "came after the game was won"),
    ] {
        assert_refused(Rules::Standard, fen, cause);
    }
}

/// Replaces, inserts, removes or swaps a character.
fn damage(text: &mut Vec<char>, random: &mut Xoshiro256PlusPlus) {
    let alphabet: Vec<char> = "xoxoxo111290/ .aeiX-\0é٣".chars().collect();
    let letter = alphabet[below(alphabet.len(), random)];
    let [here, there] = [(); 2].map(|()| below(text.len(), random));
    match below(4, random) {
        0 => text[here] = letter,
        1 => text.insert(here, letter),
        2 => drop(text.remove(here)),
        _ => text.swap(here, there),
    }
}

#[test]
fn a_damaged_fen_is_refused_or_plays_on_soundly() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let (mut refused, mut accepted) = (0, 0);
    for (original, _) in random_positions(150) {
        let (rules, mut text) = (original.rules(), original.fen().chars().collect());
        for _ in 0..=below(3, &mut random) {
            damage(&mut text, &mut random);
        }
        let Ok(mut position) = Position::from_fen(rules, &String::from_iter(text)) else {
            refused += 1;
            continue;
        };
        accepted += usize::from(position != original);
        loop {
            let (fen, moves) = (position.fen(), position.legal_moves());
            assert_eq!(Position::from_fen(rules, &fen), Ok(position), "{rules} {fen}");
            if position.outcome().is_some() {
                break;
            }
            position.try_play(moves[below(moves.len(), &mut random)]).unwrap();
        }
    }
    assert!(refused > 100 && accepted > 100, "{refused} refused, {accepted} accepted");
}
