//! What hangs on a line of moves: comments, marks, and other lines, which make the game a tree.

use crate::game::Square;

/// All that is said at one point of a line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Note {
    pub comment: String,
    /// PGN's numeric annotation glyphs: 1 is `!`, and 2 is `?`.
    pub marks: Vec<u8>,
    /// Each is played in place of the move that led here.
    pub variations: Vec<Variation>,
}

/// A line of at least one move, all of them legal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variation {
    pub moves: Vec<Square>,
    pub notes: Notes,
}

/// The notes of one line, by the number of its moves that come before them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes(Vec<Note>);

impl Notes {
    pub fn after(&self, plies: usize) -> &Note {
        static EMPTY: Note =
            Note { comment: String::new(), marks: Vec::new(), variations: Vec::new() };
        self.0.get(plies).unwrap_or(&EMPTY)
    }

    pub fn after_mut(&mut self, plies: usize) -> &mut Note {
        if self.0.len() <= plies {
            self.0.resize_with(plies + 1, Note::default);
        }
        &mut self.0[plies]
    }

    /// From the start of the line, as far as anything is said.
    pub fn iter(&self) -> impl Iterator<Item = &Note> {
        self.0.iter()
    }

    pub fn add_comment(&mut self, plies: usize, text: String) {
        if text.is_empty() {
            return;
        }
        match &mut self.after_mut(plies).comment {
            comment if comment.is_empty() => *comment = text,
            comment => comment.extend([" ", &text]),
        }
    }
}
