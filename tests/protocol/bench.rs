//! `ninefold bench`.

use serde_json::Value;

use crate::process::Process;

/// The instruction sets that the engine offers on this CPU.
fn paths() -> Vec<String> {
    let offered =
        Process::ugi().ask("ugi", "option name Simd type combo default auto var auto var");
    offered.split(" var ").map(String::from).collect()
}

fn count(flags: &[&str]) -> u64 {
    let lines = Process::with_args(&[&["bench"], flags].concat()).finish();
    let words: Vec<&str> = lines.last().unwrap().split(' ').collect();
    let [nodes, "nodes", nps, "nps"] = words[..] else { panic!("{words:?}") };
    assert!(nps.parse::<u64>().unwrap() > 0);
    nodes.parse().unwrap()
}

#[test]
fn the_count_is_the_same_on_every_run_and_instruction_set_but_follows_the_search() {
    let expected = count(&["--nodes", "500"]);
    for path in paths() {
        assert_eq!(count(&["--nodes", "500", "--option", &format!("Simd={path}")]), expected);
    }
    assert_ne!(count(&["--nodes", "500", "--option", "Rules=tictacku"]), expected);
}

/// Only a change to play, which needs a match, may change these.
#[test]
fn the_counts_are_the_known_ones() {
    assert_eq!(count(&["--nodes", "2000"]), 30_081);
    assert_eq!(count(&["--nodes", "2000", "--option", "Evaluator=playouts"]), 29_267);
}

#[test]
fn json_has_the_count_and_a_playout_rate_for_each_path() {
    let lines = Process::with_args(&["bench", "--json", "--nodes", "500"]).finish();
    let json: Value = serde_json::from_str(&lines.join("\n")).unwrap();
    assert_eq!(json["nodes"], count(&["--nodes", "500"]));
    let (paths, rates) = (paths(), &json["playouts_per_second"]);
    assert_eq!(json["simd"], *paths[paths.len() - 1]);
    assert_eq!(rates.as_object().unwrap().len(), paths.len());
    assert!(paths.iter().all(|path| rates[path].as_u64().unwrap() > 0));
}
