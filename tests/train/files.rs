//! Choosing a network, and refusing damaged and foreign files.

use std::fs;
use std::io::Write;
use std::process::Stdio;

use crate::{sandbox, Sandbox};

/// The engine's answers to some commands and a search, without what depends on its speed.
fn answers(at: &Sandbox, commands: &str) -> Vec<String> {
    let mut engine = at.command("").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    write!(engine.stdin.take().unwrap(), "{commands}\ngo nodes 300\n").unwrap();
    let output = String::from_utf8(engine.wait_with_output().unwrap().stdout).unwrap();
    let lines = output.lines().filter(|line| !line.contains(" nps ") || line.contains("nodes 300"));
    let mut lines: Vec<String> =
        lines.map(|line| line.split(" nps ").next().unwrap().into()).collect();
    lines.dedup();
    lines
}

/// A network with one byte changed, and a checksum that is right again.
fn resealed(network: &[u8], index: usize, byte: u8) -> Vec<u8> {
    let mut bytes = network[..network.len() - 4].to_vec();
    bytes[index] = byte;
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

#[test]
fn a_bad_network_is_refused_by_name_and_the_current_one_stays() {
    let at = sandbox();
    at.said("train --dir run --generations 0");
    fs::rename(at.path("run/latest.net"), at.path("My Own.net")).unwrap();
    let load = "setoption name evalfile value My Own.net";
    let (own, built_in) = (answers(&at, load), answers(&at, ""));
    assert_ne!(own, built_in);
    assert_eq!(answers(&at, &format!("{load}\nsetoption name EvalFile value <empty>")), built_in);
    at.said("train network --out copy.net");
    assert_eq!(answers(&at, "setoption name EvalFile value copy.net"), built_in);

    let good = at.bytes("My Own.net");
    let mut flipped = good.clone();
    flipped[5000] ^= 1;
    let files = [
        ("flipped", flipped, "checksum"),
        ("short", good[..good.len() / 2].to_vec(), "checksum"),
        ("stub", good[..9].to_vec(), "checksum"),
        ("empty", Vec::new(), "not a Ninefold network"),
        ("foreign", at.bytes("run/checkpoint"), "not a Ninefold network"),
        ("newer", resealed(&good, 8, 4), "version 4"),
        ("unknown-rules", resealed(&good, 9, 9), "rule set"),
        ("other-facts", resealed(&good, 10, 45), "runs 44 facts"),
        ("odd-image", resealed(&good, 16, 96), "image 64, 128, 192 or 256"),
        ("no-phases", resealed(&good, 20, 0), "phases 1 to 10"),
        ("wider", resealed(&good, 18, 128), "its shape needs"),
        ("huge", [good.clone(), vec![0; 17 << 20]].concat(), "too large"),
    ];
    for (name, bytes, _) in &files {
        at.write(name, bytes);
    }
    let cases = files.iter().map(|&(name, _, cause)| (name, cause));
    for (name, cause) in cases.chain([("run", "not a plain file"), ("missing", "os error")]) {
        let lines = answers(&at, &format!("{load}\nsetoption name EvalFile value {name}"));
        let error = &lines[0];
        assert!(
            error.starts_with("info string error") && error.contains(name) && error.contains(cause),
            "{error}"
        );
        assert_eq!(lines[1..], own);
    }
}

#[test]
fn a_damaged_checkpoint_stops_the_run_and_is_left_alone() {
    let at = sandbox();
    at.said("train --dir run --generations 0");
    let damaged = at.bytes("run/checkpoint")[..1000].to_vec();
    at.write("run/checkpoint", &damaged);
    at.refuse("train --dir run", "checkpoint is damaged");
    assert_eq!(at.bytes("run/checkpoint"), damaged);
}

#[test]
fn the_evaluator_follows_its_option_and_the_rules() {
    let at = sandbox();
    for rules in ["standard", "classic", "open", "tictacku"] {
        let said = at.said(&format!("train network --rules {rules} --out {rules}"));
        let has_own = said.contains(&format!("a network for {rules} rules"));
        assert_eq!(said.contains("no network of their own"), !has_own);
        assert!(has_own || rules == "open");
        let strongest = if has_own { "network" } else { "playouts" };
        let with = |evaluator: &str| {
            let options = format!(
                "setoption name Rules value {rules}\nsetoption name Evaluator value {evaluator}"
            );
            answers(&at, &format!("{options}\nmoves a1 a2"))
        };
        assert_ne!(with("network"), with("playouts"));
        assert_eq!(with("auto"), with(strongest), "{rules}");
    }
}

#[test]
fn builtin_stands_for_the_network_of_the_rules_in_use() {
    let at = sandbox();
    at.said("train network --rules classic --out classic.net");
    at.said("train --dir run --rules classic --from builtin --generations 0");
    assert!(at.bytes("run/best.net") == at.bytes("classic.net"));
    for network in ["BuiltIn", "classic.net"] {
        let flags = "--rules classic --games 2 --nodes 8";
        at.said(&format!("train selfplay --network {network} {flags} --out {network}.games"));
        at.said(&format!("train fit {network}.games --from {network} --out {network}.fit"));
    }
    assert!(at.bytes("BuiltIn.games") == at.bytes("classic.net.games"));
    assert!(at.bytes("BuiltIn.fit") == at.bytes("classic.net.fit"));
    at.refuse("train network --out classic.net", "it exists");

    at.said("train network --codingame --out bot.net");
    assert!(at.said("export codingame --network bot.net") == at.said("export codingame"));
}
