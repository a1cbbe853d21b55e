use serde_json::{json, Value};

use crate::support::{assert_has, text, Sandbox};

const FLAGS: &str = "--nodes 200 --option Hash=4";
/// X can win with g8. It plays b2 instead, which frees O to win with i5.
const THROWN_AWAY: &str = "[FEN \"9/xxxxxx1xx/9/9/oooooooo1/9/9/9/9 x 9 0000\"]";

fn review(record: &str, flags: &str) -> (Sandbox, String) {
    let sandbox = Sandbox::new();
    sandbox.write("game.pgn", record);
    let report = sandbox.run(&format!("review game.pgn {flags}"));
    (sandbox, report)
}

#[test]
fn a_blunder_is_listed_with_the_better_move() {
    let record = format!("{THROWN_AWAY} b2 i5");
    for flags in [FLAGS, "--movetime 20 --option Hash=4"] {
        let (_, report) = review(&record, flags);
        assert_has(&report, "blunder by X: X wins in 1 to O wins in 1. Better was g8");
        assert_has(&report, "O in all: blunder 0, mistake 0, inaccuracy 0");
        assert!(report.ends_with("X lost the game at 9. b2??\n"), "{report}");
    }
}

/// Only i3 holds the draw.
const DRAWN: &str =
    "xxooooxx1/xxo1o3x/o1xxx1oxx/o1oo2x2/o1ox1ox2/o2x1xx2/o1o1xxox1/xxoxo3o/xoo1oxoox o 27 i7";

#[test]
fn a_proven_draw_is_shown_and_the_move_that_throws_it_away_is_named() {
    let flags = "--nodes 100000 --option Hash=4 --html page.html";
    let (sandbox, report) = review(&format!("{DRAWN} moves i3"), flags);
    assert_has(&report, "27... i3    proven draw      0  i3\n");
    assert!(!report.contains("threw"), "{report}");
    assert_has(&sandbox.read("page.html"), "\"proven\":\"draw\"");
    let (_, report) = review(&format!("{DRAWN} moves g2"), flags);
    assert_has(&report, "blunder by O: proven draw to X wins in ");
    assert_has(&report, "O threw away a proven draw at 27... g2??\n");
}

#[cfg(unix)]
#[test]
fn a_move_that_draws_proves_no_draw_of_the_position() {
    let sandbox = Sandbox::new();
    let answers =
        "ugi) echo 'id name Ninefold 0'; echo ugiok;; isready) echo readyok;; quit) exit;;
        position*moves*) move=d6;; position*) move=e5;;
        go*) echo \"info score cp 0 wdl 0 1000 0 proven $1 pv $move\"; echo \"bestmove $move\";;";
    sandbox.write("engine.sh", format!("while read -r line; do case $line in {answers} esac done"));
    for (proven, score) in [("draw", "proven draw"), ("atleastdraw", "even")] {
        sandbox.write("game.pgn", "e5");
        let report = sandbox.run(&format!("review game.pgn --engine 'sh engine.sh {proven}'"));
        assert_has(&report, &format!("1. e5       {score} "));
    }
}

#[test]
fn a_won_position_is_never_called_a_proven_draw() {
    // After these moves X wins by force, as `solve` shows.
    let moves = "e8 e5 f6 g8 a4 c2 h6 d7 c3 i8 g6 b7 f3 h8 f4 i1 g1 a1 a3 c7 g2 b4 f2 i5 h4 f1 g3 \
                 c8 h5 e6 d9 b9";
    let (_, report) = review(moves, "--rules classic --nodes 2000 --option Hash=4 --json");
    let proven = &serde_json::from_str::<Value>(&report).unwrap()["moves"][31]["after"]["proven"];
    assert!(proven.is_null() || proven == "X", "{proven}");
}

