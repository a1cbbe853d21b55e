//! The state file: the settings of a run, then a line for each iteration.
//!
//! The values are not stored. They follow from the results, which are learned again on resuming.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{bail, ensure, Context};

use super::{IterationResult, Spsa, SpsaSettings};
use crate::arena::Plan;
use crate::support::output::{note, Appended, Files, Kind};

const SIGNATURE: &str = "Ninefold tuning ";
const VERSION: u32 = 1;
const ADJUDICATED: &str = "adjudicated";
/// The last line of the header.
const COLUMNS: &str = "iteration wins draws losses faults";
/// Starts the line of the player's fingerprint, which comes before the first result that it covers.
const FINGERPRINT: &str = "fingerprint ";
const MAX_LINE_BYTES: u64 = 2 << 20;

const STATE: Kind = Kind {
    name: "the state of a Ninefold tuning",
    begins: |head| {
        // A power cut may have left any start of the signature, and then zeros.
        let written = head.iter().rposition(|&byte| byte != 0).map_or(head, |last| &head[..=last]);
        written.iter().zip(SIGNATURE.as_bytes()).all(|(found, ours)| found == ours)
    },
};

pub struct Journal {
    file: Appended,
    header: Vec<String>,
    /// It is written with the first result, so that a run that cannot start leaves no file.
    has_header: bool,
    /// The line of the fingerprint, until the file has one.
    fingerprint: Option<String>,
}

impl Journal {
    pub fn open(files: &mut Files, path: &Path, plan: &Plan, spsa: &Spsa) -> anyhow::Result<Self> {
        let SpsaSettings { iterations, pairs_per, alpha, gamma, a_ratio, seed } = spsa.settings;
        let mut header = vec![
            format!("{SIGNATURE}{VERSION}"),
            format!("engine {}", plan.players[0].describe().replace(['\n', '\r'], " ")),
            format!("rules {}", plan.rules),
            format!("seed {seed}"),
            format!("openings {}", plan.openings_label),
            format!("iterations {iterations} of {} games", 2 * pairs_per),
            format!("alpha {alpha} gamma {gamma} a-ratio {a_ratio}"),
        ];
        header.extend(plan.adjudicator.as_ref().map(|_| ADJUDICATED.into()));
        header.extend(spsa.parameters.iter().map(|parameter| format!("parameter {parameter}")));
        header.push(COLUMNS.into());
        let fingerprint = Some(format!("{FINGERPRINT}{}\n", plan.players[0].fingerprint));
        Ok(Self { file: files.append(path, STATE)?, header, has_header: false, fingerprint })
    }

    pub fn is_empty(&self) -> bool {
        self.file.size() == 0
    }

    /// Teaches `spsa` the stored results, and cuts off a line that a crash left unfinished.
    pub fn resume(&mut self, spsa: &mut Spsa, plan: &mut Plan) -> anyhow::Result<()> {
        let path = self.file.path().display();
        let cannot_resume = || format!("cannot resume {path}");
        let (whole_bytes, recorded) = self.replay(spsa).with_context(cannot_resume)?;
        if let (Some(recorded), false) = (recorded, spsa.is_finished()) {
            for player in &mut plan.players {
                player.fingerprint.resume(&recorded).with_context(cannot_resume)?;
            }
            self.fingerprint = None;
        }
        self.has_header = whole_bytes > 0;
        self.file.truncate(whole_bytes)
    }

    /// Returns how many bytes to keep, and the fingerprint if there is one.
    fn replay(&self, spsa: &mut Spsa) -> anyhow::Result<(u64, Option<String>)> {
        let Some(mut file) = self.file.content()?.map(BufReader::new) else { return Ok((0, None)) };
        let mut fingerprint = None;
        let (mut bytes, mut lines, mut whole_bytes) = (Vec::new(), 0, 0);
        while (&mut file).take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)? > 0 {
            if !bytes.ends_with(b"\n") && file.fill_buf()?.is_empty() {
                break;
            }
            let line = String::from_utf8_lossy(&bytes);
            match (self.header.get(lines), parse(&line, spsa)) {
                (Some(expected), _) => check_setting(line.trim_end(), expected)?,
                (None, Some(outcome)) => spsa.learn(outcome),
                (None, None) if line.starts_with(FINGERPRINT) && !line.contains('\0') => {
                    fingerprint = Some(line[FINGERPRINT.len()..].trim().to_owned());
                }
                (None, None) => {
                    let path = self.file.path().display();
                    note!("warning: {path}: line {} is damaged, and is left out", lines + 1);
                }
            }
            (lines, whole_bytes) = (lines + 1, whole_bytes + bytes.len() as u64);
            bytes.clear();
        }
        Ok((if lines < self.header.len() { 0 } else { whole_bytes }, fingerprint))
    }

    pub fn append(&mut self, outcome: IterationResult) -> anyhow::Result<()> {
        if !self.has_header {
            self.file.append(self.header.join("\n") + "\n")?;
            self.file.sync()?;
            self.has_header = true;
        }
        if let Some(line) = self.fingerprint.take() {
            self.file.append(line)?;
        }
        let IterationResult { iteration, wins, draws, losses, faults } = outcome;
        self.file.append(format!("{} {wins} {draws} {losses} {faults}\n", iteration + 1))
    }

    pub fn sync(&self) -> anyhow::Result<()> {
        self.file.sync()
    }
}

fn check_setting(found: &str, expected: &str) -> anyhow::Result<()> {
    if found == expected.trim_end() {
        return Ok(());
    }
    ensure!(!found.starts_with(SIGNATURE), "it is from a later release of Ninefold");
    ensure!(found != ADJUDICATED, "it was played with --adjudicate");
    ensure!(expected != ADJUDICATED, "it was played without --adjudicate");
    let [found, expected] =
        [found, expected].map(|line| if line == COLUMNS { "no more parameters" } else { line });
    bail!("the settings differ.\n  It has:           {found}\n  This command has: {expected}")
}

fn parse(line: &str, spsa: &Spsa) -> Option<IterationResult> {
    let numbers = line.split_whitespace().map(|word| word.parse::<u32>().ok().map(u64::from));
    let [number, wins, draws, losses, faults] =
        numbers.collect::<Option<Vec<_>>>()?.try_into().ok()?;
    let iteration = number.checked_sub(1).filter(|&iteration| spsa.awaits(iteration))?;
    let is_whole = wins + draws + losses == 2 * spsa.settings.pairs_per;
    is_whole.then_some(IterationResult { iteration, wins, draws, losses, faults })
}
