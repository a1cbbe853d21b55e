//! `ninefold book show`

use std::cmp::Reverse;
use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{ensure, Result};
use clap::Args;
use serde_json::{json, Value};

use super::played::{MoveCounts, PlayedGames};
use super::read_book;
use crate::engine::book::{Book, BookMove, Finding};
use crate::game::{Bounds, Canonical, Position, Square};
use crate::interface::cli::positions::PositionArgs;
use crate::support::output::print;

/// List the book's moves in a position
#[derive(Args)]
#[command(after_help = "Example:\n  ninefold book show e5 d6 --games match.pgn")]
pub struct Show {
    #[command(flatten)]
    position: PositionArgs,
    /// The book: a file, or builtin
    #[arg(long, value_name = "BOOK", default_value = "builtin")]
    book: PathBuf,
    #[command(flatten)]
    games: PlayedGames,
    /// Write one JSON object
    #[arg(long)]
    json: bool,
}

/// A move that the book knows, or that a game played.
struct MoveRow {
    square: Square,
    known: Option<BookMove>,
    counts: MoveCounts,
}

impl Show {
    pub fn run(self) -> Result<()> {
        let book = &Book::new(read_book(&self.book)?);
        let position =
            *self.position.game(Some(book.rules()), self.games.encoding.get())?.position();
        let rules = book.rules();
        ensure!(
            position.rules() == rules,
            "the book is for {rules} rules, and that position is not"
        );
        let rows = self.rows(book, &position)?;
        let text = if self.json {
            format!("{}\n", self.as_json(book, &position, &rows))
        } else {
            self.as_text(book, &position, &rows)?
        };
        Ok(print(text)?)
    }

    fn rows(&self, book: &Book, position: &Position) -> Result<Vec<MoveRow>> {
        let (all, canonical) = (self.games.tally(position)?, Canonical::of(position));
        let row = |square, known| MoveRow {
            square,
            known,
            counts: all.get(&canonical.square(square)).copied().unwrap_or_default(),
        };
        let mut rows: Vec<_> =
            book.moves(position).into_iter().map(|known| row(known.square, Some(known))).collect();
        if rows.is_empty() {
            rows.extend(Finding::moves(position).into_iter().map(|square| row(square, None)));
            rows.retain(|row| row.counts.all.games > 0);
            rows.sort_by_key(|row| Reverse(row.counts.all.games));
        }
        Ok(rows)
    }

    fn as_json(&self, book: &Book, position: &Position, rows: &[MoveRow]) -> Value {
        let (has_games, has_player) = (!self.games.games.is_empty(), self.games.player.is_some());
        let moves = rows.iter().map(|MoveRow { square, known, counts }| {
            let known = known.as_ref();
            let value = known.and_then(|it| it.value);
            json!({
                "move": square.to_string(),
                "mirrors": known.map(|it| Square::names(&it.mirrors)),
                "value": value.map(|value| (f64::from(value) * 1000.0).round() / 1000.0),
                "proven": known.and_then(proof),
                "prepared": known.map(|it| it.is_prepared),
                "depth": known.and_then(|it| it.depth),
                "nodes": known.map(|it| it.nodes),
                "positions": known.map(|it| it.positions),
                "line": known.map(|it| Square::names(&it.line)),
                "played": has_games.then_some(counts.all),
                "own": has_player.then_some(counts.own),
                "rivals": has_player.then_some(counts.rivals),
            })
        });
        let networks =
            book.networks().into_iter().map(|(id, count)| (id.to_string(), count.into()));
        json!({
            "rules": book.rules().to_string(),
            "book": { "positions": book.positions(), "nodes": book.nodes() },
            "networks": Value::Object(networks.collect()),
            "fen": position.fen(),
            "moves": moves.collect::<Vec<_>>(),
        })
    }

    fn as_text(&self, book: &Book, position: &Position, rows: &[MoveRow]) -> Result<String> {
        let (rules, positions, nodes) = (book.rules(), book.positions(), book.nodes());
        let mut text = format!("A book for {rules} rules: {positions} positions, {nodes} nodes.\n");
        if book.networks().len() > 1 {
            writeln!(
                text,
                "{} networks searched it. Their values are kept apart.",
                book.networks().len()
            )?;
        }
        match rows.first().and_then(|row| row.known.as_ref()) {
            Some(_) => writeln!(
                text,
                "Values are for {}, from -1 to 1, and estimates unless proven.",
                position.side_to_move()
            ),
            None => writeln!(text, "This position is not in it."),
        }?;
        let columns = |counts: MoveCounts| match &self.games.player {
            Some(_) => vec![("own", counts.own), ("rivals", counts.rivals)],
            None if self.games.games.is_empty() => Vec::new(),
            None => vec![("games", counts.all)],
        };
        if let Some(first) = rows.first() {
            write!(text, "\nmove   value  depth      nodes  positions")?;
            for (title, _) in columns(first.counts) {
                write!(text, " {title:>8}  score")?;
            }
            writeln!(text, "  line")?;
        }
        for MoveRow { square, known, counts } in rows {
            let known = known.as_ref();
            let [value, depth, nodes, positions] = [
                known.and_then(|it| Some(format!("{:+.3}", it.value?))),
                known.and_then(|it| Some(it.depth?.to_string())),
                known.map(|it| it.nodes.to_string()),
                known.map(|it| it.positions.to_string()),
            ]
            .map(|cell| cell.unwrap_or("-".into()));
            write!(text, "{square}    {value:>6} {depth:>6} {nodes:>10} {positions:>10}")?;
            for (_, played) in columns(*counts) {
                let score = played.score().map_or("-".into(), |it| format!("{:.0}%", 100.0 * it));
                write!(text, " {:8} {score:>6}", played.games)?;
            }
            if let Some(known) = known {
                write!(text, "  {}", Square::list(&known.line))?;
                if let Some(proof) = proof(known) {
                    write!(text, "  (proven: {proof})")?;
                }
                if known.is_prepared {
                    write!(text, "  (prepared)")?;
                }
            }
            writeln!(text)?;
        }
        Ok(text)
    }
}

fn proof(known: &BookMove) -> Option<String> {
    (known.bounds != Bounds::UNKNOWN).then(|| known.bounds.to_string())
}
