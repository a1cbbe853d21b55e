//! Where a game was lost: every position searched, and every move set against the best.

mod html;
mod subject;
mod summary;
mod text;

use std::ops::ControlFlow;

use anyhow::Context;
use serde::Serialize;

pub use html::REVIEW_PAGE;
pub use subject::Subject;
pub use summary::Summary;

use super::analysis::{Evaluation, Line};
use super::view::stages;
use super::{Analyst, Effort};
use crate::game::{Outcome, Player, Square};
use crate::record::Record;

/// Mistakes by size, the worst first.
const GRADES: [Grade; 3] = [
    Grade { name: "blunder", sign: "??", least_loss: 20.0 },
    Grade { name: "mistake", sign: "?", least_loss: 10.0 },
    Grade { name: "inaccuracy", sign: "?!", least_loss: 5.0 },
];

#[derive(Clone, Copy, PartialEq, Serialize)]
struct Grade {
    name: &'static str,
    sign: &'static str,
    #[serde(skip)]
    least_loss: f32,
}

pub struct Review {
    record: Record,
    /// The first moves, which the players did not choose.
    book_plies: usize,
    engine: String,
    /// For the start, and the position after each move.
    scores: Vec<Evaluation>,
    /// The best play from each of those; none in a finished game.
    lines: Vec<Vec<Square>>,
}

/// One move of the game, judged.
struct Judgement {
    /// Its place among the game's moves, from 0.
    index: usize,
    mover: Player,
    is_imposed: bool,
    /// The points of expected score that it gave away.
    loss: f32,
    grade: Option<Grade>,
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
        let (mut scores, mut lines, mut forced) = (Vec::new(), Vec::new(), Vec::new());
        for game in stages(&record.game) {
            let Line { score, moves } = match game.position().outcome() {
                Some(outcome) => {
                    Line { score: Some(Evaluation::of_outcome(outcome)), moves: Vec::new() }
                }
                None => analyst.search(&game, effort, |_| ControlFlow::Continue(()))?,
            };
            forced.push(game.position().legal_moves().len() == 1);
            scores.push(score);
            lines.push(moves);
            on_position();
        }
        // An engine plays a lone move without thought, so the next position tells more.
        for index in (0..record.game.moves().len()).rev().filter(|&index| forced[index]) {
            scores[index] = scores[index + 1].map(Evaluation::earlier);
        }
        let scores = scores.into_iter().collect::<Option<_>>();
        let scores = scores.context("the engine reports no scores, which a review needs")?;
        let book_plies = book_plies.max(record.book_plies()).min(record.game.moves().len());
        Ok(Self { record, book_plies, engine: analyst.name().into(), scores, lines })
    }

    fn judgements(&self) -> impl Iterator<Item = Judgement> + '_ {
        self.record.game.moves().iter().enumerate().map(|(index, square)| {
            let mover = Player::BOTH[(self.record.game.start().ply() + index) % 2];
            let [before, after] =
                [index, index + 1].map(|it| self.scores[it].percent_for(mover).round());
            // After the engine's own choice, a fall shows only that it has since seen further.
            let is_best = self.lines[index].first() == Some(square);
            let is_imposed = index < self.book_plies;
            let loss = if is_best || is_imposed { 0.0 } else { (before - after).max(0.0) };
            let grade = GRADES.into_iter().find(|grade| loss >= grade.least_loss);
            Judgement { index, mover, is_imposed, loss, grade }
        })
    }

    /// The loser's worst mistake since it last stood at least even.
    fn turning_point(&self) -> Option<Judgement> {
        let Outcome::Win(winner) = self.record.game.position().outcome()? else { return None };
        let since = self.scores.iter().rposition(|score| score.percent_for(!winner) >= 50.0);
        self.judgements()
            .skip(since.unwrap_or(0))
            .filter(|it| it.mover != winner && it.grade.is_some())
            .max_by(|a, b| a.loss.total_cmp(&b.loss))
    }
}
