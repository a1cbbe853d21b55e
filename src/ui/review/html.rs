//! A review as one page that needs no other file.

use serde_json::json;

use super::Review;
use crate::output::Kind;
use crate::ui::analysis::Line;
use crate::ui::assets;
use crate::ui::view::View;

pub const REVIEW_PAGE: Kind = Kind {
    name: "a page of `ninefold review`",
    begins: |head| {
        head.starts_with(b"<!doctype html>")
            && String::from_utf8_lossy(head).contains("<title>Ninefold review</title>")
    },
};

const STYLES: [&str; 3] = ["style.css", "board.css", "panel.css"];
/// Each after those that it imports.
const MODULES: [&str; 6] = ["dom.js", "score.js", "board.js", "moves.js", "graph.js", "review.js"];

impl Review {
    pub fn html(&self) -> String {
        let file = |name| assets::get(name).expect("the file is embedded");
        assets::standalone_page(
            file("review.html"),
            &STYLES.map(file),
            &MODULES.map(file),
            &self.data(),
        )
    }

    fn data(&self) -> serde_json::Value {
        let best = self.scores.iter().zip(&self.lines);
        let best = best.map(|(&score, moves)| Line { score: Some(score), moves: moves.clone() });
        json!({
            "view": View::new(&self.record),
            "engine": self.engine,
            "best": best.collect::<Vec<_>>(),
            "grades": self.judgements().map(|it| it.grade).collect::<Vec<_>>(),
            "bookPlies": self.book_plies,
            "turningPoint": self.turning_point().map(|it| it.index),
        })
    }
}
