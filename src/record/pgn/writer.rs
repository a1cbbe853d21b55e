//! A record in PGN's export form.

use std::fmt;

use super::{result_text, tag_pair};
use crate::game::{Player, Square};
use crate::record::{Notes, Record, FORMAT_TAG};

const LINE_WIDTH: usize = 79;

/// Ends with an empty line, so that records can follow one another.
impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_tags(self, f)?;
        let mut words = Words::default();
        words.add_line(self.game.start().ply(), self.game.moves(), &self.notes);
        words.0.push(result_text(self.result).into());

        let mut width = LINE_WIDTH;
        for word in words.0 {
            let length = word.chars().count();
            let fits = width + 1 + length <= LINE_WIDTH;
            width = if fits { width + 1 + length } else { length };
            write!(f, "{}{word}", if fits { ' ' } else { '\n' })?;
        }
        f.write_str("\n\n")
    }
}

/// PGN's seven tag roster comes first, and the others follow in ASCII order.
fn write_tags(record: &Record, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let known = |name, unknown| (name, record.tags.get(name).unwrap_or(unknown));
    let roster = [
        known("Event", "?"),
        known("Site", "?"),
        known("Date", "????.??.??"),
        known("Round", "?"),
        ("White", record.name(Player::X).unwrap_or("?")),
        ("Black", record.name(Player::O).unwrap_or("?")),
        ("Result", result_text(record.result)),
    ];
    let start = record.game.start();
    let fen = start.fen();
    let derived = [FORMAT_TAG, ("Rules", start.rules().name()), ("FEN", &fen), ("SetUp", "1")];
    let is_free = |(name, _): &(&str, &str)| {
        !roster.iter().chain(&derived).any(|(taken, _)| taken.eq_ignore_ascii_case(name))
    };
    let mut others: Vec<_> = record.tags.iter().filter(is_free).collect();
    others.extend(if record.game.start_fen().is_none() { &derived[..2] } else { &derived });
    others.sort_unstable();
    roster.iter().chain(&others).try_for_each(|(name, value)| tag_pair::write(f, name, value))
}

/// The pieces of the move text, between which a line may break.
#[derive(Default)]
struct Words(Vec<String>);

impl Words {
    fn add_line(&mut self, first_ply: usize, moves: &[Square], notes: &Notes) {
        self.add_note(first_ply, notes, 0);
        let mut is_interrupted = true;
        for (index, square) in moves.iter().enumerate() {
            let ply = first_ply + index;
            if ply.is_multiple_of(2) {
                self.0.push(format!("{}.", ply / 2 + 1));
            } else if is_interrupted {
                self.0.push(format!("{}...", ply / 2 + 1));
            }
            self.0.push(square.to_string());
            let count = self.0.len();
            self.add_note(ply, notes, index + 1);
            is_interrupted = self.0.len() > count;
        }
    }

    /// `ply` is that of the move before the note.
    fn add_note(&mut self, ply: usize, notes: &Notes, plies: usize) {
        let note = notes.after(plies);
        self.0.extend(note.marks.iter().map(|glyph| format!("${glyph}")));
        self.add_comment(&note.comment);
        for variation in &note.variations {
            let first = self.0.len();
            self.add_line(ply, &variation.moves, &variation.notes);
            self.0[first].insert(0, '(');
            match self.0.last_mut() {
                Some(last) if last.len() < LINE_WIDTH - 1 => last.push(')'),
                _ => self.0.push(")".into()),
            }
        }
    }

    /// PGN has no way to quote a brace. Only a comment too long for any line is broken.
    fn add_comment(&mut self, comment: &str) {
        let plain = comment.chars().map(|letter| match letter {
            '{' => '(',
            '}' => ')',
            _ if letter.is_control() => ' ',
            _ => letter,
        });
        let text = format!("{{{}}}", plain.collect::<String>().trim());
        let mut start = 0;
        if text.len() >= LINE_WIDTH {
            // Readers trim lines, and take one that starts with `[` or `%` for something else.
            let may_break = |&(at, _): &(usize, &str)| {
                !text[..at].ends_with(char::is_whitespace)
                    && !text[at + 1..]
                        .starts_with(|it: char| it.is_whitespace() || "[%".contains(it))
            };
            for (at, _) in text.match_indices(' ').filter(may_break) {
                self.0.push(text[start..at].into());
                start = at + 1;
            }
        }
        if text != "{}" {
            self.0.push(text[start..].into());
        }
    }
}
