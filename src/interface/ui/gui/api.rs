//! What the page can ask for. Nothing in a request names a file or a command.

use std::sync::mpsc::Sender;

use anyhow::Context;
use hyper::{Method, StatusCode};
use tokio::sync::mpsc::Receiver;

use super::searches::Order;
use crate::interface::backend::{Calls, Search};
use crate::pages;

/// The tree of a file of 4 MiB takes more than that as JSON.
pub const MAX_BODY_BYTES: usize = 16 << 20;

pub enum Answer {
    /// A media type, and the content.
    Text(&'static str, String),
    /// Lines of JSON, as they come.
    Feed(Receiver<String>),
    Refusal(StatusCode, String),
}

pub struct Api {
    pub calls: Calls,
    pub orders: Sender<Order>,
}

impl Api {
    pub fn answer(&self, method: &Method, path: &str, body: &[u8]) -> Answer {
        let steps: Vec<&str> = path.split('/').skip(1).collect();
        let answer = match (method.as_str(), &steps[..]) {
            ("GET" | "HEAD", [""]) => return file("gui.html"),
            ("GET" | "HEAD", _) => return file(&steps.join("/")),
            ("POST", ["api", "call", name]) => self.call(name, body),
            ("POST", ["api", "search"]) => self.search(body),
            _ => return not_found(),
        };
        answer
            .unwrap_or_else(|error| Answer::Refusal(StatusCode::BAD_REQUEST, format!("{error:#}")))
    }

    fn call(&self, name: &str, body: &[u8]) -> anyhow::Result<Answer> {
        Ok(Answer::Text("application/json", self.calls.answer(name, body)?))
    }

    fn search(&self, body: &[u8]) -> anyhow::Result<Answer> {
        let (order, feed) = Order::new(Search::parse(body)?);
        self.orders.send(order).ok().context("the program is ending")?;
        Ok(Answer::Feed(feed))
    }
}

fn file(name: &str) -> Answer {
    let kind = match name.rsplit('.').next() {
        Some("css") => "text/css",
        Some("js") => "text/javascript",
        Some("html") => "text/html",
        _ => return not_found(),
    };
    pages::get(&format!("board/{name}"))
        .map_or_else(not_found, |text| Answer::Text(kind, text.into()))
}

fn not_found() -> Answer {
    Answer::Refusal(StatusCode::NOT_FOUND, "there is no such page".into())
}
