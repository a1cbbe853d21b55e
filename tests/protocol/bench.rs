//! `ninefold bench`.

use serde_json::Value;

use crate::process::Process;

#[test]
fn the_count_is_the_same_on_every_run_and_instruction_set() {
    let lines = Process::with_args(&["bench"]).finish();
    let words: Vec<&str> = lines.last().unwrap().split(' ').collect();
    let [nodes, "nodes", nps, "nps"] = words[..] else { panic!("{words:?}") };
    assert!(nodes.parse::<u64>().unwrap() > 0 && nps.parse::<u64>().unwrap() > 0);

    let args = ["bench", "--json", "--option", "Simd=portable"];
    let json: Value = serde_json::from_str(&Process::with_args(&args).finish().join("\n")).unwrap();
    assert_eq!((json["nodes"].to_string(), &json["simd"]), (nodes.into(), &"portable".into()));

    let offered = Process::ugi().ask("ugi", "option name Simd type combo default auto var auto");
    let rates = json["playouts_per_second"].as_object().unwrap();
    assert_eq!(rates.len(), offered.matches("var").count());
    for (path, rate) in rates {
        assert!(offered.contains(path) && rate.as_u64().unwrap() > 0);
    }
}
