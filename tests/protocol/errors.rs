//! Untidy input reads as the clean form. Bad input gets one error line and changes nothing.

use crate::process::*;

/// Each bad line, with a piece of its error.
const BAD_LINES: &[(&str, &str)] = &[
    ("frobnicate", "unknown command \"frobnicate\""),
    ("isready now", "unexpected \"now\""),
    ("uginewgame 2", "unexpected"),
    ("query", "query takes"),
    ("query p2turn", "\"p2turn\""),
    ("position", "expected position"),
    ("position startpos e5", "expected position"),
    ("position fen", "bad FEN"),
    ("position fen 9/9/9 x 1 0000", "9 rows"),
    ("position fen 9/9/9/9/4x4/9/9/9/9 x 1 e5", "cannot be to move"),
    ("position startpos moves a1 j1", "bad move \"j1\""),
    ("position startpos moves a1 e5", "illegal move e5, number 2"),
    ("moves d6 d6", "taken"),
    ("moves 0000", "bad move"),
    ("go movetime", "movetime needs"),
    ("go movetime 1.5", "\"1.5\""),
    ("go nodes -1", "nodes needs"),
    ("go depth deep", "\"deep\""),
    ("go mate soon", "mate needs a whole number"),
    ("go searchmoves", "searchmoves needs"),
    ("go searchmoves d6 a1", "illegal move a1"),
    ("go perft", "perft needs"),
    ("go perft 82", "from 0 to 81"),
    ("go perft 99999999999999999999", "from 0 to 81"),
    ("setoption", "expected setoption"),
    ("setoption Hash 1", "expected setoption"),
    ("setoption name Own Book value true", "unknown option \"Own Book\""),
    ("setoption name Hash", "Hash must be"),
    ("setoption name Hash value 0", "Hash must be"),
    ("setoption name Hash value 99999999999999999999", "Hash must be"),
    ("setoption name Threads value -1", "Threads must be"),
    ("setoption name MultiPV value 82", "MultiPV must be"),
    ("setoption name MoveOverhead value soon", "MoveOverhead must be"),
    ("setoption name Seed value 1e3", "Seed must be"),
    ("setoption name Ponder value maybe", "true, false"),
    ("setoption name Rules value chess", "standard, classic, open, tictacku"),
    ("setoption name Simd value mmx", "Simd must be"),
    ("setoption name Evaluator value oracle", "Evaluator must be"),
    ("setoption name Search value best", "Search must be"),
    ("x\u{1b}[2J\u{7}", r#""x\u{1b}[2J\u{7}""#),
    ("query a\rbestmove a1", r#""a\rbestmove a1""#),
];

#[test]
fn a_bad_line_gets_one_error_that_names_the_cause_and_changes_nothing() {
    let (before, after) = ("position startpos moves e5", "go nodes 300");
    let mut engine = Process::ugi();
    engine.send(before);
    let (long_word, too_long) = ("x".repeat(1 << 20), "isready ".repeat(300_000));
    let unreadable: [(&[u8], &str); 3] = [
        (b"moves d6 \xff", "UTF-8"),
        (long_word.as_bytes(), "xx...\""),
        (too_long.as_bytes(), "1 MiB"),
    ];
    for (line, cause) in
        BAD_LINES.iter().map(|&(line, cause)| (line.as_bytes(), cause)).chain(unreadable)
    {
        engine.send(line);
        let answer = engine.sync();
        let [error] = &answer[..] else { panic!("{answer:?} for {cause}") };
        assert!(error.starts_with(ERROR) && error.contains(cause) && error.len() < 200, "{error}");
    }
    engine.send(after);
    assert_eq!(findings(&engine.finish()), findings(&run(format!("{before}\n{after}"))));
}

#[test]
fn untidy_lines_read_as_the_clean_form() {
    let clean = run("setoption name Rules value classic\n\
                     position fen 9/9/9/9/4x4/9/9/9/9 o 1 e5 moves d6\nd\ngo nodes 200 searchmoves a9 b8");
    let untidy = run("\u{feff}SetOption  NAME\trULES Value  CLASSIC \r\n\r\n \t\n\
                      \tposition\tfen  9/9/9/9/4X4/9/9/9/9  O 0 E5   moves D6\r\nD\r\n\
                      GO  Nodes\t200 searchmoves A9 B8 \r");
    assert_eq!(starting_with(&untidy, ERROR), [""; 0]);
    assert_eq!(untidy[..16], clean[..16]);
    assert_eq!(findings(&untidy), findings(&clean));
}
