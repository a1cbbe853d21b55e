//! The solver within the tree search.

use crate::process::*;

/// From games between strong engines. The tree alone needs millions of nodes to prove either.
const DRAWN: &str = "e5 d4 c1 h1 f3 g7 b1 f2 g6 c9 i7 h3 f7 h2 d5 b6 d9 a7 a3 a9 a8 a4 a2 a5 a6 b9 d8 c4 f5 g5 c5 i5";
const WON_BY_X: &str = "e5 f4 i3 i7 g1 b2 e6 d8 a5 b6 d7 b3 e7 f2 g6 c8 h6 f7 i1 h3 e9 f8 i6 h7 e1 d3 b7 d1 b1 f3 g7 a1";

fn last_info(options: &str, moves: &str, go: &str) -> String {
    let lines = run(format!("{options}\nposition startpos moves {moves}\n{go}"));
    last_infos(&lines)[0].to_string()
}

#[test]
fn it_proves_what_the_tree_cannot_and_the_sooner_when_asked() {
    let on = "setoption name Solver value on";
    assert!(last_info(on, DRAWN, "go nodes 400000").contains(" score cp 0 wdl 0 1000 0 "));
    assert!(number(&last_info(on, WON_BY_X, "go nodes 400000"), "mate") > 0);
    let nodes = |options| number(&last_info(options, DRAWN, "go nodes 400000"), "nodes");
    let [on, auto, off] = [on, "", "setoption name Solver value off"].map(nodes);
    assert!(on < auto && auto < off && off == 400_000, "{on} {auto} {off}");
}

#[test]
fn an_endless_search_uses_it_by_default() {
    let mut engine = Process::ugi();
    engine.send(format!(
        "setoption name Threads value 2\nposition startpos moves {DRAWN}\ngo infinite"
    ));
    while !engine.next_line().unwrap().contains("wdl") {}
    engine.ask("stop", "bestmove");
}

#[test]
fn a_proven_win_is_carried_out_within_its_plies() {
    let mut engine = Process::ugi();
    engine.send(format!("setoption name Solver value on\nposition startpos moves {WON_BY_X}"));
    let mut promised = i64::MAX;
    while engine.ask("query gameover", "response") == "false" {
        engine.send("go nodes 400000");
        let lines = engine.read_through("bestmove");
        let plies = number(last_infos(&lines)[0], "mate").abs();
        promised = promised.min(plies) - 1;
        assert!(promised >= 0);
        engine.send(format!("moves {}", field(lines.last().unwrap(), "bestmove")));
    }
    assert_eq!(engine.ask("query result", "response"), "p1win");
}

#[test]
fn a_short_search_keeps_the_win_that_a_long_one_has_proven() {
    let early = "e5 f5 i5 g5 b4 e3 e9 f9 g8 c6 g7 a1 a3 a9 c7 i1 g2 b6 e7 e1 d2 a6 c9 g9 c8 g4";
    let mut engine = Process::ugi();
    engine.send(format!("setoption name Solver value on\nposition startpos moves {early}"));
    engine.send("go nodes 3000000");
    let lines = engine.read_through("bestmove");
    assert!(number(last_infos(&lines)[0], "mate") > 0);
    let line = last_infos(&lines)[0].split(" pv ").nth(1).unwrap();
    engine.send(format!("moves {}\ngo nodes 200", &line[..5]));
    assert!(number(last_infos(&engine.read_through("bestmove"))[0], "mate") > 0);
}

#[test]
fn a_proven_win_is_played_out_with_no_time_at_all() {
    for (limit, seed) in ["movetime 0", "nodes 1"].into_iter().cycle().zip(1..=12) {
        let mut engine = Process::ugi();
        engine.send(format!("position startpos moves {WON_BY_X}\ngo nodes 2000000"));
        for turn in 1.. {
            let lines = engine.read_through("bestmove");
            assert!(number(last_infos(&lines)[0], "mate") > 0, "{limit}, seed {seed}: {lines:?}");
            engine.send(format!("moves {}", field(lines.last().unwrap(), "bestmove")));
            if engine.ask("query gameover", "response") == "true" {
                break;
            }
            let replies = engine.ask("query moves", "response");
            let replies: Vec<_> = replies.split(' ').collect();
            engine.send(format!("moves {}", replies[seed * turn % replies.len()]));
            if engine.ask("query gameover", "response") == "true" {
                break;
            }
            engine.send(format!("go {limit}"));
        }
        assert_eq!(engine.ask("query result", "response"), "p1win");
    }
}

#[test]
fn analyse_uses_it_by_default() {
    let mut analyse = Process::with_args(&["analyse", "--nodes", "400000"]);
    analyse.send(DRAWN);
    assert!(analyse.finish()[0].contains(r#""proof":"draw""#));
}

#[test]
fn it_keeps_to_the_moves_that_it_is_given_and_proves_each_line() {
    let options = "setoption name Solver value on\nsetoption name MultiPV value 81";
    let lines = run(format!("{options}\nposition startpos moves {WON_BY_X}\ngo nodes 5000000"));
    let infos = last_infos(&lines);
    assert!(infos.iter().all(|info| info.contains(" mate ") || info.contains(" wdl ")));

    let worst = infos.last().unwrap();
    let go = format!("go nodes 5000000 searchmoves {}", field(worst, "pv"));
    let alone = last_info("setoption name Solver value on", WON_BY_X, &go);
    assert_eq!(field(&alone, "pv"), field(worst, "pv"));
    assert_eq!(alone.contains(" mate -"), worst.contains(" mate -"));
}

#[test]
fn a_position_is_proven_drawn_only_when_no_move_is_left_out() {
    let on = "setoption name Solver value on";
    let whole = last_info(on, DRAWN, "go nodes 2000000");
    assert_eq!(field(&whole, "proven"), "draw");
    let go = format!("go nodes 2000000 searchmoves {}", field(&whole, "pv"));
    assert_eq!(field(&last_info(on, DRAWN, &go), "proven"), "atleastdraw");
    assert!(!last_info(on, "e5", "go nodes 100").contains("proven"));
}

#[test]
fn the_chances_come_on_request_and_only_a_proof_is_sure_of_a_draw() {
    let info = last_info("setoption name UCI_ShowWDL value true", DRAWN, "go nodes 20000");
    let chances = info.split(" wdl ").nth(1).unwrap().split(' ').take(3);
    let chances: Vec<u32> = chances.map(|word| word.parse().unwrap()).collect();
    assert!(chances.iter().sum::<u32>() == 1000 && chances[1] < 1000, "{info}");
}
