//! Books on disk.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{ensure, Context, Result};

use super::findings::{Finding, Findings, MoveStats, NetworkId, VALUE_ONE};
use crate::game::{Bounds, Canonical, CanonicalKey, Position, Verdict};
use crate::support::container::{Content, Format};

pub const SIGNATURE: [u8; 8] = *b"9FOLDBOK";

/// The body is a depth-first walk from the empty board, so it names no position and no move.
/// `docs/book.md` gives its bytes.
const FORMAT: Format =
    Format { name: "book", signature: SIGNATURE, versions: 1..=2, most_mebibytes: 256 };
/// Set in a move's visits: the position after it comes next.
const LEADS_ON: u8 = 128;
/// Set in a position's depth: each of its moves has its bounds and its rivals' games too.
const HAS_MARKS: u8 = 128;
/// A result's code is its place here.
const VERDICTS: [Verdict; 3] = [Verdict::Loss, Verdict::Draw, Verdict::Win];
const CUT_SHORT: &str = "the book ends within a position";

impl Findings {
    /// The book inside the binary, for the standard rules.
    pub fn built_in() -> Self {
        let findings = Self::from_bytes(include_bytes!("../../../books/standard.book"));
        findings.expect("the tests read the built-in book")
    }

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
        let Some(finding) = self.by_key.get(&here.key) else { return false };
        if !written.insert(here.key) {
            return false;
        }
        let has_marks =
            finding.stats.iter().any(|it| it.bounds != Bounds::UNKNOWN || it.rival_games > 0);
        body.extend(finding.nodes.to_le_bytes());
        body.push(finding.depth | if has_marks { HAS_MARKS } else { 0 });
        body.extend(finding.network.0.to_le_bytes());
        for (square, index) in finding.translate(position, &Finding::moves(position)) {
            let MoveStats { value, log_visits, bounds, rival_games, .. } = finding.stats[index];
            body.extend(value.to_le_bytes());
            let flag_place = body.len();
            body.push(log_visits);
            if has_marks {
                body.extend([3 * bounds.lower as u8 + bounds.upper as u8, rival_games]);
            }
            if self.write(&position.after(square), written, body) {
                body[flag_place] |= LEADS_ON;
            }
        }
        true
    }

    fn parse(Content { version, rules, mut body }: Content) -> Result<Self> {
        let mut findings = Self::new(rules);
        if !body.is_empty() {
            findings.parse_position(Position::new(rules), version, &mut body)?;
        }
        ensure!(body.is_empty(), "the book goes on after its last position");
        Ok(findings)
    }

    fn parse_position(&mut self, position: Position, version: u8, body: &mut &[u8]) -> Result<()> {
        ensure!(!position.is_over(), "the book goes on after a game's end");
        let (nodes, [depth]) = (u32::from_le_bytes(take(body)?), take(body)?);
        ensure!(nodes > 0, "the book has a search of no nodes");
        let network = match version {
            1 => NetworkId::UNKNOWN,
            _ => NetworkId(u32::from_le_bytes(take(body)?)),
        };
        let mut stats = Vec::new();
        for square in Finding::moves(&position) {
            let (value, [flags]) = (i16::from_le_bytes(take(body)?), take(body)?);
            ensure!((-VALUE_ONE..=VALUE_ONE).contains(&value), "the book has a value beyond a win");
            let mut known = MoveStats::new(square, value, flags & !LEADS_ON);
            if depth & HAS_MARKS != 0 {
                let [code, rival_games] = take(body)?;
                let (lower, upper) = (usize::from(code / 3), usize::from(code % 3));
                ensure!(lower <= upper, "the book has a proof that contradicts itself");
                known.bounds = Bounds { lower: VERDICTS[lower], upper: VERDICTS[upper] };
                known.rival_games = rival_games;
            }
            stats.push(known);
            if flags & LEADS_ON != 0 {
                self.parse_position(position.after(square), version, body)?;
            }
        }
        self.add(Finding { position, network, nodes, depth: depth & !HAS_MARKS, stats }, None);
        Ok(())
    }
}

fn take<const N: usize>(body: &mut &[u8]) -> Result<[u8; N]> {
    let (bytes, rest) = body.split_first_chunk().context(CUT_SHORT)?;
    *body = rest;
    Ok(*bytes)
}
