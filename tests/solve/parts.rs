//! `--split` and `--merge`

use ninefold::Square;
use serde_json::{json, Value};

use crate::endings::*;
use crate::support::{assert_has, text, Sandbox};
use crate::{DRAWN, WIN_IN_ONE};

/// Solves the parts that `split` lists, and returns their results.
fn solve_parts(sandbox: &Sandbox, split: &str, rules: &str) -> String {
    sandbox.write("parts", sandbox.run(split));
    sandbox.run(&format!("solve parts --rules {rules} --hash 1 --json"))
}

fn squares(names: &Value) -> Vec<Square> {
    names.as_array().unwrap().iter().map(|it| it.as_str().unwrap().parse().unwrap()).collect()
}

#[test]
fn merged_parts_give_the_true_result_of_every_move() {
    let sandbox = Sandbox::new();
    for rules in ALL_RULES {
        for (game, plies) in endings(rules, 13).zip([1, 2, 3, 5]) {
            let (position, truth) = (*game.position(), results_of_moves(*game.position()));
            let all = if plies == 3 { "" } else { "--all" };
            let solve = format!("solve --rules {rules} --fen '{}' {all}", position.fen());
            let split = format!("{solve} --split {plies}");
            sandbox.write("results", solve_parts(&sandbox, &split, &rules.to_string()));
            let merged = sandbox.json(&format!("{solve} --merge results"));
            let (result, line) =
                (truth.iter().map(|it| it.1).max().unwrap(), squares(&merged["line"]));
            assert_eq!(merged["result"], result.name(), "{split}");
            assert!(truth.contains(&(line[0], result)), "{split}");
            assert_eq!(result_of_line(position, &line), result, "{split}");
            for (found, truth) in merged["moves"].as_array().into_iter().flatten().zip(&truth) {
                assert_eq!(found["result"], truth.1.name(), "{split}");
            }
            assert_eq!(sandbox.run(&format!("{split} --merge results")), "");
        }
    }
}

#[test]
fn mirror_images_are_one_part_and_share_its_result() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("solve --split 1").lines().count(), 15);
    let parts = sandbox.run("solve --moves e5 --split 1");
    let claims = parts.lines().zip(["win", "draw"]).map(|(fen, it)| {
        json!({"version": 1, "rules": "standard", "fen": fen, "result": it, "lower": it, "upper": it})
    });
    sandbox.write("claims", claims.map(|it| it.to_string() + "\n").collect::<String>());
    let merged = sandbox.json("solve --moves e5 --merge claims --all");
    let results = merged["moves"].as_array().unwrap().iter().map(|it| &it["result"]);
    assert!(results.eq(["loss", "draw", "loss", "draw", "draw", "loss", "draw", "loss"]));
}

#[test]
fn missing_parts_leave_bounds_and_only_those_that_matter_are_listed_again() {
    let (sandbox, solve) = (Sandbox::new(), format!("solve --fen '{DRAWN}'"));
    let results = solve_parts(&sandbox, &format!("{solve} --split 1"), "standard");
    let parts = sandbox.read("parts");
    sandbox.write("first", results.lines().next().unwrap());
    let merged = sandbox.json(&format!("{solve} --merge first"));
    let keys = ["result", "lower", "upper", "best"];
    assert_eq!(json!(keys.map(|key| &merged[key])), json!(["unknown", "draw", "win", "i3"]));
    let again = format!("{solve} --merge first --split");
    assert!(sandbox.run(&format!("{again} 1")).lines().eq(parts.lines().skip(1)));

    // The rest are split further, and results of both depths merge.
    sandbox.write("rest", solve_parts(&sandbox, &format!("{again} 2"), "standard"));
    assert_eq!(sandbox.json(&format!("{solve} --merge rest first"))["result"], "draw");
}

#[test]
fn duplicate_foreign_and_damaged_results_do_no_harm_and_a_contradiction_is_refused() {
    let (sandbox, solve) = (Sandbox::new(), format!("solve --fen '{DRAWN}'"));
    let results = solve_parts(&sandbox, &format!("{solve} --split 1"), "standard");
    sandbox.write("results", &results);
    let (first, classic) =
        (results.lines().next().unwrap(), results.replace("standard", "classic"));
    for (other, warning) in [
        (results.replace('\n', "\r\n\r\n"), ""),
        (sandbox.run(&format!("solve --hash 1 --fen '{WIN_IN_ONE}' --json")), "is no part of"),
        (classic.replace("\"win\"", "\"loss\""), "is under classic rules"),
        (first[..50].into(), "line 1 of other is left out"),
        (first.replace("\"result\":\"draw\"", "\"result\":\"win\""), "do not agree"),
        (first.replace("\"version\":1", "\"version\":2"), "version 2"),
    ] {
        sandbox.write("other", other);
        let output = sandbox.output(&format!("{solve} --merge other results"));
        assert_has(&text(&output.stdout), "draw for O");
        assert_has(&text(&output.stderr), warning);
    }
    sandbox.write("other", first.replace("\"draw\"", "\"win\""));
    sandbox.refuse(
        &format!("{solve} --merge results other"),
        "1 of other contradicts line 1 of results",
    );
    let whole = sandbox.run(&format!("{solve} --hash 1 --json"));
    sandbox.write("other", whole.replace("\"draw\"", "\"loss\""));
    sandbox.refuse(&format!("{solve} --merge results other"), "contradicts what follows");
}
