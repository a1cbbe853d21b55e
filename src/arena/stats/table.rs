//! The statistics of a match, for people.

use std::fmt;

use super::elo::Estimate;
use super::sprt::{Hypothesis, Model, SprtState};
use super::summary::{Engine, Standing, Summary};

/// A name or message with nothing in it that a terminal would act on.
pub fn printable(text: &str) -> String {
    let shown = |letter: char| {
        if letter.is_control() {
            letter.escape_default().to_string()
        } else {
            letter.to_string()
        }
    };
    text.chars().map(shown).collect()
}

impl Summary {
    /// The first engine's running score, in a few words.
    pub fn headline(&self) -> String {
        let Some(Engine { name, standing, .. }) = self.engines.first() else {
            return String::new();
        };
        let llr = self.sprt.map(|sprt| format!(", LLR {:.2}", sprt.llr)).unwrap_or_default();
        format!("{} {standing}, Elo {}{llr}", printable(name), standing.elo)
    }

    fn write_pairings(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for pairing in &self.pairings {
            let (name, opponent) = (printable(&pairing.name), printable(&pairing.opponent));
            let standing = &pairing.standing;
            writeln!(f, "{name} against {opponent}: {standing}, {:.1}%", 100.0 * standing.score)?;
            let Standing { elo, normalised_elo, los, repeats, effective_games, .. } = standing;
            writeln!(f, "  Elo {elo}, normalised {normalised_elo}, LOS {:.1}%", 100.0 * los)?;
            write!(f, "  Pairs, worst to best: {:?}", standing.pairs)?;
            match standing.unpaired {
                0 => writeln!(f)?,
                unpaired => writeln!(f, ", unpaired games: {unpaired}")?,
            }
            if *repeats > 0 {
                writeln!(f, "  Repeated games: {repeats}, so all count as {effective_games:.0}")?;
            }
        }
        Ok(())
    }

    fn write_ratings(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut engines: Vec<&Engine> = self.engines.iter().collect();
        if engines.len() > 2 {
            engines.sort_by(|a, b| b.standing.score.total_cmp(&a.standing.score));
        }
        let heading = [
            "Engine",
            "Elo",
            "Games",
            "Wins",
            "Draws",
            "Losses",
            "Faults",
            "Slowest ms (first, later)",
        ];
        let mut rows = vec![heading.map(String::from)];
        rows.extend(engines.into_iter().map(row));
        let widths: [usize; 8] = std::array::from_fn(|column| {
            rows.iter().map(|row| row[column].chars().count()).max().unwrap_or_default()
        });
        for row in rows {
            let padding = " ".repeat(widths[0] - row[0].chars().count());
            write!(f, "{}{padding}", row[0])?;
            for (cell, width) in row.iter().zip(widths).skip(1) {
                write!(f, "  {cell:>width$}")?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

fn row(engine: &Engine) -> [String; 8] {
    let Engine { standing, faults, .. } = engine;
    let faults = [
        (faults.time, "time"),
        (faults.illegal, "illegal"),
        (faults.crash, "crash"),
        (faults.flood, "flood"),
    ];
    let faults = faults.iter().filter(|(count, _)| *count > 0);
    let faults: Vec<String> = faults.map(|(count, kind)| format!("{count} {kind}")).collect();
    let slowest = [engine.slowest_first_reply_ms, engine.slowest_later_reply_ms];
    [
        printable(&engine.name),
        standing.elo.to_string(),
        standing.games.to_string(),
        standing.wins.to_string(),
        standing.draws.to_string(),
        standing.losses.to_string(),
        if faults.is_empty() { "0".into() } else { faults.join(", ") },
        slowest.map(|time| time.map_or("-".into(), |time| format!("{time:.1}"))).join(", "),
    ]
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { games, x_wins, draws, o_wins, .. } = self;
        self.write_pairings(f)?;
        if let Some(sprt) = self.sprt {
            writeln!(f, "  {sprt}")?;
        }
        writeln!(f)?;
        self.write_ratings(f)?;
        write!(f, "\nGames: {games} (X won {x_wins}, O won {o_wins}, drawn {draws}).")?;
        writeln!(f, " Intervals are 95%.")
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "+{} ={} -{}", self.wins, self.draws, self.losses)
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.value.is_nan() {
            return f.write_str("unknown");
        }
        write!(f, "{:+.1} [{:+.1}, {:+.1}]", self.value, self.low, self.high)
    }
}

impl fmt::Display for SprtState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { test, llr, lower_bound, upper_bound, .. } = self;
        let model = match test.model {
            Model::Normalised => "normalised",
            Model::Logistic => "logistic",
        };
        let verdict = match self.accepted {
            Some(Hypothesis::H0) => "H0 accepted",
            Some(Hypothesis::H1) => "H1 accepted",
            None => "undecided",
        };
        write!(f, "SPRT of {model} Elo {} against {}: ", test.elo0, test.elo1)?;
        write!(f, "LLR {llr:.2} ({lower_bound:.2}, {upper_bound:.2}), {verdict}")
    }
}
