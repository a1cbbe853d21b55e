//! The checks before the first game, so that a wrong setting fails the match and not every game of it.

use std::time::Duration;

use anyhow::{bail, ensure, Result};

use super::client::{Failure, FaultKind, Greeting, Supervisor, UgiClient};
use super::plan::Plan;
use super::player::{PlayerSpec, Protocol};
use super::player_file::PlayerFile;
use super::probe::Probe;
use super::seat::Seat;
use crate::game::{Game, Outcome, Position, Rules};
use crate::support::random::Random;

const QUERY_TIME: Duration = Duration::from_secs(2);

/// Keeps the players' files as they are now, and starts each player once. Returns warnings.
pub fn check_players(plan: &Plan, supervisor: &Supervisor) -> Result<Vec<String>> {
    let mut warnings = Vec::new();
    for (index, player) in plan.players.iter().enumerate() {
        player.fingerprint.files().for_each(PlayerFile::keep);
        if plan.players[..index].iter().any(|earlier| earlier.describe() == player.describe()) {
            continue;
        }
        warnings.extend(doubts_of_settings(plan, player)?);
        let (mut seat, name) = (Seat::new(plan, index), &player.name);
        match seat.start(supervisor) {
            Ok(Some(greeting)) => {
                if !greeting.has_rules {
                    let engine = seat.engine().expect("an engine has greeted");
                    warnings.extend(check_rules(plan, name, engine)?);
                }
                drop(seat);
                warnings.extend(try_unoffered(plan, player, &greeting, supervisor)?);
            }
            // A player that needs too much memory loses its games, and the others play on.
            Ok(None) | Err(Failure::Fault(FaultKind::Memory, _)) => {}
            Err(Failure::Stopped) => break,
            Err(Failure::Setup(why)) => bail!("{name} {why}"),
            Err(Failure::Fault(_, reason)) => {
                let speaks_ugi = seat.engine().is_some_and(|engine| engine.speaks_ugi);
                let hint = if speaks_ugi {
                    ""
                } else {
                    " If it is a CodinGame bot, give it proto=codingame."
                };
                let last_words = seat.kill();
                let heading = if last_words.is_empty() { "" } else { "\nIts standard error:\n" };
                bail!("{name} cannot start: in the UGI handshake it {reason}.{hint}{heading}{last_words}");
            }
        }
    }
    Ok(warnings)
}

fn doubts_of_settings(plan: &Plan, player: &PlayerSpec) -> Result<Vec<String>> {
    let (name, mut doubts) = (&player.name, Vec::new());
    let arguments = player.launch(plan.rules, &[])?.program.arguments;
    if let Some(word) = arguments.iter().find(|word| is_for_a_shell(word)) {
        doubts.push(format!("no shell runs {name}, so it gets {word} as an argument"));
    }
    if let Some(limit) = player.ignored_limit {
        doubts.push(format!(
            "{name} is a CodinGame bot, which cannot be given {limit}: it has {}",
            player.limit
        ));
    }
    let is_told_rules = arguments.iter().any(|word| word.to_lowercase().contains("rules"));
    if player.protocol == Protocol::CodinGame && plan.rules != Rules::Standard && !is_told_rules {
        doubts.push(format!(
            "{name} is a CodinGame bot, and is not told that {} rules apply",
            plan.rules
        ));
    }
    Ok(doubts)
}

fn is_for_a_shell(word: &str) -> bool {
    matches!(word, "|" | "&&" | ";" | "<")
        || ["2>", "&>", ">"].iter().any(|it| word.starts_with(it))
}

/// An engine without the option `Rules` cannot be told them. Unless it plays those of the match, only
/// the user can say that it is to be judged by them. Returns a warning.
fn check_rules(plan: &Plan, name: &str, engine: &mut UgiClient) -> Result<Option<String>> {
    let rules = plan.rules;
    let doubt = match ask_rules(engine) {
        Some(played) if played == rules => return Ok(None),
        Some(played) => format!("{name} plays {played} rules, by its answer to `query result`"),
        None if rules == Rules::Classic => return Ok(None),
        None => format!("{name} has no option Rules, and most such engines play classic rules"),
    };
    ensure!(
        plan.are_rules_chosen,
        "{doubt}. Give --rules classic, under which a full board without a line is a draw, or \
         --rules {rules} to judge it by those"
    );
    Ok(Some(format!("{doubt}, but it is judged by {rules} rules")))
}

/// Asks who has won a game that is a win under `standard` rules and a draw under `classic` ones.
fn ask_rules(engine: &mut UgiClient) -> Option<Rules> {
    let start = Game::new(Position::new(Rules::Standard));
    if engine.query_result(&start, QUERY_TIME)? != "none" {
        return None;
    }
    match engine.query_result(&won_on_boards(), QUERY_TIME)?.as_str() {
        "p1win" | "p2win" => Some(Rules::Standard),
        "draw" => Some(Rules::Classic),
        _ => None,
    }
}

/// A game that ends without a line, and with more boards for one side.
fn won_on_boards() -> Game {
    let mut random = Random::new(0, 0);
    loop {
        let (mut game, mut classic) =
            (Game::new(Position::new(Rules::Standard)), Position::new(Rules::Classic));
        while !classic.is_over() && !game.position().is_over() {
            let moves = classic.legal_moves();
            let square = moves[random.below(moves.len())];
            classic.play(square);
            game.try_play(square).expect("the two rule sets allow the same moves");
        }
        if let (Some(Outcome::Draw), Some(Outcome::Win(_))) =
            (classic.outcome(), game.position().outcome())
        {
            return game;
        }
    }
}

/// An option that is not listed may be a hidden one, so only the engine's complaint rules it out.
fn try_unoffered(
    plan: &Plan,
    player: &PlayerSpec,
    greeting: &Greeting,
    supervisor: &Supervisor,
) -> Result<Vec<String>> {
    if greeting.unoffered.is_empty() {
        return Ok(Vec::new());
    }
    let mut probe = Probe::start(plan, player, supervisor)?;
    for (name, value) in player.options.iter().filter(|(name, _)| greeting.unoffered.contains(name))
    {
        probe.try_option(name, value)?;
    }
    let doubtful = probe.finish()?.into_iter();
    Ok(doubtful
        .map(|option| format!("{} does not offer the option {option}", player.name))
        .collect())
}
