use super::parameter::add_line;
use super::{plot, IterationResult, Parameter, Spsa, SpsaSettings, ValuesFormat};
use crate::support::random::Random;

fn read(text: &str) -> anyhow::Result<Vec<Parameter>> {
    let mut parameters = Vec::new();
    text.lines().try_for_each(|line| add_line(&mut parameters, line))?;
    Ok(parameters)
}

fn start(text: &str, iterations: u64, seed: u64) -> Spsa {
    let settings =
        SpsaSettings { iterations, pairs_per: 1, alpha: 0.602, gamma: 0.101, a_ratio: 0.1, seed };
    Spsa::new(read(text).unwrap(), settings)
}

fn numbers(spsa: &Spsa, iteration: u64) -> [Vec<f64>; 2] {
    spsa.sides(iteration).map(|side| side.iter().map(|(_, it)| it.parse().unwrap()).collect())
}

#[test]
fn the_gains_are_those_of_openbench() {
    let spsa = start("F, float, 1, 0, 9, 0.125, 0.002\nI, int, 1, 0, 9, 0.3, 0.002", 25_000, 1);
    for parameter in &spsa.parameters {
        for iteration in [0, 999, 24_999] {
            // As OpenBench puts it: constants for the run, divided down at iteration k.
            let (k, total, big_a) = (iteration as f64 + 1.0, 25_000.0_f64, 2500.0);
            let a = parameter.r_end * parameter.c_end.powi(2) * (big_a + total).powf(0.602);
            let c = parameter.c_end * total.powf(0.101) / k.powf(0.101);
            let c = if parameter.is_int { c.max(0.5) } else { c };
            let r = a / (big_a + k).powf(0.602) / c.powi(2);
            let (shift, step) = spsa.settings.gains(parameter, iteration);
            assert!((shift / c - 1.0).abs() < 1e-12 && (step / (r * c) - 1.0).abs() < 1e-12);
        }
    }
    assert_eq!(spsa.settings.gains(&spsa.parameters[0], 24_999), (0.125, 0.002 * 0.125));
}

/// Each parameter starts 40 Elo from its best, and games are as noisy as real ones.
#[test]
fn it_finds_a_known_optimum() {
    let file = "Signed, float, 0.5, -4, 4, 0.6, 0.004\n\
                Small, float, 0.001, 0, 0.02, 0.0012, 0.004\n\
                Whole, int, -40, -200, 200, 30, 0.004";
    let (best, scales) = ([-1.5, 0.005, 60.0], [2.0, 0.004, 100.0]);
    let elo = |values: &[f64]| -> f64 {
        (0..3).map(|at| -40.0 * ((values[at] - best[at]) / scales[at]).powi(2)).sum()
    };
    for seed in 1..=3 {
        let (mut spsa, mut luck) = (start(file, 20_000, seed), Random::new(seed, 0));
        for iteration in 0..20_000 {
            let [first, second] = numbers(&spsa, iteration).map(|side| elo(&side));
            let chance = 1.0 / (1.0 + 10f64.powf((second - first) / 400.0));
            let wins =
                (0..2).filter(|_| (luck.below(100_000) as f64) < chance * 1e5).count() as u64;
            spsa.learn(IterationResult {
                iteration,
                wins,
                losses: 2 - wins,
                ..IterationResult::default()
            });
        }
        assert!(spsa.is_finished() && spsa.path.len() == 401);
        assert!(elo(&spsa.values) > -5.0, "seed {seed}: {:?}", spsa.values);
    }
}

#[test]
fn the_sides_stay_in_range_and_whole_numbers_keep_their_mean() {
    let spsa = start("I, int, -2.25, -9, 9, 0.1, 0.002\nF, float, 0, -0.1, 0, 5, 0.002", 4000, 1);
    let mut sum = 0.0;
    for iteration in 0..4000 {
        let [first, second] = numbers(&spsa, iteration);
        assert_eq!(format!("{} {}", (first[0] - second[0]).abs(), first[1] + second[1]), "1 -0.1");
        assert!(spsa.sides(iteration).iter().all(|side| !side[0].1.contains('.')));
        sum += first[0] + second[0];
    }
    assert!((sum / 8000.0 + 2.25).abs() < 0.03, "{sum}");
}

#[test]
fn lines_are_read_as_people_and_spreadsheets_write_them() {
    let clean = read("Move Bias#2, float, -1.5, -4, 4, 0.25, 0.002").unwrap();
    assert_eq!(clean[0].to_string(), "Move Bias#2, float, -1.5, -4, 4, 0.25, 0.002");
    for text in [
        "Move Bias#2,FLOAT,-1.50,-4.0,+4,.25,2e-3,,",
        "# search\n\n // more\n  Move Bias#2 ,\tfloat,\t-1.5,\t-4,\t4,\t0.25,\t0.002 # a; b; c",
        "name,type,value,min,max,c_end,r_end\n,,,\n\"Move Bias#2\",\"float\",-1.5,-4,4,0.25,0.002",
        "Move Bias#2;float;\u{2212}1.5;-4;4;0.25;0.002",
        "Move Bias#2\tfloat\t-1.5\t-4\t4\t0.25\t0.002",
    ] {
        assert_eq!(read(text).unwrap(), clean, "{text}");
    }
}

#[test]
fn a_line_that_cannot_be_tuned_says_why() {
    for (text, message) in [
        ("A, 1, 0, 9, 1, 0.002", "Add int or float"),
        ("A, float, 1,5, 0, 9, 1, 0.002", "but found 8"),
        ("A;float;1,5;0;9;1;0.002", "START must be a number"),
        ("A, spin, 1, 0, 9, 1, 0.002", "int or float"),
        ("name,type,min,max,value,c_end,r_end", "int or float"),
        ("A, int, 10, 0, 9, 1, 0.002", "START 10 is not from"),
        ("A, int, 0.5, 0.2, 0.8, 1, 0.002", "no whole number"),
        ("A, float, 1, 0, inf, 1, 0.002", "MAX must be"),
        ("A, float, NaN, 0, 9, 1, 0.002", "START must be"),
        ("A, float, 1, 0, 9, 0, 0.002", "above 0"),
        ("A, float, 1, 0, 9, 1, -0.002", "above 0"),
        ("A value 3, int, 1, 0, 9, 1, 0.002", "name of an option"),
        ("A, int, 1, 0, 9, 1, 0.002\na, int, 1, 0, 9, 1, 0.002", "twice"),
    ] {
        let error = read(text).unwrap_err().to_string();
        assert!(error.contains(message), "{text}: {error}");
    }
}

#[test]
fn values_are_written_to_be_pasted_and_names_stay_text() {
    let mut spsa = start("<b> $x, float, 0, -1, 1, 1e-7, 0.002\nN, int, 3, -9, 9, 1, 0.002", 9, 1);
    spsa.values = vec![-1.234_567e-7, -0.3];
    assert_eq!(spsa.format(ValuesFormat::Options), "option.'<b> $x'=-0.0000001235 option.N=0\n");
    assert_eq!(spsa.format(ValuesFormat::Openbench), "<b> $x, -0.0000001235\nN, 0\n");
    let next = read(&spsa.format(ValuesFormat::Parameters)).unwrap();
    assert_eq!(next[1], Parameter { start: -0.3, ..spsa.parameters[1].clone() });
    let page = plot(&spsa);
    assert!(page.contains(r"\u003cb> $x") && !page.contains("<b> $x"));
}
