//! The TOML file of `match --config`. Each of its keys is a flag, so it is read as so many words.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{bail, ensure, Result};
use toml::{Table, Value};

use crate::record::Encoding;

const MAX_BYTES: u64 = 4 << 20;
/// The flags that are followed by several `KEY=VALUE` words.
const GROUPS: [&str; 3] = ["engine", "each", "sprt"];

pub fn read_words(path: &Path) -> Result<Vec<String>> {
    let mut text = String::new();
    Encoding::default().decode(File::open(path)?).take(MAX_BYTES).read_to_string(&mut text)?;
    ensure!((text.len() as u64) < MAX_BYTES, "it is over {} MiB", MAX_BYTES >> 20);
    let mut words = Vec::new();
    for (key, value) in text.parse::<Table>()? {
        let flag = key.to_lowercase().replace('_', "-");
        ensure!(!["config", "help"].contains(&flag.as_str()), "it cannot have the key {key}");
        add_flag(&mut words, &flag, &value)?;
    }
    Ok(words)
}

fn add_flag(words: &mut Vec<String>, flag: &str, value: &Value) -> Result<()> {
    match value {
        Value::Boolean(is_on) => words.extend(is_on.then(|| format!("--{flag}"))),
        Value::Array(values) => {
            for value in values {
                add_flag(words, flag, value)?;
            }
        }
        Value::Table(table) => {
            let mut settings = Vec::new();
            for (key, value) in table {
                add_setting(&mut settings, key, value)?;
            }
            if GROUPS.contains(&flag) {
                words.push(format!("--{flag}"));
                words.extend(settings);
            } else {
                words.extend(settings.iter().map(|setting| format!("--{flag}={setting}")));
            }
        }
        _ => words.push(format!("--{flag}={}", text(value)?)),
    }
    Ok(())
}

fn add_setting(settings: &mut Vec<String>, key: &str, value: &Value) -> Result<()> {
    match value {
        // TOML reads `option.Hash` as a table.
        Value::Table(table) => {
            for (name, value) in table {
                add_setting(settings, &format!("{key}.{name}"), value)?;
            }
        }
        Value::Array(values) => {
            let key = if key.eq_ignore_ascii_case("args") { "arg" } else { key };
            for value in values {
                add_setting(settings, key, value)?;
            }
        }
        _ => settings.push(format!("{key}={}", text(value)?)),
    }
    Ok(())
}

fn text(value: &Value) -> Result<String> {
    Ok(match value {
        Value::String(text) => text.clone(),
        Value::Integer(number) => number.to_string(),
        Value::Float(number) => number.to_string(),
        Value::Boolean(is_on) => is_on.to_string(),
        _ => bail!("a date or a time must be in quotes"),
    })
}
