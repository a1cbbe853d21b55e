//! Finds out, before any game, whether the engine takes the options that are to be tuned.
//!
//! UGI has no answer to `setoption`. So a listed option is held against its declaration, and each
//! is then tried, to see whether the engine complains.

use anyhow::{anyhow, bail, ensure, Context};

use super::Parameter;
use crate::arena::client::{Failure, Process, Supervisor};
use crate::arena::Plan;
use crate::support::quoted::printable;

/// What engines say of an option that they do not take.
const COMPLAINTS: [&str; 14] = [
    "error",
    "unknown",
    "no such",
    "no option",
    "invalid",
    "illegal",
    "unrecogni",
    "unsupported",
    "out of range",
    "out of bounds",
    "not found",
    "failed",
    "cannot",
    "could not",
];
const MADE_UP_OPTION: &str = "NinefoldProbe";

/// Fails if an option is refused. Returns a warning if that could not be told.
pub fn check_options(
    parameters: &[Parameter],
    plan: &Plan,
    supervisor: &Supervisor,
) -> anyhow::Result<Option<String>> {
    let mut probe = Probe::start(plan, supervisor)?;
    let (engine, fixed) = (&plan.players[0].name, &plan.players[0].options);
    for (name, value) in fixed {
        probe.try_option(name, value)?;
    }
    for parameter in parameters {
        if let Some(declaration) = Declaration::find(&probe.greeting, &parameter.name) {
            declaration
                .check(parameter)
                .with_context(|| format!("{engine} cannot take {}", parameter.name))?;
        }
        // The first is fractional for a float, even if the others are whole.
        let between = parameter.min + (parameter.max - parameter.min).min(parameter.c_end) / 3.0;
        for value in [between, parameter.min, parameter.max, parameter.start] {
            let (name, value) = parameter.option(value);
            probe.try_option(&name, &value)?;
        }
    }
    let mut names =
        parameters.iter().map(|it| &*it.name).chain(fixed.iter().map(|(name, _)| &**name));
    let unlisted: Vec<&str> =
        names.clone().filter(|name| Declaration::find(&probe.greeting, name).is_none()).collect();
    let is_in_doubt = !unlisted.is_empty() && probe.complaint(MADE_UP_OPTION, "1").is_none();

    // Standard error keeps no step with standard output, so it is read at the end.
    let errors = probe.process.kill();
    let complaint_of =
        |name| errors.lines().find(|line| line.contains(name) && is_complaint(line, name));
    if let Some((name, line)) = names.find_map(|name| Some((name, complaint_of(name)?))) {
        bail!("{engine} refuses {name}: {}", printable(line));
    }
    Ok((is_in_doubt && complaint_of(MADE_UP_OPTION).is_none()).then(|| {
        format!(
            "{engine} does not list {}, and says nothing of unknown options: check the spelling",
            unlisted.join(", ")
        )
    }))
}

/// A process of the engine that plays no game.
struct Probe<'a> {
    plan: &'a Plan,
    process: Process,
    greeting: Vec<String>,
}

impl<'a> Probe<'a> {
    fn start(plan: &'a Plan, supervisor: &Supervisor) -> anyhow::Result<Self> {
        let engine = &plan.players[0];
        let program = engine.program(plan.rules)?;
        let start = || {
            let process = Process::spawn(&program, &engine.name, supervisor)?;
            let mut probe = Self { plan, process, greeting: Vec::new() };
            probe.greeting = probe.ask("ugi", "ugiok")?;
            // The engine may not get ready without these. Its answer to each is heard later.
            for (name, value) in &engine.options {
                probe.process.send(set_option(name, value));
            }
            probe.ask("isready", "readyok")?;
            Ok(probe)
        };
        start().map_err(|why: Failure| anyhow!("{} {why}", engine.name))
    }

    fn try_option(&mut self, name: &str, value: &str) -> anyhow::Result<()> {
        let Some(complaint) = self.complaint(name, value) else { return Ok(()) };
        bail!("{} refuses {name}={value}: {}", self.plan.players[0].name, printable(&complaint))
    }

    /// The lines that come before `answer`.
    fn ask(&mut self, request: &str, answer: &str) -> Result<Vec<String>, Failure> {
        self.process.send(format!("{request}\n"));
        let lines = std::iter::repeat_with(|| self.process.receive(self.plan.startup_timeout));
        let lines = lines.map(|line| line.map(|(text, _)| text.trim().to_owned()));
        lines.take_while(|line| !line.as_ref().is_ok_and(|line| line == answer)).collect()
    }

    /// Sets an option, and returns the engine's objection or how it failed.
    fn complaint(&mut self, name: &str, value: &str) -> Option<String> {
        match self.ask(&(set_option(name, value) + "isready"), "readyok") {
            // A path, say, may hold any word too.
            Ok(lines) => {
                lines.into_iter().find(|line| is_complaint(&line.replace(value, ""), name))
            }
            Err(Failure::Stopped) => None,
            Err(failure) => Some(format!("it {failure}")),
        }
    }
}

fn set_option(name: &str, value: &str) -> String {
    format!("setoption name {name} value {value}\n")
}

/// An engine may repeat the name, and that may hold any word.
fn is_complaint(line: &str, name: &str) -> bool {
    let rest = line.to_lowercase().replace(&name.to_lowercase(), "");
    COMPLAINTS.iter().any(|word| rest.contains(word))
}

/// The words after `type`, in lower case.
pub struct Declaration(Vec<String>);

impl Declaration {
    /// Looks for an option in the lines that answered `ugi`.
    pub fn find(greeting: &[String], name: &str) -> Option<Self> {
        let words = |text: &str| text.split_whitespace().map(str::to_lowercase).collect::<Vec<_>>();
        let start = words(&format!("option name {name} type"));
        greeting.iter().find_map(|line| Some(Self(words(line).strip_prefix(&*start)?.to_vec())))
    }

    /// Engines tend to clamp or truncate a value that does not fit, without a word.
    pub fn check(&self, parameter: &Parameter) -> anyhow::Result<()> {
        match self.0.first().map_or("", String::as_str) {
            kind @ ("check" | "combo" | "button") => bail!("it is a {kind} option, not a number"),
            "spin" => ensure!(parameter.is_int, "a spin option is whole, so its type must be int"),
            _ => {}
        }
        let (min, max) = (parameter.settle(parameter.min), parameter.settle(parameter.max));
        if let Some(least) = self.number("min") {
            ensure!(min >= least, "MIN is {min}, but the option starts at {least}");
        }
        if let Some(most) = self.number("max") {
            ensure!(max <= most, "MAX is {max}, but the option ends at {most}");
        }
        Ok(())
    }

    fn number(&self, key: &str) -> Option<f64> {
        self.0.windows(2).find(|pair| pair[0] == key)?[1].parse().ok()
    }
}
