//! A game's result, as each host wants it.

use std::collections::BTreeMap;

use serde_json::{json, Value};

use super::data::{number, Datum};
use crate::arena::client::FaultKind;
use crate::game::{Outcome, Player};
use crate::record::Record;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    Brutaltester,
    Psyleague,
    Cgarena,
}

pub fn verdict(format: Format, record: &Record, data: &[Datum]) -> String {
    let has_lost = |side: Player| record.result == Some(Outcome::Win(!side));
    let is_at_fault = |side| has_lost(side) && FaultKind::of(record).is_some();
    let ranks = Player::BOTH.map(|side| u8::from(has_lost(side)));
    let errors = Player::BOTH.map(|side| u8::from(is_at_fault(side)));
    let plies = record.game.moves().len();
    let data = data.iter().filter(|it| (it.player, it.turn, &*it.name) != (None, None, "plies"));
    let text = match format {
        Format::Brutaltester => {
            let score = |side| if is_at_fault(side) { -1 } else { i8::from(has_lost(!side)) };
            format!("{}\n{}", score(Player::X), score(Player::O))
        }
        Format::Psyleague => {
            // psyleague averages a player's values, and one that is no number ends `psyleague show`.
            let data = data.filter(|it| it.player.is_none() || number(&it.value).is_some());
            let of = |player| -> BTreeMap<&str, Value> {
                let own = data.clone().filter(|datum| datum.player == player);
                own.map(|datum| (datum.name.as_str(), datum.value.as_str().into())).collect()
            };
            let (mut of_game, of_players) = (of(None), Player::BOTH.map(Some).map(of));
            of_game.insert("plies", plies.into());
            json!({ "ranks": ranks, "errors": errors, "test_data": of_game, "player_data": of_players })
                .to_string()
        }
        Format::Cgarena => {
            let mut attributes = vec![json!({ "name": "plies", "value": plies.to_string() })];
            attributes.extend(data.map(|Datum { player, turn, name, value }| {
                json!({ "name": name, "player": player.map(Player::index), "turn": turn, "value": value })
            }));
            json!({ "ranks": ranks, "errors": errors, "attributes": attributes }).to_string()
        }
    };
    text + "\n"
}
