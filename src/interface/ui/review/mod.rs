//! Where a game was lost: every position searched, and every move set against the best.

mod html;
mod subject;
mod summary;
mod text;

use std::ops::ControlFlow;

pub use html::REVIEW_PAGE;
pub use subject::Subject;
pub use summary::Summary;

use super::{Analyst, Effort};
use crate::interface::backend::{stages, Judged, Search};
use crate::record::Record;

pub struct Review {
    record: Record,
    /// The first moves, which the players did not choose.
    book_plies: usize,
    engine: String,
    judged: Judged,
}

impl Review {
    /// `book_plies` are imposed, beyond those that the record says are.
    pub fn new(
        record: Record,
        book_plies: usize,
        analyst: &mut Analyst,
        effort: Effort,
        mut on_position: impl FnMut(),
    ) -> anyhow::Result<Self> {
        let mut lines = Vec::new();
        for search in stages(&record.game).map(Search::for_review) {
            let unwatched = || ControlFlow::Continue(());
            lines.push(search.answer(|game| analyst.assess(game, effort, unwatched))?);
            on_position();
        }
        let book_plies = book_plies.max(record.book_plies()).min(record.game.moves().len());
        let judged = Judged::new(&record.game, book_plies, lines)?;
        Ok(Self { record, book_plies, engine: analyst.name().into(), judged })
    }
}
