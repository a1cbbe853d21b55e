//! Moves without tags, as people type them.

use super::*;

#[test]
fn loose_forms_read_like_the_clean_one() {
    for text in [
        "1. e5 d6 2. b7 *",
        "e5 d6 b7",
        "\u{feff}[fen \"STARTPOS\"]\r\n[RULES \"Standard\"]\r\n\r\n1.E5 1...D6 2.B7\r\n",
        "e5\rd6 ; why\rb7\r",
        "1 e5! {a\n\nb} d6?! $2 (1... f6 {)} (1... e6)) 2 b7",
        "1 . e5 1. ... d6 2.b7*",
        "1. e5\n2. d6\n3. b7",
        "# title\ne5, d6,\n\n\tb7",
        "e5;d6;b7",
        "e5; d6; b7;",
        "1. e5 d6; 2. b7",
        "1.e5 d6;2.b7;",
        "1. e5; 1... d6; 2. b7 *",
        "\"e5\";\"d6\";\"b7\"",
        "e5 ; d6 ; b7 # why",
        "e5\n\nd6\n\nb7\n",
        "-1 -1\n4 4\n3 3 12 000 rollouts\n2 1 gg\n",
        "4 4 12 50\n3 3 14 51\n2 1 9 48",
        "4;4\n3;3\n2;1",
        "4 4 3 3 2 1",
        "position startpos moves e5 d6 b7",
        "position fen 9/9/9/9/9/9/9/9/9 x 1 0000 moves e5 d6 b7",
        "https://www.uttt.ai/init?actions=x40o36x7",
    ] {
        assert_eq!(read(text), ["e5 d6 b7"], "{text}");
    }
}

#[test]
fn no_game_is_made_of_nothing() {
    for text in ["", "% my book", "{my book}", "moves\n", "; e5 d6\n\n"] {
        assert_eq!(read(text), [""; 0], "{text}");
    }
    for text in ["*", "1-0", "1.", "!", "$1", "()"] {
        assert!(Reader::new(text.as_bytes(), None).all(|game| !game.unwrap_err().is_game()));
        assert_eq!(read_as(None, text).0.len(), 1);
    }
}

#[test]
fn bare_numbers_are_never_guessed_at() {
    for text in [
        "40, 36, 0, 8",
        "0, 2, 18, 4",
        "0 2 18 4",
        "[40, 36]",
        "4, 4, 0, 0, 8",
        "4, 4, 0",
        "40\n36",
        "40",
        "40;36",
    ] {
        let games = read(text);
        assert_eq!(games.len(), 1, "{text}");
        assert_has(&games[0], "`ninefold convert --from indices`");
    }
    assert_eq!(read_as(Some(Notation::Rowcol), "0 2 18 4").0, ["c9"]);
}

#[test]
fn what_may_hide_moves_is_named() {
    for (text, warning) in [
        ("e5 ; d6 b7", "line 1: \"d6 b7\" follows a `;`"),
        ("e5\n{good d6 a9 {fine} e6", "line 2: the comment \"good d6 a9 {fine\" holds a `{`"),
        ("e5; d6 a9 c7 X wins", "follows a `;`"),
        ("e5 ;d6 a9 x", "follows a `;`"),
        ("1. e5 ; 1... d6 2.a9 x", "follows a `;`"),
        ("4 4 -> 3 3 -> 0 0", "line 1: \"-> 3 3 -> 0 0\" holds the legal move d6"),
        ("4 4 then d6", "holds the legal move d6"),
        ("1. e5 {oops d6 1-0\n1. e5 e6 0-1\n1. e5 f6 fine} 0-1", "holds the start of a game"),
        ("e5 {oops d6 1-0\n\ne5 f6 fine} 0-1", "holds the start of a game"),
        ("1. e5 d6\n5. b7", "line 2: b7 is numbered 5, but is read as move 2"),
        ("[Result \"1-0\"]\ne5 d6", "line 2: the game stops before its result"),
        ("[White \"a\"]", "line 1: the game stops before its result"),
    ] {
        assert_has(&read_as(None, text).1, warning);
    }
    for (text, warnings) in [("40,36,,8", 1), ("40;36;\"\";8", 1), ("40, 36, 0,,, # 1,,2", 0)] {
        assert_eq!(read_as(Some(Notation::Indices), text).1.matches("is empty").count(), warnings);
    }
    assert_has(&read("e5;zz;b7")[0], "\"zz\" is not a square");
}