#[cfg(unix)]
#[test]
fn the_engines_own_choice_is_blamed_once_it_is_proven_to_lose() {
    let sandbox = Sandbox::new();
    let answers =
        "ugi) echo 'id name Ninefold 0'; echo ugiok;; isready) echo readyok;; quit) exit;;
        position*moves*) says='mate 5 pv d6';; position*) says='cp 0 pv e5';;
        go*searchmoves*) echo 'info score cp 0 pv a1'; echo 'bestmove a1';;
        go*) echo \"info score $says\"; echo \"bestmove ${says##* }\";;";
    sandbox.write("engine.sh", format!("while read -r line; do case $line in {answers} esac done"));
    sandbox.write("game.pgn", "e5");
    let report = sandbox.run("review game.pgn --engine 'sh engine.sh'");
    assert_has(&report, "1. e5??     blunder by X: even to O wins in 5. Better was a1.");
}

#[test]
fn every_mistake_is_listed_with_its_message_as_text_and_as_json() {
    let game = |n| {
        format!("[X \"me\"] {THROWN_AWAY} b2 {{+0.35/12 0.021500s {n}s left}} i5 {{0.1s}} 0-1\n")
    };
    let (sandbox, report) = review(&(1..=7).map(game).collect::<Vec<_>>().concat(), FLAGS);
    assert_has(&report, "Better was g8. Message: 1s left\n");
    let json = |flags| -> Value {
        serde_json::from_str(&sandbox.run(&format!("review game.pgn {FLAGS} --json {flags}")))
            .unwrap()
    };
    let one = json("");
    let won = |side, x| json!({ "x": x, "proven": side, "plies": 1 });
    let mut blunder = json!({
        "ply": 1, "side": "X", "fen": "9/xxxxxx1xx/9/9/oooooooo1/9/9/9/9 x 9 0000", "move": "b2",
        "imposed": false, "before": won("X", 100.0), "after": won("O", 0.0), "loss": 100,
        "grade": "blunder", "threw": "win", "best": ["g8"], "message": "1s left",
    });
    assert_eq!((&one["moves"][0], &one["lost_at"]), (&blunder, &json!(1)));
    assert_eq!((&one["moves"][1]["message"], &one["x"]), (&Value::Null, &json!("me")));

    let all = json("--player me");
    blunder["game"] = json!("game.pgn: line 1, game 1");
    assert_eq!((all["mistakes"].as_array().unwrap().len(), &all["mistakes"][0]), (7, &blunder));
    assert_eq!([&all["games"], &all["losses"], &all["phases"][0]["blunders"]], [7, 7, 7]);
    let summary = sandbox.run(&format!("review game.pgn {FLAGS} --player me"));
    assert_eq!(summary.matches("9. b2??").count(), 7);
    assert_has(&summary, "game 7  {7s left}\n");
}

#[test]
fn an_estimate_has_its_chances() {
    let (_, report) = review("e5", &format!("{FLAGS} --json"));
    for when in ["before", "after"] {
        let score = &serde_json::from_str::<Value>(&report).unwrap()["moves"][0][when];
        let [x, draw, o] = [0, 1, 2].map(|index| score["chances"][index].as_f64().unwrap());
        assert!((x + draw + o - 1000.0).abs() < 0.5, "{score}");
        // They are fitted to games, so they need agree with the score only on who is ahead.
        assert!((x - o) * (score["x"].as_f64().unwrap() - 50.0) >= 0.0, "{score}");
    }
}

#[cfg(unix)]
#[test]
fn the_solver_is_switched_on_unless_the_user_has_set_it() {
    for (flag, expected) in [("", "on"), ("--option solver=off", "off")] {
        let sandbox = crate::spy::sandbox();
        sandbox.write("game.pgn", "e5");
        sandbox.run(&format!("review game.pgn {FLAGS} {} {flag}", crate::spy::FLAG));
        let heard = sandbox.read("heard").to_lowercase();
        let values = heard.lines().filter_map(|it| it.strip_prefix("setoption name solver value "));
        assert_eq!(values.collect::<Vec<_>>(), [expected]);
    }
}

#[test]
fn every_move_is_scored_alike_in_every_form_of_record() {
    let (_, report) = review("1. e5 d6 2. a9 b8 *", FLAGS);
    for label in ["\n1. e5", "\n1... d6", "\n2. a9", "\n2... b8"] {
        assert_has(&report, label);
    }
    for record in ["\u{feff}E5, D6,\r\nA9, B8\r\n", "-1 -1\n4 4\n3 3\n0 0\n1 1\n"] {
        assert_eq!(review(record, FLAGS).1, report);
    }
}

