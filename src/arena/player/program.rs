//! What to run.

use std::path::{self, PathBuf};
use std::process::Command;

use anyhow::Context;

#[derive(Clone, Debug)]
pub struct Program {
    pub path: PathBuf,
    pub arguments: Vec<String>,
    pub directory: Option<PathBuf>,
}

impl Program {
    /// This binary, which speaks UGI.
    pub fn own() -> anyhow::Result<Self> {
        let path = std::env::current_exe().context("cannot find this program's own file")?;
        Ok(Self { path, arguments: Vec::new(), directory: None })
    }

    /// Takes `command` whole if it names a file, and otherwise splits it as a shell would.
    /// A relative path starts from `directory`.
    pub fn parse(command: &str, directory: Option<PathBuf>) -> anyhow::Result<Self> {
        let file = |name: &str| {
            let path = directory.clone().unwrap_or_default().join(name);
            path::absolute(path).ok().filter(|path| path.is_file())
        };
        if let Some(path) = file(command) {
            return Ok(Self { path, arguments: Vec::new(), directory });
        }
        let words = shell_words::split(command);
        let words = words.with_context(|| format!("cannot read the command {command}"))?;
        let (first, arguments) = words.split_first().context("a player's command is empty")?;
        let path = file(first).unwrap_or_else(|| first.into());
        Ok(Self { path, arguments: arguments.to_vec(), directory })
    }

    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(&self.path);
        command.args(&self.arguments);
        if let Some(directory) = &self.directory {
            command.current_dir(directory);
        }
        command
    }
}
