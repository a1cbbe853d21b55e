//! A player, as the words after `--engine` and `--each` describe it.

use std::collections::HashMap;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{anyhow, bail, ensure};

use super::clock::{parse_seconds, Limit};
use super::fingerprint::Fingerprint;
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
    Variable(String, String),
    Memory(u32),
    /// A file that the player writes, and that is therefore no part of it.
    Output(PathBuf),
}

impl Setting {
    /// Refuses a list in which one word would silently undo another.
    fn check_distinct(settings: &[Self]) -> anyhow::Result<()> {
        let mut given = HashMap::new();
        for setting in settings {
            let (key, value) = match setting {
                Self::Command(command) => ("cmd".into(), command.clone()),
                Self::Directory(directory) => ("dir".into(), directory.display().to_string()),
                Self::Name(name) => ("name".into(), name.clone()),
                Self::Protocol(protocol) => ("proto".into(), format!("{protocol:?}")),
                Self::Limit(limit) => ("of tc, movetime and nodes".into(), limit.to_string()),
                Self::Margin(margin) => ("margin".into(), margin.as_millis().to_string()),
                Self::Memory(mib) => ("memory".into(), mib.to_string()),
                Self::Option(name, value) => {
                    (format!("option.{}", name.to_lowercase()), value.clone())
                }
                Self::Variable(name, value) => (format!("env.{name}"), value.clone()),
                Self::Arguments(_) | Self::Output(_) => continue,
            };
            let first = given.entry(key.clone()).or_insert(value.clone());
            ensure!(*first == value, "more than one {key}: {first} and {value}");
        }
        Ok(())
    }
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
            "memory" if !cfg!(target_os = "linux") => {
                return Err("memory is measured only on Linux".into())
            }
            "memory" => {
                let mib = value.parse().ok().filter(|&mib| mib > 0);
                Self::Memory(mib.ok_or("memory is a whole number of MiB, 1 or more")?)
            }
            "output" => Self::Output(value.into()),
            "env." => return Err("a variable is env.NAME=VALUE".into()),
            lower if lower.starts_with("env.") => {
                Self::Variable(key["env.".len()..].into(), value.into())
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
                            nodes, margin, memory, output, env.NAME and option.NAME"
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
    arguments: Vec<String>,
    directory: Option<PathBuf>,
    pub protocol: Protocol,
    pub options: Vec<(String, String)>,
    pub limit: Limit,
    /// How far past its time a reply is still taken.
    pub margin: Duration,
    environment: Vec<(String, String)>,
    memory_mib: Option<u32>,
    /// A limit that was given to all players, and that this one cannot take.
    pub ignored_limit: Option<Limit>,
    /// What each `{NAME}` in its arguments and variables stands for, until a seat gives other values.
    pub placeholders: Vec<(String, String)>,
    pub fingerprint: Fingerprint,
}

impl PlayerSpec {
    /// A player's `own` settings go before those that are `shared` by all.
    pub fn new(shared: &[Setting], own: &[Setting]) -> anyhow::Result<Self> {
        let (mut name, mut limit, mut outputs) = (None, None, Vec::new());
        let mut spec = Self {
            name: String::new(),
            command: None,
            program: None,
            arguments: Vec::new(),
            directory: None,
            protocol: Protocol::Ugi,
            options: Vec::new(),
            limit: Limit::MoveTime(CODINGAME_TURN),
            margin: Duration::ZERO,
            environment: Vec::new(),
            memory_mib: None,
            ignored_limit: None,
            placeholders: Vec::new(),
            fingerprint: Fingerprint::default(),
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
                Setting::Memory(mib) => spec.memory_mib = Some(mib),
                Setting::Output(path) => outputs.push(path),
                Setting::Variable(name, value) => {
                    spec.environment.retain(|(known, _)| *known != name);
                    spec.environment.push((name, value));
                }
                Setting::Option(name, value) => {
                    spec.options.retain(|(known, _)| !known.eq_ignore_ascii_case(&name));
                    spec.options.push((name, value));
                }
            }
        }
        let parse = |command| Program::parse(command, spec.directory.clone());
        spec.program = spec.command.as_deref().map(parse).transpose()?;
        spec.name = name.unwrap_or_else(|| spec.default_name());

