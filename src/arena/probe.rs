//! Finds out, before any game, whether an engine takes its options.
//!
//! UGI has no answer to `setoption`. So each is tried, to see whether the engine complains.

use anyhow::{anyhow, bail, Result};

use super::client::{Declaration, Failure, Process, Supervisor};
use super::plan::Plan;
use super::player::PlayerSpec;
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

/// A process of the engine that plays no game.
pub struct Probe<'a> {
    plan: &'a Plan,
    engine: &'a PlayerSpec,
    supervisor: &'a Supervisor,
    process: Process,
    declarations: Vec<Declaration>,
    tried: Vec<String>,
}

impl<'a> Probe<'a> {
    pub fn start(
        plan: &'a Plan,
        engine: &'a PlayerSpec,
        supervisor: &'a Supervisor,
    ) -> Result<Self> {
        let options = engine.launch(plan.rules, &engine.placeholders)?.options;
        let mut probe = Self::greet(plan, engine, supervisor)?;
        // The engine may not get ready without these. Its answer to each is heard later.
        for (name, value) in &options {
            probe.process.send(set_option(name, value));
        }
        probe.ask("isready", "readyok").map_err(|why| anyhow!("{} {why}", engine.name))?;
        Ok(probe)
    }

    fn greet(plan: &'a Plan, engine: &'a PlayerSpec, supervisor: &'a Supervisor) -> Result<Self> {
        let failed = |why: Failure| anyhow!("{} {why}", engine.name);
        let mut program = engine.launch(plan.rules, &engine.placeholders)?.program;
        program.memory_mib = None;
        let process = Process::spawn(&program, &engine.name, supervisor).map_err(failed)?;
        let mut probe =
            Self { plan, engine, supervisor, process, declarations: Vec::new(), tried: Vec::new() };
        for line in probe.ask("ugi", "ugiok").map_err(failed)? {
            probe
                .declarations
                .extend(Declaration::parse(&line.split_whitespace().collect::<Vec<_>>()));
        }
        Ok(probe)
    }

    pub fn declaration(&self, name: &str) -> Option<&Declaration> {
        self.declarations.iter().find(|declaration| declaration.is_named(name))
    }

    pub fn try_option(&mut self, name: &str, value: &str) -> Result<()> {
        if self.tried.last().is_none_or(|last| last != name) {
            self.tried.push(name.into());
        }
        let Some(complaint) = self.complaint(name, value) else { return Ok(()) };
        bail!("{} refuses {name}={value}: {}", self.engine.name, printable(&complaint))
    }

    /// Fails if an option was refused on standard error. Returns the options of which that cannot be
    /// told: those that are not listed, if the engine says nothing of a made-up one either.
    pub fn finish(mut self) -> Result<Vec<String>> {
        let tried = std::mem::take(&mut self.tried);
        let mut unlisted = tried.clone();
        unlisted.retain(|name| self.declaration(name).is_none());
        let objects = unlisted.is_empty() || self.complaint(MADE_UP_OPTION, "1").is_some();

        // Standard error keeps no step with standard output, so it is read at the end.
        let errors = self.process.kill();
        let complaints = |name| {
            errors.lines().filter(move |line| mentions(line, name) && is_complaint(line, &[name]))
        };
        if tried.iter().any(|name| complaints(name).next().is_some()) {
            // What it says without any option is no refusal of one.
            let mut bare = Self::greet(self.plan, self.engine, self.supervisor)?;
            let _ = bare.ask("isready", "readyok");
            let usual = bare.process.kill();
            for name in &tried {
                if let Some(line) =
                    complaints(name).find(|&line| usual.lines().all(|it| it != line))
                {
                    bail!("{} refuses {name}: {}", self.engine.name, printable(line));
                }
            }
        }
        Ok(if objects || complaints(MADE_UP_OPTION).next().is_some() {
            Vec::new()
        } else {
            unlisted
        })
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
            Ok(lines) => lines.into_iter().find(|line| is_complaint(line, &[name, value])),
            Err(Failure::Stopped) => None,
            Err(failure) => Some(format!("it {failure}")),
        }
    }
}

fn set_option(name: &str, value: &str) -> String {
    format!("setoption name {name} value {value}\n")
}

/// Whether a line objects. An engine may repeat an option's name and value, which may hold any word.
fn is_complaint(line: &str, echoes: &[&str]) -> bool {
    let mut rest = in_words(line);
    for echo in echoes {
        rest = rest.replace(&in_words(echo), " ");
    }
    COMPLAINTS.iter().any(|word| rest.contains(word))
}

fn mentions(line: &str, name: &str) -> bool {
    in_words(line).contains(&in_words(name))
}

/// Lower case, with one space on both sides of each word, so that `C` is not found in `Config`.
fn in_words(text: &str) -> String {
    let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    format!(
        " {} ",
        words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ").to_lowercase()
    )
}
