//! Books on disk.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{ensure, Context, Result};

use super::findings::{Finding, Findings, MoveStats, VALUE_ONE};
use crate::game::{Canonical, CanonicalKey, Position};
use crate::support::container::{Content, Format};

pub const SIGNATURE: [u8; 8] = *b"9FOLDBOK";

/// The body is a depth-first walk from the empty board, so it names no position and no move. A
/// position is its search's nodes in four bytes and depth in one, then each of `Finding::moves`:
/// the value in two bytes, the logarithm of the visits in one and, if that has `LEADS_ON`, the
/// position after the move.
const FORMAT: Format =
    Format { name: "book", signature: SIGNATURE, versions: 1..=1, most_mebibytes: 256 };
const LEADS_ON: u8 = 128;
const CUT_SHORT: &str = "the book ends within a position";

impl Findings {
    pub fn read(path: &Path) -> Result<Self> {
        FORMAT.read(path, Self::parse)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::parse(FORMAT.open(bytes)?)
    }

    /// Leaves out any position to which no line of searched positions leads.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut body = Vec::new();
        self.write(&Position::new(self.rules), &mut HashSet::new(), &mut body);
        FORMAT.seal(self.rules, &body)
    }

    /// Says whether it wrote `position`, which it does if that is searched and not yet written.
    fn write(
        &self,
        position: &Position,
        written: &mut HashSet<CanonicalKey>,
        body: &mut Vec<u8>,
    ) -> bool {
        let here = Canonical::of(position);
        let Some(finding) = self.by_key.get(&here.key).filter(|_| written.insert(here.key)) else {
            return false;
        };
        body.extend(finding.nodes.to_le_bytes());
        body.push(finding.depth);
        for (square, index) in finding.translate(position, &Finding::moves(position)) {
            let MoveStats { value, log_visits, .. } = finding.stats[index];
            body.extend(value.to_le_bytes());
            let flag_place = body.len();
            body.push(log_visits);
            if self.write(&position.after(square), written, body) {
                body[flag_place] |= LEADS_ON;
            }
        }
        true
    }

    fn parse(Content { rules, mut body, .. }: Content) -> Result<Self> {
        let mut findings = Self::new(rules);
        if !body.is_empty() {
            findings.parse_position(Position::new(rules), &mut body)?;
        }
        ensure!(body.is_empty(), "the book goes on after its last position");
        Ok(findings)
    }

    fn parse_position(&mut self, position: Position, body: &mut &[u8]) -> Result<()> {
        ensure!(!position.is_over(), "the book goes on after a game's end");
        let (nodes, [depth]) = (u32::from_le_bytes(take(body)?), take(body)?);
        ensure!(nodes > 0, "the book has a search of no nodes");
        let mut stats = Vec::new();
        for square in Finding::moves(&position) {
            let (value, [flags]) = (i16::from_le_bytes(take(body)?), take(body)?);
            ensure!((-VALUE_ONE..=VALUE_ONE).contains(&value), "the book has a value beyond a win");
            stats.push(MoveStats { square, value, log_visits: flags & !LEADS_ON });
            if flags & LEADS_ON != 0 {
                self.parse_position(position.after(square), body)?;
            }
        }
        self.add(Finding { position, nodes, depth, stats });
        Ok(())
    }
}

fn take<const N: usize>(body: &mut &[u8]) -> Result<[u8; N]> {
    let (bytes, rest) = body.split_first_chunk().context(CUT_SHORT)?;
    *body = rest;
    Ok(*bytes)
}
