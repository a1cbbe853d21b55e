//! The constants of the search, as options.

use crate::process::*;

const ONE_MOVE_DRAWS: &str =
    "xxooooxx1/xxo1o3x/o1xxx1oxx/o1oo2x2/o1ox1ox2/o2x1xx2/o1o1xxox1/xxoxo3o/xoo1oxoox o 27 i7";

/// Each constant's name, value, least value and greatest value.
fn constants(commands: &str) -> Vec<[String; 4]> {
    let fields = |line: &String| {
        let key = |key| field(line, key).to_owned();
        [line.split(' ').next().unwrap().into(), key("value"), key("min"), key("max")]
    };
    run(format!("{commands}\nconstants")).iter().map(fields).collect()
}

#[test]
fn they_are_set_by_name_for_every_evaluator_but_not_shown_to_hosts() {
    let handshake = run("ugi").concat();
    assert!(constants("").iter().all(|[name, ..]| !handshake.contains(name)));
    for evaluator in ["network", "playouts"] {
        let changed = constants(&format!(
            "setoption name firstplayreduction value -0.125\n\
             setoption name Evaluator value {evaluator}"
        ));
        assert!(changed.iter().any(|it| it[..2] == ["FirstPlayReduction", "-0.125"]));
    }
}

#[test]
fn they_steer_the_search() {
    let depth = |exploration| {
        let lines = run(format!("setoption name Exploration value {exploration}\ngo nodes 5000"));
        number(last_infos(&lines)[0], "depth")
    };
    assert!(depth(0.1) > depth(20.0));
}

#[test]
fn what_is_no_number_in_range_is_refused() {
    for value in ["nan", "inf", "-1", "1e39", "1,5", ""] {
        let lines = run(format!("setoption name Exploration value {value}"));
        assert!(lines[0].contains("error Exploration must be a number from 0 to 20"), "{lines:?}");
    }
}

#[test]
fn the_search_is_sound_at_the_ends_of_their_ranges() {
    let all = constants("");
    for round in 0..24_u64 {
        let ends = round.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ (round % 2).wrapping_neg();
        let setting = |(index, it): (usize, &[String; 4])| {
            format!("setoption name {} value {}", it[0], it[2 + (ends >> index & 1) as usize])
        };
        let settings: Vec<_> = all.iter().enumerate().map(setting).collect();
        let lines = run(format!(
            "setoption name Threads value {}\n{}\ngo nodes 3000\nmoves e5\ngo p2time 20 p2inc 5\n\
             position fen {ONE_MOVE_DRAWS}\ngo nodes 1000000",
            1 + round % 2,
            settings.join("\n")
        ));
        assert_eq!(starting_with(&lines, "bestmove ").len(), 3, "{settings:?}");
        let proof = last_infos(&lines)[2];
        assert_eq!([field(proof, "proven"), field(proof, "pv")], ["draw", "i3"], "{settings:?}");
    }
}
