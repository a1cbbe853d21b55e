//! A damaged game is named, and costs no other.

use super::*;

#[test]
fn errors_say_where_and_why() {
    for (text, message) in [
        ("e5 *\n\ne5 d6\na1", "line 4, game 2: ply 3: illegal move a1: the last move sends"),
        ("e5 j6", "\"j6\" is not a square"),
        ("e5,#REF!,a9", "\"#REF!\" is not a square"),
        (&"[a \"\\".repeat(100_000), "a tag must read"),
        ("e5 $x", "\"$x\" is not a square"),
        ("e5 x40 d6", "must start its line"),
        ("4 4\n44\n", "\"44\" is not a square"),
        ("4 9", "4 9 is not a row and column"),
        ("e5\n{d6\n\n", "line 2, game 1: a comment is never closed"),
        ("e5\n(d6\n", "line 2, game 1: a variation is never closed"),
        ("e5 )", "\")\" is not a square"),
        ("[White a]\n", "a tag must read"),
        ("[White \"a] [Black \"b\"] e5", "a tag must read"),
        ("[to do] e5 [White \"a\"", "a tag must read"),
        ("[Rules \"chess\"] e5", "the rule sets are"),
        ("[FEN \"9/9\"] e5", "the FEN tag"),
        ("[Result \"1-0\"] e5 0-1", "two different results"),
        ("[White \"a\"] [white \"b\"]", "two values"),
        ("[Ninefold \"2\"] e5 *\n", "newer Ninefold"),
        ("e\x005\x00", "give --encoding"),
        ("https://www.codingame.com/replay/1", "holds no moves"),
        (&"e".repeat(2 << 20), "longer than 1 MiB"),
        (&format!("e5 {}", "{comment}\n".repeat(1 << 19)), "longer than 4 MiB"),
    ] {
        assert_has(read(text).last().unwrap(), message);
    }
}

#[test]
fn a_result_must_agree_with_the_moves() {
    let mut record = match_game(&mut Dice::new(1));
    record.result = Some(match record.result {
        Some(Outcome::Win(Player::X)) => Outcome::Win(Player::O),
        _ => Outcome::Win(Player::X),
    });
    assert_has(&read(&record.to_string())[0], "but under standard rules the moves end");
}

#[test]
fn the_games_around_a_damaged_one_are_read() {
    let mut dice = Dice::new(4);
    let games = [(); 4].map(|()| Square::list(dice.whole_game().moves()));
    let forms = [
        "[Event \"e\"]\n[White \"a\"]\n\nMOVES {end} *\n\n",
        "[Event \"e\"]\n[White \"a\"]\nMOVES\n",
        "[Event \"Ninefold match\"]\n[White \"a\"]\n\nMOVES {end} *\n\n",
        "[White \"a\"] MOVES *\n",
        "MOVES {end} *\n",
        "MOVES\n",
    ];
    for form in forms {
        for slip in ["{oops", "(", "zz", "44 44", ")", "[x]", "}", &games[1][..2]] {
            let mut texts = games.clone().map(|moves| form.replace("MOVES", &moves));
            let damaged = format!("{} {slip} {}", &games[1][..29], &games[1][30..]);
            texts[1] = form.replace("MOVES", &damaged).replace("{end}", "");
            let (read, _) = read_as(None, &texts.concat());
            assert_eq!(read.len(), 4, "{slip} in {form}: {read:?}");
            assert_has(&read[1], ", game 2: ");
            assert_eq!([&read[0], &read[2], &read[3]], [&games[0], &games[2], &games[3]]);
        }
    }
}

#[test]
fn a_damaged_head_costs_one_game() {
    let game = "[Event \"e\"]\n[White \"a\"]\n\ne5 *\n\n";
    for (good, bad) in [("\"e\"]", "\"e]"), ("[White", "[[White"), ("\"a\"", "a"), ("White", "FEN")]
    {
        let read = read(&format!("{game}{}{game}", game.replace(good, bad)));
        assert_eq!((read.len(), read[2].as_str()), (3, "e5"), "{read:?}");
        assert_has(&read[1], "game 2: cannot read");
    }
}

#[test]
fn many_unclosed_comments_are_each_named() {
    assert_eq!(read(&"e5 {oops *\n".repeat(20_000)).len(), 20_000);
    let games = read(&format!("e5 {{oops\n{}", format!("{:1000}\n", "1. e5 d6").repeat(5000)));
    assert_eq!((games.len(), games[5000].as_str()), (5001, "e5 d6"));
}

#[test]
fn a_cut_at_any_byte_is_found() {
    let game = match_game(&mut Dice::new(5)).to_string();
    let text = game.repeat(2);
    for end in game.len() + 1..text.trim_end().len() {
        let read: Vec<_> = Reader::new(&text.as_bytes()[..end], None).collect();
        let [Ok(_), Err(ReadError { problem: Problem::Cut, .. })] = read[..] else {
            panic!("cut at {end}: {:?}", read.last());
        };
    }
}

