//! What a file holds of a match: finished games, a torn end, damage, or something else altogether.

use std::collections::HashSet;
use std::io::BufRead;

use anyhow::{bail, ensure, Context, Result};

use super::differences::Differences;
use super::pieces::{self, Piece};
use crate::arena::plan::Plan;
use crate::arena::schedule::Slot;
use crate::arena::tags::side_tag;
use crate::game::Player;
use crate::record::{Reader, Record};

const NOT_OURS: &str = "it was not written by `ninefold match`";

#[derive(Default)]
pub struct State {
    pub done: HashSet<Slot>,
    /// Where the file should end. Beyond lie only zeros, or the start of one game of this match.
    pub end: u64,
    /// What must be added there for the next game to follow an empty line.
    pub gap: &'static str,
    /// What cannot be read, and where.
    pub damage: Vec<String>,
}

struct Survey<'a> {
    plan: &'a mut Plan,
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

pub fn survey(input: impl BufRead, plan: &mut Plan) -> Result<State> {
    let state = State::default();
    let blank = plan.blank_record(Slot::of_pair(0)[0]).to_string();
    let first_line = blank.lines().next().unwrap_or_default().as_bytes();
    let mut survey =
        Survey { plan, first_line, state, is_ours: false, torn: None, differences: None };
    let read = pieces::cut(input, first_line, |piece| survey.add(piece));
    if let Some(differences) = survey.differences {
        bail!("{}", differences.explain(survey.plan));
    }
    read?;
    if let (false, Some(damage)) = (survey.is_ours, survey.state.damage.first()) {
        bail!("{damage}, and no game in it is of this match");
    }
    Ok(survey.state)
}

impl Survey<'_> {
    fn add(&mut self, piece: Piece) -> Result<()> {
        if piece.written().is_empty() {
            return Ok(());
        }
        if let Some(torn) = self.torn.take() {
            self.state.damage.push(format!("line {}: the game is cut short", torn.line + 1));
            self.keep(&torn);
        }
        let id = piece.tag("Match");
        let has_our_id = id.is_some_and(|id| self.plan.founders(id).is_some());
        let line = piece.line + 1;
        self.is_ours |= has_our_id || id.is_none() && piece.is_ours_with_zeros(self.first_line);
        if piece.starts_as_ours(self.first_line) && !piece.ends_with_result() {
            ensure!(has_our_id || id.is_none(), "line {line}: it is a game of another match");
            if !piece.written().contains(&0) {
                self.torn = Some(piece);
                return Ok(());
            }
        }
        // Readable text without our mark is somebody else's, and not what a crash leaves.
        let may_be_damage = has_our_id
            || (id.is_none() && (piece.starts_as_ours(self.first_line) || !piece.is_text()));
        for game in Reader::new(piece.written(), None) {
            match game {
                Ok(record) if is_of_a_match(&record) => self.add_game(&record, line)?,
                Ok(_) if may_be_damage => {
                    self.state.damage.push(format!("line {line}: the game is not whole"));
                }
                Ok(_) => bail!("line {line}: {NOT_OURS}"),
                Err(error) => {
                    let damage = format!("line {}: {}", piece.line + error.line, error.problem);
                    ensure!(may_be_damage, "{damage}, and the text there is not of this match");
                    self.state.damage.push(damage);
                    break;
                }
            }
        }
        self.keep(&piece);
        Ok(())
    }

    /// Moves the file's end past a piece, but for its zeros.
    fn keep(&mut self, piece: &Piece) {
        let zeros = piece.bytes.iter().rev().take_while(|it| matches!(it, 0 | b'\r' | b'\n'));
        let tail = &piece.bytes[piece.bytes.len() - zeros.count()..];
        let breaks = tail.split(|&byte| byte == 0).next().unwrap_or_default();
        self.state.end = piece.offset + (piece.bytes.len() - tail.len() + breaks.len()) as u64;
        self.state.gap = match breaks {
            b"" | b"\r" => "\n\n",
            b"\n" | b"\r\n" => "\n",
            _ => "",
        };
    }

    fn add_game(&mut self, record: &Record, line: u64) -> Result<()> {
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
        self.state.done.insert(slot);
        Ok(())
    }
}

fn is_of_a_match(record: &Record) -> bool {
    Slot::of(record).is_some() && record.tags.get("Match").is_some() && record.result.is_some()
}
