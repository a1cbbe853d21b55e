//! One CodinGame replay, as the site's service returns it.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use serde::de::value::MapDeserializer;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::game::{Game, Outcome, Player, Position, Rules, Square};
use crate::record::{play, Problem, Record, REPLAY_SITE};
use crate::support::quoted::Quoted;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Replay {
    frames: Vec<Frame>,
    agents: Option<Vec<Value>>,
    /// By agent. The best is the lowest.
    ranks: Option<Vec<i64>>,
    scores: Option<Vec<f64>>,
    game_id: Option<u64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    /// -1 for the referee's own frames.
    agent_id: Option<i64>,
    stdout: Option<String>,
}

/// An agent, and what it printed.
type Turn<'a> = (usize, &'a str);

pub fn read(json: &Value) -> Result<Record, Problem> {
    let replay = Replay::deserialize(unwrapped(json)).map_err(|why| {
        let refusal =
            json.pointer("/error/message").or(json.get("message")).and_then(Value::as_str);
        Problem::Malformed(match refusal {
            Some(refusal) => format!("CodinGame sent no replay, but {:.100}", Quoted(refusal)),
            None => format!("the JSON is no CodinGame replay: {:.100}", Quoted(&why.to_string())),
        })
    })?;
    let turns = replay.turns();
    if turns.is_empty() || turns.iter().any(|&(agent, _)| agent > 1) {
        return Err(Problem::Malformed("the replay has no turns of two players".into()));
    }
    let agents = [turns[0].0, 1 - turns[0].0];
    let mut record = Record::new(Game::new(Position::new(Rules::Standard)));
    record.tags.push(REPLAY_SITE.0, REPLAY_SITE.1);
    for (tag, agent) in ["White", "Black"].into_iter().zip(agents) {
        record.tags.push(tag, replay.name(agent).unwrap_or("?"));
    }
    if let Some(id) = replay.game_id {
        record.tags.push("GameId", id.to_string());
    }
    let forfeit = play_turns(&mut record, &turns, agents)?;
    let stated = replay.outcome(agents);
    record.result = match (record.game.position().outcome().or(forfeit), stated) {
        // Ranks put one player first even in a draw.
        (Some(actual @ Outcome::Win(_)), Some(stated @ Outcome::Win(_))) if actual != stated => {
            return Err(Problem::WrongResult { stated, actual, rules: Rules::Standard });
        }
        (actual, stated) => actual.or(stated),
    };
    Ok(record)
}

/// The keys of a replay may lie on top, under `success` or `gameResult`, or partly in each.
fn unwrapped(json: &Value) -> impl Deserializer<'_, Error = serde_json::Error> {
    let outer = json.get("success").filter(|it| it.is_object()).unwrap_or(json);
    let layers = [&outer["gameResult"], outer].into_iter().filter_map(Value::as_object);
    let entries = layers.flatten().filter(|(_, value)| !value.is_null());
    let by_key: BTreeMap<_, _> = entries.map(|(key, value)| (key.as_str(), value)).collect();
    MapDeserializer::new(by_key.into_iter())
}

/// Returns the result, if the last turn lost by a fault.
fn play_turns(
    record: &mut Record,
    turns: &[Turn<'_>],
    agents: [usize; 2],
) -> Result<Option<Outcome>, Problem> {
    for (index, &(agent, output)) in turns.iter().enumerate() {
        let (side, is_last) = (record.game.position().side_to_move(), index + 1 == turns.len());
        if output.is_empty() && (!is_last || record.game.position().is_over()) {
            continue;
        }
        if agent != agents[side.index()] {
            return Err(Problem::Malformed(format!(
                "in turn {}, {} moves twice",
                index + 1,
                !side
            )));
        }
        let played = action(output, is_last).and_then(|(square, message)| {
            play(&mut record.game, square)?;
            record.add_comment(message.trim().into());
            Ok(())
        });
        match played {
            Ok(()) => {}
            Err(_) if is_last && !record.game.position().is_over() => {
                let (termination, reason) = match output {
                    "" => ("time forfeit", "gave no answer in time".into()),
                    _ => ("illegal move", format!("answered {}", Quoted(output))),
                };
                let name = record.name(side).map_or(side.to_string(), String::from);
                record.tags.push("Termination", termination);
                record.tags.push("Reason", format!("{name} {reason}"));
                return Ok(Some(Outcome::Win(!side)));
            }
            Err(_) if is_first_league(turns) => {
                let why = "the replay is of the first league, which plays plain tic-tac-toe";
                return Err(Problem::Malformed(why.into()));
            }
            Err(problem) => return Err(problem),
        }
    }
    Ok(None)
}

/// The move and the message. Stray spaces lose, which only a game's last turn can have done.
fn action(output: &str, is_strict: bool) -> Result<(Square, &str), Problem> {
    let parse = || {
        let (row, rest) = output.trim_start().split_once(char::is_whitespace)?;
        let rest = rest.trim_start();
        let (column, message) = rest.split_at(rest.find(char::is_whitespace).unwrap_or(rest.len()));
        let has_stray_space = output.starts_with(char::is_whitespace) || message == " ";
        let square = Square::from_row_column(row.parse().ok()?, column.parse().ok()?)?;
        (!is_strict || !has_stray_space).then_some((square, message))
    };
    parse().ok_or_else(|| Problem::unreadable("the action", output, "it is no `row col`"))
}

fn is_first_league(turns: &[Turn<'_>]) -> bool {
    turns.iter().all(|turn| action(turn.1, false).is_ok_and(|(square, _)| square.board() == 0))
}

impl Replay {
    fn turns(&self) -> Vec<Turn<'_>> {
        let turns = self.frames.iter().filter_map(|frame| {
            let output = frame.stdout.as_deref().unwrap_or_default();
            Some((frame.agent_id?.try_into().ok()?, output.trim_end_matches(['\r', '\n'])))
        });
        turns.collect()
    }

    fn name(&self, agent: usize) -> Option<&str> {
        let agents = self.agents.as_deref()?;
        let agent = agents.iter().find(|it| it["index"] == agent).or(agents.get(agent))?;
        agent["codingamer"]["pseudo"].as_str().or(agent["arenaboss"]["nickname"].as_str())
    }

    /// `agents` played X and O.
    fn outcome(&self, [x, o]: [usize; 2]) -> Option<Outcome> {
        let by_scores = self.scores.as_ref().and_then(|it| it.get(x)?.partial_cmp(it.get(o)?));
        let by_ranks = self.ranks.as_ref().and_then(|it| Some(it.get(o)?.cmp(it.get(x)?)));
        Some(match by_scores.or(by_ranks)? {
            Ordering::Greater => Outcome::Win(Player::X),
            Ordering::Less => Outcome::Win(Player::O),
            Ordering::Equal => Outcome::Draw,
        })
    }
}
