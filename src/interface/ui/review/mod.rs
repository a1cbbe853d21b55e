//! Where a game was lost: every position searched, and every move set against the best.

mod player;

use std::fmt;

use serde_json::{json, Value};

pub use player::{PlayerGames, PlayerSummary};

use crate::arena::client::reply_seconds;
use crate::game::{Player, Square};
use crate::interface::backend::{Judged, JudgedMove, ScoredLine, SearchRequest, Viewed, GRADES};
use crate::pages;
use crate::record::{result_words, Record};
use crate::support::output::Kind;
use crate::support::quoted::printable;

const SHOWN_PLIES: usize = 4;
const JSON_VERSION: u32 = 1;

pub const REVIEW_PAGE: Kind = Kind {
    name: "a page of `ninefold review`",
    begins: |head| {
        head.starts_with(b"<!doctype html>")
            && String::from_utf8_lossy(head).contains("<title>Ninefold review</title>")
    },
};

pub struct GameReview {
    record: Record,
    /// The first moves, which the players did not choose.
    book_plies: usize,
    judged: Judged,
    engine: String,
}

impl GameReview {
    /// The first `book_plies` moves were imposed.
    pub fn new(
        record: Record,
        book_plies: usize,
        engine: &str,
        mut search: impl FnMut(SearchRequest) -> anyhow::Result<ScoredLine>,
    ) -> anyhow::Result<Self> {
        let book_plies = book_plies.min(record.game.moves().len());
        let judged = Judged::new(&record.game, book_plies, Vec::new(), |game, without| {
            search(SearchRequest::for_review(game.clone(), without)).map(Some)
        })?;
        Ok(Self { record, book_plies, judged, engine: engine.into() })
    }

    /// docs/review.md explains the keys.
    pub fn json(&self) -> Value {
        let (record, Judged { verdicts, turning_point, .. }) = (&self.record, &self.judged);
        json!({
            "version": JSON_VERSION,
            "engine": self.engine,
            "rules": record.game.position().rules().name(),
            "x": record.name(Player::X),
            "o": record.name(Player::O),
            "result": result_words(record.game.position(), Some(record)),
            "moves": verdicts.iter().map(|it| self.move_json(it)).collect::<Value>(),
            "lost_at": turning_point.map(|it| it.index + 1),
        })
    }

    fn move_json(&self, it: &JudgedMove) -> Value {
        let (game, best) = (&self.record.game, &self.judged.best);
        json!({
            "ply": it.index + 1,
            "side": it.mover.to_string(),
            "fen": game.stages().nth(it.index).map(|before| before.position().fen()),
            "move": game.moves()[it.index].to_string(),
            "imposed": it.is_imposed,
            "before": best[it.index].score,
            "after": best[it.index + 1].score,
            "loss": it.loss as u32,
            "grade": it.grade.map(|grade| grade.name),
            "threw": it.threw,
            "best": best[it.index].moves.iter().map(Square::to_string).collect::<Value>(),
            "message": self.message(it),
        })
    }

    fn message(&self, it: &JudgedMove) -> Option<&str> {
        message_in(self.record.comment(it.index + 1))
    }

    /// The move that should have been played, or a dash if the engine names none.
    fn best_move(&self, it: &JudgedMove) -> String {
        self.judged.best[it.index].moves.first().map_or("- ".into(), Square::to_string)
    }

    /// One page that needs no other file.
    pub fn html(&self) -> String {
        let viewed = Viewed::of_record(&self.record);
        let data = json!({ "viewed": viewed, "judged": self.judged, "engine": self.engine });
        pages::standalone("board/review.html", &data)
    }

    /// As in `12... d4??`.
    fn label(&self, verdict: &JudgedMove) -> String {
        let game = &self.record.game;
        let ply = game.start().ply() + verdict.index;
        let dots = if verdict.mover == Player::X { "." } else { "..." };
        let sign = verdict.grade.map_or("", |grade| grade.sign);
        format!("{}{dots} {}{sign}", ply / 2 + 1, game.moves()[verdict.index])
    }
}

impl fmt::Display for GameReview {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (record, end) = (&self.record, self.record.game.position());
        let Judged { best, verdicts, turning_point } = &self.judged;
        for side in Player::BOTH {
            writeln!(f, "{side}: {}", printable(record.name(side).unwrap_or("unnamed")))?;
        }
        let result = printable(&result_words(end, Some(record)));
        writeln!(
            f,
            "{result} under {} rules. Judged by {}.",
            end.rules(),
            printable(&self.engine)
        )?;

        writeln!(f, "\n{:<11} {:<13} Loss  Best", "Move", "Score after")?;
        for it in verdicts {
            let (score, best) = (best[it.index + 1].score, self.best_move(it));
            let verdict =
                if it.is_imposed { "book".into() } else { format!("{:>4}  {best}", it.loss) };
            writeln!(f, "{:<11} {score:<13} {}", self.label(it), verdict.trim_end())?;
        }

        writeln!(f, "\nMistakes")?;
        for it in verdicts {
            let Some(grade) = it.grade else { continue };
            let [before, after] = [it.index, it.index + 1].map(|index| best[index].score);
            let (label, line) = (self.label(it), &best[it.index].moves);
            write!(f, "{label:<11} {} by {}: {before} to {after}.", grade.name, it.mover)?;
            if let Some((first, rest)) = line.split_first() {
                let shown: Vec<_> = rest.iter().take(SHOWN_PLIES).map(Square::to_string).collect();
                let sequel = if shown.is_empty() { "" } else { ", then " };
                write!(f, " Better was {first}{sequel}{}.", shown.join(" "))?;
            }
            if let Some(message) = self.message(it) {
                write!(f, " Message: {}", printable(message))?;
            }
            writeln!(f)?;
        }
        for side in Player::BOTH {
            let counts = GRADES.map(|grade| {
                let made = verdicts.iter().filter(|it| it.mover == side && it.grade == Some(grade));
                format!("{} {}", grade.name, made.count())
            });
            writeln!(f, "{side} in all: {}", counts.join(", "))?;
        }
        if self.book_plies > 0 {
            writeln!(f, "\nThe opening was imposed. After it: {}.", best[self.book_plies].score)?;
        }
        for (it, result) in verdicts.iter().filter_map(|it| Some((it, it.threw?))) {
            writeln!(f, "{} threw away a proven {result} at {}", it.mover, self.label(it))?;
        }
        match turning_point {
            Some(it) => writeln!(f, "\n{} lost the game at {}", it.mover, self.label(it)),
            None => Ok(()),
        }
    }
}

/// What a player said with its move: the comment, less the figures that a match puts first.
fn message_in(comment: &str) -> Option<&str> {
    // They are `book`, a score and the time, of which only the time is always there.
    let rest = comment.strip_prefix("book ").unwrap_or(comment);
    let rest = match rest.split_once(' ') {
        Some((score, after)) if score.starts_with(['+', '-']) => after,
        _ => rest,
    };
    let (time, after) = rest.split_once(' ').unwrap_or((rest, ""));
    let message = if reply_seconds(time).is_some() { after } else { comment };
    (!["", "book", "proven draw"].contains(&message)).then_some(message)
}
