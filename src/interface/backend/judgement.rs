//! Each move of a game set against the best, for `ninefold review` and for the page.

use anyhow::{ensure, Context};
use serde::{Serialize, Serializer};

use super::wire::squares;
use super::{Assessment, ScoredLine};
use crate::game::{Game, Outcome, Player, Square};

/// Mistakes by size, the worst first.
pub const GRADES: [Grade; 3] = [
    Grade { name: "blunder", sign: "??", mark: 4, least_loss: 20.0 },
    Grade { name: "mistake", sign: "?", mark: 2, least_loss: 10.0 },
    Grade { name: "inaccuracy", sign: "?!", mark: 6, least_loss: 5.0 },
];

#[derive(Clone, Copy, PartialEq, Serialize)]
pub struct Grade {
    pub name: &'static str,
    pub sign: &'static str,
    /// PGN's number for the sign.
    mark: u8,
    #[serde(skip)]
    least_loss: f32,
}

/// The best play from a position. A finished game has no moves.
#[derive(Serialize)]
pub struct Best {
    pub score: Assessment,
    #[serde(with = "squares")]
    pub moves: Vec<Square>,
}

/// One move, judged.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct JudgedMove {
    /// Its place among the game's moves, from 0.
    #[serde(skip)]
    pub index: usize,
    #[serde(skip)]
    pub mover: Player,
    pub is_imposed: bool,
    /// The points of expected score that it gave away.
    pub loss: f32,
    pub grade: Option<Grade>,
    /// The proven result, `win` or `draw`, that it turned into a worse one.
    pub threw: Option<&'static str>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Judged {
    /// For the start, and the position after each move.
    pub best: Vec<Best>,
    pub verdicts: Vec<JudgedMove>,
    /// The loser's worst mistake since it last stood at least even.
    #[serde(serialize_with = "as_index")]
    pub turning_point: Option<JudgedMove>,
}

impl Judged {
    /// Judges as many moves as `lines` reach, which are the best from the start and after each
    /// move. The first `book_plies` moves were imposed.
    pub fn new(game: &Game, book_plies: usize, lines: Vec<ScoredLine>) -> anyhow::Result<Self> {
        ensure!(lines.len() <= game.moves().len() + 1, "there are more lines than positions");
        let best = lines.into_iter().map(|it| Some(Best { score: it.score?, moves: it.moves }));
        let best: Vec<_> = (best.collect::<Option<_>>())
            .context("the engine reports no scores, which a review needs")?;
        let verdicts = best.windows(2).enumerate();
        let verdicts = verdicts.map(|(index, pair)| JudgedMove::new(game, index, book_plies, pair));
        let mut judged = Self { verdicts: verdicts.collect(), best, turning_point: None };
        if judged.verdicts.len() == game.moves().len() {
            judged.turning_point = game.position().outcome().and_then(|it| judged.lost_at(it));
        }
        Ok(judged)
    }

    fn lost_at(&self, outcome: Outcome) -> Option<JudgedMove> {
        let Outcome::Win(winner) = outcome else { return None };
        let since = self.best.iter().rposition(|best| best.score.percent_for(!winner) >= 50.0);
        let later = self.verdicts.iter().skip(since.unwrap_or(0)).copied();
        later
            .filter(|it| it.mover != winner && it.grade.is_some())
            .max_by(|a, b| a.loss.total_cmp(&b.loss))
    }
}

impl JudgedMove {
    /// `pair` is the best play before the move, and after it.
    fn new(game: &Game, index: usize, book_plies: usize, pair: &[Best]) -> Self {
        let mover = Player::BOTH[(game.start().ply() + index) % 2];
        let [before, after] = [pair[0].score, pair[1].score];
        // After the engine's own choice, a fall shows only that it has since seen further.
        let is_best = pair[0].moves.first() == Some(&game.moves()[index]);
        let is_imposed = index < book_plies;
        let fall = before.percent_for(mover).round() - after.percent_for(mover).round();
        let loss = if is_best || is_imposed { 0.0 } else { fall.max(0.0) };
        let threw = (before.proven().filter(|_| loss > 0.0 && after.proven().is_some()))
            .map(|had| if had == Outcome::Draw { "draw" } else { "win" });
        let grade = GRADES.into_iter().find(|grade| loss >= grade.least_loss);
        Self { index, mover, is_imposed, loss, grade, threw }
    }
}

#[expect(clippy::ref_option, reason = "serde passes the field by reference")]
fn as_index<S: Serializer>(verdict: &Option<JudgedMove>, serializer: S) -> Result<S::Ok, S::Error> {
    verdict.map(|verdict| verdict.index).serialize(serializer)
}
