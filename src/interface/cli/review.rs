//! `ninefold review`

use std::fmt::Display;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{bail, ensure};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::Value;

use super::encoding::EncodingFlag;
use super::options::ChildEngineFlags;
use super::INTERRUPTED;
use crate::arena::client::{CtrlC, Supervisor};
use crate::arena::stats::{ChosenPlayer, RuleSets};
use crate::arena::Merger;
use crate::engine::search::Limits;
use crate::game::{Player, Rules};
use crate::interface::backend::REVIEW_TIME;
use crate::interface::ui::{ChildEngine, GameReview, PlayerGames, PlayerSummary, REVIEW_PAGE};
use crate::record::{GameFile, Record};
use crate::support::output::{self, note, Files};

/// Score every move of a game and list its mistakes, or sum up a player's games
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ninefold review games.pgn --game 7 --html review.html\n  \
                        ninefold review games.pgn --player mybot --nodes 2000")]
pub struct Review {
    /// PGN, a move list, `row col` lines, a CodinGame replay or a uttt.ai link; - for standard input
    #[arg(required = true, value_name = "GAME.pgn")]
    files: Vec<PathBuf>,
    /// Which game of the file, counted from 1 [default: the first]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    game: Option<u64>,
    /// Sum up all the games of this player: in which phase and from which openings the points went
    #[arg(long, value_name = "NAME", conflicts_with_all = ["game", "html"])]
    player: Option<String>,
    /// Blame nobody for the first N plies [default: those that the record calls book]
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    book: usize,
    /// The time for each position
    #[arg(long, value_name = "MS", default_value_t = REVIEW_TIME.as_millis() as u32, value_parser = value_parser!(u32).range(1..))]
    movetime: u32,
    /// The nodes for each position, in place of a time: the review then repeats exactly
    #[arg(long, value_name = "N", conflicts_with = "movetime", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Also write the review as one page that works offline. It replaces only such a page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print one JSON object in place of the tables
    #[arg(long)]
    json: bool,
    /// The rules of a game that names none [default: standard]
    #[arg(long)]
    rules: Option<Rules>,
    #[command(flatten)]
    encoding: EncodingFlag,
    #[command(flatten)]
    engine: ChildEngineFlags,
}

impl Review {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match &self.player {
            Some(name) => self.sum_up(name),
            None => self.review_one(),
        }
    }

    fn review_one(&self) -> anyhow::Result<ExitCode> {
        let claim = |page: &PathBuf| Files::reading(&self.files).replace(page, REVIEW_PAGE);
        let page = self.html.as_ref().map(claim).transpose()?;
        let [path] = &self.files[..] else {
            bail!("name one file, or add --player NAME to sum up the games of several");
        };
        let pick = GameFile::open(path, self.encoding.get(), self.rules)?.pick(self.game)?;
        if self.game.is_none() && pick.games > 1 {
            note!(
                "note: this is game {} of {}; --game N picks another, and --player NAME sums up all",
                pick.number,
                pick.games
            );
        }
        ensure!(!pick.record.game.moves().is_empty(), "{}: the game has no moves", path.display());

        let bar = progress(pick.record.game.moves().len() + 1)?;
        let mut engine = self.child()?;
        let book_plies = pick.record.book_plies();
        let review = self.review(pick.record, book_plies, &mut engine, &bar);
        bar.finish_and_clear();
        if engine.is_dismissed() {
            return Ok(INTERRUPTED.into());
        }
        let review = review?;
        // Neither output is lost to trouble with the other.
        let printed = self.print(&review, || review.json());
        if let Some(mut page) = page {
            page.write(review.html())?;
        }
        printed?;
        Ok(ExitCode::SUCCESS)
    }

    fn sum_up(&self, name: &str) -> anyhow::Result<ExitCode> {
        let (mut player, mut rule_sets) = (ChosenPlayer::new(name), RuleSets::default());
        let (mut found, mut merger) = (PlayerGames::new(player.name), Merger::default());
        for path in &self.files {
            merger.read_all(path, self.encoding.get(), self.rules, |record, file| {
                if player.rules_out(record) {
                    return;
                }
                if Player::BOTH.iter().any(|&side| record.name(side) == Some(player.name)) {
                    rule_sets.add(record, file, self.rules);
                }
                found.consider(record, || file.place());
            })?;
        }
        player.check()?;
        rule_sets.check("review each set by itself")?;
        for warning in merger.skipped.warnings() {
            note!("warning: {warning}");
        }
        let games = found.into_games()?;
        let positions = games.iter().map(|it| it.record.game.moves().len() + 1).sum();
        let bar = progress(positions)?;
        let mut engine = self.child()?;
        let mut summary = PlayerSummary::new(name, games.len());
        let reviewed = games.into_iter().try_for_each(|it| {
            let review = self.review(it.record, it.book_plies, &mut engine, &bar)?;
            summary.add(&review, &it.sides, &it.place);
            anyhow::Ok(())
        });
        bar.finish_and_clear();
        // What was found so far is worth having, however the work ended.
        self.print(&summary, || summary.json())?;
        if engine.is_dismissed() {
            return Ok(INTERRUPTED.into());
        }
        reviewed.map(|()| ExitCode::SUCCESS)
    }

    fn child(&self) -> anyhow::Result<ChildEngine> {
        let limits = match self.nodes {
            Some(nodes) => Limits::default().nodes(nodes),
            None => Limits::default().movetime(Duration::from_millis(self.movetime.into())),
        };
        self.engine.child(&limits, Supervisor::take_charge(None, CtrlC::Heed)?)
    }

    fn print(&self, text: &impl Display, json: impl FnOnce() -> Value) -> anyhow::Result<()> {
        if self.json {
            output::print(format_args!("{}\n", json()))?;
        } else {
            output::print(text)?;
        }
        Ok(())
    }

    fn review(
        &self,
        record: Record,
        book_plies: usize,
        engine: &mut ChildEngine,
        bar: &ProgressBar,
    ) -> anyhow::Result<GameReview> {
        engine.start(record.game.position().rules())?;
        let name = engine.name().to_owned();
        GameReview::new(record, book_plies.max(self.book), &name, |mut request| {
            let time = Duration::from_millis(self.movetime.into()) * request.weight;
            request.nodes = self.nodes.map(|nodes| nodes.saturating_mul(request.weight.into()));
            request.time = self.nodes.is_none().then_some(time);
            bar.inc((request.weight == 1).into());
            engine.search(&request, |_| ControlFlow::Continue(()))
        })
    }
}

fn progress(positions: usize) -> anyhow::Result<ProgressBar> {
    let style = ProgressStyle::with_template("{bar:32} {pos}/{len} positions, {eta} left")?;
    Ok(ProgressBar::new(positions as u64).with_style(style))
}
