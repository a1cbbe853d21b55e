//! What an engine's `option` line allows.

use anyhow::{bail, ensure};

use super::Parameter;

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
