//! Opening a game in the page: from a file, from a text, or from a tree that the page has kept.

use anyhow::{anyhow, ensure, Context};
use serde::{Deserialize, Serialize};

use super::frame::Frame;
use super::tree::FlatTree;
use super::wire::Winner;
use crate::game::{Player, Rules};
use crate::record::{
    result_words, without_flags, Encoding, Notation, Pick, ReadError, Reader, Record,
};
use crate::support::quoted::Quoted;

const MAX_FILE_BYTES: usize = 4 << 20;
const MAX_LISTED_GAMES: usize = 10_000;

/// A tree with all that the page needs to step through it without asking again.
#[derive(Serialize)]
pub struct Viewed {
    tree: FlatTree,
    /// One for each node.
    frames: Vec<Frame>,
    names: Names,
    result: Option<Conclusion>,
}

/// Of X and O.
type Names = [Option<String>; 2];

#[derive(Serialize)]
struct Conclusion {
    winner: Winner,
    words: String,
}

impl Viewed {
    pub fn of_record(record: &Record) -> Self {
        Self::new(FlatTree::new(record), record)
    }

    /// Keeps the order of the nodes.
    pub(super) fn of_tree(tree: FlatTree) -> anyhow::Result<Self> {
        let record = tree.record()?;
        Ok(Self::new(tree, &record))
    }

    fn new(tree: FlatTree, record: &Record) -> Self {
        let positions = tree.positions().expect("the tree of a record is sound");
        let result = record.result.map(|outcome| Conclusion {
            winner: Winner::of(outcome),
            words: result_words(record.game.position(), Some(record)),
        });
        let frames = positions.iter().map(Frame::new).collect();
        Self { tree, frames, names: names(record), result }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ReadOptions {
    /// For a game that names none.
    rules: Option<String>,
    number: Option<u64>,
    notation: Option<String>,
    encoding: Option<String>,
}

#[derive(Serialize)]
pub struct Opened {
    #[serde(flatten)]
    viewed: Viewed,
    number: u64,
    list: Vec<Listed>,
    games: u64,
    warnings: Vec<String>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Listed {
    Sound { names: Names, winner: Option<Winner>, plies: usize },
    Damaged { error: String },
}

impl Opened {
    /// `encoding` holds unless the options name another.
    pub fn read(file: &[u8], options: ReadOptions, encoding: Encoding) -> anyhow::Result<Self> {
        ensure!(file.len() <= MAX_FILE_BYTES, "the page opens files of up to 4 MiB");
        let encoding = options.encoding.map_or(Ok(encoding), |label| {
            label.parse().map_err(|hint| anyhow!("{} is no encoding: {hint}", Quoted(&label)))
        })?;
        let rules: Option<Rules> = options.rules.as_deref().map(str::parse).transpose()?;
        // The reader's own default also knows a classic game by its result or its notation.
        let rules = rules.filter(|&rules| rules != Rules::default());
        let notation = options.notation.as_deref().map(notation).transpose()?;
        let reader = Reader::new(encoding.decode(file), rules).in_notation(notation);
        let mut list = Vec::new();
        let Pick { record, number, games, warnings } = Pick::new(reader, options.number, |game| {
            if list.len() < MAX_LISTED_GAMES {
                list.push(Listed::new(game));
            }
        })
        .map_err(|error| anyhow!(without_flags(&format!("{error:#}"))))?;
        let warnings = warnings.iter().map(|it| without_flags(it)).collect();
        Ok(Self { viewed: Viewed::of_record(&record), number, list, games, warnings })
    }
}

impl Listed {
    fn new(game: &Result<Record, ReadError>) -> Self {
        match game {
            Ok(record) => Self::Sound {
                names: names(record),
                winner: record.result.map(Winner::of),
                plies: record.game.moves().len(),
            },
            Err(error) => Self::Damaged { error: without_flags(&error.to_string()) },
        }
    }
}

pub fn notation(name: &str) -> anyhow::Result<Notation> {
    Notation::named(name).with_context(|| format!("{} is no notation", Quoted(name)))
}

fn names(record: &Record) -> Names {
    Player::BOTH.map(|side| record.name(side).map(String::from))
}
