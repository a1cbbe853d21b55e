//! Other programs' notations, there and back.

use super::*;

const STATE: &str =
    "001000000000000000000000000000000000200010000000000000000000000000000000000000000000000000220";
const ULTIMATTT: &str = "O;..@......;..X....../........./........./........./O...X..../........./........./........./.........";

fn write(notation: Notation, games: &[Game]) -> String {
    let mut writer = Writer::new(notation);
    games.iter().map(|game| writer.write(&Record::new(game.clone())).unwrap()).collect()
}

#[test]
fn each_notation_spells_a_known_game() {
    let game = records("e5 d6 a9 c7").remove(0).game;
    for (notation, text) in [
        (Notation::Moves, "e5 d6 a9 c7\n"),
        (Notation::Rowcol, "4 4\n3 3\n0 0\n2 2\n"),
        (Notation::Indices, "40, 36, 0, 8\n"),
        (Notation::Openspiel, "4, 4, 0, 0, 8\n"),
        (Notation::Utttai, "https://uttt.ai/init?actions=X40O36X0O8\n"),
    ] {
        assert_eq!(write(notation, std::slice::from_ref(&game)), text);
        assert_eq!(read_as(Some(notation), text).0, ["e5 d6 a9 c7"]);
    }
}

#[test]
fn each_notation_spells_a_known_position() {
    let fen = "2x6/9/9/3o5/4x4/9/9/9/9 o 2 c9";
    let game = [Game::new(Position::from_fen(Rules::Classic, fen).unwrap())];
    for (notation, text) in [(Notation::Utttai, STATE), (Notation::Ultimattt, ULTIMATTT)] {
        assert_eq!(write(notation, &game).trim_end(), text);
        assert_eq!(records(text)[0].game, game[0]);
    }
    assert_eq!(records(&format!("uttt.ai/init?state={STATE}"))[0].game, game[0]);
}

#[test]
fn games_of_any_length_come_back_the_same() {
    let mut dice = Dice::new(8);
    let mut game = |_| {
        let plies = [0, 1, 1, 2, 3, 20, 81, 81][dice.below(8)];
        dice.game(Position::new(Rules::Classic), plies)
    };
    let games: Vec<_> = (0..600).map(&mut game).collect();
    for notation in [
        Notation::Pgn,
        Notation::Moves,
        Notation::Rowcol,
        Notation::Indices,
        Notation::Openspiel,
        Notation::Utttai,
    ] {
        let text = write(notation, &games);
        let reader = Reader::new(text.as_bytes(), Some(Rules::Classic)).in_notation(Some(notation));
        let read: Vec<_> = reader.map(|record| record.unwrap().game).collect();
        let wrong = read.iter().zip(&games).position(|(read, game)| read != game);
        assert_eq!(wrong.map(|at| (&read[at], &games[at..at + 2])), None, "{notation:?}");
        assert_eq!(read.len(), games.len());
    }
}

#[test]
fn positions_come_back_with_the_same_moves_and_no_false_last_move() {
    let (mut dice, mut named) = (Dice::new(9), 0);
    for plies in (0..82).cycle().take(800) {
        let game = [dice.game(Position::new(Rules::Classic), plies)];
        let end = game[0].position();
        for notation in [Notation::Fen, Notation::Utttai, Notation::Ultimattt] {
            let text = write(notation, &[Game::new(*end)]);
            let read = read_position(&text, Rules::Classic).unwrap();
            assert_eq!(
                (&*read.legal_moves(), read.outcome()),
                (&*end.legal_moves(), end.outcome())
            );
            assert!(read.last_move().is_none_or(|last| Some(last) == end.last_move()), "{text}");
            let portable = Position::from_fen(Rules::Classic, &read.portable_fen()).unwrap();
            assert_eq!(*portable.legal_moves(), *end.legal_moves());
            assert!(!portable.fen().contains('@'));
            named += usize::from(read.fen().contains('@'));
        }
    }
    assert!(named > 100, "{named}");
}

#[test]
fn numbers_may_lie_in_rows_columns_or_brackets() {
    for text in [
        "40 36\r\n\r\n40;38;\n",
        "40\n36\n\n40\n38",
        "[40,\n 36]\n[40, 38] # two",
        "[\n [40, 36],\n [40,\n38]\n]",
        "(40, 36) (40, 38)",
    ] {
        assert_eq!(read_as(Some(Notation::Indices), text).0, ["e5 d6", "e5 f6"], "{text}");
    }
    assert_has(&read_as(Some(Notation::Indices), "40, 36\n0, 8").1, "line 2: each line is read as");
    assert_has(&read_as(Some(Notation::Indices), ",36,0").1, "line 1: the first cell is empty");
}

#[test]
fn a_bad_entry_is_named_and_the_next_is_read() {
    for (notation, text, message) in [
        (Notation::Indices, "40, 81", "\"81\" is not a number from 0 to 80"),
        (Notation::Indices, "#N/A, 36", "\"#N/A\" is not a number"),
        (Notation::Indices, "40, 0", "ply 2: illegal move a9"),
        (Notation::Openspiel, "4, 9", "\"9\" is not a number from 0 to 8"),
        (Notation::Openspiel, "[4]", "chooses board 4, but no cell"),
        (Notation::Utttai, "uttt.ai/init?actions=X40X36", "the next must be O"),
        (Notation::Utttai, "uttt.ai/init?actions=X40O", "the next must be O"),
        (Notation::Utttai, "https://uttt.ai/rules", "no actions and no state"),
        (Notation::Utttai, &STATE[1..], "93 digits"),
        (Notation::Utttai, &STATE.replace("220", "221"), "result does not match"),
        (Notation::Utttai, &STATE.replace("0220", "1220"), "boards do not match"),
        (Notation::Utttai, &STATE.replace("220", "120"), "X cannot be to move"),
        (Notation::Ultimattt, &ULTIMATTT.replace("@.", "@@"), "nine boards"),
        (Notation::Ultimattt, &format!("{ULTIMATTT}."), "nine groups"),
        (Notation::Fen, "9/9/9/9/9/9/9/9/9 x 1", "cannot read the FEN"),
    ] {
        let good = write(notation, &[records("e5 d6").remove(0).game]);
        let (games, _) = read_as(Some(notation), &format!("{text}\n{good}"));
        assert_has(&games[0], "line 1, game 1: ");
        assert_has(&games[0], message);
        assert_eq!(games[1..], read_as(Some(notation), &good).0);
    }
}
