use super::*;
use crate::game::{Position, Rules};

fn read(text: &str) -> Result<Vec<Record>, ReadError> {
    Reader::new(text.as_bytes(), None).collect()
}

fn moves(text: &str) -> String {
    let records = read(text).unwrap();
    assert_eq!(records.len(), 1, "{text}");
    format!("{:?}", records[0].game.moves())
}

/// The game in which each side always takes its last legal move.
fn whole_game(start: Position) -> Record {
    let mut record = Record::new(Game::new(start));
    record.tags.push(MATCH_EVENT.0, MATCH_EVENT.1);
    record.tags.push("White", "a \"]b\\\" \\n\r\n\t[c]\u{1b} é");
    record.add_comment("before".into());
    while let Some(&square) = record.game.position().legal_moves().last() {
        record.game.try_play(square).unwrap();
        record.add_comment("+0.10/3 0.5s; 1-0 (é)".into());
    }
    record.result = record.game.position().outcome();
    record
}

#[test]
fn records_survive_the_round_trip() {
    for rules in Rules::ALL {
        let o_to_move = Position::from_fen(rules, "9/9/9/9/4x4/9/9/9/9 o 1 e5").unwrap();
        let records = [Position::new(rules), o_to_move].map(whole_game);
        assert_eq!(read(&format!("{}{}", records[0], records[1])).unwrap(), records);
    }
}

#[test]
fn a_comment_cannot_close_itself() {
    let mut record = Record::new(Game::new(Position::new(Rules::Standard)));
    record.add_comment("} e5\n{".into());
    assert_eq!(read(&record.to_string()).unwrap()[0].comment(0), ") e5 (");
}

#[test]
fn loose_forms_read_like_the_clean_one() {
    for text in [
        "1. e5 d6 2. b7 *",
        "e5 d6 b7",
        "\u{feff}[fen \"STARTPOS\"]\r\n[RULES \"Standard\"]\r\n\r\n1.E5 1...D6 2.B7\r\n",
        "e5\rd6 ; why\rb7\r",
        "1 e5! {a\n\nb} d6?! $2 (1... f6 {)} (1... e6)) 2 b7",
        "# title\ne5, d6,\n\n\tb7",
        "-1 -1\n4 4\n3 3 12 000 rollouts\n2 1 gg\n",
        "4 4 3 3 2 1",
        "position startpos moves e5 d6 b7",
    ] {
        assert_eq!(moves(text), "[e5, d6, b7]", "{text}");
    }
}

#[test]
fn names_and_comments_are_kept() {
    let record =
        &read("[x \"a \"b\" c\"] [player2 \"C:\\bot\"] 4 4 {one\n two}\n3 3 hi").unwrap()[0];
    assert_eq!(Player::BOTH.map(|side| record.name(side)), [Some("a \"b\" c"), Some("C:\\bot")]);
    assert_eq!(record.comments, ["", "one two", "hi"]);
}

#[test]
fn bare_lists_may_follow_one_another() {
    let game = whole_game(Position::new(Rules::Standard)).game;
    let list = format!("{:?}\n", game.moves()).replace(['[', ']'], "");
    let records = read(&list.repeat(3)).unwrap();
    assert_eq!(records, vec![Record::new(game); 3]);
}

#[test]
fn errors_say_where_and_why() {
    for (text, message) in [
        ("e5 *\n\ne5 d6\na1", "line 4, game 2: ply 3: illegal move a1: the last move sends"),
        ("e5 j6", "\"j6\" is not a square"),
        ("4 4\n44\n", "\"44\" is not a square"),
        ("4 9", "4 9 is not a row and column"),
        ("e5 {d6", "a comment is never closed"),
        ("e5 (d6", "a variation is never closed"),
        ("[White a]\n", "a tag must read"),
        ("[Rules \"chess\"] e5", "the rule sets are"),
        ("[FEN \"9/9\"] e5", "the FEN tag"),
        ("[Result \"1-0\"] e5 0-1", "two different results"),
        ("[White \"a\"] [white \"b\"]", "two values"),
        ("[Ninefold \"2\"] e5 *\n", "newer Ninefold"),
        (&"e".repeat(2 << 20), "longer than 1 MiB"),
        (&format!("{{{}", "comment\n".repeat(1 << 20)), "longer than 4 MiB"),
    ] {
        let error = read(text).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_result_must_agree_with_the_moves() {
    let mut record = whole_game(Position::new(Rules::Standard));
    let Some(Outcome::Win(winner)) = record.result else { panic!("the game is decisive") };
    record.result = Some(Outcome::Win(!winner));
    let error = read(&record.to_string()).unwrap_err();
    assert!(matches!(error.problem, Problem::WrongResult { .. }));
}

#[test]
fn a_cut_at_any_byte_is_found_with_its_offset() {
    let game = whole_game(Position::new(Rules::Standard)).to_string();
    let text = game.repeat(2);
    for end in game.len() + 1..text.trim_end().len() {
        let read: Vec<_> = Reader::new(&text.as_bytes()[..end], None).collect();
        let [Ok(_), Err(ReadError { problem: Problem::Cut { offset }, .. })] = read[..] else {
            panic!("cut at {end}: {:?}", read.last());
        };
        assert_eq!(offset, game.len() as u64);
    }
}
