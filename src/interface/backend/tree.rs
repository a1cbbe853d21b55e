//! The page's forms of a game: one line of moves, and a whole record as a flat list of nodes.

use anyhow::{anyhow, ensure, Context};
use serde::{Deserialize, Serialize};

use super::wire::{squares, Named, Winner};
use crate::game::{Game, IllegalMove, Position, Rules, Square};
use crate::record::{read_position, Notes, Record, Variation, MAX_MOVES};

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
struct StartPosition {
    rules: Named<Rules>,
    /// `None` for the empty board.
    fen: Option<String>,
}

impl StartPosition {
    fn new(position: &Position) -> Self {
        let rules = position.rules();
        Self {
            rules: Named(rules),
            fen: (*position != Position::new(rules)).then(|| position.fen()),
        }
    }

    fn position(&self) -> anyhow::Result<Position> {
        let given = self.fen.as_ref().map(|fen| read_position(fen, self.rules.0));
        Ok(given.transpose().context("bad FEN")?.unwrap_or(Position::new(self.rules.0)))
    }
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct MovePath {
    #[serde(flatten)]
    start: StartPosition,
    #[serde(with = "squares")]
    moves: Vec<Square>,
}

impl MovePath {
    pub fn new(game: &Game) -> Self {
        Self { start: StartPosition::new(game.start()), moves: game.moves().to_vec() }
    }

    pub fn game(&self) -> anyhow::Result<Game> {
        let mut game = Game::new(self.start.position()?);
        for &square in &self.moves {
            game.try_play(square).map_err(|why| illegal(square, why))?;
        }
        Ok(game)
    }
}

fn illegal(square: Square, why: IllegalMove) -> anyhow::Error {
    anyhow!("illegal move {square}: {why}")
}

/// In PGN a variation replaces a move of its line; here the two moves are children of one node.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct FlatTree {
    #[serde(flatten)]
    start: StartPosition,
    tags: Vec<(String, String)>,
    /// The result of a game that ended before its position did.
    forfeit: Option<Winner>,
    /// The start comes first, and a parent before its children. The first child goes on its line.
    nodes: Vec<FlatNode>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
struct FlatNode {
    #[serde(skip_serializing_if = "Option::is_none")]
    parent: Option<usize>,
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    square: Option<Named<Square>>,
    #[serde(skip_serializing_if = "String::is_empty")]
    comment: String,
    /// The comment that opens a variation.
    #[serde(skip_serializing_if = "String::is_empty")]
    before: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    marks: Vec<u8>,
}

/// For each node, its children with their moves.
type Children = [Vec<(usize, Square)>];

impl FlatTree {
    pub fn new(record: &Record) -> Self {
        let (game, first) = (&record.game, record.notes.after(0));
        let root = FlatNode {
            comment: first.comment.clone(),
            marks: first.marks.clone(),
            ..FlatNode::default()
        };
        let mut tree = Self {
            start: StartPosition::new(game.start()),
            tags: record.tags.iter().map(|(name, value)| (name.into(), value.into())).collect(),
            forfeit: if game.position().is_over() { None } else { record.result.map(Winner::of) },
            nodes: vec![root],
        };
        tree.add_line(0, game.moves(), &record.notes);
        tree
    }

    fn add_line(&mut self, mut parent: usize, moves: &[Square], notes: &Notes) {
        for (plies, &square) in (1..).zip(moves) {
            let (note, index) = (notes.after(plies), self.nodes.len());
            self.nodes.push(FlatNode {
                parent: Some(parent),
                square: Some(Named(square)),
                comment: note.comment.clone(),
                before: String::new(),
                marks: note.marks.clone(),
            });
            for Variation { moves, notes } in &note.variations {
                let first = self.nodes.len();
                self.add_line(parent, moves, notes);
                self.nodes[first].before.clone_from(&notes.after(0).comment);
                self.nodes[first].marks.extend(&notes.after(0).marks);
            }
            parent = index;
        }
    }

    /// The position of each node. Fails unless the nodes are a tree of legal moves.
    pub fn positions(&self) -> anyhow::Result<Vec<Position>> {
        ensure!(self.nodes.len() <= MAX_MOVES + 1, "the game has more than {MAX_MOVES} moves");
        let root = self.nodes.first().filter(|root| root.parent.is_none() && root.square.is_none());
        root.context("a tree must begin with its start")?;
        let mut positions = vec![self.start.position()?];
        for node in &self.nodes[1..] {
            let parent = node.parent.and_then(|parent| positions.get(parent));
            let mut position = *parent.context("a move must come after its parent")?;
            let Named(square) = node.square.context("a node has no move")?;
            position.try_play(square).map_err(|why| illegal(square, why))?;
            positions.push(position);
        }
        Ok(positions)
    }

    pub fn record(&self) -> anyhow::Result<Record> {
        let mut game = Game::new(self.positions()?[0]);
        let mut children = vec![Vec::new(); self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate() {
            if let (Some(parent), Some(Named(square))) = (node.parent, node.square) {
                children[parent].push((index, square));
            }
        }
        let mut line = Variation { moves: Vec::new(), notes: Notes::default() };
        self.annotate(&mut line, 0);
        let Variation { moves, notes } = self.continued(line, 0, &children);
        moves.into_iter().try_for_each(|square| game.try_play(square))?;
        let mut record = Record { notes, ..Record::new(game) };
        record.set_result(self.forfeit.map(Winner::outcome));
        for (name, value) in &self.tags {
            record.tags.push(name, value);
        }
        Ok(record)
    }

    /// A line that ends at `node`, with all that follows it.
    fn continued(&self, mut line: Variation, mut node: usize, children: &Children) -> Variation {
        while let Some((&first, others)) = children[node].split_first() {
            self.append(&mut line, first, false);
            for &other in others {
                let mut branch = Variation { moves: Vec::new(), notes: Notes::default() };
                self.append(&mut branch, other, true);
                let variations = &mut line.notes.after_mut(line.moves.len()).variations;
                variations.push(self.continued(branch, other.0, children));
            }
            node = first.0;
        }
        line
    }

    fn append(&self, line: &mut Variation, (node, square): (usize, Square), opens_line: bool) {
        line.moves.push(square);
        self.annotate(line, node);
        let FlatNode { before, comment, .. } = &self.nodes[node];
        if opens_line {
            line.notes.add_comment(0, before.clone());
        } else if !before.is_empty() {
            // Within a line, PGN would give a comment before this move to the one before.
            line.notes.after_mut(line.moves.len()).comment =
                format!("{before} {comment}").trim().into();
        }
    }

    fn annotate(&self, line: &mut Variation, node: usize) {
        let written = line.notes.after_mut(line.moves.len());
        written.comment.clone_from(&self.nodes[node].comment);
        written.marks.clone_from(&self.nodes[node].marks);
    }
}
