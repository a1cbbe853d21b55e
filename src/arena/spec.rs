//! A player as the command line describes it.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{bail, ensure};

use super::clock::Limit;
use super::setting::{Protocol, Setting};
use crate::arena::client::Program;
use crate::game::Rules;

const CODINGAME_TURN: Duration = Duration::from_millis(100);

#[derive(Clone, Debug)]
pub struct PlayerSpec {
    pub name: String,
    /// `None` is this binary.
    command: Option<String>,
    /// The command as it was understood at the start, whatever files come and go later.
    program: Option<Program>,
    /// The program or script that must stay in place while the match lasts.
    pub file: Option<PathBuf>,
    arguments: Vec<String>,
    directory: Option<PathBuf>,
    pub protocol: Protocol,
    pub options: Vec<(String, String)>,
    pub limit: Limit,
    /// How far past its time a reply is still taken.
    pub margin: Duration,
}

impl PlayerSpec {
    /// A player's `own` settings go before those that are `shared` by all.
    pub fn new(shared: &[Setting], own: &[Setting]) -> anyhow::Result<Self> {
        let (mut name, mut limit) = (None, None);
        let mut spec = Self {
            name: String::new(),
            command: None,
            program: None,
            file: None,
            arguments: Vec::new(),
            directory: None,
            protocol: Protocol::Ugi,
            options: Vec::new(),
            limit: Limit::MoveTime(CODINGAME_TURN),
            margin: Duration::ZERO,
        };
        for setting in shared.iter().chain(own).cloned() {
            match setting {
                Setting::Command(command) => spec.command = Some(command),
                Setting::Arguments(arguments) => spec.arguments.extend(arguments),
                Setting::Directory(directory) => spec.directory = Some(directory),
                Setting::Name(given) => name = Some(given),
                Setting::Protocol(protocol) => spec.protocol = protocol,
                Setting::Limit(given) => limit = Some(given),
                Setting::Margin(margin) => spec.margin = margin,
                Setting::Option(name, value) => {
                    spec.options.retain(|(known, _)| !known.eq_ignore_ascii_case(&name));
                    spec.options.push((name, value));
                }
            }
        }
        let parse = |command| Program::parse(command, spec.directory.clone());
        spec.program = spec.command.as_deref().map(parse).transpose()?;
        spec.file = spec.program.as_ref().and_then(Program::file);
        spec.name = name.unwrap_or_else(|| spec.default_name());

        let own_limits = own.iter().filter(|setting| matches!(setting, Setting::Limit(_))).count();
        ensure!(own_limits <= 1, "{} has more than one of tc, movetime and nodes", spec.name);
        match (spec.protocol, limit) {
            (Protocol::Ugi, Some(limit)) | (_, Some(limit @ Limit::MoveTime(_))) => {
                spec.limit = limit;
            }
            (Protocol::CodinGame, _) if own_limits > 0 => {
                bail!("{} is a CodinGame bot, whose only limit is movetime", spec.name)
            }
            _ => {}
        }
        if spec.protocol == Protocol::CodinGame && spec.command.is_some() {
            let has_options = own.iter().any(|setting| matches!(setting, Setting::Option(..)));
            ensure!(
                !has_options,
                "{} is a CodinGame bot, which takes args, not options",
                spec.name
            );
            spec.options.clear();
        }
        Ok(spec)
    }

    fn default_name(&self) -> String {
        let (Some(command), Some(program)) = (&self.command, &self.program) else {
            return env!("CARGO_PKG_NAME").into();
        };
        let stem = program.path.file_stem().filter(|_| program.arguments.is_empty());
        stem.map_or_else(|| command.clone(), |stem| stem.to_string_lossy().into())
    }

    pub fn program(&self, rules: Rules) -> anyhow::Result<Program> {
        let mut program = if let Some(program) = &self.program {
            program.clone()
        } else {
            Program {
                arguments: self.own_arguments(rules),
                directory: self.directory.clone(),
                ..Program::own()?
            }
        };
        program.arguments.extend_from_slice(&self.arguments);
        Ok(program)
    }

    /// What makes this binary a CodinGame bot, unless the arguments do so already.
    fn own_arguments(&self, rules: Rules) -> Vec<String> {
        let (Protocol::CodinGame, Limit::MoveTime(time)) = (self.protocol, self.limit) else {
            return Vec::new();
        };
        if self.arguments.first().is_some_and(|first| first == "codingame") {
            return Vec::new();
        }
        let mut arguments = vec!["codingame".into(), format!("--option=Rules={rules}")];
        arguments
            .extend(self.options.iter().map(|(name, value)| format!("--option={name}={value}")));
        if self.arguments.is_empty() {
            arguments.push(format!("--movetime={}", time.as_millis()));
        }
        arguments
    }

    /// Every setting but the name, as words for `--engine`.
    pub fn describe(&self) -> String {
        let quote = |text: &str| shell_words::quote(text).into_owned();
        let mut words = Vec::new();
        words.extend(self.command.iter().map(|command| format!("cmd={}", quote(command))));
        words.extend(self.arguments.iter().map(|argument| format!("arg={}", quote(argument))));
        words.extend(
            self.directory.iter().map(|dir| format!("dir={}", quote(&dir.to_string_lossy()))),
        );
        words.extend((self.protocol == Protocol::CodinGame).then(|| "proto=codingame".into()));
        for (name, value) in &self.options {
            words.push(format!("option.{}={}", quote(name), quote(value)));
        }
        words.push(format!("{} margin={}", self.limit, self.margin.as_millis()));
        words.join(" ")
    }
}
