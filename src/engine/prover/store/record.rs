//! The records of a store's file. Each stands alone, so a file can grow at its end while it is read,
//! and damage costs only the records that it touches. docs/solver.md has the layout.

use anyhow::{ensure, Result};

use crate::game::{Bounds, Canonical, PackedPosition, Position, Rules, Square, Verdict};
use crate::support::container::{rule_code, rules_of_code};

pub const RECORD_BYTES: usize = 32;
pub const SIGNATURE: &[u8] = b"9FOLDSTO";
const VERSION: u8 = 1;
/// All but the checksum.
const CONTENT_BYTES: usize = 28;
/// The byte of the bounds, which is 0 in a header and in no entry.
const BOUNDS_PLACE: usize = 25;
/// A result's code is its place here.
const VERDICTS: [Verdict; 3] = [Verdict::Loss, Verdict::Draw, Verdict::Win];
const NO_MOVE: u8 = u8::MAX;

/// A position with its mirror images, under one rule set.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key {
    position: PackedPosition,
    rules: Rules,
}

impl Key {
    pub fn new(canonical: &Canonical, rules: Rules) -> Self {
        Self { position: PackedPosition::new(&canonical.key), rules }
    }

    /// The canonical image.
    pub fn position(self) -> Position {
        self.position.unpack(self.rules).expect("a key is made of a position, or checked when read")
    }
}

/// What is proven of a position, for the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    pub bounds: Bounds,
    /// A move that secures the lower bound, unless that is a loss.
    pub witness: Option<Square>,
    /// The binary logarithm of the nodes that it took, rounded up.
    pub work: u8,
}

impl Entry {
    /// Roughly those that it took.
    pub fn nodes(self) -> u64 {
        2_u64.saturating_pow(self.work.into())
    }

    /// What both say together, or `None` if they contradict each other.
    pub fn and(self, other: Self) -> Option<Self> {
        let bounds = self.bounds.and(other.bounds)?;
        let witness = if bounds.lower == self.bounds.lower { self.witness } else { other.witness };
        Some(Self { bounds, witness, work: self.work.max(other.work) })
    }
}

pub enum Record {
    /// The first of a file. It may come again, as when two commands have begun the file at once.
    Header,
    /// Its witness is a move of the canonical image.
    Entry(Key, Entry),
}

impl Record {
    pub fn to_bytes(&self) -> [u8; RECORD_BYTES] {
        let mut bytes = [0; RECORD_BYTES];
        let content = match *self {
            Self::Header => [SIGNATURE, &[VERSION]].concat(),
            Self::Entry(Key { position, rules }, Entry { bounds, witness, work }) => {
                let bounds = 1 + 3 * bounds.lower as u8 + bounds.upper as u8;
                let witness = witness.map_or(NO_MOVE, |it| it.index() as u8);
                [&position.0[..], &[rule_code(rules), bounds, witness, work]].concat()
            }
        };
        bytes[..content.len()].copy_from_slice(&content);
        let checksum = crc32fast::hash(&bytes[..CONTENT_BYTES]);
        bytes[CONTENT_BYTES..].copy_from_slice(&checksum.to_le_bytes());
        bytes
    }

    /// `None` for a damaged record. A header of another version is an error.
    pub fn from_bytes(bytes: &[u8; RECORD_BYTES]) -> Result<Option<Self>> {
        let (content, checksum) = bytes.split_at(CONTENT_BYTES);
        if crc32fast::hash(content).to_le_bytes() != checksum {
            return Ok(None);
        }
        if content.starts_with(SIGNATURE) && content[BOUNDS_PLACE] == 0 {
            let version = content[SIGNATURE.len()];
            ensure!(
                version == VERSION,
                "the store has version {version}; this program reads {VERSION}"
            );
            return Ok(Some(Self::Header));
        }
        Ok(Self::read_entry(content))
    }

    fn read_entry(content: &[u8]) -> Option<Self> {
        let (&packed, &[rules, bounds, witness, work]) = content.split_first_chunk()? else {
            return None;
        };
        let key = Key { position: PackedPosition(packed), rules: rules_of_code(rules)? };
        let position = key.position.unpack(key.rules)?;
        let (bounds, witness) = (usize::from(bounds).checked_sub(1)?, usize::from(witness));
        let bounds = Bounds { lower: *VERDICTS.get(bounds / 3)?, upper: VERDICTS[bounds % 3] };
        let witness = (witness < Square::COUNT).then(|| Square::from_index(witness));
        let is_sound = !position.is_over()
            && bounds.lower <= bounds.upper
            && witness.is_some() == (bounds.lower > Verdict::Loss)
            && witness.is_none_or(|square| position.is_legal(square));
        is_sound.then_some(Self::Entry(key, Entry { bounds, witness, work }))
    }
}
