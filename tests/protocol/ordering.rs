//! Commands in mid-search, and the ways that the program ends.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::process::*;

const FOR_EVER: &str = "go movetime 100000000";

#[test]
fn a_piped_script_runs_each_search_in_full_and_answers_in_order() {
    let lines =
        run("go nodes 3000\nposition startpos moves e5\nquery p1turn\ngo nodes 2000\nnonsense\n\
                     uginewgame\ngo nodes 1000");
    let nodes: Vec<i64> = last_infos(&lines).iter().map(|info| number(info, "nodes")).collect();
    assert_eq!(nodes, [3000, 2000, 1000]);
    let others = lines.iter().filter(|line| !line.starts_with("info depth"));
    let kinds: Vec<&str> = others.map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!(kinds, ["bestmove", "response", "bestmove", "info", "bestmove"]);
}

#[test]
fn the_clock_of_a_waiting_search_starts_at_its_turn() {
    let lines = run("setoption name MoveOverhead value 0\ngo movetime 60\ngo movetime 60");
    let times: Vec<i64> = last_infos(&lines).iter().map(|info| number(info, "time")).collect();
    assert!(times.len() == 2 && times.iter().all(|&time| time >= 50), "{times:?}");
}

#[test]
fn isready_and_stop_work_in_every_search() {
    for search in ["mcts", "minimax"] {
        let mut engine = Process::ugi();
        engine.send(format!("setoption name Search value {search}"));
        for go in ["go infinite", "go", "go ponder movetime 1", FOR_EVER, "go nodes 99999999999"] {
            engine.send(format!("{go}\nposition startpos"));
            assert_eq!(starting_with(&engine.sync(), "bestmove"), [""; 0], "{go}");
            engine.send("stop");
            assert_eq!(starting_with(&engine.sync(), "bestmove").len(), 1, "{go}");
        }
        assert_eq!(engine.finish(), [""; 0]);
    }
}

#[test]
fn stop_ends_the_waiting_searches_too_but_no_later_one() {
    let lines = run(format!("{FOR_EVER}\n{FOR_EVER}\ngo infinite\nstop\nstop\ngo nodes 500"));
    let infos = last_infos(&lines);
    assert_eq!((infos.len(), number(infos[3], "nodes")), (4, 500));
}

#[test]
fn nothing_waits_for_an_infinite_search_and_only_go_ends_it() {
    let mut engine = Process::ugi();
    engine.send("go infinite\nsetoption name Hash value 2\nsetoption name Threads value 2");
    engine.send("uginewgame\nposition startpos moves e5\ngo searchmoves a1\nquery p1turn");
    let lines = engine.read_through("response false");
    assert_eq!(
        (starting_with(&lines, "bestmove").len(), starting_with(&lines, ERROR).len()),
        (0, 1)
    );
    engine.send("go nodes 100 searchmoves d6");
    let lines = engine.finish();
    let moves = starting_with(&lines, "bestmove ");
    assert_eq!((moves.len(), moves[1]), (2, "d6"));
}

#[test]
fn infinite_and_ponder_hold_the_move_back_even_after_a_proof() {
    for (go, release) in [("go infinite", "stop"), ("go ponder p1time 900000", "ponderhit")] {
        let mut engine = Process::ugi();
        engine.send(format!("position fen {X_WINS_IN_ONE}\n{go}"));
        assert_eq!(field(&engine.read_through("info depth")[0], "mate"), "1");
        assert_eq!(starting_with(&engine.sync(), "bestmove"), [""; 0]);
        engine.send(release);
        let lines = engine.read_through("bestmove g8");
        assert_eq!(field(last_infos(&lines)[0], "mate"), "1");
    }
}

#[test]
fn pondering_ignores_the_clock_until_ponderhit() {
    for search in ["mcts", "minimax"] {
        let mut engine = Process::ugi();
        engine.send(format!("setoption name Search value {search}\ngo ponder p1time 40 p2time 40"));
        std::thread::sleep(std::time::Duration::from_millis(100));
        assert_eq!(starting_with(&engine.sync(), "bestmove"), [""; 0]);
        assert_eq!(engine.ask("ponderhit", "bestmove").len(), 2);
    }
}

#[test]
fn the_end_of_input_stops_only_searches_without_an_end() {
    for go in ["go infinite", "go", "go ponder p1time 100000000", "go nodes 10\ngo infinite"] {
        assert_eq!(starting_with(&run(go), "bestmove").len(), go.lines().count(), "{go}");
    }
    let mut engine = Process::ugi();
    engine.send_raw(b"go nodes 5000");
    assert_eq!(number(last_infos(&engine.finish())[0], "nodes"), 5000);
}

#[test]
fn quit_answers_every_earlier_go_and_nothing_later() {
    let mut engine = Process::ugi();
    engine.send(format!("{FOR_EVER}\ngo infinite\nquit\nisready"));
    let (status, lines, _) = engine.wait();
    assert!(status.success());
    assert_eq!(starting_with(&lines, "bestmove").len(), 2);
    assert_eq!(starting_with(&lines, "readyok"), [""; 0]);
}

#[test]
fn a_long_perft_can_be_ended_and_then_gives_no_total() {
    for end in ["stop\nquit", "quit"] {
        let mut engine = Process::ugi();
        engine.send(format!("go perft 81\n{end}"));
        assert_eq!(engine.wait().1, ["info string perft stopped"]);
    }
}

#[test]
fn a_short_perft_finishes_before_quit() {
    assert_eq!(run("go perft 5\nquit").last().unwrap(), "Nodes searched: 473256");
}

#[test]
fn a_closed_output_ends_the_program_quietly() {
    let scripts =
        [("", "go infinite\nisready\n"), ("codingame", "-1 -1\n1\n4 4\n"), ("bench --nodes 1", "")];
    for (args, script) in scripts {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = Command::new(BINARY);
        command
            .args(args.split_whitespace())
            .stdin(Stdio::piped())
            .stdout(writer)
            .stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        input.write_all(script.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}

#[test]
fn more_commands_than_may_wait_are_all_carried_out() {
    let lines =
        run(format!("go movetime 200\n{}moves e5\nquery p1turn", "moves\n".repeat(120_000)));
    assert_eq!(lines.last().unwrap(), "response false");
}
