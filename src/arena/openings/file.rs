//! Reads a file of openings.

use std::path::Path;

use anyhow::{bail, ensure, Context};

use crate::game::{Game, Position, Rules};
use crate::record::{open_text, Lines, Reader};

const MAX_OPENINGS: usize = 2_000_000;

pub fn read_games(path: &Path, rules: Rules) -> anyhow::Result<Vec<Game>> {
    let mut games = Vec::new();
    let (mut lines, mut line) = (Lines::new(open_text(path)?), String::new());
    while lines.read(&mut line)? {
        if games.is_empty() && line.trim_start().starts_with('[') {
            let text = std::io::Read::chain(line.as_bytes(), lines.into_inner());
            for (index, record) in Reader::new(text, Some(rules)).enumerate() {
                add(&mut games, record?.game, rules)
                    .with_context(|| format!("game {}", index + 1))?;
            }
            break;
        }
        let added = parse_line(&line, rules)
            .and_then(|game| game.map_or(Ok(()), |game| add(&mut games, game, rules)));
        added.with_context(|| format!("line {}", lines.number))?;
    }
    ensure!(!games.is_empty(), "it holds no openings");
    Ok(games)
}

fn add(games: &mut Vec<Game>, game: Game, rules: Rules) -> anyhow::Result<()> {
    ensure!(game.start().rules() == rules, "the opening is not for {rules} rules");
    ensure!(!game.position().is_over(), "the game is already over");
    ensure!(games.len() < MAX_OPENINGS, "there are more than {MAX_OPENINGS} openings");
    games.push(game);
    Ok(())
}

/// Reads a FEN, `startpos`, a move list, or one of the first two followed by `moves` and a list.
fn parse_line(line: &str, rules: Rules) -> anyhow::Result<Option<Game>> {
    let line = line.split(['#', ';']).next().unwrap_or_default().to_ascii_lowercase();
    let line = line.trim_start_matches('\u{feff}').trim();
    if line.is_empty() {
        return Ok(None);
    }
    let line = line.trim_start_matches("position").trim_start().trim_start_matches("fen");
    let is_fen = line.split_whitespace().next().is_some_and(|word| word.contains('/'));
    let (start, moves) = if is_fen {
        let (fen, moves) = line.split_once("moves").unwrap_or((line, ""));
        (Position::from_fen(rules, fen)?, moves)
    } else {
        (Position::new(rules), line)
    };
    let text = format!("[FEN \"{}\"] {moves}", start.fen());
    let mut records = Reader::new(text.as_bytes(), Some(rules));
    match (records.next(), records.next()) {
        (Some(Ok(record)), None) => Ok(Some(record.game)),
        (Some(Err(error)), _) => bail!("{}", error.problem),
        _ => bail!("a line must hold one opening"),
    }
}
