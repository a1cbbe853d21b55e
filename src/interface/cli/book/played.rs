//! The games that a user gives to `book show` and `book build`.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;

use anyhow::{ensure, Result};
use serde::Serialize;

use crate::arena::Merger;
use crate::game::{Canonical, Game, Outcome, Player, Position, Rules, Square};
use crate::interface::cli::encoding::EncodingFlag;
use crate::record::Record;
use crate::support::output::note;
use crate::support::quoted::Quoted;

/// So many of the players' names are listed when the one that was asked for is not among them.
const NAMES_LISTED: usize = 10;

#[derive(clap::Args)]
pub struct PlayedGames {
    /// Add how often these games played each move, and how it scored
    #[arg(long, value_name = "FILE", num_args = 1..)]
    pub games: Vec<PathBuf>,
    /// Your name in those games. All others are your rivals
    #[arg(long, value_name = "NAME", requires = "games")]
    pub player: Option<String>,
    #[command(flatten)]
    pub encoding: EncodingFlag,
}

/// How often one move was played: by anyone, by `--player`, and by that player's rivals.
#[derive(Clone, Copy, Default)]
pub struct MoveCounts {
    pub all: Played,
    pub own: Played,
    pub rivals: Played,
}

impl PlayedGames {
    /// Hands on each game under `rules` once, with its place in its file.
    pub fn read(&self, rules: Rules, mut take: impl FnMut(&Record, String)) -> Result<()> {
        let (mut merger, mut names) = (Merger::default(), BTreeSet::new());
        let (mut games, mut foreign, mut has_player) = (0, 0, false);
        for path in &self.games {
            merger.read_all(path, self.encoding.get(), Some(rules), |record, file| {
                games += 1;
                if record.game().start().rules() != rules {
                    foreign += 1;
                    return;
                }
                for side in Player::BOTH {
                    has_player |= self.is_own(record, side);
                    if names.len() < NAMES_LISTED {
                        names.insert(
                            Quoted(record.name(side).unwrap_or(&side.to_string())).to_string(),
                        );
                    }
                }
                take(record, file.place());
            })?;
            ensure!(games > 0, "{} holds no game that can be read", path.display());
        }
        if foreign > 0 {
            note!("warning: {foreign} of {games} games lack {rules} rules, and are left out");
        }
        for warning in merger.skipped.warnings() {
            note!("warning: {warning}");
        }
        if let Some(player) = &self.player {
            let names = Vec::from_iter(names).join(", ");
            ensure!(
                has_player,
                "{} plays in none of the games, whose players are {names}",
                Quoted(player)
            );
        }
        Ok(())
    }

    /// Whether `--player` has this side in a game.
    pub fn is_own(&self, record: &Record, side: Player) -> bool {
        self.player.as_ref().is_some_and(|name| record.is_played_by(side, name))
    }

    /// By each move's canonical name, so that mirror images and transpositions count too.
    pub fn tally(&self, position: &Position) -> Result<HashMap<Square, MoveCounts>> {
        let (mover, mut all) = (position.side_to_move(), HashMap::<Square, MoveCounts>::new());
        self.read(position.rules(), |record, _| {
            let Some(name) = move_from(position, record.game()) else { return };
            let counts = all.entry(name).or_default();
            counts.all.count(record, mover);
            let by_player =
                if self.is_own(record, mover) { &mut counts.own } else { &mut counts.rivals };
            by_player.count(record, mover);
        })?;
        Ok(all)
    }
}

/// The results are the mover's. An unfinished game has none.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Played {
    pub games: u64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

impl Played {
    /// From 0 to 1.
    pub fn score(self) -> Option<f64> {
        let finished = self.wins + self.draws + self.losses;
        (finished > 0).then(|| (self.wins as f64 + self.draws as f64 / 2.0) / finished as f64)
    }

    fn count(&mut self, record: &Record, mover: Player) {
        self.games += 1;
        match record.result() {
            Some(Outcome::Win(winner)) if winner == mover => self.wins += 1,
            Some(Outcome::Win(_)) => self.losses += 1,
            Some(Outcome::Draw) => self.draws += 1,
            None => {}
        }
    }
}

/// The canonical name of the move that `game` plays in `position`, if it gets there.
fn move_from(position: &Position, game: &Game) -> Option<Square> {
    let plies = position.ply().checked_sub(game.start().ply())?;
    let (before, after) = game.moves().split_at_checked(plies)?;
    let reached = Canonical::of(&before.iter().fold(*game.start(), |it, &square| it.after(square)));
    (reached.key == Canonical::of(position).key).then_some(reached.square(*after.first()?))
}
