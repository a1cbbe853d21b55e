//! Simultaneous perturbation stochastic approximation (SPSA), with OpenBench's schedule of steps.
//!
//! An iteration shifts all parameters at once, each up or down at random, and plays those values
//! against their mirror image. The parameters then step towards the side that won.

use std::collections::HashSet;

use serde_json::{json, Value};

use super::Parameter;
use crate::arena::player::fill_placeholders;
use crate::arena::stats::columns;
use crate::support::random::Random;

/// Keeps the shifts apart from the openings, which come from the same seed.
const SEED_SALT: u64 = u64::from_be_bytes(*b"\0\0\0\0SPSA");
/// A whole number must be shifted by this much for the two sides to differ.
const MIN_INT_SHIFT: f64 = 0.5;
const PATH_POINTS: u64 = 400;

#[derive(Clone, Copy, Debug)]
pub struct SpsaSettings {
    pub iterations: u64,
    /// The pairs of games in one iteration.
    pub pairs_per: u64,
    /// How fast the steps shrink.
    pub alpha: f64,
    /// How fast the shifts shrink.
    pub gamma: f64,
    /// Damps the first steps, as if this share of the run had gone before them.
    pub a_ratio: f64,
    pub seed: u64,
}

impl SpsaSettings {
    pub fn games(&self) -> u64 {
        2 * self.pairs_per * self.iterations
    }

    /// The shift `c` of an iteration counted from 0, and its step `r * c` for each net win.
    pub(super) fn gains(&self, parameter: &Parameter, iteration: u64) -> (f64, f64) {
        let (now, end) = (iteration as f64 + 1.0, self.iterations as f64);
        let damping = self.a_ratio * end;
        let least = if parameter.is_int { MIN_INT_SHIFT } else { 0.0 };
        let shift = (parameter.c_end * (end / now).powf(self.gamma)).max(least);
        let a_end = parameter.r_end * parameter.c_end.powi(2);
        let a = a_end * ((damping + end) / (damping + now)).powf(self.alpha);
        (shift, a / shift)
    }

    /// For each parameter, the direction of its shift, and a number from 0 to 1 for rounding.
    fn draws(&self, iteration: u64) -> impl Iterator<Item = (f64, f64)> {
        const STEPS: usize = 1 << 24;
        let mut random = Random::new(self.seed ^ SEED_SALT, iteration);
        std::iter::repeat_with(move || {
            ([-1.0, 1.0][random.below(2)], random.below(STEPS) as f64 / STEPS as f64)
        })
    }
}

/// How an iteration ended, for the first of its two sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct IterationResult {
    pub iteration: u64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// The games that either side lost other than on the board.
    pub faults: u64,
}

pub struct Spsa {
    pub parameters: Vec<Parameter>,
    pub settings: SpsaSettings,
    /// The player's `KEY=VALUE` settings in which a `{NAME}` may stand.
    pub templates: Vec<(String, String)>,
    pub(super) values: Vec<f64>,
    /// A few hundred samples of the games played and the values by then.
    pub(super) path: Vec<(u64, Vec<f64>)>,
    pub(super) draws: u64,
    pub(super) faults: u64,
    /// Iterations played at once may end in any order.
    done: HashSet<u64>,
}

impl Spsa {
    pub fn new(parameters: Vec<Parameter>, settings: SpsaSettings) -> Self {
        let values: Vec<f64> = parameters.iter().map(|parameter| parameter.start).collect();
        let path = vec![(0, values.clone())];
        Self {
            parameters,
            settings,
            templates: Vec::new(),
            values,
            path,
            draws: 0,
            faults: 0,
            done: HashSet::new(),
        }
    }

    pub fn games(&self) -> u64 {
        2 * self.settings.pairs_per * self.done.len() as u64
    }

    pub fn is_finished(&self) -> bool {
        self.games() == self.settings.games()
    }

    pub(super) fn awaits(&self, iteration: u64) -> bool {
        iteration < self.settings.iterations && !self.done.contains(&iteration)
    }

    /// The options of an iteration's two sides.
    pub(super) fn sides(&self, iteration: u64) -> [Vec<(String, String)>; 2] {
        [1.0, -1.0].map(|side| {
            let draws = self.settings.draws(iteration);
            let options = self.current().zip(draws).map(|((parameter, value), (sign, dither))| {
                let shifted = value + side * sign * self.settings.gains(parameter, iteration).0;
                // Rounding at random keeps the mean of a whole number at its fractional value.
                parameter.option(if parameter.is_int {
                    (shifted + dither).floor()
                } else {
                    shifted
                })
            });
            options.collect()
        })
    }

