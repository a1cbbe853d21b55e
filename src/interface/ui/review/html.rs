//! A review as one page that needs no other file.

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

impl Review {
    pub fn html(&self) -> String {
        let viewed = Viewed::of_record(&self.record);
        let page = Page { viewed, judged: &self.judged, engine: &self.engine };
        pages::standalone("board/review.html", &page)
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
