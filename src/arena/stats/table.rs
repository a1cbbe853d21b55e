//! The statistics of a match, for people.

use std::fmt;

use super::summary::{Entry, Performance, Summary};
use crate::arena::client::FaultKind;
use crate::support::quoted::printable;

/// Those of a round robin of eight. A gauntlet's are listed however many they are.
const MAX_LISTED_PAIRINGS: usize = 28;
const MAX_CROSS_TABLE_ENGINES: usize = 20;

fn write_pairings(summary: &Summary, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    for pairing in &summary.pairings {
        let (name, opponent) = (printable(&pairing.name), printable(&pairing.opponent));
        let standing = &pairing.standing;
        writeln!(f, "{name} against {opponent}: {standing}, {:.1}%", 100.0 * standing.score)?;
        let Performance { elo, normalised_elo, los, repeats, effective_games, .. } = standing;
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
fn write_cross_table(
    summary: &Summary,
    f: &mut fmt::Formatter<'_>,
    ranking: &[usize],
) -> fmt::Result {
    let numbers = (1..=ranking.len()).map(|number| number.to_string());
    let mut rows = vec![["Points/games".into()].into_iter().chain(numbers).collect()];
    for (&engine, number) in ranking.iter().zip(1..) {
        let cells = ranking.iter().map(|&opponent| match summary.points(engine, opponent) {
            Some((points, games)) => format!("{points}/{games}"),
            None => "-".into(),
        });
        let name = format!("{number:>2} {}", printable(&summary.engines[engine].name));
        rows.push([name].into_iter().chain(cells).collect());
    }
    f.write_str(&columns(&rows))
}

/// One table for each group.
fn write_ratings(summary: &Summary, f: &mut fmt::Formatter<'_>, ranking: &[usize]) -> fmt::Result {
    let heading = "Engine|Rating|Score|Games|Wins|Draws|Losses|Points|Faults|Slowest ms (first, later)|CPU s|Peak MiB";
    let engines: Vec<&Entry> = ranking.iter().map(|&place| &summary.engines[place]).collect();
    let is_split = summary.group_count() > 1;
    for group in engines.chunk_by(|a, b| !is_split || a.group == b.group) {
        if let (true, Some(number)) = (is_split, group[0].group) {
            writeln!(f, "Group {number}, rated apart: it never met the others")?;
        }
        let mut rows = vec![heading.split('|').map(String::from).collect()];
        rows.extend(group.iter().copied().map(row));
        writeln!(f, "{}", columns(&rows))?;
    }
    Ok(())
}

fn row(engine: &Entry) -> Vec<String> {
    let Entry { standing, faults, resources, .. } = engine;
    let faults = faults.0.iter().zip(FaultKind::NAMES).filter(|(count, _)| **count > 0);
    let faults: Vec<String> = faults.map(|(count, kind)| format!("{count} {kind}")).collect();
    let is_anchor = engine.rating.high - engine.rating.low == 0.0;
    let rating = if is_anchor {
        format!("{:+.1} (anchor)", engine.rating.value)
    } else {
        engine.rating.to_string()
    };
    let slowest = [engine.slowest_first_reply_ms, engine.slowest_later_reply_ms];
    let measured = |number: Option<f64>| number.map_or("-".into(), |it| format!("{it:.1}"));
    vec![
        printable(&engine.name),
        rating,
        if standing.games == 0 { "-".into() } else { format!("{:.1}%", 100.0 * standing.score) },
        standing.games.to_string(),
        standing.wins.to_string(),
        standing.draws.to_string(),
        standing.losses.to_string(),
        standing.points.to_string(),
        if faults.is_empty() { "0".into() } else { faults.join(", ") },
        slowest.map(measured).join(", "),
        measured(resources.cpu_seconds),
        measured(resources.peak_mib),
    ]
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { games, x_wins, draws, o_wins, engines, .. } = self;
        if (1..=MAX_LISTED_PAIRINGS.max(engines.len())).contains(&self.pairings.len()) {
            write_pairings(self, f)?;
            if let Some(sprt) = self.sprt {
                writeln!(f, "  {sprt}")?;
            }
            writeln!(f)?;
        }
        let ranking = self.ranking();
        if engines.len() > MAX_CROSS_TABLE_ENGINES {
            writeln!(f, "The cross table is too wide to show: --csv and --html have it.\n")?;
        } else if engines.len() > 2 {
            write_cross_table(self, f, &ranking)?;
            writeln!(f)?;
        }
        write_ratings(self, f, &ranking)?;
        write!(f, "Games: {games} (X won {x_wins}, O won {o_wins}, drawn {draws}).")?;
        writeln!(f, " Intervals are 95%.")?;
        if engines.iter().any(|engine| [0.0, 1.0].contains(&engine.standing.score)) {
            writeln!(f, "A score of 100% or 0% is rated as if one game had been drawn.")?;
        }
        Ok(())
    }
}

/// Rows of equal length, with the first column flush left and the others flush right.
pub fn columns(rows: &[Vec<String>]) -> String {
    let mut text = String::new();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let widths: Vec<usize> = (0..rows.first().map_or(0, Vec::len)).filter_map(width).collect();
    for row in rows {
        for (column, (cell, width)) in row.iter().zip(&widths).enumerate() {
            // A name may be wider than `format!` can pad.
            let padding = " ".repeat(width - cell.chars().count());
            if column == 0 {
                text.extend([cell, &*padding]);
            } else {
                text.extend(["  ", &padding, cell]);
            }
        }
        text.push('\n');
    }
    text
}
