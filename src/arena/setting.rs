//! The words after `--engine` and `--each`.

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use super::clock::{parse_seconds, Limit};
use crate::arena::client::split_words;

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
