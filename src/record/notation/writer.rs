//! Games in a notation, one after another, so that they read back as the same games.

use std::fmt::Display;

use anyhow::{bail, ensure, Context};

use super::{ultimattt, utttai, Notation, Numbering};
use crate::game::{Game, Player, Rules};
use crate::record::pgn::result_text;
use crate::record::{replay_under, Record};

#[derive(Clone)]
pub struct Writer {
    notation: Notation,
    /// Those that the text will be read with, for games that name none.
    rules: Option<Rules>,
    /// What must come before another game, lest it be read as more of the last.
    separator: &'static str,
}

impl Writer {
    pub fn new(notation: Notation) -> Self {
        Self { notation, rules: None, separator: "" }
    }

    /// For a text that will be read with these `rules`, which it then need not name.
    pub fn for_rules(self, rules: Option<Rules>) -> Self {
        Self { rules, ..self }
    }

    /// The text of the next game, which ends with a line break. Fails if the notation cannot hold it.
    pub fn write(&mut self, record: &Record) -> anyhow::Result<String> {
        let game = &record.game;
        let text = match self.notation {
            Notation::Pgn => return Ok(record.to_string()),
            Notation::Moves if self.needs_rules(game) => {
                let (rules, result) = (game.start().rules(), result_text(record.result));
                format!("[Rules \"{rules}\"] {} {result}", moves(game))
            }
            Notation::Moves => moves(game),
            Notation::Fen => game.position().fen(),
            Notation::Rowcol if from_empty_board(game)?.moves().is_empty() => "-1 -1".into(),
            Notation::Rowcol => {
                joined(game.moves().iter().map(|it| format!("{} {}", it.row(), it.column())), "\n")
            }
            Notation::Indices => numbers(Numbering::Indices, game)?,
            Notation::Openspiel => numbers(Numbering::Openspiel, &classic(game)?)?,
            Notation::Utttai if is_link(game) => utttai::write_link(classic(game)?.moves()),
            Notation::Utttai => utttai::write_state(classic(game)?.position()),
            Notation::Ultimattt => ultimattt::write(classic(game)?.position()),
            Notation::Codingame => bail!("replays can only be read"),
        };
        let text = text + "\n";
        // A game of no moves is itself the line that starts one.
        let before = self.separator.strip_suffix(&text).unwrap_or(self.separator);
        self.separator = match self.notation {
            Notation::Rowcol if game.position().is_over() => "\n",
            Notation::Rowcol => "\n-1 -1\n",
            Notation::Moves | Notation::Indices if game.moves().len() == 1 => "\n",
            _ => "",
        };
        Ok(format!("{before}{text}"))
    }

    /// Whether the text reads back with the moves and the result of the game.
    pub fn keeps_result(&self, game: &Game) -> bool {
        let outcome = game.position().outcome();
        matches!(self.notation, Notation::Pgn | Notation::Moves)
            || replay_under(self.assumed_rules(), game)
                .is_some_and(|read| read.position().outcome() == outcome)
    }

    /// What a reader of the text will get wrong about the game, beyond lacking its tags and notes.
    pub fn caveat(&self, game: &Game) -> Option<&'static str> {
        if !self.keeps_result(game) {
            Some(
                "the notation names no rules, and under its usual ones the game has another result",
            )
        } else if self.notation == Notation::Utttai && !is_link(game) && !game.moves().is_empty() {
            Some("a link cannot start from a position, so only the last position is written")
        } else {
            None
        }
    }

    /// Whether the game's rules matter, and the text leaves them out.
    pub fn drops_rules(&self, game: &Game) -> bool {
        !matches!(self.notation, Notation::Pgn | Notation::Moves) && self.needs_rules(game)
    }

    /// Until a small board is won, a game is the same under all rules.
    fn needs_rules(&self, game: &Game) -> bool {
        let end = game.position();
        end.rules() != self.assumed_rules()
            && Player::BOTH.iter().any(|&it| !end.won(it).is_empty())
    }

    fn assumed_rules(&self) -> Rules {
        self.rules.unwrap_or(match self.notation {
            Notation::Openspiel | Notation::Utttai | Notation::Ultimattt => Rules::Classic,
            _ => Rules::default(),
        })
    }
}

fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

fn moves(game: &Game) -> String {
    match (from_empty_board(game), joined(game.moves(), " ")) {
        (Ok(_), list) if list.is_empty() => "startpos".into(),
        (Ok(_), list) => list,
        (Err(_), list) if list.is_empty() => game.start().fen(),
        (Err(_), list) => format!("{} moves {list}", game.start().fen()),
    }
}

fn numbers(numbering: Numbering, game: &Game) -> anyhow::Result<String> {
    let numbers = numbering.write(from_empty_board(game)?);
    Ok(if numbers.is_empty() { "[]".into() } else { joined(numbers, ", ") })
}

fn is_link(game: &Game) -> bool {
    from_empty_board(game).is_ok() && !game.moves().is_empty()
}

fn from_empty_board(game: &Game) -> anyhow::Result<&Game> {
    let is_empty = game.start_fen().is_none();
    ensure!(is_empty, "the game starts from a position, which this notation cannot say");
    Ok(game)
}

fn classic(game: &Game) -> anyhow::Result<Game> {
    replay_under(Rules::Classic, game)
        .context("the notation is for classic rules, which the game breaks")
}
