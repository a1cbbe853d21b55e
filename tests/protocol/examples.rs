//! Replays the examples of `protocol.md`.

use crate::process::{starting_with, Process};

const MANUAL: &str = include_str!("../../protocol.md");

/// The lines of each code block whose label starts with `kind`, with the rest of the label.
fn blocks(kind: &str) -> Vec<(&'static str, Vec<&'static str>)> {
    let labelled = MANUAL.split("```").skip(1).step_by(2).filter_map(|block| {
        let mut lines = block.lines();
        Some((lines.next()?.strip_prefix(kind)?, lines.collect()))
    });
    labelled.collect()
}

/// `*` stands for one word, and a final `...` for the rest of the line.
fn matches(pattern: &str, line: &str) -> bool {
    let mut words = line.split(' ');
    for expected in pattern.split(' ') {
        match (expected, words.next()) {
            ("...", _) => return true,
            ("*", Some(_)) => {}
            (_, word) if word == Some(expected) => {}
            _ => return false,
        }
    }
    words.next().is_none()
}

fn replay(mut program: Process, example: &[&str]) {
    let mut may_skip = false;
    for &step in example {
        if step == "..." {
            may_skip = true;
        } else if let Some(line) = step.strip_prefix("> ") {
            program.send(line);
        } else {
            let pattern = step.strip_prefix('<').expect("a step").trim_start_matches(' ');
            let next = || program.next_line().unwrap_or_else(|| panic!("no {step:?}"));
            let mut line = next();
            while !matches(pattern, line.trim_start()) {
                assert!(may_skip && line.starts_with("info depth"), "{line:?} is not {step:?}");
                line = next();
            }
            may_skip = false;
        }
    }
    assert_eq!(program.finish(), [""; 0], "after {example:#?}");
}

#[test]
fn the_ugi_examples_run_as_shown() {
    let examples = blocks("ugi");
    assert!(examples.len() >= 10);
    for (_, example) in examples {
        replay(Process::ugi(), &example);
    }
}

#[test]
fn the_codingame_examples_run_as_shown() {
    let examples = blocks("codingame");
    assert!(!examples.is_empty());
    for (flags, example) in examples {
        let args: Vec<&str> = ["codingame"].into_iter().chain(flags.split_whitespace()).collect();
        replay(Process::with_args(&args), &example);
    }
}

#[test]
fn the_manual_has_a_row_for_every_option_and_every_command_in_help() {
    let mut engine = Process::ugi();
    engine.send("ugi");
    let handshake = engine.sync();
    engine.send("help");
    let help = engine.sync();
    let names = [starting_with(&handshake, "option name "), starting_with(&help, "  ")].concat();
    assert!(names.len() > 20);
    for name in names.iter().filter_map(|line| line.split([' ', ',']).next()) {
        assert!(MANUAL.contains(&format!("\n| `{name}")), "{name}");
    }
}
