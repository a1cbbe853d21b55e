//! Runs the binary in a directory of its own, with mock players.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

/// The mock is an example, so that it is not installed, and `cargo test --test` builds none.
pub static MOCK: LazyLock<String> = LazyLock::new(|| {
    let build = Command::new(env!("CARGO"))
        .args(["build", "--locked", "--example", "mock-player", "--message-format", "json"])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .output()
        .unwrap();
    assert!(build.status.success(), "{}", text(&build.stderr));
    let messages = text(&build.stdout);
    let mut messages = messages.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    messages.find_map(|message| message["executable"].as_str().map(String::from)).unwrap()
});

/// Two players that behave, on a limit that no busy machine makes them miss.
pub const PLAYERS: &str = "--engine cmd=MOCK arg=ugi name=a \
                           --engine cmd=MOCK arg=codingame proto=codingame name=b --movetime 60000";

pub fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into()
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(60), "it never happened");
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// The values of a tag, game by game.
pub fn tags(pgn: &str, name: &str) -> Vec<String> {
    let start = format!("[{name} \"");
    let values = pgn.lines().filter_map(|line| line.strip_prefix(&start)?.strip_suffix("\"]"));
    values.map(String::from).collect()
}

/// All of a summary that does not depend on timing.
pub fn results(summary: &Value) -> [&Value; 4] {
    ["games", "x_wins", "draws", "pairings"].map(|key| &summary[key])
}

pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        text(&fs::read(self.path(name)).unwrap_or_default())
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    /// Splits `line` as a shell would. `MOCK` in it is the mock's path, and `'MOCK'` that quoted.
    pub fn command(&self, line: &str) -> Command {
        let words = shell_words::split(line).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_ninefold"));
        // The mock is built only for a line that names it.
        let mock = if line.contains("MOCK") { MOCK.as_str() } else { "" };
        command.args(words.iter().map(|word| word.replace("MOCK", mock))).current_dir(&self.0);
        command
    }

    pub fn output(&self, line: &str) -> Output {
        self.command(line).output().unwrap()
    }

    /// The standard output of a command that must succeed.
    #[track_caller]
    pub fn run(&self, line: &str) -> String {
        let output = self.output(line);
        assert!(output.status.success(), "{line}\n{}", text(&output.stderr));
        text(&output.stdout)
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json"))).unwrap()
    }

    /// Checks that a command fails, and says why.
    #[track_caller]
    pub fn refuse(&self, line: &str, message: &str) {
        let output = self.output(line);
        assert!(matches!(output.status.code(), Some(1 | 2)), "{line}\n{output:?}");
        assert_has(&text(&output.stderr), message);
    }
}
