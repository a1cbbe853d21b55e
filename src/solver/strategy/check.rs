//! Reads a proof, and verifies it as it goes.

use std::collections::VecDeque;

use anyhow::{bail, ensure, Context, Result};

use super::walk::{walk, Claim};
use super::{PROOF_SIGNATURE, VERSION};
use crate::game::{Player, Position, Square};
use crate::solver::{Bounds, Verdict};
use crate::support::quoted::Quoted;

/// What a sound proof shows.
pub struct Proven {
    pub position: Position,
    pub bounds: Bounds,
    /// Those of its strategies together.
    pub moves: u64,
}

/// An error says on which line the proof fails.
pub fn check_proof(lines: &mut dyn Iterator<Item = Result<String>>) -> Result<Proven> {
    let mut reader = ProofReader { lines, number: 0, moves: VecDeque::new() };
    reader.check().with_context(|| format!("line {}", reader.number.max(1)))
}

struct ProofReader<'a> {
    lines: &'a mut dyn Iterator<Item = Result<String>>,
    number: u64,
    /// What is left of the latest line.
    moves: VecDeque<Square>,
}

impl ProofReader<'_> {
    fn check(&mut self) -> Result<Proven> {
        let version = self.field(PROOF_SIGNATURE).context("it is not a Ninefold proof")?;
        let unknown = Quoted(&version);
        ensure!(version == VERSION, "it has version {unknown}; this program reads {VERSION}");
        let rules = self.field("rules")?.parse()?;
        let position = Position::from_fen(rules, &self.field("fen")?)?;
        let bounds = Bounds { lower: self.verdict("lower")?, upper: self.verdict("upper")? };
        ensure!(bounds.lower <= bounds.upper, "the lower bound is above the upper");
        ensure!(bounds != Bounds::UNKNOWN, "the bounds claim nothing");
        let mut moves = 0;
        for claim in Claim::all_for(&position, bounds) {
            let player = self.field("strategy")?.parse().ok().and_then(Player::from_letter);
            ensure!(player == Some(claim.player), "the strategy of {} is due", claim.player);
            moves += walk(&position, claim, &mut |_, _| self.next_move())?;
            ensure!(self.moves.is_empty(), "the strategy has moves to spare");
        }
        ensure!(self.next_line()?.is_none(), "there is text after the end of the proof");
        Ok(Proven { position, bounds, moves })
    }

    /// The next line that is not blank, in lower case and with single spaces.
    fn next_line(&mut self) -> Result<Option<String>> {
        for line in &mut *self.lines {
            self.number += 1;
            let line = line?.split_whitespace().collect::<Vec<_>>().join(" ");
            if !line.is_empty() {
                return Ok(Some(line.to_ascii_lowercase()));
            }
        }
        Ok(None)
    }

    /// The rest of a line that must begin with `name`.
    fn field(&mut self, name: &str) -> Result<String> {
        let line = self.next_line()?.with_context(|| format!("it ends before `{name}`"))?;
        match line.strip_prefix(name).and_then(|rest| rest.strip_prefix(' ')) {
            Some(value) => Ok(value.into()),
            None => bail!("`{name}` is due, not {}", Quoted(&line)),
        }
    }

    fn verdict(&mut self, name: &str) -> Result<Verdict> {
        Verdict::named(&self.field(name)?).context("a bound is win, draw or loss")
    }

    fn next_move(&mut self) -> Result<Square> {
        const TOO_SHORT: &str = "the strategy ends before every defence is answered";
        if self.moves.is_empty() {
            let line = self.next_line()?.filter(|line| !line.starts_with("strategy"));
            for word in line.context(TOO_SHORT)?.split(' ') {
                let square = word.parse().with_context(|| format!("{} is no move", Quoted(word)));
                self.moves.push_back(square?);
            }
        }
        self.moves.pop_front().context(TOO_SHORT)
    }
}
