//! What an engine's `option` line allows.

use anyhow::{bail, ensure, Context};

const KEYWORDS: [&str; 5] = ["type", "default", "min", "max", "var"];

pub struct Declaration {
    pub name: String,
    /// Each keyword after the name, with the words that follow it.
    fields: Vec<(String, String)>,
}

impl Declaration {
    /// Takes the words of any line.
    pub fn parse(words: &[&str]) -> Option<Self> {
        let ["option", "name", rest @ ..] = words else { return None };
        let (name, details) =
            rest.split_at(rest.iter().position(|&word| word == "type").unwrap_or(rest.len()));
        // A keyword is never followed by another: in `default default`, the second is a value.
        let mut fields: Vec<(String, Vec<&str>)> = Vec::new();
        for &word in details {
            match fields.last_mut() {
                Some((_, value)) if value.is_empty() || !KEYWORDS.contains(&word) => {
                    value.push(word);
                }
                _ => fields.push((word.into(), Vec::new())),
            }
        }
        let fields = fields.into_iter().map(|(keyword, value)| (keyword, value.join(" ")));
        Some(Self { name: name.join(" "), fields: fields.collect() })
    }

    pub fn is_named(&self, name: &str) -> bool {
        self.name.to_lowercase().split(' ').eq(name.to_lowercase().split_whitespace())
    }

    /// What follows a keyword, each time that it occurs.
    pub fn all<'a>(&'a self, keyword: &'a str) -> impl Iterator<Item = &'a str> {
        self.fields
            .iter()
            .filter(move |(known, _)| known == keyword)
            .map(|(_, value)| value.as_str())
    }

    pub fn kind(&self) -> String {
        self.all("type").next().unwrap_or_default().to_lowercase()
    }

    pub fn number(&self, keyword: &str) -> Option<f64> {
        self.all(keyword).next()?.parse().ok()
    }

    /// Engines tend to clamp, truncate or ignore a value that does not fit, without a word.
    pub fn check(&self, value: &str) -> anyhow::Result<()> {
        let (kind, value) = (self.kind(), value.trim());
        let choices: Vec<&str> =
            if kind == "check" { vec!["true", "false"] } else { self.all("var").collect() };
        if !choices.is_empty() && !choices.iter().any(|choice| choice.eq_ignore_ascii_case(value)) {
            bail!("its choices are {}", choices.join(", "));
        }
        ensure!(kind != "spin" || value.parse::<i128>().is_ok(), "it takes a whole number");
        let number = || value.parse::<f64>().ok().context("it takes a number");
        if let Some(least) = self.number("min") {
            ensure!(number()? >= least, "the option starts at {least}");
        }
        if let Some(most) = self.number("max") {
            ensure!(number()? <= most, "the option ends at {most}");
        }
        Ok(())
    }
}
