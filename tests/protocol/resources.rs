//! When memory is taken, and what happens when memory or threads cannot be had.
#![cfg(target_os = "linux")]

use std::fs;
use std::process::Command;

use crate::process::*;

fn mib(file: &str, key: &str) -> u64 {
    let text = fs::read_to_string(file).unwrap();
    text.split_whitespace().skip_while(|&word| word != key).nth(1).unwrap().parse::<u64>().unwrap()
        >> 10
}

fn with_address_space(mib: u64) -> Process {
    let script = format!("ulimit -v {} && exec \"$0\"", mib << 10);
    Process::spawn(Command::new("sh").args(["-c", &script, BINARY]))
}

#[test]
fn the_hash_becomes_resident_at_isready_and_not_before() {
    let mut engine = Process::ugi();
    let status = format!("/proc/{}/status", engine.id());
    engine.ask("setoption name Hash value 256\nugi", "ugiok");
    assert!(mib(&status, "VmRSS:") < 96);
    engine.sync();
    assert!((256..256 + 96).contains(&mib(&status, "VmRSS:")));
    engine.send("setoption name Hash value 200");
    engine.sync();
    assert!(mib(&status, "VmHWM:") < 256 + 96);
}

#[test]
fn a_short_search_touches_little_of_a_large_hash() {
    let mut engine = Process::ugi();
    let status = format!("/proc/{}/status", engine.id());
    engine.send("setoption name Evaluator value playouts\nsetoption name Hash value 2048");
    engine.ask("go nodes 2000", "bestmove");
    assert!(mib(&status, "VmSize:") >= 2048);
    assert!(mib(&status, "VmRSS:") < 96);
}

#[test]
fn a_hash_that_the_kernel_would_grant_but_cannot_back_is_refused() {
    let all_memory = mib("/proc/meminfo", "MemTotal:");
    let lines = run(format!("setoption name Hash value {all_memory}\ngo nodes 100"));
    assert!(lines[0].starts_with(ERROR) && lines[0].contains("Hash"), "{lines:?}");
    assert_eq!(findings(&lines), findings(&run("go nodes 100")));
}

#[test]
fn what_the_system_refuses_changes_nothing() {
    for (option, value) in [("Hash", 1024), ("Threads", 512)] {
        let mut engine = with_address_space(800);
        engine.send(format!("setoption name {option} value {value}\ngo nodes 100"));
        let lines = engine.finish();
        assert!(lines[0].starts_with(ERROR) && lines[0].contains(option), "{lines:?}");
        assert_eq!(findings(&lines), findings(&run("go nodes 100")));
    }
}

#[test]
fn the_engine_starts_where_the_default_hash_does_not_fit() {
    // Somewhere among these the network's table only just fits.
    for mib in (104..=128).step_by(8) {
        let lines = with_address_space(mib).ask("isready\ngo nodes 100", "bestmove");
        assert_eq!(lines.len(), 2, "{mib} MiB: {lines:?}");
    }
}

#[test]
fn under_a_memory_cap_an_option_is_refused_or_works() {
    let options = [("Threads", "16"), ("Threads", "4"), ("Rules", "classic"), ("Level", "7")];
    for mib in [128, 256] {
        let mut engine = with_address_space(mib);
        for (name, value) in options {
            engine.send(format!("setoption name {name} value {value}\ngo nodes 20000"));
        }
        assert_eq!(starting_with(&engine.finish(), "bestmove").len(), options.len());
    }
}

#[test]
fn a_search_before_isready_leaves_no_second_table_behind() {
    let resident_after = |commands: &str| {
        let mut engine = Process::ugi();
        engine.ask(&format!("setoption name Hash value 1\n{commands}"), "bestmove");
        engine.sync();
        mib(&format!("/proc/{}/status", engine.id()), "VmRSS:")
    };
    assert!(resident_after("moves e5 d6\ngo nodes 200000") < resident_after("go nodes 1") + 5);
}

#[test]
fn the_book_is_read_when_it_is_turned_on_and_not_on_the_clock() {
    let mut engine = Process::ugi();
    let status = format!("/proc/{}/status", engine.id());
    engine.ask("setoption name OwnBook value true\nquery p1turn", "response");
    let before = mib(&status, "VmRSS:");
    engine.ask("go nodes 1", "bestmove");
    assert!(mib(&status, "VmRSS:") <= before + 1);
}
