//! What a draft comes to, once all its tokens are in.

use std::io::BufRead;

use super::{Draft, Stage};
use crate::record::error::NUMBERS_HINT;
use crate::record::pgn::head::Head;
use crate::record::pgn::Dialect;
use crate::record::reader::Entry;
use crate::record::{Lines, Problem, Record};

impl Draft {
    /// `open_line` is the input's last line, if that has been reached and has no line break.
    pub fn finish(
        mut self,
        open_line: Option<u64>,
        lines: &mut Lines<impl BufRead>,
    ) -> Option<Entry> {
        let (first_line, last_line) = (self.first_line?, self.last_line);
        if let Err(problem) = self.begin(None) {
            self.fail(last_line, problem);
        }
        let is_game = self.head.count > 0 || self.layout.has_game();
        let is_cut = self.is_cut(open_line);
        let (line, game) = match self.stage {
            _ if is_cut => (last_line, Err(Problem::Cut)),
            Stage::Head(_) => unreachable!("the moves have begun"),
            Stage::Damaged(line, problem) => (line, Err(problem)),
            Stage::Moves(tree) if tree.is_in_variation() => {
                (self.variation_line, Err(Problem::NeverClosed("a variation")))
            }
            Stage::Moves(_) if !is_game => {
                (last_line, Err(Problem::Malformed("no move follows".into())))
            }
            Stage::Moves(_)
                if self.layout.moves == 1
                    && self.action == Some(true)
                    && self.dialect == Dialect::Any =>
            {
                let why = format!("the numbers could mean several games; {NUMBERS_HINT}");
                (last_line, Err(Problem::Malformed(why)))
            }
            Stage::Moves(tree) => {
                let record = tree.into_record();
                if self.ending.is_none() && seems_cut(&self.head, &record) {
                    lines.warn(last_line, "the game stops before its result, and may be cut short");
                }
                let game = self.head.crown(record, self.ending.and_then(|stated| stated.0));
                (if game.is_ok() { first_line } else { last_line }, game)
            }
        };
        Some(Entry { game, line, last_line, is_game })
    }

    /// Whether the game is ours, and all that is wrong with it is that its writer stopped.
    fn is_cut(&self, open_line: Option<u64>) -> bool {
        let lacks_result = self.ending.is_none();
        self.head.is_ours
            && match &self.stage {
                Stage::Head(_) | Stage::Moves(_) => lacks_result,
                // A comment may be cut just after a word that is like a result.
                Stage::Damaged(_, Problem::NeverClosed(_)) => lacks_result || open_line.is_some(),
                Stage::Damaged(line, _) => lacks_result && Some(*line) == open_line,
            }
    }
}

/// For a game whose moves are not followed by a result.
fn seems_cut(head: &Head, record: &Record) -> bool {
    let is_only_tags = head.count > 0 && record.game.position().ply() == 0;
    is_only_tags || head.result.is_some() && !record.game.position().is_over()
}
