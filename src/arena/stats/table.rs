//! The statistics of a match, for people.

use std::fmt;

use super::columns::write_columns;
use super::elo::Estimate;
use super::sprt::{Hypothesis, Model, Sprt, SprtState};
use super::summary::{Engine, Standing, Summary};
use super::tally::Tally;
use crate::support::quoted::printable;

/// Those of a round robin of eight. A gauntlet's are listed however many they are.
const MAX_LISTED_PAIRINGS: usize = 28;
const MAX_CROSS_TABLE_ENGINES: usize = 20;

impl Tally {
    /// The first engine's running score, in a few words.
    pub fn headline(&self, sprt: Option<Sprt>) -> String {
        let Some((name, results)) = self.first() else { return String::new() };
        let llr = sprt.map(|sprt| sprt.state(results.effective_pairs()).llr);
        let llr = llr.map(|llr| format!(", LLR {llr:.2}")).unwrap_or_default();
        let repeats = match results.repeats {
            0 => String::new(),
            repeats => format!(", {repeats} repeated"),
        };
        let standing = Standing::from(results);
        format!("{} {standing}, Elo {}{llr}{repeats}", printable(name), standing.elo)
    }
}

impl Summary {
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

    /// Each row's points against each column, and their games.
    fn write_cross_table(&self, f: &mut fmt::Formatter<'_>, ranking: &[usize]) -> fmt::Result {
        let numbers = (1..=ranking.len()).map(|number| number.to_string());
        let mut rows = vec![["Points/games".into()].into_iter().chain(numbers).collect()];
        for (&engine, number) in ranking.iter().zip(1..) {
            let cells = ranking.iter().map(|&opponent| match self.points(engine, opponent) {
                Some((points, games)) => format!("{points}/{games}"),
                None => "-".into(),
            });
            let name = format!("{number:>2} {}", printable(&self.engines[engine].name));
            rows.push([name].into_iter().chain(cells).collect());
        }
        write_columns(f, &rows)
    }

    /// One table for each group.
    fn write_ratings(&self, f: &mut fmt::Formatter<'_>, ranking: &[usize]) -> fmt::Result {
        let heading =
            "Engine|Rating|Score|Games|Wins|Draws|Losses|Faults|Slowest ms (first, later)";
        let engines: Vec<&Engine> = ranking.iter().map(|&place| &self.engines[place]).collect();
        let is_split = self.group_count() > 1;
        for group in engines.chunk_by(|a, b| !is_split || a.group == b.group) {
            if let Some(number) = group[0].group.filter(|_| is_split) {
                writeln!(f, "Group {number}, rated apart: it never met the others")?;
            }
            let mut rows = vec![heading.split('|').map(String::from).collect()];
            rows.extend(group.iter().copied().map(row));
            write_columns(f, &rows)?;
            writeln!(f)?;
        }
        Ok(())
    }
}

fn row(engine: &Engine) -> Vec<String> {
    let Engine { standing, faults, .. } = engine;
    let faults = [
        (faults.time, "time"),
        (faults.illegal, "illegal"),
        (faults.crash, "crash"),
        (faults.flood, "flood"),
    ];
    let faults = faults.iter().filter(|(count, _)| *count > 0);
    let faults: Vec<String> = faults.map(|(count, kind)| format!("{count} {kind}")).collect();
    let is_anchor = engine.rating.high - engine.rating.low == 0.0;
    let rating = if is_anchor {
        format!("{:+.1} (anchor)", engine.rating.value)
    } else {
        engine.rating.to_string()
    };
    let slowest = [engine.slowest_first_reply_ms, engine.slowest_later_reply_ms];
    vec![
        printable(&engine.name),
        rating,
        if standing.games == 0 { "-".into() } else { format!("{:.1}%", 100.0 * standing.score) },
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
        let Self { games, x_wins, draws, o_wins, engines, .. } = self;
        if (1..=MAX_LISTED_PAIRINGS.max(engines.len())).contains(&self.pairings.len()) {
            self.write_pairings(f)?;
            if let Some(sprt) = self.sprt {
                writeln!(f, "  {sprt}")?;
            }
            writeln!(f)?;
        }
        let ranking = self.ranking();
        if engines.len() > MAX_CROSS_TABLE_ENGINES {
            writeln!(f, "The cross table is too wide to show: --csv and --html have it.\n")?;
        } else if engines.len() > 2 {
            self.write_cross_table(f, &ranking)?;
            writeln!(f)?;
        }
        self.write_ratings(f, &ranking)?;
        write!(f, "Games: {games} (X won {x_wins}, O won {o_wins}, drawn {draws}).")?;
        writeln!(f, " Intervals are 95%.")?;
        if engines.iter().any(|engine| [0.0, 1.0].contains(&engine.standing.score)) {
            writeln!(f, "A score of 100% or 0% is rated as if one game had been drawn.")?;
        }
        Ok(())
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
