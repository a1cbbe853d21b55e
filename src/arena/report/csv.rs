//! The ratings and the cross table, for a spreadsheet.

use csv::{QuoteStyle, WriterBuilder};

use crate::arena::stats::Entry;
use crate::arena::Summary;
use crate::support::output::Kind;

const COLUMNS: [&str; 12] = [
    "rank", "name", "rating", "low", "high", "group", "games", "wins", "draws", "losses", "score",
    "faults",
];

pub const CSV: Kind = Kind {
    name: "a table of ratings by Ninefold",
    begins: |head| head.starts_with(format!("\"{}\"", COLUMNS.join("\",\"")).as_bytes()),
};

/// A row for each engine, best first, which ends with its score against each of the others.
pub fn table(summary: &Summary) -> anyhow::Result<String> {
    let mut table =
        WriterBuilder::new().quote_style(QuoteStyle::NonNumeric).from_writer(Vec::new());
    let (ranking, engines) = (summary.ranking(), &summary.engines);
    let opponents = ranking.iter().map(|&place| format!("vs {}", engines[place].name));
    table.write_record(COLUMNS.map(String::from).into_iter().chain(opponents))?;
    for group in ranking.chunk_by(|&a, &b| engines[a].group == engines[b].group) {
        for (&place, rank) in group.iter().zip(1..) {
            let scores = ranking.iter().map(|&opponent| match summary.points(place, opponent) {
                Some((points, games)) => number(points / games as f64, 4),
                None => String::new(),
            });
            table.write_record(row(rank, &engines[place]).into_iter().chain(scores))?;
        }
    }
    Ok(String::from_utf8(table.into_inner()?)?)
}

fn row(rank: usize, engine: &Entry) -> [String; COLUMNS.len()] {
    let Entry { name, rating, group, standing, faults, .. } = engine;
    [
        rank.to_string(),
        as_text(name),
        number(rating.value, 1),
        number(rating.low, 1),
        number(rating.high, 1),
        group.map(|group| group.to_string()).unwrap_or_default(),
        standing.games.to_string(),
        standing.wins.to_string(),
        standing.draws.to_string(),
        standing.losses.to_string(),
        number(standing.score, 4),
        faults.0.iter().sum::<u64>().to_string(),
    ]
}

fn number(value: f64, decimals: usize) -> String {
    if value.is_finite() {
        // Without a minus on what rounds to zero.
        let scale = 10_f64.powi(decimals as i32);
        format!("{:.decimals$}", (value * scale).round() / scale + 0.0)
    } else {
        String::new()
    }
}

/// A spreadsheet runs a cell that starts like a formula, quoted or not, unless an apostrophe leads.
fn as_text(name: &str) -> String {
    let is_formula = name.trim_start().starts_with(['=', '+', '-', '@']);
    let mark = if is_formula || name.starts_with(char::is_control) { "'" } else { "" };
    format!("{mark}{name}")
}
