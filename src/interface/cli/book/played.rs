//! How often each move of a position was played in some games, and how it scored.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{ensure, Result};
use serde::Serialize;

use crate::game::{Canonical, Game, Outcome, Position, Square};
use crate::record::{Encoding, GameFile};
use crate::support::output::note;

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
}

/// By each move's canonical name, so that mirror images and transpositions count too.
pub fn tally(
    position: &Position,
    files: &[PathBuf],
    encoding: Encoding,
) -> Result<HashMap<Square, Played>> {
    let (rules, mut all) = (position.rules(), HashMap::<Square, Played>::new());
    for path in files {
        let mut file = GameFile::open(path, encoding, Some(rules))?;
        let (mut games, mut foreign) = (0, 0);
        while let Some(record) = file.next_sound()? {
            games += 1;
            if record.game().start().rules() != rules {
                foreign += 1;
            } else if let Some(name) = move_from(position, record.game()) {
                let played = all.entry(name).or_default();
                played.games += 1;
                match record.result() {
                    Some(Outcome::Win(winner)) if winner == position.side_to_move() => {
                        played.wins += 1;
                    }
                    Some(Outcome::Win(_)) => played.losses += 1,
                    Some(Outcome::Draw) => played.draws += 1,
                    None => {}
                }
            }
        }
        ensure!(games > 0, "{} holds no game that can be read", file.name());
        if foreign > 0 {
            note!(
                "warning: {}: {foreign} of {games} games lack {rules} rules, and are left out",
                file.name()
            );
        }
    }
    Ok(all)
}

/// The canonical name of the move that `game` plays in `position`, if it gets there.
fn move_from(position: &Position, game: &Game) -> Option<Square> {
    let plies = position.ply().checked_sub(game.start().ply())?;
    let (before, after) = game.moves().split_at_checked(plies)?;
    let reached = Canonical::of(&before.iter().fold(*game.start(), |it, &square| it.after(square)));
    (reached.key == Canonical::of(position).key).then_some(reached.square(*after.first()?))
}
