//! Limits, options and what a search reports.

use ninefold::{Position, Rules};

use crate::process::*;

const HUGE: &str = "99999999999999999999999999999999999999999999";

#[test]
fn info_lines_carry_every_field_and_a_legal_line_that_starts_with_the_best_move() {
    for search in ["mcts", "minimax", "random"] {
        let lines = run(format!("setoption name Search value {search}\ngo nodes 5000"));
        let mut first_move = "";
        for info in &lines[..lines.len() - 1] {
            for key in ["depth", "seldepth", "multipv", "cp", "nodes", "nps", "hashfull", "time"] {
                number(info, key);
            }
            let mut position = Position::new(Rules::Standard);
            for square in info.split(" pv ").nth(1).unwrap().split(' ') {
                position.try_play(square.parse().unwrap()).unwrap();
            }
            first_move = field(info, "pv");
        }
        assert_eq!(lines.last().unwrap(), &format!("bestmove {first_move}"));
    }
}

#[test]
fn spent_clocks_and_limits_of_zero_get_a_legal_move() {
    let negative = format!("p2time -{HUGE}");
    let limits = ["nodes 0", "depth 0", "movetime 0", "movetime -5", "p2time 0", &negative];
    let clocks =
        ["btime -1 binc 100000000", "p1time 100000000 p2time 1", "wtime 100000000", "movestogo 0"];
    for search in ["mcts", "minimax", "random"] {
        let mut engine = Process::ugi();
        engine.send(format!("setoption name Search value {search}\nposition startpos moves e5"));
        let legal = engine.ask("query moves", "response");
        for limit in limits.iter().chain(&clocks) {
            let best = engine.ask(&format!("go {limit}"), "bestmove");
            assert!(legal.split(' ').any(|square| square == best), "{limit}: {best}");
        }
    }
}

#[test]
fn huge_numbers_are_limits_that_are_never_reached() {
    let lines = run(format!(
        "go nodes 700 depth {HUGE} movetime {HUGE} p1time {HUGE} p1inc {HUGE} movestogo {HUGE}\n\
         go nodes {HUGE} movetime 1"
    ));
    let infos = last_infos(&lines);
    assert_eq!((infos.len(), number(infos[0], "nodes")), (2, 700));
}

#[test]
fn depth_ends_a_search() {
    for search in ["mcts", "minimax"] {
        let lines = run(format!("setoption name Search value {search}\ngo depth 3"));
        assert_eq!(number(last_infos(&lines)[0], "depth"), 3);
    }
}

#[test]
fn a_lone_move_and_a_proof_are_played_at_once() {
    for search in ["mcts", "minimax"] {
        let lines = run(format!(
            "setoption name Search value {search}\ngo p1time 1000000000 searchmoves a1\n\
             position fen {X_WINS_IN_ONE}\ngo p1time 1000000000"
        ));
        assert_eq!(starting_with(&lines, "bestmove "), ["a1", "g8"]);
    }
}

#[test]
fn mate_counts_plies_and_is_negative_when_losing() {
    for search in ["mcts", "minimax"] {
        let lines = run(format!(
            "setoption name Search value {search}\n\
             position fen {X_WINS_IN_ONE} moves i1\ngo nodes 1000 searchmoves i3"
        ));
        assert_eq!(number(last_infos(&lines)[0], "mate"), -2);
    }
}

#[test]
fn go_mate_ends_when_it_has_found_a_win_or_ruled_one_out() {
    for search in ["mcts", "minimax"] {
        let lines = run(format!(
            "setoption name Search value {search}\ngo mate 5\ngo mate 0\ngo mate {HUGE} movetime 5\n\
             position fen {X_WINS_IN_ONE}\ngo mate 3"
        ));
        assert_eq!(starting_with(&lines, "bestmove ").len(), 4);
        assert_eq!(number(last_infos(&lines)[3], "mate"), 1);
    }
}

