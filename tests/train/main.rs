//! `ninefold train` and the option `EvalFile`, through the real binary.

mod costs;
mod files;
mod guards;
mod leaves;
mod matches;
mod released;
mod runs;
#[path = "../support/mod.rs"]
#[allow(dead_code, reason = "the tests of matches use the rest")]
mod support;

use support::{text, Sandbox};

/// Flags for generations that take no time.
const SMALL: &str = "--games 20 --nodes 16 --passes 1 --batch 512 --threads 1";
/// Files that earlier releases made.
const RELEASED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released");

/// It has `trained.net`, a good network that never changes.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("trained.net", include_bytes!("../released/standard.net"));
    sandbox
}

impl Sandbox {
    fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// Both streams of a command that must succeed.
    #[track_caller]
    fn said(&self, line: &str) -> String {
        let output = self.output(line);
        let said = text(&[output.stdout, output.stderr].concat());
        assert!(output.status.success(), "{line}: {said}");
        said
    }
}