#[test]
fn a_game_is_picked_by_its_number() {
    let (sandbox, report) =
        review("[X \"one\"] e5 *\n[X \"two\"] a1 1-0\n", &format!("{FLAGS} --game 2"));
    assert_has(&report, "X: two\n");
    let first = sandbox.output(&format!("review game.pgn {FLAGS}"));
    assert_has(&text(&first.stdout), "X: one\n");
    assert_has(&text(&first.stderr), "--game N");
    sandbox.refuse("review game.pgn --game 3", "there is no game 3: the last is game 2");
}

#[test]
fn a_damaged_game_hides_no_other() {
    let games = "[X \"one\"] e5 {oops *\n\n[X \"two\"] e5 a1 *\n\n[X \"three\"] e5 *\n";
    let (sandbox, report) = review(games, &format!("{FLAGS} --game 3"));
    assert_has(&report, "X: three\n");
    let first = sandbox.output(&format!("review game.pgn {FLAGS}"));
    assert_eq!(text(&first.stdout), report);
    for part in ["game.pgn: line 1, game 1: a comment is never", "line 3, game 2: ", "game 3 of 3"]
    {
        assert_has(&text(&first.stderr), part);
    }
    sandbox.refuse("review game.pgn --game 2", "line 3, game 2: ply 2: illegal move a1");
}

#[test]
fn a_replay_or_a_link_opens_as_it_is() {
    let replay = r#"{"frames": [{"agentId": 0, "stdout": "4 4"}, {"agentId": 1}],
        "agents": [{"codingamer": {"pseudo": "me"}}, {"arenaboss": {"nickname": "Boss"}}]}"#;
    let (sandbox, report) = review(replay, FLAGS);
    assert_has(&report, "X: me\nO: Boss\nX wins (time forfeit) under standard rules");
    let report = sandbox.run(&format!("review https://uttt.ai/init?actions=X40O36 {FLAGS}"));
    assert_has(&report, "under classic rules");
    assert_has(&report, "\n1... d6");
}

#[test]
fn nobody_is_blamed_for_an_imposed_opening() {
    for (moves, flags) in [("b2 {book} i5", ""), ("b2 i5", "--book 1")] {
        let (_, report) = review(&format!("{THROWN_AWAY} {moves}"), &format!("{FLAGS} {flags}"));
        assert_has(&report, "9. b2       O wins in 1   book\n");
        assert_has(&report, "X in all: blunder 0");
        assert!(report.ends_with("The opening was imposed. After it: O wins in 1.\n"), "{report}");
    }
}

#[test]
fn a_persons_comment_about_time_is_shown_whole() {
    let (_, report) = review(&format!("{THROWN_AWAY} b2 {{I had 5s left}} i5"), FLAGS);
    assert_has(&report, "Message: I had 5s left\n");
}

#[test]
fn a_persons_comment_about_a_book_hides_no_mistake() {
    let (_, report) = review(&format!("{THROWN_AWAY} b2 {{Book says this is bad}} i5"), FLAGS);
    assert_has(&report, "X in all: blunder 1");
}

