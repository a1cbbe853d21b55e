//! Each move of a game set against the best, for `ninefold review` and for the page. A game is
//! judged from its end backwards, so that what is found later counts earlier.

use anyhow::Context;
use serde::{Deserialize, Serialize, Serializer};

use super::wire::squares;
use super::{Assessment, ScoredLine};
use crate::game::{Game, Outcome, Player, Square};

/// Mistakes by size, the worst first.
pub const GRADES: [Grade; 3] = [
    Grade { name: "blunder", sign: "??", mark: 4, least_loss: 20.0 },
    Grade { name: "mistake", sign: "?", mark: 2, least_loss: 10.0 },
    Grade { name: "inaccuracy", sign: "?!", mark: 6, least_loss: 5.0 },
];

/// An expected score below this percentage is nearer to a loss than to a draw.
const LIKELY_LOST: f32 = 25.0;
/// A search that misses a loss of more plies than this may well miss it after every other move too.
const LONG_PROOF: u32 = 10;

#[derive(Clone, Copy, PartialEq, Serialize)]
pub struct Grade {
    pub name: &'static str,
    pub sign: &'static str,
    /// PGN's number for the sign.
    mark: u8,
    #[serde(skip)]
    least_loss: f32,
}

/// The best play from a position. It has no moves if the game is over, or if the engine's own
/// choice has proved bad and it names no other.
#[derive(Clone, Deserialize, Serialize)]
pub struct Best {
    pub score: Assessment,
    #[serde(with = "squares")]
    pub moves: Vec<Square>,
}

impl Best {
    fn of_line(ScoredLine { score, moves }: ScoredLine) -> anyhow::Result<Self> {
        Ok(Self {
            score: score.context("the engine reports no scores, which a review needs")?,
            moves,
        })
    }

    fn preceded_by(&self, square: Square) -> Self {
        Self { score: self.score.earlier(1), moves: [&[square], &self.moves[..]].concat() }
    }

    /// In whole points of `mover`'s expected score.
    fn lead_over(&self, other: &Self, mover: Player) -> f32 {
        self.score.percent_for(mover).round() - other.score.percent_for(mover).round()
    }

    /// The best play in a position of which one move, that of `played`, is known better than a
    /// search can know it. `ask` searches the position, without a move if one is named.
    fn beside(
        played: &Self,
        mover: Player,
        mut ask: impl FnMut(Option<Square>) -> anyhow::Result<Option<Self>>,
    ) -> anyhow::Result<Option<Self>> {
        let Some(found) = ask(None)? else { return Ok(None) };
        if found.score.proven().is_some() {
            return Ok(Some(found));
        }
        let square = played.moves[0];
        let was_chosen = found.moves.first() == Some(&square);
        let is_marked = GRADES.iter().any(|it| found.lead_over(played, mover) >= it.least_loss);
        // The search has been shown wrong, or a proof has seen further than it. So the position may
        // have been bad already, and the other moves get a closer look before this one is blamed.
        if !(is_marked && (was_chosen || played.score.proven().is_some())) {
            return Ok(Some(found.or(played.clone(), mover)));
        }
        let Some(other) = ask(Some(square))? else { return Ok(None) };
        if other.moves.first() != Some(&square) {
            return Ok(Some(other.or(played.clone(), mover)));
        }
        // This engine cannot leave a move out, and knows no better one.
        Ok(Some(match (other.score.proven(), played.score.proven()) {
            (Some(_), _) => other,
            (None, Some(_)) => Self { moves: Vec::new(), ..found },
            (None, None) => played.clone(),
        }))
    }

    /// The better for `mover` of two lines that cover all its moves. One of them can prove a win,
    /// but any other result needs a proof of both.
    fn or(self, other: Self, mover: Player) -> Self {
        let is_settled = self.score.proven().is_some() && other.score.proven().is_some();
        // Of two proven losses the longer is the better, and a proven win beats any estimate.
        let rank = |it: &Self| (it.score.percent_for(mover), it.score.plies);
        let mut better = if rank(&self) > rank(&other) { self } else { other };
        if !is_settled && better.score.proven() != Some(Outcome::Win(mover)) {
            better.score = better.score.unproven();
        }
        better
    }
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
    /// For the start and the position after each move, or for the last of those if the review is
    /// not finished.
    pub best: Vec<Best>,
    pub verdicts: Vec<JudgedMove>,
    /// The loser's worst mistake since it last stood at least even.
    #[serde(serialize_with = "as_index")]
    pub turning_point: Option<JudgedMove>,
}

impl Judged {
    /// `search` gives the engine's best line in a position, without a certain move if one is named.
    /// Once it gives none, the review is left unfinished. `known` is the `best` of such a review,
    /// to go on from. The first `book_plies` moves were imposed.
    pub fn new(
        game: &Game,
        book_plies: usize,
        mut known: Vec<Best>,
        mut search: impl FnMut(&Game, Option<Square>) -> anyhow::Result<Option<ScoredLine>>,
    ) -> anyhow::Result<Self> {
        let (mut best, mut verdicts) = (Vec::<Best>::new(), Vec::new());
        for stage in game.stages().rev() {
            let (index, mover) = (stage.moves().len(), stage.position().side_to_move());
            let mut ask = |without| search(&stage, without)?.map(Best::of_line).transpose();
            let played = best.last().map(|after| after.preceded_by(game.moves()[index]));
            let here = match (known.pop(), &played) {
                (Some(known), _) => Some(known),
                (None, None) => ask(None)?,
                (None, Some(only)) if stage.position().legal_moves().len() == 1 => {
                    Some(only.clone())
                }
                (None, Some(played)) => Best::beside(played, mover, ask)?,
            };
            let Some(here) = here else { break };
            if let Some(played) = played {
                verdicts.push(JudgedMove::new(index, mover, index < book_plies, &here, &played));
            }
            best.push(here);
        }
        best.reverse();
        verdicts.reverse();
        let mut judged = Self { best, verdicts, turning_point: None };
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
    /// `played` is the move with the best play after it.
    fn new(index: usize, mover: Player, is_imposed: bool, best: &Best, played: &Best) -> Self {
        let is_best = best.moves.first() == played.moves.first();
        // Here the score falls because a proof has come within reach, and not because of the move.
        let was_lost_anyway = played.score.proven() == Some(Outcome::Win(!mover))
            && played.score.plies > Some(LONG_PROOF)
            && best.score.percent_for(mover) < LIKELY_LOST;
        let is_blameless = is_best || is_imposed || was_lost_anyway;
        let loss = if is_blameless { 0.0 } else { best.lead_over(played, mover).max(0.0) };
        let threw = match (best.score.proven(), played.score.proven()) {
            (Some(Outcome::Draw), Some(_)) if loss > 0.0 => Some("draw"),
            (Some(_), Some(_)) if loss > 0.0 => Some("win"),
            _ => None,
        };
        let grade = GRADES.into_iter().find(|grade| loss >= grade.least_loss);
        Self { index, mover, is_imposed, loss, grade, threw }
    }
}

#[expect(clippy::ref_option, reason = "serde passes the field by reference")]
fn as_index<S: Serializer>(verdict: &Option<JudgedMove>, serializer: S) -> Result<S::Ok, S::Error> {
    verdict.map(|verdict| verdict.index).serialize(serializer)
}
