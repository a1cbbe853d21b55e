//! Reads a proof, and verifies it as it goes.

use std::collections::VecDeque;

use anyhow::{bail, ensure, Context, Result};

use super::walk::{are_same, walk, Claim};
use super::{PROOF_SIGNATURE, VERSION};
use crate::game::{Player, Position, Square};
use crate::solver::{Bounds, Verdict};
use crate::support::quoted::Quoted;

/// A proof whose head has been read. An error says on which line the proof fails.
pub struct ProofReader<'a> {
    pub position: Position,
    /// What it claims.
    pub bounds: Bounds,
    text: Text<'a>,
}

impl<'a> ProofReader<'a> {
    pub fn open(lines: &'a mut dyn Iterator<Item = Result<String>>) -> Result<Self> {
        let mut text = Text { lines, number: 0, moves: VecDeque::new() };
        let (position, bounds) = text.head().with_context(|| text.place())?;
        Ok(Self { position, bounds, text })
    }

    /// Verifies the claim. Returns the number of moves in its strategies, and the one that they play in
    /// the position `asked`, if they come there.
    pub fn check(mut self, asked: Option<&Position>) -> Result<(u64, Option<Square>)> {
        self.walk_strategies(asked).with_context(|| self.text.place())
    }

    fn walk_strategies(&mut self, asked: Option<&Position>) -> Result<(u64, Option<Square>)> {
        let (text, mut moves, mut reply) = (&mut self.text, 0, None);
        for claim in Claim::all_for(&self.position, self.bounds) {
            let player = text.field("strategy")?.parse().ok().and_then(Player::from_letter);
            ensure!(player == Some(claim.player), "the strategy of {} is due", claim.player);
            moves += walk(&self.position, claim, &mut |position, _| {
                let square = text.next_move()?;
                if asked.is_some_and(|asked| are_same(asked, position)) {
                    reply.get_or_insert(square);
                }
                Ok(square)
            })?;
            ensure!(text.moves.is_empty(), "the strategy has moves to spare");
        }
        ensure!(text.next_line()?.is_none(), "there is text after the end of the proof");
        Ok((moves, reply))
    }
}

struct Text<'a> {
    lines: &'a mut dyn Iterator<Item = Result<String>>,
    number: u64,
    /// What is left of the latest line.
    moves: VecDeque<Square>,
}

impl Text<'_> {
    fn place(&self) -> String {
        format!("line {}", self.number.max(1))
    }

    fn head(&mut self) -> Result<(Position, Bounds)> {
        let version = self.field(PROOF_SIGNATURE).context("it is not a Ninefold proof")?;
        let unknown = Quoted(&version);
        ensure!(version == VERSION, "it has version {unknown}; this program reads {VERSION}");
        let rules = self.field("rules")?.parse()?;
        let position = Position::from_fen(rules, &self.field("fen")?)?;
        let bounds = Bounds { lower: self.verdict("lower")?, upper: self.verdict("upper")? };
        ensure!(bounds.lower <= bounds.upper, "the lower bound is above the upper");
        ensure!(bounds != Bounds::UNKNOWN, "the bounds claim nothing");
        Ok((position, bounds))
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
