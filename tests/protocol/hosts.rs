//! Whole games in the manner of each known host, judged by the library's rules.

use ninefold::{Outcome, Player, Position, Rules};

use crate::process::*;

/// Plays from the empty board. `turn` gets the moves so far and returns what to send for the next.
/// `check` sees each line before `bestmove`.
fn play_out(
    engine: &mut Process,
    rules: Rules,
    check: fn(&str, &Position),
    turn: impl Fn(&mut Process, &[String]) -> String,
) -> Position {
    let (mut position, mut moves) = (Position::new(rules), Vec::new());
    while position.outcome().is_none() {
        let go = turn(engine, &moves);
        engine.send(go);
        let mut lines = engine.read_through("bestmove");
        let square = lines.pop().unwrap()["bestmove ".len()..].to_string();
        for line in &lines {
            check(line, &position);
        }
        position.try_play(square.parse().unwrap()).unwrap();
        moves.push(square);
    }
    engine.send(format!("position startpos moves {}", moves.join(" ")));
    position
}

fn is_info(line: &str, _: &Position) {
    assert!(line.starts_with("info depth"), "{line}");
}

/// `monitors` fails on `nodes 0`. It reads a line in pairs, and a `pv` too from the first move illegal at the root.
fn suits_monitors(line: &str, root: &Position) {
    let is_legal = |word: &&str| root.legal_moves().contains(&word.parse().unwrap());
    let rest = line.split(" pv ").nth(1).unwrap().split(' ').skip_while(is_legal);
    let fields = line.split(" pv ").next().unwrap().replace("info ", "").replace("score ", "");
    assert_eq!(fields.split(' ').count() % 2, 0, "{line}");
    assert!(number(line, "nodes") > 0 && rest.count() % 2 == 0, "{line}");
}

#[test]
fn cutegames_asks_the_engine_for_the_rules() {
    let mut engine = Process::ugi();
    engine.ask("ugi", "ugiok");
    engine.send("setoption name hash value 4\nsetoption name threads value 2");
    for rules in [Rules::Standard, Rules::Classic, Rules::Open, Rules::Tictacku] {
        engine.send(format!("setoption name Rules value {rules}\nuginewgame"));
        assert_eq!(engine.sync(), [""; 0]);
        let end = play_out(&mut engine, rules, is_info, |engine, moves| {
            let position = format!("position startpos moves {}", moves.join(" "));
            assert_eq!(engine.ask(&format!("{position}\nquery gameover"), "response"), "false");
            assert_eq!(engine.ask("query result", "response"), "none");
            assert_eq!(engine.ask("query p1turn", "response"), (moves.len() % 2 == 0).to_string());
            format!("{position}\ngo p1time 50 p2time 50 p1inc 1 p2inc 1")
        });
        let result = match end.outcome().unwrap() {
            Outcome::Win(Player::X) => "p1win",
            Outcome::Win(Player::O) => "p2win",
            Outcome::Draw => "draw",
        };
        assert_eq!(engine.ask("query gameover", "response"), "true");
        assert_eq!(engine.ask("query result", "response"), result);
        assert_eq!(engine.ask("query fen", "response"), end.fen());
        assert_eq!(engine.ask("query moves", "response"), "");
        assert_eq!(engine.ask("go movetime 100000000", "bestmove"), "0000");
    }
}

#[test]
fn cutergames_sends_bare_moves_and_idle_stops() {
    let mut engine = Process::with_args(&["--game", "ataxx"]);
    engine.ask("ugi\nposition startpos", "ugiok");
    play_out(&mut engine, Rules::Standard, is_info, |_, moves| {
        format!("stop\nmoves {}\ngo movetime 1", moves.last().map_or("", String::as_str))
    });
    engine.send("stop\nquit");
    assert_eq!(engine.finish(), [""; 0]);
}

#[test]
fn monitors_speaks_uci_and_sends_no_isready() {
    for search in ["mcts", "minimax", "random"] {
        let mut engine = Process::ugi();
        engine.ask(&format!("uci\nsetoption name Search value {search}\nucinewgame"), "uciok");
        engine.send("setoption name MonitorsPV value true\nsetoption name UCI_ShowWDL value true");
        play_out(&mut engine, Rules::Standard, suits_monitors, |_, moves| {
            format!("position fen {START} moves {}\ngo wtime 50 winc 1 btime 50", moves.join(" "))
        });
        assert_eq!(engine.finish(), [""; 0]);
    }
}

#[test]
fn other_hosts_get_the_whole_pv() {
    let script = "setoption name Search value minimax\nposition startpos moves e5\ngo depth 2 searchmoves d6";
    for (greeting, length) in [("", 2), ("ugi", 2), ("setoption name MonitorsPV value true", 1)] {
        let lines = run(format!("{greeting}\n{script}"));
        assert_eq!(last_infos(&lines)[0].split(" pv ").nth(1).unwrap().split(' ').count(), length);
    }
}
