//! Running `ninefold book` in a folder of its own.

use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With a small book, `a.book`.
    pub fn with_book() -> Self {
        let folder = Self::new();
        folder.run("book build --out a.book --nodes 300 --positions 30 --moves e5");
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ninefold"));
        command.args(shell_words::split(line).unwrap()).current_dir(self.0.path());
        command
    }

    /// The standard output of a command that must succeed.
    pub fn run(&self, line: &str) -> String {
        let output = self.command(line).output().unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn assert_fails(&self, line: &str, cause: &str) {
        let output = self.command(line).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && message.contains(cause), "{line}: {message}");
    }

    pub fn show(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("book show --json {arguments}"))).unwrap()
    }

    /// The positions and the nodes of a book.
    pub fn size(&self, name: &str) -> [u64; 2] {
        let shown = self.show(&format!("--book {name}"));
        ["positions", "nodes"].map(|key| shown["book"][key].as_u64().unwrap())
    }
}
