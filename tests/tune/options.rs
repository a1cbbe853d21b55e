//! No option is tuned in vain.

use crate::support::{assert_has, text, Sandbox};
use crate::{sandbox, TUNE};

#[test]
fn an_option_that_the_engine_refuses_stops_the_run_before_any_game() {
    let sandbox = Sandbox::new();
    let (own, stderr) =
        ("tune p.txt --option Hash=1 --option Evaluator=playouts", format!("{TUNE} arg=stderr"));
    for (command, line, message) in [
        (own, "Explorashun, float, 1, 0, 3", "refuses Explorashun=0.333: "),
        (own, "Level, int, 1, 0, 3", "MIN is 0, but the option starts at 1"),
        (TUNE, "Bais, float, 1, 0, 3", "No such option: Bais"),
        (TUNE, "C, float, 1, 0, 3", "No such option: C"),
        (&stderr, "O, float, 1, 0, 3", "no option O"),
        (&format!("{TUNE} option.Depth=31"), "Bias, float, 1, 0, 3", "the option ends at 30"),
        (&format!("{TUNE} env.X={{Bais}}"), "Bias, float, 1, 0, 3", "no parameter is named Bais"),
        (&stderr, "Bais, float, 1, 0, 3", "no option Bais"),
        (TUNE, "Whole, float, 1, 0, 3", "refuses Whole=0.333: it ended"),
        (TUNE, "depth, float, 1, 0, 3", "its type must be int"),
        (TUNE, "Depth, int, 1, 0, 31", "MAX is 31, but the option ends at 30"),
        (TUNE, "Ponder, int, 1, 0, 1", "a check option"),
        (&format!("{TUNE} option.Hsah=1"), "Bias, float, 1, 0, 3", "No such option: Hsah"),
        (&format!("{TUNE} option.bias=1"), "Bias, float, 1, 0, 3", "cannot be fixed too"),
        (&format!("{TUNE} proto=codingame"), "Bias, float, 1, 0, 3", "put {Bias} where it takes"),
        (TUNE, "# one\nBias, float, 1, 0", "p.txt: line 2: expected the 7 fields"),
    ] {
        sandbox.write("p.txt", format!("{line}, 1, 0.002"));
        sandbox.refuse(&format!("{command} --games 2"), message);
        assert!(!sandbox.path("p.state").exists() && !sandbox.path("p.html").exists());
    }
}

#[test]
fn an_unlisted_option_draws_a_warning_only_if_a_refusal_would_not_show() {
    let messages = |habit| {
        let output = sandbox().output(&format!("{TUNE} arg={habit} --games 2"));
        assert!(output.status.success(), "{output:?}");
        text(&output.stderr)
    };
    assert!(!messages("plain").contains("warning") && !messages("stderr").contains("warning"));
    assert_has(&messages("silent"), "does not list Bias, and says nothing of unknown options");
}

#[test]
fn a_later_refusal_stops_the_run_and_keeps_its_results() {
    let sandbox = sandbox();
    let output = sandbox.output(&format!("{TUNE} arg=fickle --games 20"));
    assert_eq!(output.status.code(), Some(1));
    assert_has(&text(&output.stderr), "Bias is fixed now");
    assert_has(&text(&output.stdout), "Games: 6 of 20");
    assert_has(&sandbox.read("p.html"), "Games: 6 of 20");
}

#[test]
fn what_an_engine_always_says_is_no_refusal() {
    let sandbox = Sandbox::new();
    sandbox.write("p.txt", "C, float, 1, 0, 3, 1, 0.002");
    assert_has(&sandbox.run(&format!("{TUNE} arg=has-c --games 2")), "Games: 2 of 2");
}

#[cfg(unix)]
#[test]
fn values_reach_a_bot_or_an_engine_through_its_arguments_and_variables() {
    for protocol in ["codingame", "ugi"] {
        let sandbox = sandbox();
        sandbox.write("bot", format!("echo \"$2 $DEPTH\" >> seen; exec \"$1\" {protocol}"));
        let player = format!("'cmd=sh bot' proto={protocol}");
        let options = sandbox.run(&format!(
            "tune p.txt --engine {player} arg=MOCK arg=--bias={{Bias}} env.DEPTH={{Depth}} \
             --movetime 60000 --iterations 3 --format options"
        ));
        let seen = sandbox.read("seen");
        let values =
            seen.lines().map(|line| line.strip_prefix("--bias=").unwrap().split_once(' ').unwrap());
        let values: std::collections::HashSet<_> = values.collect();
        assert!(values.len() >= 6, "{seen}");
        assert!(values
            .iter()
            .all(|(bias, depth)| bias.parse::<f64>().is_ok() && depth.parse::<u8>().is_ok()));
        assert!(options.contains(" env.DEPTH=") && !options.contains(['{', '}']), "{options}");
        sandbox.run(&format!("match --engine {player} {options} --engine cmd=MOCK arg=ugi --movetime 60000 --games 1"));
    }
}
