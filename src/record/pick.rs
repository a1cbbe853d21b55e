//! One game out of many.

use std::io::BufRead;

use anyhow::{anyhow, bail};

use super::error::ALL_WARNINGS_HINT;
use super::{ReadError, Reader, Record};

const MAX_WARNINGS: usize = 8;

pub struct Pick {
    pub record: Record,
    pub number: u64,
    /// All the games of the text, damaged ones too.
    pub games: u64,
    /// About the game, and about whatever else could not be read.
    pub warnings: Vec<String>,
}

impl Pick {
    /// Takes the game with this number, counted from 1, or else the first that can be read.
    /// `on_game` sees every game, damaged ones too.
    pub fn new(
        mut reader: Reader<impl BufRead>,
        wanted: Option<u64>,
        mut on_game: impl FnMut(&Result<Record, ReadError>),
    ) -> anyhow::Result<Self> {
        let (mut found, mut first_error) = (None, None::<ReadError>);
        let (mut warnings, mut unshown) = (Vec::new(), 0);
        while let Some(game) = reader.next() {
            if game.as_ref().err().is_none_or(ReadError::is_game) {
                on_game(&game);
            }
            let number = reader.games();
            let mut news: Vec<_> = reader.take_warnings().iter().map(ToString::to_string).collect();
            match game {
                Ok(record) if found.is_none() && wanted.is_none_or(|it| it == number) => {
                    found = Some((record, number));
                    warnings.append(&mut news);
                }
                Ok(_) => {}
                Err(error) if wanted == Some(error.game) || error.is_fatal() && found.is_none() => {
                    bail!(error)
                }
                Err(error) => {
                    news.push(error.as_warning());
                    first_error = first_error.or(Some(error));
                }
            }
            let room = MAX_WARNINGS.saturating_sub(warnings.len());
            unshown += news.len().saturating_sub(room);
            warnings.extend(news.into_iter().take(room));
        }
        if unshown > 0 {
            warnings.push(format!("{unshown} more warnings{ALL_WARNINGS_HINT}"));
        }
        let games = reader.games();
        let (record, number) = found.ok_or_else(|| match (wanted, first_error) {
            (Some(number), _) if games > 0 => {
                anyhow!("there is no game {number}: the last is game {games}")
            }
            (_, Some(error)) => error.into(),
            _ => anyhow!("there is no game in it"),
        })?;
        Ok(Self { record, number, games, warnings })
    }
}
