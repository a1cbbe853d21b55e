//! Our engine behind a script that notes what it is told, and its process ids.

use std::process::Child;

use nix::sys::signal::{kill, Signal};
use nix::unistd::Pid;

use crate::support::Sandbox;

pub const FLAG: &str = "--engine 'sh spy.sh'";

pub fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    let engine = shell_words::quote(env!("CARGO_BIN_EXE_ninefold"));
    sandbox.write("spy.sh", format!("echo $$ >> ids\ntee -a heard | {engine}\n"));
    sandbox
}

pub fn is_alive(sandbox: &Sandbox) -> bool {
    let ids = sandbox.read("ids");
    assert!(!ids.is_empty());
    ids.lines().any(|id| kill(Pid::from_raw(id.parse().unwrap()), None).is_ok())
}

/// Sends Ctrl-C's signal, and returns the exit status.
pub fn interrupt(child: &mut Child) -> Option<i32> {
    // Waiting would close the input, which is another way to end.
    let _input = child.stdin.take();
    kill(Pid::from_raw(child.id() as i32), Signal::SIGINT).unwrap();
    child.wait().unwrap().code()
}
