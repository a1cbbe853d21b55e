//! `ninefold report`, and the flags that `match` shares with it.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{bail, ensure};

use crate::arena::report::{Forms, Printed, Reporter, CSV, PAGE};
use crate::arena::stats::{Anchor, RosterEdit, RuleSets, Skipped};
use crate::arena::{Merger, Sprt};
use crate::game::Rules;
use crate::interface::cli::encoding::EncodingFlag;
use crate::support::output::Files;

/// Rate the players of game records, and merge the records of a match into its statistics
#[derive(clap::Args)]
#[command(after_help = "Example:
  ninefold report shard-*.pgn --sprt elo0=0 elo1=10
  ninefold report league/*.pgn --anchor baseline=1500 --html league.html")]
pub struct Args {
    /// PGN files, move lists, CodinGame replays or uttt.ai links; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The rules of games that name none [default: standard]
    #[arg(long)]
    rules: Option<Rules>,
    /// Count only the games of these rules. Games of different rules are never pooled
    #[arg(long, value_name = "RULES")]
    only_rules: Option<Rules>,
    /// Give a player another name; all who get one name are one player. May be repeated
    #[arg(long, value_name = "OLD=NEW")]
    rename: Vec<RosterEdit>,
    /// Leave out a player's games. May be repeated
    #[arg(long, value_name = "NAME")]
    drop: Vec<String>,
    #[command(flatten)]
    encoding: EncodingFlag,
    /// Test the first engine: elo0=E elo1=E [alpha=0.05] [beta=0.05] [model=normalised|logistic]
    #[arg(long, num_args = 1.., value_name = "KEY=VALUE")]
    sprt: Option<Vec<String>>,
    #[command(flatten)]
    outputs: Outputs,
}

#[derive(clap::Args)]
pub struct Outputs {
    /// Fix a player's rating; may be repeated [default: the ratings average 0]
    #[arg(long, value_name = "NAME=ELO")]
    anchor: Vec<Anchor>,
    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,
    /// Write the ratings and the cross table to this file, or without one print them, as CSV
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-")]
    csv: Option<PathBuf>,
    /// Write a page with the ratings, their course, openings, time use and every game
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

impl Outputs {
    /// Claims the files, and checks the anchors against `names`, if the players are known.
    pub fn open(
        &self,
        names: &[String],
        edits: Vec<RosterEdit>,
        sprt: Option<Sprt>,
        files: &mut Files,
    ) -> anyhow::Result<Reporter> {
        if !names.is_empty() {
            Anchor::assign(&self.anchor, names)?;
        }
        let csv_file = self.csv.as_deref().filter(|&path| path != Path::new("-"));
        let printed = match (self.json, self.csv.is_some() && csv_file.is_none()) {
            (false, false) => Printed::Text,
            (true, false) => Printed::Json,
            (false, true) => Printed::Csv,
            (true, true) => bail!("--json and --csv cannot both be printed: give --csv a file"),
        };
        let forms = Forms {
            printed,
            csv: csv_file.map(|path| files.replace(path, CSV)).transpose()?,
            html: self.html.as_deref().map(|path| files.replace(path, PAGE)).transpose()?,
        };
        Ok(Reporter::new(names, edits, sprt, self.anchor.clone(), forms))
    }
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let sprt = self.sprt.as_deref().map(Sprt::parse).transpose()?;
        let dropped = self.drop.iter().map(|name| RosterEdit::dropping(name));
        let edits = dropped.chain(self.rename.iter().cloned()).collect();
        let mut report = self.outputs.open(&[], edits, sprt, &mut Files::reading(&self.files))?;
        let (mut merger, mut unfinished) = (Merger::default(), 0);
        let mut rule_sets = RuleSets::default();
        for path in &self.files {
            merger.read_all(path, self.encoding.get(), self.rules, |record, file| {
                let rules = record.game.start().rules();
                if record.result.is_none() {
                    unfinished += 1;
                } else if self.only_rules.is_none_or(|only| only == rules) {
                    rule_sets.add(record, file, self.rules);
                    report.add(record, file.number());
                }
            })?;
        }
        rule_sets.check("choose by --only-rules")?;
        report.check_edits()?;
        report.skipped = Skipped { unfinished, ..merger.skipped };
        let unfinished = unfinished + merger.skipped.cut_short;
        ensure!(report.engine_count() > 0 || unfinished > 0, "there are no games to count");
        let count = report.engine_count();
        ensure!(sprt.is_none() || count == 2, "--sprt compares exactly two engines, and these games have {count}: without it, the report lists them");
        report.finish(false)?;
        Ok(ExitCode::SUCCESS)
    }
}