#[test]
fn whole_games_may_follow_one_another_in_any_layout() {
    let mut dice = Dice::new(3);
    let games: Vec<_> = (0..40).map(|_| dice.whole_game()).collect();
    let lists: Vec<_> = games.iter().map(|game| Square::list(game.moves())).collect();
    for (width, gap) in [(81, "\n"), (10, "\n"), (2, "\n\n"), (1, "\n\n")] {
        let wrap = |game: &Game| {
            game.moves().chunks(width).map(Square::list).collect::<Vec<_>>().join("\n")
        };
        assert_eq!(read(&games.iter().map(wrap).collect::<Vec<_>>().join(gap)), lists, "{width}");
    }
}

#[test]
fn a_line_that_cannot_go_on_with_a_game_starts_another() {
    let (games, warnings) = read_as(None, "e5 d6\ne5 f6\ne5 e6\n");
    assert_eq!(games, ["e5 d6", "e5 f6", "e5 e6"]);
    assert!(warnings.starts_with("line 2: this line is read as a new game"), "{warnings}");
    for text in [
        "1. e5 d6\n1. a9 c7",
        "startpos moves e5 d6\nstartpos moves a9 c7",
        "4 4\n3 3\n-1 -1\n0 0\n2 2",
    ] {
        assert_eq!(read(text), ["e5 d6", "a9 c7"]);
    }
    assert_eq!(read("e5 d6\na9 c7"), ["e5 d6 a9 c7"]);
    let (games, warnings) = read_as(Some(Notation::Moves), "e5 d6\na9 c7");
    assert_eq!((games.len(), warnings.lines().count()), (2, 1));
}

#[test]
fn a_slip_at_the_start_of_a_line_is_blamed_and_not_the_move_after_it() {
    for text in ["e5 d6\na1 c7\ni3 h9", "e5 d6\na1 c7"] {
        let games = read(text);
        assert_eq!(games.len(), 1, "{games:?}");
        assert_has(&games[0], "line 2, game 1: ply 3: illegal move a1");
    }
    // A line that opens as the last did is a game of its own.
    let (games, _) = read_as(None, "e5 d6\ne5 a1\ne5 e6");
    assert_eq!([&games[0], &games[2]], ["e5 d6", "e5 e6"]);
    assert_has(&games[1], "game 2: ply 2: illegal move a1");
}

#[test]
fn every_message_can_do_without_flags() {
    let many = "zz\n1. e5 *\n".repeat(20);
    let texts: [&[u8]; 7] =
        [b"40, 36", b"4 9", b"4 4 0", b"4 4\n0 0", b"e\x005", b"e5 {\xff}", many.as_bytes()];
    for text in texts {
        let messages = match Pick::new(Reader::new(text, None), None, |_| {}) {
            Ok(pick) => pick.warnings.join("\n"),
            Err(error) => error.to_string(),
        };
        let has_flags = |text: &str| text.contains("--") || text.contains("`ninefold");
        assert!(has_flags(&messages) && !has_flags(&without_flags(&messages)), "{messages}");
    }
}

#[test]
fn a_title_is_named_and_is_no_game() {
    for text in ["My games\ne5 d6", "My games\n1. e5 d6", "My games\n[White \"a\"] e5 d6 *"] {
        assert_eq!(read(text), ["line 1: \"My\" is not a square from a1 to i9", "e5 d6"]);
        assert_eq!(
            Pick::new(Reader::new(text.as_bytes(), None), Some(1), |_| {}).unwrap().games,
            1
        );
    }
}
