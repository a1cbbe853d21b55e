//! What to run.

use std::env;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use anyhow::Context;

use super::words::{check_not_a_path, split_words};

/// Where this binary was when it was first needed.
static OWN_PATH: LazyLock<Option<PathBuf>> = LazyLock::new(|| env::current_exe().ok());
/// On Linux, the binary that is running, even if a new build has taken its name.
const RUNNING_BINARY: &str = "/proc/self/exe";

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub path: PathBuf,
    pub arguments: Vec<String>,
    pub directory: Option<PathBuf>,
    /// Variables to set, on top of those of this process.
    pub environment: Vec<(String, String)>,
    pub memory_mib: Option<u32>,
    /// The cores that it is pinned to, if any.
    pub cores: Vec<usize>,
}

impl Program {
    /// This binary, which speaks UGI.
    pub fn own() -> anyhow::Result<Self> {
        let path = OWN_PATH.clone().context("cannot find this program's own file")?;
        Ok(Self { path, ..Self::default() })
    }

    /// Takes `command` whole if it names a file, and otherwise splits it into words.
    /// A relative path starts from `directory`.
    pub fn parse(command: &str, directory: Option<PathBuf>) -> anyhow::Result<Self> {
        let folder = directory.clone().unwrap_or_default();
        if let Some(path) = program_in(&folder, command) {
            return Ok(Self { path, directory, ..Self::default() });
        }
        check_not_a_path(command, &folder)?;
        let words = split_words(command);
        let words = words.with_context(|| format!("cannot read the command {command}"))?;
        let (first, arguments) = words.split_first().context("a player's command is empty")?;
        let path = program_in(&folder, first).unwrap_or_else(|| first.into());
        Ok(Self { path, arguments: arguments.to_vec(), directory, ..Self::default() })
    }

    /// The file that is run, if it can be found.
    pub fn executable(&self) -> Option<PathBuf> {
        if self.is_pinned() {
            return Some(RUNNING_BINARY.into());
        }
        if self.path.components().count() > 1 {
            return self.path.is_absolute().then(|| self.path.clone());
        }
        let own_search = self.environment.iter().find(|(name, _)| name == "PATH");
        let search = own_search.map(|(_, path)| path.into()).or_else(|| env::var_os("PATH"))?;
        env::split_paths(&search).find_map(|folder| program_in(&folder, self.path.to_str()?))
    }

    /// The cause of a failure to start, where the system's own words mislead.
    pub(super) fn why_it_cannot_start(&self, error: &io::Error) -> Option<&'static str> {
        if self.directory.as_ref().is_some_and(|folder| !folder.is_dir()) {
            return Some("there is no such folder");
        }
        let mut head = Vec::new();
        File::open(self.executable()?).ok()?.take(256).read_to_end(&mut head).ok()?;
        let first_line = head.split(|&byte| byte == b'\n').next()?;
        match (error.kind(), first_line) {
            (ErrorKind::PermissionDenied, _) if cfg!(unix) => {
                Some("make it executable, by chmod +x")
            }
            (ErrorKind::NotFound, [b'#', b'!', .., b'\r']) => {
                Some("its #! line ends in a carriage return: save it with Unix line ends")
            }
            (ErrorKind::NotFound, [b'#', b'!', ..]) => {
                Some("the interpreter of its #! line is missing")
            }
            _ if head.contains(&0) || head.starts_with(b"#!") => None,
            _ => Some(
                "it is text without a #! line: compile it, or name its interpreter in the command",
            ),
        }
    }

    /// Whether every start runs the same code, whatever becomes of the file.
    pub(super) fn is_pinned(&self) -> bool {
        OWN_PATH.as_ref() == Some(&self.path) && Path::new(RUNNING_BINARY).exists()
    }

    pub(super) fn command(&self) -> Command {
        // The usual name is used while it can be, since `ps` and `top` show it.
        let is_replaced = self.is_pinned()
            && !same_file::is_same_file(&self.path, RUNNING_BINARY).unwrap_or(false);
        let mut command =
            Command::new(if is_replaced { Path::new(RUNNING_BINARY) } else { &self.path });
        command.args(&self.arguments).envs(self.environment.iter().cloned());
        if let Some(directory) = &self.directory {
            command.current_dir(directory);
        }
        command
    }
}

/// On Windows, `new` stands for `new.exe`.
fn program_in(folder: &Path, name: &str) -> Option<PathBuf> {
    let names = [format!("{name}{}", env::consts::EXE_SUFFIX), name.into()];
    names
        .iter()
        .filter_map(|name| path::absolute(folder.join(name)).ok())
        .find(|path| path.is_file())
}
