//! `--csv` and `--html`. The page itself is tested in a browser.

use super::league::League;
use crate::support::{assert_has, Sandbox, PLAYERS};

#[test]
fn the_csv_holds_the_ratings_and_the_cross_table_and_names_stay_text() {
    let sandbox = Sandbox::new();
    let mut league = League::new();
    league.meet(["=1+1", "a,\\\"b\\\"\\nc"], [1, 0, 3]).meet(["=1+1", " @x"], [3, 0, 1]);
    sandbox.write("g.pgn", &league.pgn);
    let printed = sandbox.run("report g.pgn --csv");
    assert_has(&sandbox.run("report g.pgn --csv t.csv"), "Games: 8");
    assert_eq!(sandbox.read("t.csv"), printed);

    let reader = csv::ReaderBuilder::new().has_headers(false).from_reader(printed.as_bytes());
    let rows: Vec<_> = reader.into_records().map(Result::unwrap).collect();
    let column = |index: usize| rows.iter().map(|row| &row[index]).collect::<Vec<_>>();
    assert_eq!(column(1), ["name", "a,\"b\"\nc", "'=1+1", "' @x"]);
    assert_eq!(column(2), ["rating", "190.8", "0.0", "-190.8"]);
    assert_eq!(column(13), ["vs =1+1", "0.7500", "", "0.2500"]);
    sandbox.refuse("report g.pgn --csv --json", "give --csv a file");
}

#[test]
fn only_an_earlier_report_is_replaced() {
    let sandbox = Sandbox::new();
    let pgn = League::new().meet(["a", "b"], [1, 0, 1]).pgn.clone();
    sandbox.write("1.pgn", &pgn);
    sandbox.write("2.pgn", &pgn);
    for flag in ["--csv", "--html"] {
        sandbox.refuse(&format!("report {flag} 1.pgn 2.pgn"), "cannot write 1.pgn");
        sandbox.refuse(&format!("report 1.pgn {flag} ./1.pgn"), "the same file");
    }
    assert_eq!(sandbox.read("1.pgn"), pgn);
    sandbox.run("report 1.pgn --csv t.csv --html p.html");
    let before = ["t.csv", "p.html"].map(|name| sandbox.read(name));
    sandbox.run("report 1.pgn 2.pgn --csv t.csv --html p.html");
    assert!(sandbox.read("t.csv") != before[0] && sandbox.read("p.html") != before[1]);
    sandbox.refuse("report 1.pgn --csv p.html", "is not a table of ratings");
    sandbox.refuse("report 1.pgn --csv new --html new", "the same file");
}

#[test]
fn a_match_writes_what_the_report_of_its_record_does_and_checks_its_flags_first() {
    let sandbox = Sandbox::new();
    let line = format!("match {PLAYERS} --games 4 --pgn g.pgn");
    sandbox.refuse(&format!("{line} --anchor c=0"), "no player is named");
    sandbox.refuse(&format!("{line} --html g.pgn"), "the same file");
    sandbox.refuse(&format!("{line} --csv missing/t.csv"), "cannot write missing/t.csv");
    assert!(!sandbox.path("g.pgn").exists());
    sandbox.run(&format!("{line} --anchor b=100 --csv match.csv --html match.html"));
    sandbox.run("report g.pgn --anchor b=100 --csv report.csv --html report.html");
    assert_has(&sandbox.read("match.csv"), "\"b\",100.0,100.0,100.0");
    assert_eq!(sandbox.read("match.csv"), sandbox.read("report.csv"));
    assert!(sandbox.read("match.html") == sandbox.read("report.html"));
}
