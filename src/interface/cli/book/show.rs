//! `ninefold book show`

use std::cmp::Reverse;
use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{ensure, Context, Result};
use clap::Args;
use serde_json::{json, Value};

use super::game_of;
use super::played::{tally, Played};
use crate::engine::book::{Book, BookMove, Finding, Findings};
use crate::game::{Canonical, Position, Rules, Square};
use crate::interface::cli::encoding::EncodingFlag;
use crate::support::output::print;

/// List the book's moves in a position
#[derive(Args)]
#[command(after_help = "Example:\n  ninefold book show e5 d6 --games match.pgn")]
pub struct Show {
    /// The moves from the empty board, or a FEN
    #[arg(value_name = "MOVES")]
    moves: Vec<String>,
    /// Look into this book [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// Add how often these games played each move, and how it scored
    #[arg(long, value_name = "FILE", num_args = 1..)]
    games: Vec<PathBuf>,
    /// Write one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    encoding: EncodingFlag,
}

/// A move that the book knows, or that a game played.
struct MoveRow {
    square: Square,
    known: Option<BookMove>,
    /// `None` if no games were given.
    played: Option<Played>,
}

impl Show {
    pub fn run(self) -> Result<()> {
        let own = self.book.as_deref().map(Findings::read).transpose()?.map(Book::new);
        let book = own.as_ref().or_else(|| Book::built_in(Rules::Standard)).context("no book")?;
        let position = *game_of(book.rules(), &self.moves.join(" "))?.position();
        let rules = book.rules();
        ensure!(
            position.rules() == rules,
            "the book is for {rules} rules, and that position is not"
        );
        let rows = self.rows(book, &position)?;
        let text = if self.json {
            format!("{}\n", as_json(book, &position, &rows))
        } else {
            as_text(book, &position, &rows)?
        };
        Ok(print(text)?)
    }

    fn rows(&self, book: &Book, position: &Position) -> Result<Vec<MoveRow>> {
        let (all, canonical) =
            (tally(position, &self.games, self.encoding.get())?, Canonical::of(position));
        let row = |square, known| {
            let played = all.get(&canonical.square(square)).copied().unwrap_or_default();
            MoveRow { square, known, played: (!self.games.is_empty()).then_some(played) }
        };
        let mut rows: Vec<_> =
            book.moves(position).into_iter().map(|known| row(known.square, Some(known))).collect();
        if rows.is_empty() {
            rows.extend(Finding::moves(position).into_iter().map(|square| row(square, None)));
            rows.retain(|row| row.played.is_some_and(|played| played.games > 0));
            rows.sort_by_key(|row| Reverse(row.played.map(|played| played.games)));
        }
        Ok(rows)
    }
}

fn names(squares: &[Square]) -> Vec<String> {
    squares.iter().map(Square::to_string).collect()
}

fn as_json(book: &Book, position: &Position, rows: &[MoveRow]) -> Value {
    let moves = rows.iter().map(|MoveRow { square, known, played }| {
        let known = known.as_ref();
        json!({
            "move": square.to_string(),
            "mirrors": known.map(|it| names(&it.mirrors)),
            "value": known.map(|it| (f64::from(it.value) * 1000.0).round() / 1000.0),
            "depth": known.map(|it| it.depth),
            "nodes": known.map(|it| it.nodes),
            "positions": known.map(|it| it.positions),
            "line": known.map(|it| names(&it.line)),
            "played": played,
        })
    });
    json!({
        "rules": book.rules().to_string(),
        "book": { "positions": book.positions(), "nodes": book.nodes() },
        "fen": position.fen(),
        "moves": moves.collect::<Vec<_>>(),
    })
}

fn as_text(book: &Book, position: &Position, rows: &[MoveRow]) -> Result<String> {
    let (rules, positions, nodes) = (book.rules(), book.positions(), book.nodes());
    let mut text = format!("A book for {rules} rules: {positions} positions, {nodes} nodes.\n");
    match rows.first().and_then(|row| row.known.as_ref()) {
        Some(_) => {
            writeln!(text, "Values are estimates for {}, from -1 to 1.", position.side_to_move())
        }
        None => writeln!(text, "This position is not in it."),
    }?;
    if let Some(first) = rows.first() {
        let games = if first.played.is_some() { "    games  score" } else { "" };
        writeln!(text, "\nmove   value  depth      nodes  positions{games}  line")?;
    }
    for MoveRow { square, known, played } in rows {
        let mut line = match known {
            Some(BookMove { value, depth, nodes, positions, .. }) => {
                format!("{square}    {value:+.3} {depth:6} {nodes:10} {positions:10}")
            }
            None => format!("{square}    {:>6} {0:>6} {0:>10} {0:>10}", "-"),
        };
        if let Some(played) = played {
            let score = played.score().map_or("-".into(), |it| format!("{:.0}%", 100.0 * it));
            write!(line, " {:8} {score:>6}", played.games)?;
        }
        if let Some(known) = known {
            write!(line, "  {}", names(&known.line).join(" "))?;
        }
        writeln!(text, "{line}")?;
    }
    Ok(text)
}