#[test]
fn a_players_games_are_summed_up() {
    let game = |x, o, moves| format!("[White \"{x}\"] [Black \"{o}\"] {THROWN_AWAY} {moves}\n");
    let sandbox = Sandbox::new();
    sandbox.write("a.pgn", game("me", "you", "g8 1-0") + &game("me", "you", "b2 i5 0-1"));
    sandbox.write(
        "b.pgn",
        game("me", "you", "b2 {book} i5 0-1")
            + &game("me", "you", "zz *")
            + &game("him", "you", "b2 i5 0-1")
            + &game("you", "me", "b2 1-0"),
    );
    let output = sandbox.output(&format!("review a.pgn b.pgn --player me {FLAGS}"));
    assert_has(&text(&output.stderr), "b.pgn: line 2, game 2: \"zz\"");
    let summary = text(&output.stdout);
    let summary = summary.split(' ').filter(|it| !it.is_empty()).collect::<Vec<_>>();
    for part in [
        "me, games: 4. Won 1, drawn 0, lost 3, unfinished 0.\n",
        "\nopening, moves 1-10 2 100 100% 50.0 1 0 0 1\nmiddle, moves 11-20 0 0 0% 0.0 0 0 0 0\n",
        "Games lost by forfeit: 1. With no move to blame: 1.\n",
        " 0000 X 2 1 0 1 100% 100\n",
        " X 1 0 0 1 0% 0\n",
        "\n9. b2?? 100 g8 a.pgn: line 2, game 2\n",
    ] {
        assert_has(&summary.join(" "), part);
    }
    sandbox.refuse("review a.pgn --player Me", "the players are \"me\", \"you\"");
    sandbox.refuse("review a.pgn b.pgn", "--player NAME");
}

#[test]
fn a_page_replaces_only_a_page() {
    let (sandbox, _) = review("e5", &format!("{FLAGS} --html page.html"));
    sandbox.write("other.pgn", "[White \"second\"] e6 *");
    sandbox.run(&format!("review other.pgn {FLAGS} --html page.html"));
    assert_has(&sandbox.read("page.html"), "\"second\"");
    // What a shell makes of `review --html *.pgn`.
    sandbox.refuse("review --html game.pgn other.pgn", "is not a page of `ninefold review`");
    assert_eq!(sandbox.read("game.pgn"), "e5");
}

#[test]
fn names_and_comments_stay_text() {
    let record =
        "[X \"</script><b>\\x1b[2J\"] [O \"/* SCRIPT */ \\\"DATA\\\"\"] e5 {<!--<script>} *";
    let (sandbox, report) = review(record, &format!("{FLAGS} --html page.html"));
    assert!(!report.contains('\x1b'));
    let page = sandbox.read("page.html");
    assert_eq!([page.matches("<script").count(), page.matches("</script").count()], [3, 3]);
    let data = page.split_once("id=\"data\">").unwrap().1.split_once("</script>").unwrap().0;
    let view: Value = serde_json::from_str(data).unwrap();
    assert_eq!(view["viewed"]["names"], json!(["</script><b>\x1b[2J", "/* SCRIPT */ \"DATA\""]));
    assert_eq!(view["viewed"]["tree"]["nodes"][1]["comment"], "<!--<script>");
}

#[test]
fn bad_input_is_refused_and_nothing_is_overwritten() {
    let sandbox = Sandbox::new();
    for (record, flags, message) in [
        ("", "", "there is no game in it"),
        ("[X \"a\"] *", "", "no moves"),
        ("40, 36, 0, 8", "", "ninefold convert"),
        ("e5 a1", "", "game.pgn: line 1, game 1: ply 2: illegal move a1"),
        ("e5", "--html ./game.pgn", "which this command reads"),
        ("e5", "--html missing/page.html", "there is no folder"),
        ("e5", "--engine 'MOCK ugi crash' --html page.html", "the engine ended"),
        ("e5", "--engine 'MOCK ugi hang' --movetime 1", "the engine stopped answering"),
    ] {
        sandbox.write("game.pgn", record);
        sandbox.refuse(&format!("review game.pgn {flags}"), message);
        assert_eq!(sandbox.read("game.pgn"), record);
    }
    assert!(!sandbox.path("page.html").exists());
}

#[cfg(unix)]
#[test]
fn a_terminal_shows_the_progress() {
    use std::io::Read;

    let sandbox = Sandbox::new();
    sandbox.write("game.pgn", "e5 d6");
    let terminal = nix::pty::openpty(None, None).unwrap();
    let mut command = sandbox.command(&format!("review game.pgn {FLAGS}"));
    assert!(command.env("TERM", "xterm").stderr(terminal.slave).output().unwrap().status.success());
    drop(command);
    let mut shown = [0; 4096];
    let length = std::fs::File::from(terminal.master).read(&mut shown).unwrap();
    assert_has(&text(&shown[..length]), "/3 positions");
}
