//! Records as another Rust program sees them.

use ninefold::{Game, Outcome, Player, Position, Record, Rules};

#[test]
fn a_new_record_reads_back() {
    let mut game = Game::new(Position::new(Rules::Open));
    game.try_play("e5".parse().unwrap()).unwrap();
    let mut record = Record::new(game);
    record.set_result(Some(Outcome::Win(Player::O)));
    record.set_comment(0, "before");
    for (name, value) in [("Black", "a"), ("black", "b"), ("Result", "1-0"), ("", "nameless")] {
        record.set_tag(name, value);
    }
    let read = Record::read_all(record.to_string().as_bytes(), None).next().unwrap().unwrap();
    assert_eq!((read.game(), read.result()), (record.game(), Some(Outcome::Win(Player::O))));
    assert_eq!((read.tag("Black"), read.comment(0)), (Some("b"), "before"));
    assert!(read.tags().any(|tag| tag == ("_", "nameless")));
}

#[test]
fn errors_and_warnings_name_their_lines() {
    let mut games = Record::read_all(&b"e5 a1 *\ne5 (zz) *"[..], None);
    let error = games.next().unwrap().unwrap_err();
    assert!(!error.is_fatal() && error.to_string().starts_with("line 1, game 1: ply 2"));
    assert!(games.next().unwrap().is_ok());
    assert!(games.take_warnings()[0].starts_with("line 2: in a variation"));
    assert!(games.next().is_none());
}
