//! The results as one page that needs no other file.

use serde::Serialize;

use super::replay::Replays;
use super::timing::Timing;
use crate::arena::stats::{Counted, Course, Entry, SprtState};
use crate::arena::Summary;
use crate::game::Player;
use crate::pages;
use crate::record::Record;
use crate::support::output::Kind;

pub const PAGE: Kind = Kind {
    name: "a Ninefold report page",
    begins: |head| {
        let text = String::from_utf8_lossy(head);
        text.starts_with("<!doctype html>") && text.contains("<title>Ninefold report</title>")
    },
};

/// What the page needs of the games, beyond their summary.
#[derive(Default)]
pub struct Page {
    /// The name that the first game gives its event.
    event: Option<String>,
    counted: Vec<Counted>,
    replays: Replays,
    /// By entrant.
    timings: Vec<Timing>,
}

/// The page's side of this is in src/pages/report/types.d.ts.
#[derive(Serialize)]
struct Data<'a> {
    event: Option<&'a str>,
    engines: &'a [Entry],
    ranking: Vec<usize>,
    /// For each pairing: its two engines, and the wins, draws and losses of the first.
    pairings: Vec<([usize; 2], [u64; 3])>,
    /// Of all games, which may be more than the page holds.
    count: u64,
    /// X's wins, draws and losses.
    totals: [u64; 3],
    sprt: Option<SprtState>,
    interrupted: bool,
    warnings: Vec<String>,
    course: Course,
    /// Each entrant's place among the engines.
    places: &'a [usize],
    timings: &'a [Timing],
    #[serde(flatten)]
    replays: &'a Replays,
}

impl Page {
    pub fn add(&mut self, record: &Record, number: u64, counted: Counted) {
        if self.counted.is_empty() {
            let is_name = |event: &&str| *event != "?" && !event.starts_with("Ninefold ");
            self.event = record.tags.get("Event").filter(is_name).map(String::from);
        }
        self.counted.push(counted);
        self.replays.add(record, number, counted);
        for (side, entrant) in Player::BOTH.into_iter().zip(counted.players) {
            self.timings.resize(self.timings.len().max(entrant + 1), Timing::default());
            self.timings[entrant].add(record, side);
        }
    }

    pub fn html(&self, summary: &Summary, places: &[usize], anchors: &[Option<f64>]) -> String {
        let pairings = summary.pairings.iter().map(|pairing| {
            let standing = &pairing.standing;
            (pairing.players, [standing.wins, standing.draws, standing.losses])
        });
        let data = Data {
            event: self.event.as_deref(),
            engines: &summary.engines,
            ranking: summary.ranking(),
            pairings: pairings.collect(),
            count: summary.games,
            totals: [summary.x_wins, summary.draws, summary.o_wins],
            sprt: summary.sprt,
            interrupted: summary.interrupted,
            warnings: summary.warnings(),
            course: Course::new(&self.counted, places, anchors, summary.sprt.map(|it| it.test)),
            places,
            timings: &self.timings,
            replays: &self.replays,
        };
        pages::standalone("report/report.html", &data)
    }
}
