//! A review as one page that needs no other file.

use serde_json::json;

use super::Review;
use crate::interface::backend::{Judged, Viewed};
use crate::pages;
use crate::support::output::Kind;

pub const REVIEW_PAGE: Kind = Kind {
    name: "a page of `ninefold review`",
    begins: |head| {
        head.starts_with(b"<!doctype html>")
            && String::from_utf8_lossy(head).contains("<title>Ninefold review</title>")
    },
};

const STYLES: [&str; 5] = ["style.css", "board.css", "panel.css", "tree.css", "layout.css"];
/// Each after those that it imports.
const MODULES: [&str; 13] = [
    "dom.js",
    "score.js",
    "board.js",
    "node.js",
    "tree.js",
    "rows.js",
    "moves.js",
    "steps.js",
    "status.js",
    "findings.js",
    "verdicts.js",
    "graph.js",
    "review.js",
];

impl Review {
    pub fn html(&self) -> String {
        let file = |name| pages::get(name).expect("the file is embedded");
        let viewed = Viewed::of_record(&self.record);
        pages::standalone_page(
            file("review.html"),
            &STYLES.map(file),
            &MODULES.map(file),
            &json!(Page { viewed, judged: &self.judged, engine: &self.engine }),
        )
    }
}

#[derive(serde::Serialize)]
struct Page<'a> {
    #[serde(flatten)]
    viewed: Viewed,
    #[serde(flatten)]
    judged: &'a Judged,
    engine: &'a str,
}
