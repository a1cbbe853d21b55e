//! `ninefold convert`

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::ensure;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use same_file::Handle;

use super::encoding::EncodingFlag;
use crate::game::Rules;
use crate::record::{GameFile, Notation, Writer};
use crate::support::output::note;

fn one_of(notations: &'static [(&str, Notation, &str)]) -> impl TypedValueParser<Value = Notation> {
    let names = notations.iter().map(|&(name, _, help)| PossibleValue::new(name).help(help));
    PossibleValuesParser::new(names).map(|name| Notation::named(&name).expect("it is one of these"))
}

/// Rewrite games and positions in another notation
#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo 40, 36, 0, 8 | ninefold convert --from indices --to pgn")]
pub struct Convert {
    /// Files, or uttt.ai links [default: standard input]
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    files: Vec<PathBuf>,
    /// What the input is. Only lists of numbers need this
    #[arg(long, value_name = "NOTATION", ignore_case = true, value_parser = one_of(Notation::READABLE))]
    from: Option<Notation>,
    /// What to write
    #[arg(long, value_name = "NOTATION", ignore_case = true, default_value = "pgn",
          value_parser = one_of(Notation::WRITABLE))]
    to: Notation,
    /// The rules of games that name none [default: those of the notation's program, or standard]
    #[arg(long)]
    rules: Option<Rules>,
    #[command(flatten)]
    encoding: EncodingFlag,
}

impl Convert {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        // With `>>` onto an input, the output would be read again without end.
        for path in self.files.iter().filter(|path| path.is_file()) {
            let is_output =
                Handle::stdout().is_ok_and(|it| Handle::from_path(path).ok() == Some(it));
            ensure!(!is_output, "{} is also the output", path.display());
        }
        let (mut writer, mut output) = (Writer::new(self.to), BufWriter::new(io::stdout().lock()));
        let mut left_out = 0;
        for path in &self.files {
            let file = GameFile::open(path, self.encoding.get(), self.rules)?;
            let converted = convert(file.in_notation(self.from), &mut writer, &mut output);
            output.flush()?;
            left_out += converted?;
        }
        ensure!(left_out == 0, "not all was converted: see the warnings");
        Ok(ExitCode::SUCCESS)
    }
}

/// Returns how many games were left out.
fn convert(
    mut file: GameFile,
    writer: &mut Writer,
    output: &mut impl Write,
) -> anyhow::Result<u64> {
    let (mut games, mut unwritten) = (0, 0);
    while let Some(record) = file.next_sound()? {
        games += 1;
        match writer.write(&record) {
            Ok(text) => output.write_all(text.as_bytes())?,
            Err(why) => {
                unwritten += 1;
                note!("warning: {}: {why}. The game is skipped.", file.place());
            }
        }
        if let Some(caveat) = writer.caveat(&record.game) {
            note!("warning: {}: {caveat}", file.place());
        }
    }
    if games + file.skipped == 0 {
        note!("warning: {}: there is no game in it", file.name());
        return Ok(1);
    }
    Ok(unwritten + file.skipped)
}
