//! `convert --to positions`, and `analyse` on what it writes.

use serde_json::{json, Value};

use crate::support::Sandbox;

const GAMES: &str = "[Rules \"classic\"] e5 {book} d6 {-1.91/3 0.1s} a9 {+M5/9 0.1s hi} 1-0\n\
                     e5 {+1 for style} *";
const LABEL: &str = "analyse --nodes 10 --option Hash=1 --option Evaluator=playouts";

fn rows(text: &str) -> Vec<Value> {
    text.lines().map(|line| line.parse().unwrap()).collect()
}

fn columns(rows: &[Value], keys: &[&str]) -> Value {
    rows.iter().map(|row| keys.iter().map(|&key| row[key].clone()).collect::<Value>()).collect()
}

#[test]
fn each_position_of_a_game_has_the_result_and_the_score_of_its_mover() {
    let sandbox = Sandbox::new();
    sandbox.write("games", GAMES);
    let found = rows(&sandbox.run("convert games --to positions"));
    assert_eq!(
        columns(&found, &["game", "ply", "rules", "move", "choice", "result", "proof"]),
        json!([
            [1, 0, "classic", "e5", "opening", "win", null],
            [1, 1, "classic", "d6", null, "loss", null],
            [1, 2, "classic", "a9", null, "win", "win"],
            [1, 3, "classic", null, null, "loss", null],
            [2, 0, "standard", "e5", null, null, null],
            [2, 1, "standard", null, null, null, null],
        ])
    );
    assert_eq!(found[1]["fen"], "9/9/9/9/4x4/9/9/9/9 o 1 e5");
    assert!((found[1]["value"].as_f64().unwrap() + 0.5).abs() < 0.001);
    assert_eq!(columns(&found[2..5], &["value"]), json!([[1.0], [null], [null]]));
    assert_eq!(rows(&sandbox.run("convert games games --to positions"))[11]["game"], 4);
    sandbox.refuse("convert games --csv", "--to positions");
}

#[test]
fn a_self_play_file_gives_its_values_and_policies() {
    let sandbox = Sandbox::new();
    let line = concat!("convert --to positions '", env!("CARGO_MANIFEST_DIR"), "/tests/released/");
    let found = rows(&sandbox.run(&format!("{line}000001.games'")));
    let searched: Vec<_> = found.iter().filter(|row| row["policy"].is_object()).collect();
    assert!(searched.len() > found.len() / 2 && found.iter().all(|row| row["result"].is_string()));
    for row in searched {
        let total: f64 =
            row["policy"].as_object().unwrap().values().filter_map(Value::as_f64).sum();
        assert!((total - 1.0).abs() < 0.001 && row["value"].is_f64(), "{row}");
        assert!(row["policy"][row["move"].as_str().unwrap()].is_f64(), "{row}");
    }
    let csv = sandbox.run(&format!("{line}000001.games' --csv"));
    assert_eq!(csv.lines().count(), found.len() + 1);
    assert!(csv.lines().all(|line| line.split(',').count() == found[0].as_object().unwrap().len()));
}

#[test]
fn analyse_labels_json_and_csv_under_the_rules_of_each_row() {
    let sandbox = Sandbox::new();
    sandbox.write("games", GAMES);
    let [lines, csv] =
        ["", "--csv"].map(|it| sandbox.run(&format!("convert games --to positions {it}")));
    let expected = columns(&rows(&lines), &["rules", "fen"]);
    let resaved =
        format!("\u{feff}{};;\r\n", csv.to_uppercase().replace(',', ";").replace('\n', "\r\n"));
    for table in [lines, csv, resaved] {
        sandbox.write("table", &table);
        let answers = rows(&sandbox.run(&format!("{LABEL} table")));
        assert_eq!(columns(&answers, &["rules", "fen"]), expected, "{table}");
        assert_eq!(answers[1]["row"]["result"].as_str().unwrap().to_lowercase(), "loss");
    }
    sandbox.write(
        "bad",
        "{\"fen\": \"9/9\"}\n{\"fen\"\n{\"a\": 1}\n{\"fen\": \"e5\", \"rules\": \"x\"}",
    );
    let answers = rows(&sandbox.run(&format!("{LABEL} bad")));
    assert!(answers.len() == 4 && answers.iter().all(|it| it["error"].is_string()), "{answers:?}");
}
