//! The frame of our binary files: what they are, their version, and a checksum.
//!
//! A file is an 8-byte signature, the version and the rule set in a byte each, the body, and the
//! CRC-32 of all that. Numbers are little-endian.

use std::fs::File;
use std::io::{BufReader, Read};
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{bail, ensure, Context, Result};

use super::file_kind;
use crate::game::Rules;

/// One kind of file.
pub struct Format {
    /// What a user calls it.
    pub name: &'static str,
    pub signature: [u8; 8],
    /// Those that can be read. The last is the one that is written.
    pub versions: RangeInclusive<u8>,
    pub most_mebibytes: u64,
}

/// What is inside the frame.
#[derive(Clone, Copy)]
pub struct Content<'a> {
    pub version: u8,
    pub rules: Rules,
    pub body: &'a [u8],
}

/// A rule set's code is its place here, so this list may only grow.
const RULE_CODES: [Rules; 4] = [Rules::Standard, Rules::Classic, Rules::Open, Rules::Tictacku];

pub fn rule_code(rules: Rules) -> u8 {
    RULE_CODES.iter().position(|&known| known == rules).expect("a listed rule set") as u8
}

pub fn rules_of_code(code: u8) -> Option<Rules> {
    RULE_CODES.get(usize::from(code)).copied()
}

impl Format {
    pub fn seal(&self, rules: Rules, body: &[u8]) -> Vec<u8> {
        let mut bytes =
            [&self.signature[..], &[*self.versions.end(), rule_code(rules)], body].concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    pub fn open<'a>(&self, bytes: &'a [u8]) -> Result<Content<'a>> {
        let Self { name, ref versions, .. } = *self;
        self.check_signature(bytes)?;
        let damaged = || format!("the {name} is damaged or cut short: its checksum is wrong");
        let (content, checksum) = bytes.split_last_chunk().with_context(damaged)?;
        ensure!(crc32fast::hash(content).to_le_bytes() == *checksum, damaged());
        let Some([version, rules, body @ ..]) = content.get(self.signature.len()..) else {
            bail!(damaged());
        };
        let known =
            || versions.clone().map(|known| known.to_string()).collect::<Vec<_>>().join(" and ");
        ensure!(
            versions.contains(version),
            "the {name} has version {version}; this program reads {}",
            known()
        );
        let rules = rules_of_code(*rules);
        let rules = rules.with_context(|| format!("the {name} is for an unknown rule set"))?;
        Ok(Content { version: *version, rules, body })
    }

    fn check_signature(&self, head: &[u8]) -> Result<()> {
        if !head.starts_with(&self.signature) {
            let wanted = format!("a Ninefold {}", self.name);
            file_kind::check(head, &wanted, &[])?;
            bail!("it is not {wanted}");
        }
        Ok(())
    }

    /// Reads a file and hands its content to `parse`. Every error names the file.
    pub fn read<T>(&self, path: &Path, parse: impl FnOnce(Content) -> Result<T>) -> Result<T> {
        let read = || {
            // A pipe or a device could keep us waiting for ever.
            let metadata = path.metadata()?;
            ensure!(metadata.is_file(), "it is not a plain file");
            let (most, name) = (self.most_mebibytes, self.name);
            let mut file = BufReader::new(File::open(path)?);
            let mut bytes = file_kind::read_head(&mut file)?;
            self.check_signature(&bytes)?;
            ensure!(metadata.len() <= most << 20, "it is over {most} MiB, too large for a {name}");
            file.read_to_end(&mut bytes)?;
            parse(self.open(&bytes)?)
        };
        read().with_context(|| format!("cannot read {}", path.display()))
    }
}
