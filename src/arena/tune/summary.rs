//! The values of a run, in the forms that people and other programs take.

use serde_json::{json, Value};

use super::{Parameter, Spsa};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    /// A table, then the options
    Table,
    /// `option.NAME=VALUE` words for `--engine`
    Options,
    /// `NAME, VALUE` lines, as OpenBench gives them
    Openbench,
    /// A parameter file that starts from the tuned values
    Parameters,
}

impl Spsa {
    pub fn format(&self, format: Format) -> String {
        let lines = |line: fn(&Parameter, f64) -> String| {
            self.current().map(|(parameter, value)| line(parameter, value) + "\n").collect()
        };
        match format {
            Format::Table => {
                format!("{}\n\n{}\n\n{}\n", self.headline(), self.table(), self.options())
            }
            Format::Options => self.options() + "\n",
            Format::Openbench => lines(|it, value| format!("{}, {}", it.name, it.settle(value))),
            Format::Parameters => {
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
        let words = self.current().map(|(parameter, value)| {
            let (name, value) = parameter.option(value);
            format!("option.{}={value}", shell_words::quote(&name))
        });
        words.collect::<Vec<_>>().join(" ")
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
        let mut rows = vec![["Parameter", "Start", "Tuned", "Min", "Max"].map(String::from)];
        rows.extend(self.current().map(|(it, value)| {
            let [start, tuned, min, max] =
                [it.start, it.settle(value), it.min, it.max].map(|number| number.to_string());
            [it.name.clone(), start, tuned, min, max]
        }));
        let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
        let [name_width, widths @ ..] = [0, 1, 2, 3, 4].map(|column| width(column).unwrap_or(0));
        let lines = rows.iter().map(|[name, numbers @ ..]| {
            let cells = numbers.iter().zip(widths).map(|(cell, width)| format!("{cell:>width$}"));
            format!("{name:name_width$}  {}", cells.collect::<Vec<_>>().join("  "))
        });
        lines.collect::<Vec<_>>().join("\n")
    }
}