#[test]
fn multipv_reports_distinct_moves_best_first() {
    let lines = run("setoption name multipv value 81\nposition startpos moves e5\ngo nodes 2000");
    let (best, infos) = lines[lines.len() - 9..].split_last().unwrap();
    assert!(infos.iter().map(|info| number(info, "multipv")).eq(1..=8));
    let mut moves: Vec<&str> = infos.iter().map(|info| field(info, "pv")).collect();
    assert_eq!(moves[0], field(best, "bestmove"));
    moves.sort_unstable();
    moves.dedup();
    assert_eq!(moves.len(), 8);
}

#[test]
fn ponder_adds_the_expected_reply() {
    let lines = run("setoption name Ponder value true\ngo nodes 3000");
    let pv: Vec<&str> = last_infos(&lines)[0].split(" pv ").nth(1).unwrap().split(' ').collect();
    assert_eq!(lines.last().unwrap(), &format!("bestmove {} ponder {}", pv[0], pv[1]));
}

#[test]
fn a_seed_and_a_node_limit_repeat_exactly_also_in_a_new_game() {
    let game = "go nodes 2000\nmoves e5\ngo nodes 2000\nmoves d6\ngo nodes 2000";
    for search in ["mcts", "random"] {
        let play = |seed: u32, script: &str| {
            let options = "setoption name Evaluator value playouts\nsetoption name Search value";
            findings(&run(format!(
                "{options} {search}\nsetoption name Seed value {seed}\n{script}"
            )))
        };
        let once = play(7, game);
        assert_eq!(
            play(7, &format!("isready\n{game}\nuginewgame\n{game}")),
            [&once[..], &once].concat()
        );
        assert_ne!(play(8, game), once);
    }
}

#[test]
fn every_instruction_set_finds_the_same() {
    let paths = Process::ugi().ask("ugi", "option name Simd type combo default auto");
    let search = |path| findings(&run(format!("setoption name Simd value {path}\ngo nodes 2000")));
    let expected = search("portable");
    for path in paths.split(' ').filter(|&word| word != "var") {
        assert_eq!(search(path), expected, "{path}");
    }
}

#[test]
fn the_tree_outlives_other_positions_but_not_a_new_game() {
    let depth_after = |between: &str| {
        let first = "position startpos moves e5\ngo nodes 20000 searchmoves d6";
        let lines = run(format!("{first}\n{between}\nposition startpos moves e5 d6\ngo nodes 20"));
        number(last_infos(&lines)[1], "depth")
    };
    assert!(depth_after("position startpos moves a1") > depth_after("uginewgame"));
}

#[test]
fn threads_share_one_node_limit() {
    let lines = run("setoption name Threads value 4\ngo nodes 20000");
    assert!((20_000..40_000).contains(&number(last_infos(&lines)[0], "nodes")));
}

#[test]
fn a_small_hash_fills_and_the_search_goes_on() {
    let search = |hash| run(format!("setoption name Hash value {hash}\ngo nodes 30000"));
    let (small, large) = (search(1), search(128));
    let (small, large) = (last_infos(&small)[0], last_infos(&large)[0]);
    assert_eq!(number(small, "nodes"), 30_000);
    assert!(number(small, "hashfull") > number(large, "hashfull"));
}

#[test]
fn under_open_rules_x_plays_the_known_win_at_once() {
    let mut engine = Process::ugi();
    engine.send("setoption name Rules value open");
    for plies in (1..).step_by(2) {
        let best = engine.ask("go movetime 100000000", "bestmove");
        let replies = engine.ask(&format!("moves {best}\nquery moves"), "response");
        if replies.is_empty() {
            break;
        }
        assert!(plies < 43);
        engine.send(format!("moves {}", &replies[..2]));
    }
    assert_eq!(engine.ask("query result", "response"), "p1win");
    assert_eq!(engine.ask("position startpos\ngo nodes 50 searchmoves a1", "bestmove"), "a1");
    engine.send("position startpos moves a1 b2\ngo nodes 50");
    assert_eq!(number(last_infos(&engine.finish())[0], "nodes"), 50);
}
