//! The results of a match or of a set of records, as text, JSON, CSV and a page.

mod csv;
mod html;
mod replay;
mod timing;

pub use self::csv::CSV;
pub use html::PAGE;

use crate::arena::stats::{Anchor, RosterEdit, Skipped};
use crate::arena::{Sprt, Summary, Tally};
use crate::record::Record;
use crate::support::output::{self, note, Output};
use crate::support::quoted::printable;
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
    /// How many records it has been given.
    pub games: u64,
    pub skipped: Skipped,
}

impl Reporter {
    /// `names` are the players who are known beforehand, in their order.
    pub fn new(
        names: &[String],
        edits: Vec<RosterEdit>,
        sprt: Option<Sprt>,
        anchors: Vec<Anchor>,
        forms: Forms,
    ) -> Self {
        let page = forms.html.as_ref().map(|_| Page::default());
        let tally = Tally::of(names.iter().map(String::as_str), edits);
        Self { tally, sprt, anchors, forms, page, games: 0, skipped: Skipped::default() }
    }

    /// Counts a game, if it is finished. `number` is its place in its file, from 1.
    pub fn add(&mut self, record: &Record, number: u64) {
        self.games += 1;
        if let (Some(counted), Some(page)) = (self.tally.add(record), &mut self.page) {
            page.add(record, number, counted);
        }
    }

    /// Fails if a player that was to be renamed or dropped is not in the games.
    pub fn check_edits(&self) -> anyhow::Result<()> {
        self.tally.roster.check_edits()
    }

    pub fn engine_count(&self) -> usize {
        self.tally.names().len()
    }

    /// Whether the sequential test has reached a verdict.
    pub fn is_decided(&self) -> bool {
        self.sprt.is_some_and(|sprt| self.tally.decides(sprt))
    }

    /// The standing so far.
    pub fn headline(&self) -> String {
        self.tally.headline(self.sprt)
    }

    pub fn has_page(&self) -> bool {
        self.page.is_some() && self.forms.html.as_ref().is_some_and(Output::is_file)
    }

    /// Writes the page as it stands. A browser will load it anew every few seconds.
    pub fn write_live_page(&mut self) -> anyhow::Result<()> {
        let (Some(file), Some(page)) = (&mut self.forms.html, &self.page) else { return Ok(()) };
        let anchors = Anchor::assign(&self.anchors, &self.tally.names())?;
        let summary = Summary::new(&self.tally, self.sprt, &anchors);
        let html = page.html(&summary, &self.tally.places(), &anchors);
        file.write(html.replacen(
            "</head>",
            "<meta http-equiv=\"refresh\" content=\"10\">\n</head>",
            1,
        ))
    }

    /// Says which settings are behind each name that several players share.
    fn explain_namesakes(&self) {
        let mut explained = None;
        for (label, player) in self.tally.names().iter().zip(self.tally.identities()) {
            if *label != player.name {
                let settings =
                    player.settings.as_deref().unwrap_or("its settings are not recorded");
                note!("note: {}", printable(&format!("{label}: {settings}")));
                explained = Some(printable(&player.name));
            }
        }
        if let Some(name) = explained {
            let both = shell_words::quote(&name);
            note!("note: players of one name whose programs, files or settings differ are rated apart. --rename {both}={both} would join those named {both}.");
        }
    }

    /// Prints the results and writes their files. One that fails does not hold up the others.
    pub fn finish(self, interrupted: bool) -> anyhow::Result<()> {
        self.explain_namesakes();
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