#[test]
fn a_game_that_follows_a_cut_is_read() {
    let record = match_game(&mut Dice::new(6));
    let game = record.to_string();
    for end in (0..game.trim_end().len()).filter(|&end| game.is_char_boundary(end)).step_by(3) {
        let (read, _) = read_as(None, &format!("{}\n{game}", &game[..end]));
        assert_eq!(read.last(), Some(&Square::list(record.game.moves())), "cut at {end}");
        assert_eq!(read.len(), 1 + usize::from(end > 0), "cut at {end}: {read:?}");
    }
}

#[test]
fn zero_bytes_cost_no_whole_game() {
    let (game, zeros) =
        ("[Event \"Ninefold match\"]\n[Round \"1\"]\n\n1. e5 *\n\n", "\0".repeat(4096));
    for end in 0..game.len() - 3 {
        let (read, _) = read_as(None, &format!("{game}{}{zeros}{game}", &game[..end]));
        assert_eq!((read.len(), read[0].as_str(), read[2].as_str()), (3, "e5", "e5"), "{end}");
    }
}

#[test]
fn each_game_comes_with_its_own_bytes_however_long_a_run_of_zeros_is() {
    let game = b"[Event \"Ninefold match\"]\r\n[White \"\xff\"]\r\n\r\n1. e5 {a\r\nb} *\r\n\r\n";
    let holed = [&game[..36], &vec![0; 5 << 20], b"\n\0\0"].concat();
    let pieces = [game, &game[..47], game, &holed, game];
    let text = pieces.concat();
    let (mut reader, mut offset) = (Reader::new(&text[..], None).keeping_bytes(), 0);
    for piece in pieces {
        assert_eq!(reader.next().unwrap().is_ok(), piece == game);
        assert_eq!(reader.form().offset, offset);
        assert!(reader.take_bytes() == piece, "at {offset}");
        offset += piece.len() as u64;
    }
    assert!(reader.next().is_none());
}

#[test]
fn an_unclosed_comment_in_a_whole_game_is_no_cut() {
    let text = "[Ninefold \"1\"]\n\n1. e5 {oops d6 1-0\n\n[White \"a\"]\n\n1. e5 1-0";
    assert_eq!(read(text), ["line 3, game 1: a comment is never closed", "e5"]);
}

#[test]
fn random_damage_never_hides_a_distant_game() {
    let mut dice = Dice::new(7);
    let games = [(); 3].map(|()| match_game(&mut dice));
    let texts = games.each_ref().map(|game| game.to_string().into_bytes());
    for _ in 0..500 {
        let mut first = texts[0].clone();
        for _ in 0..=dice.below(3) {
            let (at, letters) = (dice.below(first.len() - 2), b"{}()[]\";%$*\\\n 1e\0\xff");
            first[at] = letters[dice.below(letters.len())];
        }
        let text = [first, texts[1].clone(), texts[2].clone()].concat();
        let read: Vec<_> = Reader::new(&text[..], None).collect();
        let later: Vec<_> = read[read.len() - 2..].iter().flatten().map(|it| &it.game).collect();
        assert_eq!(later, [&games[1].game, &games[2].game], "{}", String::from_utf8_lossy(&text));
    }
}

#[test]
fn bytes_that_are_not_utf8_stay_distinct() {
    let bytes = b"[White \"\xc8\xe2\xe0\xed\"]\n[Black \"\xce\xeb\xe5\xe3\"] e5 *";
    for (encoding, names, warnings) in [
        (Encoding::default(), ["<C8><E2><E0><ED>", "<CE><EB><E5><E3>"], 1),
        ("UTF8".parse().unwrap(), ["<C8><E2><E0><ED>", "<CE><EB><E5><E3>"], 1),
        ("cp1251".parse().unwrap(), ["Иван", "Олег"], 0),
    ] {
        let pick = Pick::new(Reader::new(encoding.decode(&bytes[..]), None), None, |_| {}).unwrap();
        assert_eq!(Player::BOTH.map(|side| pick.record.name(side).unwrap()), names);
        assert_eq!(pick.warnings.len(), warnings);
    }
}

#[test]
fn what_zeros_leave_of_a_game_is_no_game() {
    let game = "[Event \"Ninefold match\"]\n[White \"a\"]\n[Seed \"1\"]\n\n1. e5 {a} d6 {b} *\n\n";
    let last = game.replace("d6", "f6");
    for start in [0, 5, 20, 33, game.find("a}").unwrap(), game.find("d6").unwrap()] {
        for end in 1..game.find("1. ").unwrap() {
            let text = format!("{last}{}\0\0\0{}{last}", &game[..start], &game[end..]);
            let sound = Reader::new(text.as_bytes(), None).flatten();
            let sound: Vec<_> = sound.map(|it| Square::list(it.game.moves())).collect();
            assert_eq!(sound, ["e5 f6"; 2], "{text:?}");
        }
    }
    assert_eq!(read_as(None, "e5 \0\0\n1. e5 d6\n").0[1], "e5 d6");
    assert_eq!(read("[X \"a\"]\ne5 \0\0\n\n[X \"b\"]\ne5 d6 *\n")[1], "e5 d6");
}
