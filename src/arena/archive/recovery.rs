//! What a file holds of a match: finished games, a torn end, damage, or something else altogether.

use std::collections::HashSet;
use std::io::BufRead;
use std::mem;

use anyhow::{bail, ensure, Context, Result};

use super::differences::Differences;
use crate::arena::plan::Plan;
use crate::arena::schedule::Slot;
use crate::arena::tags::side_tag;
use crate::game::Player;
use crate::record::{Form, ReadError, Reader, Record};

const NOT_OURS: &str = "it was not written by `ninefold match`";

#[derive(Default)]
pub struct State {
    pub done: HashSet<Slot>,
    /// How many games stay in the file, damaged ones too.
    pub games: u64,
    /// Where the file should end. Beyond lie only zeros, or the start of one game of this match.
    pub end: u64,
    /// What must be added there for the next game to follow an empty line.
    pub gap: &'static str,
    /// What cannot be read, and where.
    pub damage: Vec<String>,
}

/// A game, or whatever the reader found in the place of one.
struct Piece {
    game: Result<Record, ReadError>,
    form: Form,
    /// The games up to here.
    number: u64,
    /// From its first word to that of the next piece.
    bytes: Vec<u8>,
}

impl Piece {
    /// Whether it starts as a match's game does, however soon it ends.
    fn starts_as_ours(&self, first_line: &[u8]) -> bool {
        written(&self.bytes).iter().zip(first_line).all(|(byte, expected)| byte == expected)
    }

    /// Whether it is a match's game, as far as the zeros in it let one tell.
    fn is_ours_with_zeros(&self, first_line: &[u8]) -> bool {
        let mut start = self.bytes.iter().zip(first_line);
        self.has_hole()
            && start.all(|(byte, expected)| byte == expected || *byte == 0)
            && (self.starts_as_ours(first_line) || self.form.has_result)
    }

    fn has_hole(&self) -> bool {
        written(&self.bytes).contains(&0)
    }

    /// Whether a tag follows an empty line, which shows that someone has added to a game of ours.
    fn has_late_tag(&self) -> bool {
        let lines: Vec<_> =
            self.bytes.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).collect();
        lines.windows(2).any(|pair| pair[0].is_empty() && pair[1].starts_with(b"["))
    }

    fn is_text(&self) -> bool {
        let is_plain = |text: &str| text.chars().all(|it| it.is_whitespace() || !it.is_control());
        std::str::from_utf8(written(&self.bytes)).is_ok_and(is_plain)
    }

    /// A tag's value as it is spelt, if its line is whole.
    fn tag(&self, name: &str) -> Option<&[u8]> {
        let start = format!("[{name} \"");
        let mut lines = self.bytes.split(|&byte| byte == b'\n');
        lines
            .find_map(|line| line.trim_ascii().strip_prefix(start.as_bytes())?.strip_suffix(b"\"]"))
            .filter(|value| !value.contains(&0))
    }
}

/// Without the zeros that a power cut leaves where data had not reached the disk.
fn written(bytes: &[u8]) -> &[u8] {
    let end = bytes.iter().rposition(|&byte| byte != 0 && !byte.is_ascii_whitespace());
    &bytes[..end.map_or(0, |last| last + 1)]
}

struct Survey<'a, F> {
    plan: &'a mut Plan,
    found: F,
    /// That of each game of this match, with the event's name.
    first_line: &'a [u8],
    state: State,
    /// Whether anything so far has shown the file to be this match's.
    is_ours: bool,
    /// A game without its end, which is damage if anything follows it.
    torn: Option<Piece>,
    /// Set by the first game that was played with other settings.
    differences: Option<Differences>,
}

/// Shows each finished game of the match, and its number, to `found`.
pub fn survey(
    input: impl BufRead,
    plan: &mut Plan,
    found: impl FnMut(&Record, u64),
) -> Result<State> {
    let state = State::default();
    let blank = plan.blank_record(Slot::of_pair(0)[0]).to_string();
    let first_line = blank.lines().next().unwrap_or_default().as_bytes();
    let mut survey =
        Survey { plan, found, first_line, state, is_ours: false, torn: None, differences: None };
    let read = survey.read(input);
    if let Some(differences) = survey.differences {
        bail!("{}", differences.explain(survey.plan));
    }
    read?;
    if let (false, Some(damage)) = (survey.is_ours, survey.state.damage.first()) {
        bail!("{damage}, and no game in it is of this match");
    }
    Ok(survey.state)
}

