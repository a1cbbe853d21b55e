//! How each parameter reaches the player, and whether the player takes it.

use anyhow::{bail, ensure, Context, Result};

use super::Parameter;
use crate::arena::client::{Declaration, Supervisor};
use crate::arena::probe::Probe;
use crate::arena::{Plan, PlayerSpec, Protocol};

/// Gives the player the first value of each parameter for which its settings have a `{NAME}`. The
/// other parameters are UGI options.
pub fn place_parameters(parameters: &[Parameter], player: &mut PlayerSpec) -> Result<()> {
    let templates = player.templates();
    let is_known = |name: &str| parameters.iter().any(|parameter| parameter.name == name);
    for (key, template) in &templates {
        for (at, _) in template.match_indices('{') {
            let Some((name, _)) = template[at + 1..].split_once('}') else { continue };
            // `${NAME}` is a shell's.
            let is_placeholder = !template[..at].ends_with('$')
                && name.starts_with(char::is_alphabetic)
                && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
            ensure!(
                !is_placeholder || is_known(name),
                "{key} has {{{name}}}, but no parameter is named {name}"
            );
        }
    }
    for parameter in parameters {
        let name = &parameter.name;
        if templates.iter().any(|(_, template)| template.contains(&format!("{{{name}}}"))) {
            player.placeholders.push(parameter.option(parameter.start));
            continue;
        }
        ensure!(player.protocol == Protocol::Ugi, "a CodinGame bot has no options: put {{{name}}} where it takes the value, in args or in env.NAME");
        let is_fixed = player.options.iter().any(|(option, _)| option.eq_ignore_ascii_case(name));
        ensure!(!is_fixed, "{name} is in the parameter file, so it cannot be fixed too");
    }
    Ok(())
}

/// Fails if the engine refuses an option. Returns a warning if that could not be told.
pub fn check_options(
    parameters: &[Parameter],
    plan: &Plan,
    supervisor: &Supervisor,
) -> Result<Option<String>> {
    let engine = &plan.players[0];
    if engine.protocol != Protocol::Ugi {
        return Ok(None);
    }
    let mut probe = Probe::start(plan, engine, supervisor)?;
    for (name, value) in &engine.options {
        probe.try_option(name, value)?;
    }
    let is_option = |it: &&Parameter| engine.placeholders.iter().all(|(name, _)| *name != it.name);
    for parameter in parameters.iter().filter(is_option) {
        if let Some(declaration) = probe.declaration(&parameter.name) {
            check_range(parameter, declaration)
                .with_context(|| format!("{} cannot take {}", engine.name, parameter.name))?;
        }
        // The first is fractional for a float, even if the others are whole.
        let between = parameter.min + (parameter.max - parameter.min).min(parameter.c_end) / 3.0;
        for value in [between, parameter.min, parameter.max, parameter.start] {
            let (name, value) = parameter.option(value);
            probe.try_option(&name, &value)?;
        }
    }
    let mut doubtful = probe.finish()?;
    doubtful.retain(|name| parameters.iter().any(|parameter| parameter.name == *name));
    Ok((!doubtful.is_empty()).then(|| {
        format!(
            "{} does not list {}, and says nothing of unknown options: check the spelling",
            engine.name,
            doubtful.join(", ")
        )
    }))
}

fn check_range(parameter: &Parameter, declaration: &Declaration) -> Result<()> {
    match declaration.kind().as_str() {
        kind @ ("check" | "combo" | "button") => bail!("it is a {kind} option, not a number"),
        "spin" => ensure!(parameter.is_int, "a spin option is whole, so its type must be int"),
        _ => {}
    }
    for (column, value) in [("MIN", parameter.min), ("MAX", parameter.max)] {
        let (_, value) = parameter.option(value);
        if let Err(why) = declaration.check(&value) {
            bail!("{column} is {value}, but {why}");
        }
    }
    Ok(())
}
