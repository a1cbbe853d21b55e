//! The results of a match or of a set of records, as text, JSON, CSV and a page.

mod csv;
mod html;
mod replay;
mod timing;

pub use self::csv::CSV;
pub use html::PAGE;

use crate::arena::stats::{Anchor, Skipped};
use crate::arena::{Sprt, Summary, Tally};
use crate::record::Record;
use crate::support::output::{self, note, Output};
use html::Page;

/// What goes to standard output.
#[derive(Clone, Copy)]
pub enum Printed {
    Text,
    Json,
    Csv,
}

/// The forms that the results are to take.
pub struct Forms {
    pub printed: Printed,
    pub csv: Option<Output>,
    pub html: Option<Output>,
}

pub struct Reporter {
    tally: Tally,
    sprt: Option<Sprt>,
    anchors: Vec<Anchor>,
    forms: Forms,
    /// Gathered only if it is to be written.
    page: Option<Page>,
    pub skipped: Skipped,
}

impl Reporter {
    /// `names` are the players who are known beforehand, in their order.
    pub fn new(names: &[&str], sprt: Option<Sprt>, anchors: Vec<Anchor>, forms: Forms) -> Self {
        let page = forms.html.as_ref().map(|_| Page::default());
        let tally = Tally::of(names.iter().copied());
        Self { tally, sprt, anchors, forms, page, skipped: Skipped::default() }
    }

    /// Counts a game, if it is finished.
    pub fn add(&mut self, record: &Record) {
        if let (Some(counted), Some(page)) = (self.tally.add(record), &mut self.page) {
            page.add(record, counted);
        }
    }

    pub fn engine_count(&self) -> usize {
        self.tally.names().len()
    }

    /// Whether the sequential test has reached a verdict.
    pub fn is_decided(&self) -> bool {
        self.sprt.is_some_and(|sprt| self.tally.decides(sprt))
    }

    /// The first engine's running score, in a few words.
    pub fn headline(&self) -> String {
        self.tally.headline(self.sprt)
    }

    /// Prints the results and writes their files. One that fails does not hold up the others.
    pub fn finish(self, interrupted: bool) -> anyhow::Result<()> {
        let anchors = Anchor::assign(&self.anchors, &self.tally.names())?;
        let mut summary = Summary::new(&self.tally, self.sprt, &anchors);
        (summary.skipped, summary.interrupted) = (self.skipped, interrupted);

        let printed = output::print(match self.forms.printed {
            Printed::Text => summary.to_string(),
            Printed::Json => serde_json::to_string(&summary)? + "\n",
            Printed::Csv => csv::table(&summary)?,
        });
        for warning in summary.warnings() {
            note!("warning: {warning}");
        }
        let csv = self.forms.csv.map_or(Ok(()), |mut file| file.write(csv::table(&summary)?));
        let html = self.forms.html.zip(self.page).map_or(Ok(()), |(mut file, page)| {
            file.write(page.html(&summary, &self.tally.places(), &anchors))
        });
        csv.and(html).and(printed.map_err(Into::into))
    }
}
