//! A game as a page needs it. All that follows from the rules is worked out here.

use std::fmt::Display;

use anyhow::{anyhow, Context};
use serde::{Deserialize, Serialize, Serializer};

use crate::board::{decided_the_game, result_words, stages};
use crate::game::{Game, Outcome, Player, Position, Rules, Square};
use crate::record::{excerpt, read_position, Notes, Reader, Record};

/// A record as JSON, in both directions.
#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Document {
    rules: Option<String>,
    /// The starting position, if it is not the empty board.
    fen: Option<String>,
    moves: Vec<String>,
    tags: Vec<(String, String)>,
    comments: Vec<String>,
    /// `X`, `O` or `draw`, for a game that ended before its position did.
    forfeit: Option<String>,
    /// The PGN that the game came from, if that has marks or variations. They hold as far as the
    /// moves are still the same.
    source: Option<String>,
}

impl Document {
    pub fn into_record(self) -> anyhow::Result<Record> {
        let rules: Rules = self.rules.as_deref().map(str::parse).transpose()?.unwrap_or_default();
        let start = self.fen.map(|fen| read_position(&fen, rules)).transpose();
        let mut game = Game::new(start.context("bad FEN")?.unwrap_or(Position::new(rules)));
        for word in &self.moves {
            let square = word.parse().with_context(|| format!("bad move {}", excerpt(word)))?;
            game.try_play(square).map_err(|why| anyhow!("illegal move {square}: {why}"))?;
        }
        let source = self.source.and_then(|pgn| Reader::new(pgn.as_bytes(), None).next());
        let notes = source.transpose()?.map(|source| notes_shared(&source, &game));
        let mut record = Record { notes: notes.unwrap_or_default(), ..Record::new(game) };
        for (plies, comment) in (0..=self.moves.len()).zip(self.comments) {
            record.notes.after_mut(plies).comment = comment;
        }
        for (name, value) in self.tags {
            record.tags.push(name, value);
        }
        let outcomes = [Outcome::Win(Player::X), Outcome::Win(Player::O), Outcome::Draw];
        let stated = outcomes.into_iter().find(|&it| Some(winner(it)) == self.forfeit);
        record.result = record.result.or(stated);
        Ok(record)
    }

    fn new(record: &Record) -> Self {
        let (start, end) = (record.game.start(), record.game.position());
        Self {
            rules: Some(start.rules().to_string()),
            fen: (*start != Position::new(start.rules())).then(|| start.fen()),
            moves: record.game.moves().iter().map(Square::to_string).collect(),
            tags: record.tags.iter().map(|(name, value)| (name.into(), value.into())).collect(),
            comments: record.notes.iter().map(|note| note.comment.clone()).collect(),
            forfeit: record.result.filter(|_| !end.is_over()).map(winner),
            source: (record.notes.iter())
                .any(|note| !note.marks.is_empty() || !note.variations.is_empty())
                .then(|| record.to_string()),
        }
    }
}

/// The notes of `source` that are about moves that `game` has too.
fn notes_shared(source: &Record, game: &Game) -> Notes {
    let mut notes = Notes::default();
    if source.game.start() == game.start() {
        let shared = source.game.moves().iter().zip(game.moves()).take_while(|(a, b)| a == b);
        for plies in 0..=shared.count() {
            notes.after_mut(plies).clone_from(source.notes.after(plies));
        }
    }
    notes
}

#[derive(Serialize)]
pub struct View {
    game: Document,
    /// Of X and O.
    names: [Option<String>; 2],
    /// The start, and the position after each move.
    frames: Vec<Frame>,
}

impl View {
    pub fn new(record: &Record) -> Self {
        let mut frames: Vec<_> = stages(&record.game).map(|it| Frame::new(it.position())).collect();
        if let (Some(last), Some(result)) = (frames.last_mut(), record.result) {
            let words = result_words(record.game.position(), Some(record));
            last.result = Some(Verdict { winner: winner(result), words });
        }
        let names = Player::BOTH.map(|side| record.name(side).map(String::from));
        Self { game: Document::new(record), names, frames }
    }
}

/// One position. Boards, and the cells of each, are in reading order.
#[derive(Serialize)]
struct Frame {
    fen: String,
    /// The stones on the board.
    ply: usize,
    turn: String,
    /// `X`, `O` or `.` for each cell.
    stones: String,
    /// `X`, `O`, `=` for a drawn board, or `.`.
    owners: String,
    /// The boards that have won the game.
    winning: Vec<usize>,
    #[serde(serialize_with = "as_texts")]
    legal: Vec<Square>,
    last: Option<String>,
    result: Option<Verdict>,
}

#[derive(Serialize)]
struct Verdict {
    winner: String,
    words: String,
}

impl Frame {
    fn new(position: &Position) -> Self {
        let mark = |player: Option<Player>, empty| {
            player.map_or(empty, |it| it.letter().to_ascii_uppercase())
        };
        let owner = |board| {
            mark(
                position.owner(board),
                if position.closed_boards().contains(board) { '=' } else { '.' },
            )
        };
        let stone = |index| mark(position.stone_at(Square::from_index(index)), '.');
        Self {
            fen: position.fen(),
            ply: position.ply(),
            turn: position.side_to_move().to_string(),
            stones: (0..Square::COUNT).map(stone).collect(),
            owners: (0..9).map(owner).collect(),
            winning: (0..9).filter(|&board| decided_the_game(position, board)).collect(),
            legal: position.legal_moves().to_vec(),
            last: position.last_move().as_ref().map(Square::to_string),
            result: None,
        }
    }
}

fn winner(outcome: Outcome) -> String {
    match outcome {
        Outcome::Win(player) => player.to_string(),
        Outcome::Draw => "draw".into(),
    }
}

pub fn as_texts<S: Serializer>(items: &[impl Display], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(items.iter().map(ToString::to_string))
}
