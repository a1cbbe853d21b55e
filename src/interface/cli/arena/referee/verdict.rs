//! A game's result, as each host wants it, with the figures that the bots have handed over on
//! standard error, as in `[PDATA] depth = 12`.

use std::collections::BTreeMap;

use serde_json::{json, Value};

use crate::arena::client::FaultKind;
use crate::game::{Outcome, Player};
use crate::record::Record;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Host {
    Brutaltester,
    Psyleague,
    Cgarena,
}

pub fn verdict(format: Host, record: &Record, data: &[Datum]) -> String {
    let has_lost = |side: Player| record.result == Some(Outcome::Win(!side));
    let is_at_fault = |side| has_lost(side) && FaultKind::of(record).is_some();
    let ranks = Player::BOTH.map(|side| u8::from(has_lost(side)));
    let errors = Player::BOTH.map(|side| u8::from(is_at_fault(side)));
    let plies = record.game.moves().len();
    let data = data.iter().filter(|it| (it.player, it.turn, &*it.name) != (None, None, "plies"));
    let text = match format {
        Host::Brutaltester => {
            let score = |side| if is_at_fault(side) { -1 } else { i8::from(has_lost(!side)) };
            format!("{}\n{}", score(Player::X), score(Player::O))
        }
        Host::Psyleague => {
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
        Host::Cgarena => {
            let mut attributes = vec![json!({ "name": "plies", "value": plies.to_string() })];
            attributes.extend(data.map(|Datum { player, turn, name, value }| {
                json!({ "name": name, "player": player.map(Player::index), "turn": turn, "value": value })
            }));
            json!({ "ranks": ranks, "errors": errors, "attributes": attributes }).to_string()
        }
    };
    text + "\n"
}

/// One name and its value, for the game as a whole or for one turn.
#[derive(Debug, PartialEq)]
pub struct Datum {
    /// `None` for `[TDATA]`, which is about the game and not about the bot.
    pub player: Option<Player>,
    pub turn: Option<u16>,
    pub name: String,
    pub value: String,
}

/// Reads the lines of X and of O. A later value replaces an earlier one, or with `[PDATA+]` is
/// added to it.
pub fn collect_data(lines: [&[String]; 2]) -> Vec<Datum> {
    let mut values = std::collections::BTreeMap::<_, String>::new();
    for side in Player::BOTH {
        for (datum, is_sum) in lines[side.index()].iter().filter_map(|line| parse(line, side)) {
            let key = (datum.player.map(Player::index), datum.turn, datum.name);
            if !is_sum {
                values.insert(key, datum.value);
            } else if let Some(term) = number(&datum.value) {
                let sum = values.entry(key).or_default();
                *sum = (number(sum).unwrap_or_default() + term).to_string();
            }
        }
    }
    let datum = |((player, turn, name), value): ((Option<usize>, _, _), _)| Datum {
        player: player.map(|index| Player::BOTH[index]),
        turn,
        name,
        value,
    };
    values.into_iter().map(datum).collect()
}

fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

/// Reads `[MARK] NAME = VALUE` or `[MARK][TURN] NAME = VALUE`, and says whether it is to be summed.
fn parse(line: &str, side: Player) -> Option<(Datum, bool)> {
    let (mark, rest) = line.strip_prefix('[')?.split_once(']')?;
    let (player, is_sum) = match mark.to_ascii_uppercase().as_str() {
        "TDATA" => (None, false),
        "PDATA" => (Some(side), false),
        "PDATA+" => (Some(side), true),
        _ => return None,
    };
    let (turn, rest) = match rest.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
        Some((turn, rest)) => (Some(turn.trim().parse().ok()?), rest),
        None => (None, rest),
    };
    let (name, value) = rest.split_once('=')?;
    let datum = Datum { player, turn, name: name.trim().into(), value: value.trim().into() };
    (!datum.name.is_empty() && !datum.value.is_empty()).then_some((datum, is_sum))
}
