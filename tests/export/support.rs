//! Exporting, compiling and talking to a bot.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::sync::LazyLock;
use std::time::Duration;
use std::{env, fs, thread};

use ninefold::Square;

pub const BINARY: &str = env!("CARGO_BIN_EXE_ninefold");
pub const BUILT_IN_NETWORK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/networks/standard.net");
const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");
const PATIENCE: Duration = Duration::from_secs(60);

/// Built as CodinGame builds it, with 20 ms a move. It varies its moves.
pub static FAST: LazyLock<PathBuf> = LazyLock::new(|| {
    build("fast", &["--movetime=20", "--first-turn=20"], &["--edition=2021", "-O"])
});
/// Not optimised, under the newer edition, at CodinGame's pace. It takes the best move.
pub static SLOW: LazyLock<PathBuf> =
    LazyLock::new(|| build("slow", &["--option=Seed=0"], &["--edition=2024"]));

/// Runs the command far from any sources.
pub fn export(flags: &[&str]) -> Output {
    let mut command = Command::new(BINARY);
    command.args(["export", "codingame"]).args(flags).current_dir(env::temp_dir()).output().unwrap()
}

pub fn build(name: &str, export_flags: &[&str], rustc_flags: &[&str]) -> PathBuf {
    let exported = export(export_flags);
    assert!(exported.status.success(), "{}", String::from_utf8_lossy(&exported.stderr));
    let source = Path::new(SCRATCH).join(format!("{name}_bot.rs"));
    let program = source.with_extension(env::consts::EXE_EXTENSION);
    fs::write(&source, exported.stdout).unwrap();
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.arg("--error-format=short").args(rustc_flags);
    let built = rustc.arg(&source).arg("-o").arg(&program).output().unwrap();
    let complaints = String::from_utf8_lossy(&built.stderr);
    assert!(built.status.success() && complaints.is_empty(), "{complaints}");
    program
}

/// Writes a network with these widths and this many phases, and returns its path.
pub fn network(name: &str, sizes: [usize; 5], weight: impl FnMut() -> u8) -> String {
    let [encoder, code, image, hidden, phases] = sizes;
    let mut bytes = b"9FOLDNET\x03\x00".to_vec();
    for size in [44, encoder, code, image, hidden, 4 * phases] {
        bytes.extend((size as u16).to_le_bytes());
    }
    let stack = (4 * image + hidden + 2) * hidden + 2 * (4 * image + 2 * hidden + 1);
    let count = (44 + code) * encoder + 18 * code * image + 4 * phases * stack + 81 * image;
    bytes.extend(std::iter::repeat_with(weight).take(count));
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    let path = format!("{SCRATCH}/{name}.net");
    fs::write(&path, bytes).unwrap();
    path
}

pub struct Bot {
    pub child: Child,
    lines: Receiver<String>,
}

impl Bot {
    pub fn start(program: &Path, args: &[&str]) -> Self {
        let mut command = Command::new(program);
        command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
        Self { child, lines }
    }

    /// Returns the bot's move, which must be one of `actions`, and its message.
    pub fn turn(&mut self, last_move: Option<Square>, actions: &[Square]) -> (Square, String) {
        let name = |square: Square| format!("{} {}", square.row(), square.column());
        let listed: Vec<String> = actions.iter().copied().map(name).collect();
        let last_move = last_move.map_or("-1 -1".into(), name);
        let request = format!("{last_move}\n{}\n{}\n", listed.len(), listed.join("\n"));
        self.child.stdin.as_mut().unwrap().write_all(request.as_bytes()).unwrap();

        let line = self.lines.recv_timeout(PATIENCE).expect("an answer");
        let (action, rest) = line.split_at(3);
        assert!(rest.is_empty() || rest.starts_with(' ') && rest.len() > 1, "{line:?}");
        let index = listed.iter().position(|listed| listed == action).expect("a listed action");
        (actions[index], rest.trim_start().into())
    }

    /// Where the system tells, that is when the loading thread has ended.
    pub fn wait_until_loaded(&self) {
        thread::sleep(Duration::from_millis(300));
        let threads = format!("/proc/{}/task", self.child.id());
        while fs::read_dir(&threads).is_ok_and(|threads| threads.count() > 1) {
            thread::sleep(Duration::from_millis(50));
        }
    }

    /// Ends the input, expects a clean exit, and returns the standard error.
    pub fn finish(self) -> String {
        let output = self.child.wait_with_output().unwrap();
        assert!(output.status.success());
        String::from_utf8(output.stderr).unwrap()
    }
}
