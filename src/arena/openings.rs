//! Where games start.

use std::path::Path;

use anyhow::{bail, ensure, Context};

use super::random::Random;
use crate::game::{Game, Position, Rules, Square};
use crate::record::{open_text, Lines, Reader};

const MAX_OPENINGS: usize = 2_000_000;

pub enum Openings {
    /// This many uniformly random plies.
    Random(usize),
    /// e5 and a random reply, as games start on CodinGame's ladder.
    Centre,
    Empty,
    /// Used in this order, over and over.
    Listed(Vec<Game>),
}

impl Openings {
    /// Reads a FEN or a move list from each line, or the games of a PGN file, and shuffles them.
    pub fn read(path: &Path, rules: Rules, seed: u64) -> anyhow::Result<Self> {
        let games = read_games(path, rules);
        let mut games = games.with_context(|| format!("openings file {}", path.display()))?;
        Random::new(seed, 0).shuffle(&mut games);
        Ok(Self::Listed(games))
    }

    pub(super) fn get(&self, rules: Rules, seed: u64, round: u64) -> Game {
        let mut game = Game::new(Position::new(rules));
        let mut random = Random::new(seed, round);
        match self {
            Self::Random(plies) => random_line(&game, *plies, &mut random),
            Self::Centre => {
                game.try_play(Square::new(4, 4)).expect("any first move is legal");
                random_line(&game, 1, &mut random)
            }
            Self::Empty => game,
            Self::Listed(games) => games[(round % games.len() as u64) as usize].clone(),
        }
    }

    /// Whether some opening cannot be reached by playing its moves from the empty board.
    pub(super) fn has_fen(&self) -> bool {
        matches!(self, Self::Listed(games) if games.iter().any(|game| game.start().ply() > 0))
    }

    /// Differs whenever the openings do.
    pub(super) fn describe(&self) -> String {
        match self {
            Self::Random(plies) => format!("random {plies}"),
            Self::Centre => "centre".into(),
            Self::Empty => "empty".into(),
            Self::Listed(games) => {
                let mut sum = crc32fast::Hasher::new();
                for game in games {
                    sum.update((game.start().fen() + &move_list(game)).as_bytes());
                }
                format!("file {:08x}", sum.finalize())
            }
        }
    }
}

pub fn move_list(game: &Game) -> String {
    game.moves().iter().map(Square::to_string).collect::<Vec<_>>().join(" ")
}

/// Continues a game by uniformly random plies that do not end it.
pub(super) fn random_line(start: &Game, plies: usize, random: &mut Random) -> Game {
    let mut game = start.clone();
    while game.moves().len() < start.moves().len() + plies {
        let moves = game.position().legal_moves();
        game.try_play(moves[random.below(moves.len())]).expect("the move is legal");
        if game.position().is_over() {
            game = start.clone();
        }
    }
    game
}

fn read_games(path: &Path, rules: Rules) -> anyhow::Result<Vec<Game>> {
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
