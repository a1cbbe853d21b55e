//! The figures that a bot hands to its arena on standard error, as `[PDATA] depth = 12`.

use crate::game::Player;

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
pub fn collect(lines: [&[String]; 2]) -> Vec<Datum> {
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

pub fn number(text: &str) -> Option<f64> {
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
