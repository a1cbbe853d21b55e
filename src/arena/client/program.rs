//! What to run.

use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use anyhow::Context;

use super::words::{check_not_a_path, split_words};

/// Where this binary was when it was first needed.
static OWN_PATH: LazyLock<Option<PathBuf>> = LazyLock::new(|| std::env::current_exe().ok());
/// On Linux, the binary that is running, even if a new build has taken its name.
const RUNNING_BINARY: &str = "/proc/self/exe";

#[derive(Clone, Debug)]
pub struct Program {
    pub path: PathBuf,
    pub arguments: Vec<String>,
    pub directory: Option<PathBuf>,
}

impl Program {
    /// This binary, which speaks UGI.
    pub fn own() -> anyhow::Result<Self> {
        let path = OWN_PATH.clone().context("cannot find this program's own file")?;
        Ok(Self { path, arguments: Vec::new(), directory: None })
    }

    /// Takes `command` whole if it names a file, and otherwise splits it into words.
    /// A relative path starts from `directory`.
    pub fn parse(command: &str, directory: Option<PathBuf>) -> anyhow::Result<Self> {
        let folder = directory.clone().unwrap_or_default();
        if let Some(path) = file_in(&folder, command) {
            return Ok(Self { path, arguments: Vec::new(), directory });
        }
        check_not_a_path(command, &folder)?;
        let words = split_words(command);
        let words = words.with_context(|| format!("cannot read the command {command}"))?;
        let (first, arguments) = words.split_first().context("a player's command is empty")?;
        let path = file_in(&folder, first).unwrap_or_else(|| first.into());
        Ok(Self { path, arguments: arguments.to_vec(), directory })
    }

    /// The file that a user would edit or rebuild: the program, or the script of `python3 bot.py`.
    pub fn file(&self) -> Option<PathBuf> {
        if self.path.is_absolute() {
            return (self.path.is_file() && !self.is_pinned()).then(|| self.path.clone());
        }
        let folder = self.directory.clone().unwrap_or_default();
        self.arguments.iter().find_map(|argument| file_in(&folder, argument))
    }

    /// Whether every start runs the same code, whatever becomes of the file.
    fn is_pinned(&self) -> bool {
        OWN_PATH.as_ref() == Some(&self.path) && Path::new(RUNNING_BINARY).exists()
    }

    pub(super) fn command(&self) -> Command {
        // The usual name is used while it can be, since `ps` and `top` show it.
        let is_replaced = self.is_pinned()
            && !same_file::is_same_file(&self.path, RUNNING_BINARY).unwrap_or(false);
        let mut command =
            Command::new(if is_replaced { Path::new(RUNNING_BINARY) } else { &self.path });
        command.args(&self.arguments);
        if let Some(directory) = &self.directory {
            command.current_dir(directory);
        }
        command
    }
}

fn file_in(folder: &Path, name: &str) -> Option<PathBuf> {
    path::absolute(folder.join(name)).ok().filter(|path| path.is_file())
}
