//! A player, as the words after `--engine` and `--each` describe it.

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{bail, ensure};

use super::clock::{parse_seconds, Limit};
use crate::arena::client::{split_words, Program};
use crate::game::Rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Ugi,
    CodinGame,
}

/// One `KEY=VALUE` word.
#[derive(Clone, Debug)]
pub enum Setting {
    Command(String),
    Arguments(Vec<String>),
    Directory(PathBuf),
    Name(String),
    Protocol(Protocol),
    Limit(Limit),
    Margin(Duration),
    Option(String, String),
}

impl FromStr for Setting {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (key, value) = text.split_once('=').ok_or("expected KEY=VALUE, as in cmd=./engine")?;
        Ok(match key.to_ascii_lowercase().as_str() {
            "cmd" | "name" if value.trim().is_empty() => return Err(format!("{key} is empty")),
            "cmd" => Self::Command(value.into()),
            "arg" => Self::Arguments(vec![value.into()]),
            "args" => Self::Arguments(split_words(value).map_err(|why| why.to_string())?),
            "dir" => Self::Directory(value.into()),
            "name" => Self::Name(value.into()),
            "proto" => Self::Protocol(match value.to_ascii_lowercase().as_str() {
                "ugi" => Protocol::Ugi,
                "codingame" => Protocol::CodinGame,
                _ => return Err("the protocols are ugi and codingame".into()),
            }),
            // fastchess wants this beside a node limit. It adds nothing.
            "tc" if value.eq_ignore_ascii_case("inf") => Self::Arguments(Vec::new()),
            "tc" => Self::Limit(Limit::parse_clock(value)?),
            "movetime" => Self::Limit(Limit::parse_move_time(value)?),
            "st" => {
                Self::Limit(Limit::parse_move_time(&parse_seconds(value)?.as_millis().to_string())?)
            }
            "nodes" => Self::Limit(Limit::parse_nodes(value)?),
            "margin" | "timemargin" => {
                let margin: u32 = value.parse().map_err(|_| "a margin is in whole milliseconds")?;
                Self::Margin(Duration::from_millis(margin.into()))
            }
            lower if lower.starts_with("option.") => {
                let name = &key["option.".len()..];
                if name.is_empty() || text.contains(char::is_control) {
                    return Err("an option is option.NAME=VALUE, on one line".into());
                }
                Self::Option(name.into(), value.into())
            }
            _ => {
                return Err("the keys are cmd, args, arg, dir, name, proto, tc, movetime, st, \
                            nodes, margin and option.NAME"
                    .into())
            }
        })
    }
}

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
        match program.path.file_stem() {
            Some(stem) if program.arguments.is_empty() => stem.to_string_lossy().into(),
            _ => command.clone(),
        }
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
