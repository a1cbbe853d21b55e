//! The requests that need no engine. Nothing in one names a file or a command.

use anyhow::bail;
use serde::Deserialize;
use serde_json::{from_slice, json, to_string, Value};

use super::judgement::Best;
use super::opening::{notation, Opened};
use super::tree::{FlatTree, MovePath};
use super::wire::Named;
use super::{Assessment, Frame, Judged, ScoredLine, Viewed};
use crate::engine::book::{Book, BookMove};
use crate::engine::search::Score;
use crate::engine::Level;
use crate::game::{Position, Rules, Square};
use crate::record::{Encoding, Notation, Writer};
use crate::support::quoted::Quoted;

/// The easiest first, one on each line.
const PUZZLES: &str = include_str!("../../../puzzles/standard.jsonl");

/// Answers the page's calls.
pub struct Calls {
    pub(crate) engine: String,
    /// Of the files that the page opens.
    pub(crate) encoding: Encoding,
}

/// For the engine of this library.
impl Default for Calls {
    fn default() -> Self {
        let engine = concat!("Ninefold ", env!("CARGO_PKG_VERSION")).into();
        Self { engine, encoding: Encoding::default() }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Writing {
    tree: FlatTree,
    notation: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Judging {
    tree: FlatTree,
    /// What an unfinished review has found.
    #[serde(default)]
    known: Vec<Best>,
    /// The answers to the searches that have been asked for since, in order.
    lines: Vec<ScoredLine>,
}

impl Calls {
    /// `body` is a line of JSON. For `read`, the file follows it.
    ///
    /// # Errors
    ///
    /// With a message for the user.
    pub fn answer(&self, name: &str, body: &[u8]) -> anyhow::Result<String> {
        let mut parts = body.splitn(2, |&byte| byte == b'\n');
        let (json, file) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
        Ok(match name {
            "setup" => to_string(&self.setup()),
            "frame" => to_string(&Frame::new(from_slice::<MovePath>(json)?.game()?.position())),
            "view" => to_string(&Viewed::of_tree(from_slice(json)?)?),
            "read" => to_string(&Opened::read(file, from_slice(json)?, self.encoding)?),
            "write" => to_string(&write(&from_slice(json)?)?),
            "judge" => to_string(&judge(from_slice(json)?)?),
            "explore" => to_string(&explore(from_slice::<MovePath>(json)?.game()?.position())),
            "puzzles" => Ok(format!("[{}]", PUZZLES.lines().collect::<Vec<_>>().join(","))),
            _ => bail!("there is no call {}", Quoted(name)),
        }?)
    }

    fn setup(&self) -> Value {
        let names = |notations: &[(&'static str, Notation, &str)]| {
            notations.iter().map(|entry| entry.0).collect::<Vec<_>>()
        };
        json!({
            "engine": self.engine,
            "rules": Rules::ALL.map(Rules::name),
            "levels": Level::all().map(Level::name).collect::<Vec<_>>(),
            "level": Level::CASUAL.number(),
            "notations": { "read": names(Notation::READABLE), "write": names(Notation::WRITABLE) },
        })
    }
}

/// The book's moves, the best first. Of those that mirror each other, one stands for all.
fn explore(position: &Position) -> Vec<Value> {
    let named = |squares: Vec<Square>| squares.into_iter().map(Named).collect::<Vec<_>>();
    let describe = |BookMove { square, mirrors, value, bounds, depth, line, .. }| {
        let mover = position.side_to_move();
        let estimate = value.map(|value| Assessment::new(Score::Expected(value), mover));
        json!({
            "move": Named(square),
            "mirrors": named(mirrors),
            "score": bounds.result().map(|it| Assessment::of_verdict(it, mover)).or(estimate),
            "depth": depth,
            "line": named(line),
        })
    };
    let moves = Book::built_in(position.rules()).map(|book| book.moves(position));
    moves.unwrap_or_default().into_iter().map(describe).collect()
}

fn write(request: &Writing) -> anyhow::Result<Value> {
    let record = request.tree.record()?;
    let mut writer = Writer::new(notation(&request.notation)?);
    let warnings = Vec::from_iter(writer.caveat(&record.game));
    Ok(json!({ "text": writer.write(&record)?, "warnings": warnings }))
}

/// The moves that can be judged so far, and the `next` search to ask for.
fn judge(Judging { tree, known, lines }: Judging) -> anyhow::Result<Value> {
    let (record, mut lines, mut next) = (tree.record()?, lines.into_iter(), None);
    let judged = Judged::new(&record.game, record.book_plies(), known, |game, without| {
        let line = lines.next();
        if line.is_none() {
            let without = without.map(Named);
            next = Some(json!({ "game": MovePath::new(game), "review": true, "without": without }));
        }
        Ok(line)
    })?;
    Ok(json!({ "judged": judged, "next": next }))
}
