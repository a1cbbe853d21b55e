//! `ninefold tune`, through the real binary.

mod options;
mod resume;
#[allow(dead_code, reason = "the tests of matches use the rest")]
#[path = "../support/mod.rs"]
mod support;

use support::{assert_has, text, Sandbox};

/// Both start half their scale from the mock's best values.
const PARAMETERS: &str = "Bias, float, 0.5, -4, 4, 0.7, 0.04\nDepth, int, 4, 0, 30, 3, 0.04\n";
const TUNE: &str = "tune p.txt --nodes 1 --engine cmd=MOCK arg=tunable";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("p.txt", PARAMETERS);
    sandbox
}

#[test]
fn it_finds_the_best_values_of_an_engine() {
    let sandbox = sandbox();
    let result = sandbox.json(&format!("{TUNE} --games 800 --openings ladder"));
    assert_eq!([&result["games"], &result["faults"]], [800, 0]);
    let [bias, depth] = [0, 1].map(|index| &result["parameters"][index]["value"]);
    assert!((bias.as_f64().unwrap() + 1.5).abs() < 0.7, "{result}");
    assert!((depth.as_i64().unwrap() - 12).abs() <= 3, "{result}");

    let plot = sandbox.read("p.html");
    assert_eq!(plot.matches("\"values\":[").count(), 2);
    assert_has(&plot, &format!("option.Bias={bias} option.Depth={depth}"));
}

#[test]
fn its_own_engine_is_tuned_and_the_result_starts_a_match() {
    let sandbox = Sandbox::new();
    sandbox.write("p.txt", "Level, int, 2, 1, 5, 1, 0.2");
    let light = "option.Hash=1 option.Evaluator=playouts --nodes 50";
    let options = sandbox.run(&format!("tune p.txt --engine {light} --games 40 --format options"));
    let level: u8 = options.trim().strip_prefix("option.Level=").unwrap().parse().unwrap();
    assert!(level > 2, "{options}");
    let line = format!("match --engine {options} --engine --each {light} --games 2");
    assert_eq!(sandbox.json(&line)["games"], 2);
}

#[test]
fn engines_stay_running_and_each_pair_has_its_own_values() {
    let sandbox = sandbox();
    let table =
        sandbox.run(&format!("{TUNE} --iterations 6 --pairs-per 2 --concurrency 2 --log log"));
    assert_has(&table, "Games: 24 of 24");
    let log = sandbox.read("log");
    // Three processes check the engine first, and each worker then keeps two.
    assert!(log.lines().filter(|line| line.ends_with("< ugi")).count() <= 3 + 4, "{log}");
    assert_eq!(log.matches("< uginewgame").count(), 48);
    let values = log.lines().filter_map(|line| Some(line.split_once("name Bias value ")?.1));
    let values: Vec<&str> = values.collect();
    let is_used_for_an_iteration =
        |value: &&&str| values.iter().filter(|it| it == value).count() == 4;
    assert_eq!(values.iter().filter(is_used_for_an_iteration).count(), 48);
}

#[test]
fn a_crash_loses_a_game_and_the_run_goes_on() {
    let output = sandbox().output(&format!("{TUNE} arg=frail --games 4"));
    assert!(output.status.success(), "{output:?}");
    assert_has(&text(&output.stdout), "faults: 1");
    assert_has(&text(&output.stderr), "iteration 2: ");
    assert_has(&text(&output.stderr), ", playing with Bias=");
}