        Setting::check_distinct(shared)
            .map_err(|why| anyhow!("the settings for all players have {why}"))?;
        Setting::check_distinct(own).map_err(|why| anyhow!("{} has {why}", spec.name))?;
        let has_own_limit = own.iter().any(|setting| matches!(setting, Setting::Limit(_)));
        match (spec.protocol, limit) {
            (Protocol::Ugi, Some(limit)) | (_, Some(limit @ Limit::MoveTime(_))) => {
                spec.limit = limit;
            }
            (Protocol::CodinGame, _) if has_own_limit => {
                bail!("{} is a CodinGame bot, whose only limit is movetime", spec.name)
            }
            _ => spec.ignored_limit = limit,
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
        let conditions = format!("{:?} {} {:?}", spec.protocol, spec.limit, spec.memory_mib);
        spec.fingerprint =
            Fingerprint::take(spec.unfilled(Rules::default())?, &conditions, &outputs);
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

    /// Whether its name is a whole command line, for want of a `name=`.
    pub fn is_named_by_command(&self) -> bool {
        self.command.as_ref().is_some_and(|command| self.name.starts_with(command.as_str()))
            && self.program.as_ref().is_some_and(|program| !program.arguments.is_empty())
    }

    /// What to start, with `values` in place of each `{NAME}`, and copies in place of changed files.
    pub fn launch(&self, rules: Rules, values: &[(String, String)]) -> anyhow::Result<Launch> {
        let mut launch = self.unfilled(rules)?;
        self.fingerprint.use_stand_ins(&mut launch)?;
        let Program { arguments, environment, .. } = &mut launch.program;
        for word in arguments.iter_mut().chain(environment.iter_mut().map(|(_, value)| value)) {
            *word = fill_placeholders(word, values);
        }
        Ok(launch)
    }

    /// Each `KEY=VALUE` of its settings in which a `{NAME}` may stand.
    pub fn templates(&self) -> Vec<(String, String)> {
        let command = self.command.iter().map(|command| ("cmd".into(), command.clone()));
        let arguments = self.arguments.iter().map(|argument| ("arg".into(), argument.clone()));
        let variables =
            self.environment.iter().map(|(name, value)| (format!("env.{name}"), value.clone()));
        command.chain(arguments).chain(variables).collect()
    }

    fn unfilled(&self, rules: Rules) -> anyhow::Result<Launch> {
        let mut program = match &self.program {
            Some(program) => program.clone(),
            None => Program { directory: self.directory.clone(), ..Program::own()? },
        };
        program.arguments.extend_from_slice(&self.arguments);
        if let (None, Protocol::CodinGame, Limit::MoveTime(time)) =
            (&self.program, self.protocol, self.limit)
        {
            self.make_own_bot(&mut program.arguments, rules, time);
        }
        program.environment.clone_from(&self.environment);
        program.memory_mib = self.memory_mib;
        Ok(Launch { program, options: self.options.clone() })
    }

    /// Adds the arguments that make this binary a CodinGame bot with the player's settings.
    fn make_own_bot(&self, arguments: &mut Vec<String>, rules: Rules, time: Duration) {
        let is_whole_command = arguments.first().is_some_and(|first| first == "codingame");
        let mut start = vec!["codingame".into(), format!("--option=Rules={rules}")];
        start.extend(self.options.iter().map(|(name, value)| format!("--option={name}={value}")));
        if !is_whole_command
            && !arguments.iter().any(|it| it.starts_with("--movetime") || it.starts_with("--nodes"))
        {
            start.push(format!("--movetime={}", time.as_millis()));
        }
        arguments.splice(..usize::from(is_whole_command), start);
    }

    /// Every setting but the name and the outputs, as words for `--engine`.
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
        for (name, value) in &self.environment {
            words.push(format!("env.{}={}", quote(name), quote(value)));
        }
        words.extend(self.memory_mib.map(|mib| format!("memory={mib}")));
        words.push(format!("{} margin={}", self.limit, self.margin.as_millis()));
        words.join(" ")
    }
}

/// A program, and the UGI options that it gets once it runs.
pub struct Launch {
    pub program: Program,
    pub options: Vec<(String, String)>,
}

impl Launch {
    /// Each argument, with an empty key, and then the value of each option and variable.
    pub(super) fn words(&mut self) -> impl Iterator<Item = (String, &mut String)> {
        let Program { arguments, environment, .. } = &mut self.program;
        let options = self
            .options
            .iter_mut()
            .map(|(name, value)| (format!("option.{}", name.to_lowercase()), value));
        let variables = environment.iter_mut().map(|(name, value)| (format!("env.{name}"), value));
        arguments.iter_mut().map(|word| (String::new(), word)).chain(options).chain(variables)
    }
}

/// Puts each value in place of its `{NAME}`.
pub fn fill_placeholders(text: &str, values: &[(String, String)]) -> String {
    let mut text = text.to_owned();
    for (name, value) in values {
        text = text.replace(&format!("{{{name}}}"), value);
    }
    text
}
