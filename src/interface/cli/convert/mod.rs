//! `ninefold convert`

mod table;

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{bail, ensure, Context, Result};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::encoding::EncodingFlag;
use crate::arena;
use crate::game::Rules;
use crate::record::selfplay::Games;
use crate::record::{GameFile, Notation, Record, Writer};
use crate::support::file_kind::{self, FileKind};
use crate::support::output::note;
use table::PositionTable;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Target {
    Games(Notation),
    Positions,
    /// What a CodinGame bot was sent.
    Input,
}

fn values(notations: &'static [(&str, Notation, &str)]) -> impl Iterator<Item = PossibleValue> {
    notations.iter().map(|&(name, _, help)| PossibleValue::new(name).help(help))
}

fn sources() -> impl TypedValueParser<Value = Notation> {
    let names = PossibleValuesParser::new(values(Notation::READABLE));
    names.map(|name| Notation::named(&name).expect("it is one of these"))
}

fn targets() -> impl TypedValueParser<Value = Target> {
    let help = "Each position of games or self-play files, with the result and any labels";
    let names = values(Notation::WRITABLE).chain([PossibleValue::new("positions").help(help)]);
    let input = PossibleValue::new("input").help("What the bot of --player was sent in one game");
    PossibleValuesParser::new(names.chain([input])).map(|name| match Notation::named(&name) {
        Some(notation) => Target::Games(notation),
        None if name.eq_ignore_ascii_case("input") => Target::Input,
        None => Target::Positions,
    })
}

/// Rewrite games and positions in another notation
#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo 40, 36, 0, 8 | ninefold convert --from indices --to pgn")]
pub struct Convert {
    /// Files, or uttt.ai links [default: standard input]
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    files: Vec<PathBuf>,
    /// What the input is. Only lists of numbers need this
    #[arg(long, value_name = "NOTATION", ignore_case = true, value_parser = sources())]
    from: Option<Notation>,
    /// What to write
    #[arg(long, value_name = "NOTATION", ignore_case = true, default_value = "pgn",
          value_parser = targets())]
    to: Target,
    /// Take only this game of the file, counted from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    game: Option<u64>,
    /// With --to input, the bot: its name, or X or O
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Leave out the players' command lines and standard error
    #[arg(long)]
    public: bool,
    /// With --to positions, write CSV in place of JSON lines
    #[arg(long)]
    csv: bool,
    /// The rules of games that name none, in the input and in the output [default: those of the notation's program, or standard]
    #[arg(long)]
    rules: Option<Rules>,
    #[command(flatten)]
    encoding: EncodingFlag,
}

impl Convert {
    pub fn run(self) -> Result<ExitCode> {
        ensure!(!self.csv || self.to == Target::Positions, "--csv is for --to positions");
        ensure!(self.player.is_none() || self.to == Target::Input, "--player is for --to input");
        let mut output = BufWriter::new(io::stdout().lock());
        let left_out = match self.to {
            Target::Games(notation) => self.write_games(notation, &mut output),
            Target::Positions => self.write_positions(&mut output),
            Target::Input => self.write_input(&mut output).map(|()| 0),
        };
        output.flush()?;
        ensure!(left_out? == 0, "not all was converted: see the warnings");
        Ok(ExitCode::SUCCESS)
    }

    /// Returns how many games were left out.
    fn write_games(&self, notation: Notation, output: &mut impl Write) -> Result<u64> {
        let mut writer = Writer::new(notation).for_rules(self.rules);
        let (mut left_out, mut has_noted_rules) = (0, false);
        for path in &self.files {
            let skipped = self.read(path, |record, file| {
                let game = &record.game;
                match write_faithfully(&mut writer, record) {
                    Ok(text) => output.write_all(text.as_bytes())?,
                    Err(why) => {
                        left_out += 1;
                        note!("warning: {}: {why}. The game is skipped.", file.place());
                        return Ok(());
                    }
                }
                if let Some(caveat) = writer.caveat(game) {
                    note!("warning: {}: {caveat}", file.place());
                }
                if writer.drops_rules(game) && !std::mem::replace(&mut has_noted_rules, true) {
                    let rules = game.start().rules();
                    note!("note: the notation names no rules: read it back with --rules {rules}");
                }
                Ok(())
            })?;
            left_out += skipped;
        }
        Ok(left_out)
    }

    /// Returns how many games were left out.
    fn write_positions(&self, output: &mut impl Write) -> Result<u64> {
        let (mut table, mut left_out) = (PositionTable::new(output, self.csv)?, 0);
        for path in &self.files {
            if file_kind::of_path(path) == Some(FileKind::SelfPlay) {
                ensure!(self.game.is_none(), "--game is for records, not for self-play files");
                table.add_self_play(&Games::read(path)?)?;
            } else {
                let (before, mut last) = (table.games, 0);
                left_out += self.read(path, |record, file| {
                    last = file.number();
                    table.add_record(record, before + last)
                })?;
                table.games = before + last;
            }
        }
        Ok(left_out)
    }

    fn write_input(&self, output: &mut impl Write) -> Result<()> {
        let ([path], Some(name)) = (&self.files[..], &self.player) else {
            bail!("--to input needs one file, and the bot's name as --player");
        };
        let pick = GameFile::open(path, self.encoding.get(), self.rules)?
            .in_notation(self.from)
            .pick(self.game)?;
        ensure!(
            self.game.is_some() || pick.games == 1,
            "there are {} games: choose one by --game",
            pick.games
        );
        let input = arena::bot_input(&pick.record, name)
            .with_context(|| format!("game {}", pick.number))?;
        Ok(output.write_all(input.as_bytes())?)
    }

    /// Shows `write` each game of a file, and returns how many could not be read.
    fn read(
        &self,
        path: &Path,
        mut write: impl FnMut(&Record, &GameFile) -> Result<()>,
    ) -> Result<u64> {
        let mut file =
            GameFile::open(path, self.encoding.get(), self.rules)?.in_notation(self.from);
        while let Some(mut record) = file.next_sound()? {
            if self.public {
                arena::redact(&mut record);
            }
            match self.game {
                Some(wanted) if file.number() == wanted => {
                    return write(&record, &file).map(|()| 0)
                }
                Some(_) => {}
                None => write(&record, &file)?,
            }
        }
        if let Some(wanted) = self.game {
            bail!("{}: there is no game {wanted} that can be read", file.name());
        }
        if file.number() + file.skipped == 0 {
            note!("warning: {}: there is no game in it", file.name());
            return Ok(1);
        }
        Ok(file.skipped)
    }
}

/// Refuses a game that would read back with another result.
fn write_faithfully(writer: &mut Writer, record: &Record) -> Result<String> {
    // A game that the notation cannot hold at all has its own error.
    let mut trial = writer.clone();
    let text = trial.write(record)?;
    if !writer.keeps_result(&record.game) {
        let rules = record.game.start().rules();
        bail!(
            "the notation names no rules, and the game would read back with another result; give \
             --rules {rules} both here and when it is read"
        );
    }
    *writer = trial;
    Ok(text)
}
