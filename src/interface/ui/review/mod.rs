//! Where a game was lost: every position searched, and every move set against the best.

mod player;

use std::fmt;

use serde_json::json;

pub use player::{PlayerGames, PlayerSummary};

use crate::game::{Player, Square};
use crate::interface::backend::{
    stages, Judged, JudgedMove, ScoredLine, SearchRequest, Task, Viewed, GRADES,
};
use crate::pages;
use crate::record::{result_words, Record};
use crate::support::output::Kind;
use crate::support::quoted::printable;

const SHOWN_PLIES: usize = 4;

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
    /// `book_plies` are imposed, beyond those that the record says are.
    pub fn new(
        record: Record,
        book_plies: usize,
        engine: &str,
        search: impl FnMut(SearchRequest) -> anyhow::Result<ScoredLine>,
    ) -> anyhow::Result<Self> {
        let requests = stages(&record.game).map(|game| SearchRequest::new(game, Task::Review));
        let lines = requests.map(search).collect::<Result<_, _>>()?;
        let book_plies = book_plies.max(record.book_plies()).min(record.game.moves().len());
        let judged = Judged::new(&record.game, book_plies, lines)?;
        Ok(Self { record, book_plies, judged, engine: engine.into() })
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
            let (score, best) = (best[it.index + 1].score, best[it.index].moves[0]);
            let verdict =
                if it.is_imposed { "book".into() } else { format!("{:>4}  {best}", it.loss) };
            writeln!(f, "{:<11} {score:<13} {verdict}", self.label(it))?;
        }

        writeln!(f, "\nMistakes")?;
        for it in verdicts {
            let Some(grade) = it.grade else { continue };
            let [before, after] = [it.index, it.index + 1].map(|index| best[index].score);
            let line = &best[it.index].moves;
            let shown: Vec<_> = line[1..].iter().take(SHOWN_PLIES).map(Square::to_string).collect();
            write!(
                f,
                "{:<11} {} by {}: {before} to {after}. ",
                self.label(it),
                grade.name,
                it.mover
            )?;
            let sequel = if shown.is_empty() { "" } else { ", then " };
            writeln!(f, "Better was {}{sequel}{}.", line[0], shown.join(" "))?;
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