impl<F: FnMut(&Record, u64)> Survey<'_, F> {
    fn read(&mut self, input: impl BufRead) -> Result<()> {
        let mut reader = Reader::new(input, None).keeping_bytes();
        let mut latest: Option<Piece> = None;
        while let Some(game) = reader.next() {
            let (form, number, mut bytes) = (reader.form(), reader.games(), reader.take_bytes());
            match (game, &mut latest) {
                (Err(error), _) if error.is_fatal() => return Err(error.into()),
                // Where zeros have covered its tags, a game may read as several lists of moves.
                (_, Some(holed))
                    if !form.has_tags && !holed.form.has_result && holed.has_hole() =>
                {
                    (holed.form.has_result, holed.number) = (form.has_result, number);
                    holed.bytes.append(&mut bytes);
                }
                (game, None) => {
                    let comments: Vec<_> = bytes.drain(..form.offset as usize).collect();
                    self.keep(&comments, 0);
                    latest = Some(Piece { game, form, number, bytes });
                }
                (game, Some(piece)) => {
                    self.add(mem::replace(piece, Piece { game, form, number, bytes }))?;
                }
            }
        }
        if let Some(piece) = latest {
            return self.add(piece);
        }
        self.keep(&reader.take_bytes(), 0);
        Ok(())
    }

    fn add(&mut self, piece: Piece) -> Result<()> {
        if written(&piece.bytes).is_empty() {
            return Ok(());
        }
        if let Some(torn) = self.torn.take() {
            self.state.damage.push(format!("line {}: the game is cut short", torn.form.line));
            self.keep(&torn.bytes, torn.form.offset);
            self.state.games = torn.number;
        }
        let id = piece.tag("Match");
        let has_our_id = id.is_some_and(|id| self.plan.founders(id).is_some());
        let (line, starts_as_ours) =
            (piece.form.line.max(1), piece.starts_as_ours(self.first_line));
        self.is_ours |= has_our_id || id.is_none() && piece.is_ours_with_zeros(self.first_line);
        if starts_as_ours && !piece.form.has_result {
            ensure!(has_our_id || id.is_none(), "line {line}: it is a game of another match");
            if !piece.has_hole() && !piece.has_late_tag() {
                self.torn = Some(piece);
                return Ok(());
            }
        }
        // Readable text without our mark is somebody else's, and not what a crash leaves.
        let may_be_damage = has_our_id || id.is_none() && (starts_as_ours || !piece.is_text());
        match &piece.game {
            Ok(record) if is_of_a_match(record) => self.add_game(record, line, piece.number)?,
            Ok(_) => {
                ensure!(may_be_damage, "line {line}: {NOT_OURS}");
                self.state.damage.push(format!("line {line}: the game is not whole"));
            }
            Err(error) => {
                let damage = format!("line {}: {}", error.line, error.problem);
                ensure!(may_be_damage, "{damage}, and the text there is not of this match");
                self.state.damage.push(damage);
            }
        }
        self.keep(&piece.bytes, piece.form.offset);
        self.state.games = piece.number;
        Ok(())
    }

    /// Moves the file's end past the `bytes` at `offset`, but for their last zeros.
    fn keep(&mut self, bytes: &[u8], offset: u64) {
        if written(bytes).is_empty() {
            return;
        }
        let zeros = bytes.iter().rev().take_while(|it| matches!(it, 0 | b'\r' | b'\n'));
        let tail = &bytes[bytes.len() - zeros.count()..];
        let breaks = tail.split(|&byte| byte == 0).next().unwrap_or_default();
        self.state.end = offset + (bytes.len() - tail.len() + breaks.len()) as u64;
        self.state.gap = match breaks {
            b"" | b"\r" => "\n\n",
            b"\n" | b"\r\n" => "\n",
            _ => "",
        };
    }

    fn add_game(&mut self, record: &Record, line: u64, number: u64) -> Result<()> {
        let slot =
            self.plan.recall(record).or(Slot::of(record)).expect("a match's game has a round");
        if self.differences.is_none() {
            self.differences = Differences::between(record, slot, self.plan, line);
        }
        if let Some(differences) = &mut self.differences {
            differences.add(record);
            return Ok(());
        }
        ensure!(
            self.plan.schedule.has(slot),
            "line {line}: the game is outside these --games and this --shard"
        );
        for (side, seat) in Player::BOTH.into_iter().zip(self.plan.schedule.seats(slot)) {
            // A record of version 0.1.0 has none.
            let Some(recorded) = record.tags.get(&side_tag(side, "Fingerprint")) else { continue };
            let player = &mut self.plan.players[seat];
            let resumed = player.fingerprint.resume(recorded);
            resumed
                .with_context(|| format!("line {line}: {:?} is another player now", player.name))?;
        }
        if self.state.done.insert(slot) {
            (self.found)(record, number);
        }
        Ok(())
    }
}

fn is_of_a_match(record: &Record) -> bool {
    Slot::of(record).is_some() && record.tags.get("Match").is_some() && record.result.is_some()
}