    pub fn learn(&mut self, outcome: IterationResult) {
        let IterationResult { iteration, wins, draws, losses, faults } = outcome;
        let net_wins = wins as f64 - losses as f64;
        let shifts = self.parameters.iter().zip(self.settings.draws(iteration));
        for (value, (parameter, (sign, _))) in self.values.iter_mut().zip(shifts) {
            let step = self.settings.gains(parameter, iteration).1 * sign * net_wins;
            *value = (*value + step).clamp(parameter.min, parameter.max);
        }
        self.done.insert(iteration);
        self.draws += draws;
        self.faults += faults;
        if (self.done.len() as u64).is_multiple_of(self.settings.iterations.div_ceil(PATH_POINTS)) {
            self.path.push((self.games(), self.values.clone()));
        }
    }

    /// Each parameter with its value now.
    pub(super) fn current(&self) -> impl Iterator<Item = (&Parameter, f64)> {
        self.parameters.iter().zip(self.values.iter().copied())
    }

    pub fn format(&self, format: ValuesFormat) -> String {
        let lines = |line: fn(&Parameter, f64) -> String| {
            self.current().map(|(parameter, value)| line(parameter, value) + "\n").collect()
        };
        match format {
            ValuesFormat::Table => {
                format!("{}\n\n{}\n{}\n", self.headline(), self.table(), self.options())
            }
            ValuesFormat::Options => self.options() + "\n",
            ValuesFormat::Openbench => {
                lines(|it, value| format!("{}, {}", it.name, it.settle(value)))
            }
            ValuesFormat::Parameters => {
                lines(|it, value| Parameter { start: it.trim(value), ..it.clone() }.to_string())
            }
        }
    }

    /// The values on one line, for a display of progress.
    pub fn brief(&self) -> String {
        let words = self.current().map(|(it, value)| format!("{}={}", it.name, it.settle(value)));
        words.collect::<Vec<_>>().join(" ")
    }

    /// The values, as words for `--engine`.
    pub(super) fn options(&self) -> String {
        let values: Vec<_> =
            self.current().map(|(parameter, value)| parameter.option(value)).collect();
        let has_place = |text: &str, name: &str| text.contains(&format!("{{{name}}}"));
        let mut words = Vec::new();
        for (key, template) in &self.templates {
            // One argument makes no sense without the others.
            let mut of_this_key = self.templates.iter().filter(|(other, _)| other == key);
            if of_this_key.any(|(_, text)| values.iter().any(|(name, _)| has_place(text, name))) {
                words.push(format!(
                    "{key}={}",
                    shell_words::quote(&fill_placeholders(template, &values))
                ));
            }
        }
        for (name, value) in &values {
            if !self.templates.iter().any(|(_, text)| has_place(text, name)) {
                words.push(format!("option.{}={value}", shell_words::quote(name)));
            }
        }
        words.join(" ")
    }

    pub fn json(&self, interrupted: bool) -> Value {
        let parameters = self.current().map(|(parameter, value)| {
            let Parameter { name, is_int, start, min, max, .. } = parameter;
            let value = parameter.settle(value);
            let (kind, value) =
                if *is_int { ("int", json!(value as i64)) } else { ("float", json!(value)) };
            json!({ "name": name, "type": kind, "start": start, "min": min, "max": max, "value": value })
        });
        json!({
            "version": 1,
            "games": self.games(),
            "planned_games": self.settings.games(),
            "draws": self.draws,
            "faults": self.faults,
            "interrupted": interrupted,
            "parameters": parameters.collect::<Vec<_>>(),
        })
    }

    pub(super) fn headline(&self) -> String {
        let (games, planned) = (self.games(), self.settings.games());
        format!("Games: {games} of {planned}, draws: {}, faults: {}", self.draws, self.faults)
    }

    fn table(&self) -> String {
        let mut rows = vec![["Parameter", "Start", "Tuned", "Min", "Max"].map(String::from).into()];
        for (parameter, value) in self.current() {
            let numbers = [parameter.start, parameter.settle(value), parameter.min, parameter.max];
            rows.push(
                [parameter.name.clone()]
                    .into_iter()
                    .chain(numbers.map(|it| it.to_string()))
                    .collect(),
            );
        }
        columns(&rows)
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum ValuesFormat {
    /// A table, then the options
    Table,
    /// `option.NAME=VALUE` words for `--engine`
    Options,
    /// `NAME, VALUE` lines, as OpenBench gives them
    Openbench,
    /// A parameter file that starts from the tuned values
    Parameters,
}
