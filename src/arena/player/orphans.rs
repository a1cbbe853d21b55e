//! Catches descendants that leave their player's process group, as `setsid` and `timeout` do.

use std::fs;

use nix::sys::prctl::set_child_subreaper;
use nix::sys::signal::{kill, Signal};
use nix::sys::wait::waitpid;
use nix::unistd::Pid;

/// Makes this process the parent of its orphaned descendants, and ends them when dropped.
pub struct Orphanage {
    /// Children from before the first player, such as a shell's `>(tee log)`, are not ours to end.
    inherited: Vec<Pid>,
}

impl Orphanage {
    pub fn open() -> Self {
        let _ = set_child_subreaper(true);
        Self { inherited: children() }
    }
}

impl Drop for Orphanage {
    fn drop(&mut self) {
        // Each orphan that ends hands its own children to us.
        let mut ended_any = true;
        while ended_any {
            ended_any = false;
            for orphan in children().into_iter().filter(|child| !self.inherited.contains(child)) {
                ended_any |=
                    kill(orphan, Signal::SIGKILL).and_then(|()| waitpid(orphan, None)).is_ok();
            }
        }
    }
}

fn children() -> Vec<Pid> {
    let own_id = std::process::id().to_string();
    let child = |entry: fs::DirEntry| {
        let id = entry.file_name().to_str()?.parse().ok()?;
        let stat = fs::read(entry.path().join("stat")).ok()?;
        // The line reads `id (name) state parent ...`, and a name may hold anything.
        let stat = String::from_utf8_lossy(&stat);
        let parent = stat.rsplit_once(')')?.1.split_whitespace().nth(1)?;
        (parent == own_id).then(|| Pid::from_raw(id))
    };
    fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child).collect()
}
