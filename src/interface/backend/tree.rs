//! A record as a flat list of nodes, which is the page's form of it. In PGN a variation replaces a
//! move of its line; here the two moves are children of one node.

use anyhow::{ensure, Context};
use serde::{Deserialize, Serialize};

use super::path::{illegal, Start};
use super::wire::Named;
use crate::game::{Game, Outcome, Position, Square};
use crate::record::{Notes, Record, Variation, MAX_MOVES};

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Tree {
    #[serde(flatten)]
    start: Start,
    tags: Vec<(String, String)>,
    /// The result of a game that ended before its position did.
    forfeit: Option<Named<Outcome>>,
    /// The start comes first, and a parent before its children. The first child goes on its line.
    nodes: Vec<Node>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
struct Node {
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

impl Tree {
    pub fn new(record: &Record) -> Self {
        let (game, first) = (&record.game, record.notes.after(0));
        let root =
            Node { comment: first.comment.clone(), marks: first.marks.clone(), ..Node::default() };
        let mut tree = Self {
            start: Start::new(game.start()),
            tags: record.tags.iter().map(|(name, value)| (name.into(), value.into())).collect(),
            forfeit: record.result.filter(|_| !game.position().is_over()).map(Named),
            nodes: vec![root],
        };
        tree.add_line(0, game.moves(), &record.notes);
        tree
    }

    fn add_line(&mut self, mut parent: usize, moves: &[Square], notes: &Notes) {
        for (plies, &square) in (1..).zip(moves) {
            let (note, index) = (notes.after(plies), self.nodes.len());
            self.nodes.push(Node {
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
        record.set_result(self.forfeit.map(|Named(outcome)| outcome));
        for (name, value) in &self.tags {
            record.tags.push(name, value);
        }
        Ok(record)
    }

    /// A line that ends at `node`, with all that follows it.
    fn continued(&self, mut line: Variation, mut node: usize, children: &Children) -> Variation {
        while let Some((&first, others)) = children[node].split_first() {
            self.append(&mut line, first);
            for &other in others {
                let mut branch = Variation { moves: Vec::new(), notes: Notes::default() };
                self.append(&mut branch, other);
                let variations = &mut line.notes.after_mut(line.moves.len()).variations;
                variations.push(self.continued(branch, other.0, children));
            }
            node = first.0;
        }
        line
    }

    fn append(&self, line: &mut Variation, (node, square): (usize, Square)) {
        line.notes.add_comment(line.moves.len(), self.nodes[node].before.clone());
        line.moves.push(square);
        self.annotate(line, node);
    }

    fn annotate(&self, line: &mut Variation, node: usize) {
        let written = line.notes.after_mut(line.moves.len());
        written.comment.clone_from(&self.nodes[node].comment);
        written.marks.clone_from(&self.nodes[node].marks);
    }
}
