//! A record as a tree, read and written.

use super::*;

fn move_text(text: &str) -> String {
    let pgn = records(text)[0].to_string();
    pgn.split_once("\n\n").unwrap().1.trim_end().replace('\n', " ")
}

fn random_notes(dice: &mut Dice, game: &Game, depth: usize) -> Notes {
    let (mut notes, mut position) = (Notes::default(), *game.start());
    notes.add_comment(0, "first".repeat(dice.below(2)));
    for (index, &square) in game.moves().iter().enumerate() {
        notes.add_comment(index + 1, "a (long) remark;".repeat(dice.below(12).saturating_sub(4)));
        while dice.below(5) == 0 {
            notes.after_mut(index + 1).marks.push(dice.below(256) as u8);
        }
        while depth > 0 && dice.below(5) == 0 {
            let plies = 1 + dice.below(6);
            let line = dice.game(position, plies);
            let notes_of_line = random_notes(dice, &line, depth - 1);
            let variation = Variation { moves: line.moves().to_vec(), notes: notes_of_line };
            notes.after_mut(index + 1).variations.push(variation);
        }
        position.play(square);
    }
    notes
}

#[test]
fn random_trees_survive_the_round_trip() {
    let mut dice = Dice::new(1);
    for round in 0..80 {
        let start = *dice.game(Position::new(Rules::ALL[round % 4]), round % 3).position();
        let game = dice.game(start, round + 10);
        let record = Record { notes: random_notes(&mut dice, &game, 4), ..Record::new(game) };
        let pgn = record.to_string();
        assert_eq!(read(&pgn.repeat(2)).len(), 2);
        let again = records(&pgn).remove(0);
        assert_eq!((&again.game, &again.notes), (&record.game, &record.notes), "{pgn}");
        assert_eq!(again.to_string(), pgn);
        let moves = pgn.split_once("\n\n").unwrap().1;
        assert!(moves.lines().all(|line| line.len() < 80 && line.trim() == line), "{pgn}");
    }
}

#[test]
fn names_and_long_comments_survive_the_round_trip() {
    let record = match_game(&mut Dice::new(2));
    let pgn = record.to_string();
    let again = records(&pgn).remove(0);
    assert_eq!((again.name(Player::X), &again.notes), (record.name(Player::X), &record.notes));
    assert!(!pgn.split_once("\n\n").unwrap().1.lines().any(|line| line.starts_with(['[', '%'])));
}

#[test]
fn the_export_form_is_written() {
    let text = "[zeta \"z\"] [black \"B\"] [Time Control \"1\"] [P1 \"A\"] [Alpha \"a\"]\n\
                [fen \"9/9/9/9/4x4/9/9/9/9 o 1 e5\"] d6!? a9 {why} c7 (c8 $20) h3 0-1";
    assert_eq!(
        records(text)[0].to_string(),
        "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n[White \"A\"]\n\
         [Black \"B\"]\n[Result \"0-1\"]\n[Alpha \"a\"]\n[FEN \"9/9/9/9/4x4/9/9/9/9 o 1 e5\"]\n\
         [Ninefold \"1\"]\n[P1 \"A\"]\n[Rules \"standard\"]\n[SetUp \"1\"]\n[Time_Control \"1\"]\n\
         [zeta \"z\"]\n\n1... d6 $5 2. a9 {why} 2... c7 (2... c8 $20) 3. h3 0-1\n\n"
    );
}

#[test]
fn comments_and_marks_stay_where_they_belong() {
    for (text, written) in [
        (
            "{a} e5! {b} {c} (e6? {d} ({e} e7)) d6$7 *",
            "{a} 1. e5 $1 {b c} (1. e6 $2 {d} ({e} 1. e7)) 1... d6 $7 *",
        ),
        ("# title\ne5 ; why\n% more\nd6", "{title} 1. e5 {why more} 1... d6 *"),
        ("e5 1-0 {resigned}\n{the end}\n", "1. e5 {resigned the end} 1-0"),
        ("4 4 {one\n two}\n3 3 hi\n", "1. e5 {one two} 1... d6 {hi} *"),
        ("e5 (e6 1-0 {wins}) *", "1. e5 (1. e6 {1-0 wins}) *"),
        ("e5 {see\n[Event \"x\"] there} *", "1. e5 {see [Event \"x\"] there} *"),
    ] {
        assert_eq!(move_text(text), written);
    }
    let both = records("e5 * {one}\n{two}\n[White \"a\"] e6 *");
    assert_eq!([both[0].comment(1), both[1].comment(0)], ["one", "two"]);
}

#[test]
fn a_comment_cannot_close_itself() {
    let mut record = Record::new(Game::new(Position::new(Rules::Standard)));
    record.add_comment("} e5\n{".into());
    assert_eq!(records(&record.to_string())[0].comment(0), ") e5 (");
}

#[test]
fn a_bad_variation_costs_no_game_and_no_word() {
    for (text, warning, written) in [
        ("e5 (e6 a1 2. b2!) d6", "illegal move a1", "1. e5 (1. e6 {a1 2. b2 $1}) 1... d6 *"),
        ("e5 (a fine move) d6", "\"a\" is not a square", "1. e5 {(a fine move)} 1... d6 *"),
        ("(e6) e5", "follows no move", "{(e6)} 1. e5 *"),
    ] {
        assert_has(&read_as(None, text).1, warning);
        assert_eq!(move_text(text), written);
    }
}

#[test]
fn a_tree_has_limits() {
    let nested = |depth| format!("e5 {}{} *\ne6 *", "(e6 ".repeat(depth), ")".repeat(depth));
    let deepest = records(&nested(128)).remove(0);
    assert_eq!(records(&deepest.to_string())[0].notes, deepest.notes);
    let wide = |count| format!("e5 {} *\ne6 *", "(e6)".repeat(count));
    assert_eq!(records(&wide(99_999))[0].notes.after(1).variations.len(), 99_999);
    for (text, message) in [(nested(200_000), "more than 128"), (wide(100_000), "than 100000")] {
        let games = read(&text);
        assert_has(&games[0], message);
        assert_eq!(games[1..], ["e6"]);
    }
}

#[test]
fn other_programs_quoting_is_understood() {
    for (quoted, name) in [
        ("a \"b\" c", "a \"b\" c"),
        ("a \\\"b\\\" \\\\", "a \"b\" \\"),
        ("C:\\tools\\run", "C:\\tools\\run"),
        ("bots\\new\\bot", "bots\\new\\bot"),
    ] {
        assert_eq!(records(&format!("[x \"{quoted}\"] e5"))[0].name(Player::X), Some(name));
    }
    assert_eq!(records("[White \"?\"] e5")[0].name(Player::X), None);
}

#[test]
fn only_an_imposed_opening_is_book() {
    for (text, plies) in [
        ("e5 {book} d6 {Book 0.1s} a9 {bookish} c7 {book}", 2),
        ("e5 {book +0.10/3 0.1s} d6 {Book says this is bad} a9 {book}", 1),
        ("e5 {Book, 3 pages on}", 0),
        ("[Match \"1\"] [Opening \"e5 d6\"] e5 d6 a9", 2),
        ("[Opening \"e5 d6\"] e5 d6 a9", 0),
    ] {
        assert_eq!(records(text)[0].book_plies(), plies);
    }
}
