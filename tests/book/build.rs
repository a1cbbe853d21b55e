//! Growing books, and joining them.

use std::fs;
use std::process::Stdio;

use crate::support::{assert_has, text, wait_until, Sandbox};
use crate::{size, with_book};

#[test]
fn a_book_built_in_two_runs_is_the_book_of_one() {
    let sandbox = with_book();
    for positions in [11, 30, 30] {
        sandbox.run(&format!(
            "book build --out b.book --nodes 300 --positions {positions} --moves E5"
        ));
    }
    assert!(fs::read(sandbox.path("a.book")).unwrap() == fs::read(sandbox.path("b.book")).unwrap());
    assert_eq!(size(&sandbox, "a.book"), [30, 9000]);
    assert!(!sandbox.path("a.book.lock").exists());
}

#[test]
fn a_build_keeps_out_a_second_and_carries_on_after_a_kill() {
    let sandbox = Sandbox::new();
    let build = "book build --out a.book --nodes 20000";
    let mut child = sandbox.command(build).stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| sandbox.path("a.book").exists());
    let second = sandbox.output(&format!("{build} --positions 1"));
    #[cfg(unix)]
    let linked = {
        std::os::unix::fs::symlink("a.book", sandbox.path("link.book")).unwrap();
        sandbox.output("book build --out link.book --positions 1")
    };
    child.kill().unwrap();
    child.wait().unwrap();
    assert_has(&text(&second.stderr), "another command is writing");
    #[cfg(unix)]
    assert_has(&text(&linked.stderr), "another command is writing");

    let [positions, nodes] = size(&sandbox, "a.book");
    sandbox.run(&format!("{build} --positions {}", positions + 1));
    assert_eq!(size(&sandbox, "a.book"), [positions + 1, nodes + 20_000]);
}

#[cfg(unix)]
#[test]
fn an_interruption_writes_the_book_without_the_search_that_it_cut_short() {
    use std::time::Duration;

    use nix::sys::signal::{kill, Signal};
    use nix::unistd::Pid;

    let sandbox = with_book();
    let build = "book build --from a.book --out b.book --nodes 4000000000 --option Hash=16";
    let mut child = sandbox.command(build).stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| sandbox.path("b.book.lock").exists());
    std::thread::sleep(Duration::from_millis(300));
    kill(Pid::from_raw(child.id() as i32), Signal::SIGINT).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(size(&sandbox, "b.book"), size(&sandbox, "a.book"));
    assert!(!sandbox.path("b.book.lock").exists());
}

#[test]
fn more_nodes_search_the_commonest_positions_again() {
    let sandbox = with_book();
    sandbox.run("book build --out a.book --nodes 1000 --moves e5 --side O --one-in 1");
    assert_eq!(size(&sandbox, "a.book"), [30, 28 * 300 + 2 * 1000]);
}

#[test]
fn shards_do_different_work_and_merge() {
    let sandbox = with_book();
    for shard in 1..=3 {
        let flags = "--nodes 300 --moves e5 --positions 40";
        sandbox
            .run(&format!("book build --from a.book --shard {shard}/3 --out {shard}.book {flags}"));
    }
    sandbox.run("book merge 1.book 2.book 3.book --out all.book");
    // A transposition may bring two shards to one position.
    assert!((55..=60).contains(&size(&sandbox, "all.book")[0]));
    sandbox.refuse("book merge 1.book 2.book --out all.book", "it exists");
}

#[test]
fn other_rules_can_have_a_book() {
    let sandbox = with_book();
    for rules in ["classic", "tictacku"] {
        sandbox.run(&format!("book build --out {rules} --rules {rules} --nodes 50 --positions 3"));
        sandbox.run(&format!("book build --out {rules} --nodes 50 --positions 5"));
        assert_eq!(sandbox.json(&format!("book show --book {rules}"))["rules"], rules);
        sandbox.refuse(&format!("book merge a.book {rules} --out b.book"), "not standard");
    }
}

#[test]
fn bad_flags_name_their_cause_and_harm_no_file() {
    let sandbox = with_book();
    let book = fs::read(sandbox.path("a.book")).unwrap();
    sandbox.write("notes", "mine");
    sandbox.write("cut.book", &book[..100]);
    for (flags, cause) in [
        ("--out notes", "is not a Ninefold book"),
        ("--out cut.book", "checksum"),
        ("--out a.book --from a.book", "the same file"),
        ("--out a.book --rules classic", "for standard rules, not classic"),
        ("--out b.book --rules open", "forced win"),
        ("--out a.book --moves 'e5 a1'", "another board"),
        ("--out a.book --moves '9/9/9/9/4x4/9/9/9/9 o 1 e5'", "from the empty board"),
        ("--out a.book --option Search=random", "tree search"),
        ("--out a.book --option Level=7", "tree search"),
        ("--out a.book --option OwnBook=true", "OwnBook"),
        ("--out b.book --shard 1/2", "--from"),
        ("--out b.book --from builtin", "--positions counts those too"),
        ("--out b.book --from a.book --shard 1/2 --moves a9", "lacks the position"),
    ] {
        sandbox.refuse(&format!("book build --nodes 300 --positions 31 {flags}"), cause);
    }
    assert_eq!(fs::read(sandbox.path("notes")).unwrap(), b"mine");
    assert!(fs::read(sandbox.path("a.book")).unwrap() == book && !sandbox.path("b.book").exists());
}

#[test]
fn another_networks_searches_are_named_and_replaced_however_long_they_were() {
    let sandbox = with_book();
    let other = concat!("EvalFile=", env!("CARGO_MANIFEST_DIR"), "/tests/released/standard.net");
    let other = shell_words::quote(other);
    let build = format!(
        "book build --out a.book --nodes 10 --moves e5 --side o --one-in 1 --option {other}"
    );
    assert_has(
        &text(&sandbox.output(&build).stderr),
        "30 positions were searched by another network",
    );
    assert_eq!(size(&sandbox, "a.book"), [30, 28 * 300 + 2 * 10]);
    assert_has(&sandbox.run("book show --book a.book"), "2 networks searched it");
}
