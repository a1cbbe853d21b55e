//! `--split` and `--merge`

use ninefold::{Square, Verdict};
use serde_json::{json, Value};

use crate::endings::*;
use crate::support::{assert_has, text, Sandbox};
use crate::{DRAWN, HARD_DRAW, HARD_WIN, WIN_IN_ONE};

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

/// The loop of the manual. Returns the lines of each round's parts.
fn run_guided(sandbox: &Sandbox, solve: &str, split: &str, job: &str) -> Vec<Vec<Value>> {
    let (mut rounds, mut results) = (Vec::new(), String::new());
    loop {
        sandbox.write("results", &results);
        let parts = sandbox.run(&format!("{solve} --merge results --guided --hash 1 {split}"));
        if parts.is_empty() {
            return rounds;
        }
        rounds.push(parts.lines().map(|line| line.parse().unwrap()).collect());
        assert!(rounds.len() < 100, "{solve}");
        sandbox.write("parts", parts);
        results += &sandbox.run(&format!("solve parts --hash 1 --json {job}"));
    }
}

/// A search of one node is often wrong, so the proof has to be revised.
#[test]
fn guided_rounds_end_in_the_true_result_however_poor_the_guide() {
    let (sandbox, mut revisions) = (Sandbox::new(), 0);
    for rules in ALL_RULES {
        let asks = ["", "--all", "--goal draw", "--all --goal win"];
        for ((game, plies), ask) in endings(rules, 13).zip([2, 1, 3, 2]).zip(asks) {
            let (position, truth) = (*game.position(), results_of_moves(*game.position()));
            let solve = format!("solve --rules {rules} --fen '{}' {ask}", position.fen());
            let rounds =
                run_guided(&sandbox, &solve, &format!("--split {plies} --guide-nodes 1"), "");
            revisions += rounds.len() - 1;
            let merged = sandbox.json(&format!("{solve} --merge results"));
            let assert_tells = |found: &Value, result: Verdict| match merged["goal"].as_str() {
                Some("win") => assert_eq!(found["lower"] == "win", result == Verdict::Win),
                Some(_) => assert_eq!(merged["answer"], result >= Verdict::Draw),
                None => assert_eq!(found["result"], result.name(), "{solve}"),
            };
            assert_tells(&merged, truth.iter().map(|it| it.1).max().unwrap());
            for (found, truth) in merged["moves"].as_array().into_iter().flatten().zip(&truth) {
                assert_tells(found, truth.1);
            }
            assert_eq!(sandbox.run(&format!("{solve} --split {plies} --merge results")), "");
        }
    }
    assert!(revisions > 0);
}

#[test]
fn a_guided_split_follows_one_move_of_the_winner_and_lists_the_hardest_first() {
    let (sandbox, solve) = (Sandbox::new(), format!("solve {HARD_WIN}"));
    let rounds = run_guided(&sandbox, &solve, "--split 4 --guide-nodes 2000 --fill 1000", "");
    assert_eq!(sandbox.json(&format!("{solve} --merge results"))["result"], "win");
    assert!(rounds[0].iter().all(|part| part["ask"] == "win" && part["rules"] == "standard"));
    let every_part = sandbox.run(&format!("{solve} --split 4")).lines().count();
    assert!(10 * rounds.concat().len() < every_part);
    let results = sandbox.read("results");
    let results = results.lines().take(rounds[0].len()).map(|it| it.parse::<Value>().unwrap());
    let nodes: Vec<_> = results.map(|it| it["nodes"].as_u64().unwrap()).collect();
    let (first, last) = nodes.split_at(nodes.len() / 2);
    assert!(first.iter().sum::<u64>() > 2 * last.iter().sum::<u64>(), "{nodes:?}");
}

#[test]
fn parts_wait_for_a_doubtful_one_unless_there_are_places_to_fill() {
    let sandbox = Sandbox::new();
    let parts = |fill: usize| -> Vec<String> {
        let split = format!("--split 2 --guided --guide-nodes 50 --hash 1 --fill {fill}");
        sandbox.run(&format!("solve {HARD_DRAW} {split}")).lines().map(String::from).collect()
    };
    let (likely, all) = (parts(0), parts(1000));
    assert!(!likely.is_empty() && likely.len() + 1 < all.len(), "{likely:?}");
    let more = parts(likely.len() + 1);
    assert_eq!(more.len(), likely.len() + 1);
    assert!(likely.iter().all(|it| more.contains(it)) && more.iter().all(|it| all.contains(it)));
}

#[test]
fn a_part_that_is_given_up_at_the_greatest_depth_gets_a_warning() {
    let (sandbox, mut results) = (Sandbox::new(), String::new());
    let is_warned = (0..20).any(|_| {
        sandbox.write("results", &results);
        let split = "solve e5 --merge results --split 2 --guided --guide-nodes 1 --hash 1";
        let output = sandbox.output(split);
        sandbox.write("parts", text(&output.stdout).lines().next().unwrap());
        results += &sandbox.run("solve parts --hash 1 --nodes 1 --json");
        text(&output.stderr).contains("given up and cannot be split: ")
    });
    assert!(is_warned, "{results}");
}

#[test]
fn a_part_that_is_given_up_is_split_further() {
    let (sandbox, solve) = (Sandbox::new(), format!("solve {HARD_DRAW} --goal win"));
    let rounds = run_guided(
        &sandbox,
        &solve,
        "--split 1 --guide-nodes 200 --fill 1000",
        "--nodes 2000 --store s",
    );
    let stones = |part: &Value| part["fen"].as_str().unwrap().matches(['x', 'o']).count();
    assert_eq!(stones(&rounds[1][0]), stones(&rounds[0][0]) + 2);
    assert_eq!(sandbox.json(&format!("{solve} --merge results"))["answer"], false);
}

#[test]
fn a_line_asks_its_own_question_unless_the_command_does() {
    let sandbox = Sandbox::new();
    let goal = |row: Value, flags: &str| {
        sandbox.write("part", row.to_string());
        sandbox.json(&format!("solve part --hash 1 {flags}"))["goal"].clone()
    };
    assert_eq!(goal(json!({"fen": DRAWN, "ask": " Win"}), ""), "win");
    assert_eq!(goal(json!({"fen": DRAWN, "ask": "win"}), "--goal draw"), "draw");
    assert!(goal(json!({"fen": DRAWN, "goal": "win"}), "").is_null());
    sandbox.write("part", json!({"fen": DRAWN, "ask": "loss"}).to_string());
    sandbox.refuse("solve part --hash 1", "line 1: `ask` is refused");
}

#[test]
fn a_limit_that_has_no_effect_gets_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("results", "");
    for flags in ["--merge results --seconds 1", "--split 1 --nodes 5"] {
        let output = sandbox.output(&format!("solve --fen '{DRAWN}' {flags}"));
        assert!(output.status.success());
        assert_has(&text(&output.stderr), "has no effect on a split or a merge");
    }
    sandbox.write("results", sandbox.run(&format!("solve --fen '{DRAWN}' --hash 1 --json")));
    assert_has(&text(&sandbox.output("solve e5 --merge results").stderr), "over 16 plies ahead");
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
