//! `--check`, of a proof or of a store.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{anyhow, bail, ensure, Context, Result};
use indicatif::HumanCount;
use serde::Serialize;
use serde_json::json;

use super::store::{warn_of_damage, StoreFile, DEAR_NODES};
use super::{print_json, text, Progress, Solve};
use crate::engine::prover::store::{self, Store};
use crate::game::Position;
use crate::interface::cli::positions::{open_lines, play_on};
use crate::interface::view::PositionView;
use crate::solver::{Arrangement, Auditor, Finding, ProofReader};
use crate::support::file_kind::FileKind;
use crate::support::output::{self, note, Files};

#[derive(Serialize)]
struct Checked {
    #[serde(flatten)]
    position: PositionView,
    /// The moves of a proof, or the entries of a store.
    size: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    reply: Option<String>,
}

pub fn proof(flags: &Solve, path: &Path) -> Result<()> {
    ensure!(flags.store.is_none(), "--store is for the check of a store, and this is none");
    flags.warn_of_limits("the check of a proof");
    let lines = open_lines(path, flags.encoding.get(), "a proof", &[FileKind::Proof])?;
    let mut progress = Progress::new();
    let mut lines = lines.zip(1..).map(|(line, number)| {
        progress.show(|| format!("at line {}", HumanCount(number)));
        line?.map_err(|why| anyhow!(why))
    });
    let refused = || format!("{} is refused", path.display());
    let proof = ProofReader::open(&mut lines).with_context(refused)?;
    let (position, bounds) = (proof.position, proof.bounds);
    confirm_subject(flags, &position).with_context(refused)?;
    let after = |moves: &String| play_on(position.into(), moves).context("--reply");
    let asked = flags.reply.as_ref().map(after).transpose()?.map(|game| *game.position());
    ensure!(!asked.is_some_and(|it| it.is_over()), "after the moves of --reply the game is over");
    let (size, reply) = proof.check(asked.as_ref()).with_context(refused)?;
    drop(progress);
    if let (Some(asked), None) = (asked, reply) {
        let mover = asked.side_to_move();
        bail!("the proof has no move there: {mover} has no strategy in it, or has left that");
    }
    let reply = reply.map(|square| square.to_string());
    if flags.json {
        return print_json(
            Checked { position: PositionView::new(&position, bounds), size, reply },
            None,
        );
    }
    let size = text::row("proof", &format!("verified, {} moves", HumanCount(size)));
    let reply = reply.map(|square| text::row("reply", &square)).unwrap_or_default();
    Ok(output::print(text::heading(&position, bounds) + &size + &reply)?)
}

/// Holds a proof to the rules and the position that were named, if any.
fn confirm_subject(flags: &Solve, subject: &Position) -> Result<()> {
    let rules = subject.rules();
    ensure!(flags.rules.is_none_or(|it| it == rules), "it is a proof under {rules} rules");
    ensure!(
        !flags.position.is_given()
            || Arrangement::of(&flags.position(Some(rules))?) == Arrangement::of(subject),
        "it is a proof of another position: {}",
        subject.fen()
    );
    Ok(())
}

/// Verifies the entry of the position that was named, or else all those of the rules named.
pub fn store(flags: &Solve, path: &Path) -> Result<()> {
    ensure!(flags.reply.is_none(), "--reply asks a proof. To ask a store, solve with --store");
    let store = Store::default();
    warn_of_damage(path, store.load(path)?);
    if !flags.position.is_given() {
        let is_wanted = |position: &Position| flags.rules.is_none_or(|it| it == position.rules());
        let size = audit(flags, path, &store, store.positions().filter(is_wanted))?;
        if flags.json {
            return print_json(json!({ "size": size }), None);
        }
        let size = format!("verified, {} positions", HumanCount(size));
        return Ok(output::print(text::row("store", &size))?);
    }
    let position = flags.position(flags.rules)?;
    let missing = || format!("{} has no entry for {}", path.display(), store::name(&position));
    let bounds = store.entry(&position).with_context(missing)?.bounds;
    let size = audit(flags, path, &store, [position].into_iter())?;
    if flags.json {
        let position = PositionView::new(&position, bounds);
        return print_json(Checked { position, size, reply: None }, None);
    }
    Ok(output::print(text::heading(&position, bounds) + &text::row("store", "verified"))?)
}

/// Returns the number of entries, once each has been verified within the limits. With `--store`, those
/// that pass are kept there, and a wrong one does not end the work.
fn audit(
    flags: &Solve,
    path: &Path,
    store: &Store,
    positions: impl Iterator<Item = Position>,
) -> Result<u64> {
    let mut passed = flags.open_store(DEAR_NODES, Files::reading([path]))?;
    let trusted = passed.as_ref().map(|file| Arc::clone(&file.store)).unwrap_or_default();
    let mut auditor =
        Auditor::new(flags.solver.options(flags.rules.unwrap_or_default())?, trusted)?;
    let (mut progress, mut right, mut wrong, mut open) = (Progress::new(), 0, 0, 0);
    let refused = format!("{} is refused", path.display());
    for (entry, position) in positions.filter_map(|it| Some((store.entry(&it)?, it))) {
        let start = Instant::now();
        let mut keep_going = |nodes| {
            progress.show(|| format!("{} positions are verified", HumanCount(right)));
            flags.solver.nodes.is_none_or(|most| nodes < most)
                && flags.solver.seconds.is_none_or(|most| start.elapsed() < most)
        };
        match auditor.verify(&position, entry, &mut keep_going)? {
            Finding::Right => right += 1,
            Finding::Unverified => open += 1,
            Finding::Wrong(why) if passed.is_some() => {
                progress.suspend(|| note!("warning: {why}"));
                wrong += 1;
            }
            Finding::Wrong(why) => bail!("{refused}: {why}. Add --store NEW to keep what is right"),
        }
        passed.as_mut().map(StoreFile::save).transpose()?;
    }
    passed.map(StoreFile::close).transpose()?;
    let total = HumanCount(right + wrong + open);
    ensure!(wrong == 0, "{refused}: {} of {total} positions are wrong", HumanCount(wrong));
    ensure!(
        open == 0,
        "{refused}: {} of {total} positions are not verified within the limits",
        HumanCount(open)
    );
    Ok(right)
}
