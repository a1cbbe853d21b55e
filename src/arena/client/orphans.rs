//! Catches descendants that leave their player's process group, as `setsid` and `timeout` do.

use std::fs;
use std::path::Path;
use std::sync::{Mutex, MutexGuard};

use nix::sys::prctl::set_child_subreaper;
use nix::sys::signal::{kill, Signal};
use nix::sys::wait::{waitpid, WaitPidFlag};
use nix::unistd::Pid;

use crate::support::lock::held;

static CHILDREN: Mutex<Children> = Mutex::new(Children { known: Vec::new(), adopts: false });

/// Tells this process's own children from the orphans that it has adopted.
pub struct Children {
    /// The players, and children from before the first player, such as a shell's `>(tee log)`.
    known: Vec<Pid>,
    adopts: bool,
}

impl Children {
    /// Hold the lock while starting a child, so that it is never taken for an orphan.
    pub fn lock() -> MutexGuard<'static, Self> {
        held(CHILDREN.lock())
    }

    pub fn add(&mut self, id: u32) {
        self.known.push(Pid::from_raw(id as i32));
    }

    /// Forgets a player that has ended, and reaps the orphans that have, which would be zombies.
    pub fn remove(&mut self, id: u32) {
        self.known.retain(|known| known.as_raw() != id as i32);
        if self.adopts {
            // The kernel hands orphans to the main thread.
            let own_id = Pid::this();
            let children = children_of_thread(format!("/proc/{own_id}/task/{own_id}").as_ref());
            for orphan in children.into_iter().filter(|child| !self.known.contains(child)) {
                let _ = waitpid(orphan, Some(WaitPidFlag::WNOHANG));
            }
        }
    }
}

/// Makes this process the parent of its orphaned descendants, and ends them when dropped.
pub struct Orphanage(());

impl Orphanage {
    pub fn open() -> Self {
        let _ = set_child_subreaper(true);
        *Children::lock() = Children { known: own_children(), adopts: true };
        Self(())
    }
}

impl Drop for Orphanage {
    fn drop(&mut self) {
        let children = Children::lock();
        // Each orphan that ends hands its own children to us.
        let mut ended_any = true;
        while ended_any {
            ended_any = false;
            for orphan in own_children().into_iter().filter(|it| !children.known.contains(it)) {
                ended_any |=
                    kill(orphan, Signal::SIGKILL).and_then(|()| waitpid(orphan, None)).is_ok();
            }
        }
    }
}

/// A process and all its descendants, in whatever group they are.
pub fn family_tree(id: u32) -> impl Iterator<Item = Pid> {
    let mut pending = vec![Pid::from_raw(id as i32)];
    std::iter::from_fn(move || {
        let process = pending.pop()?;
        let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
        pending.extend(threads.flat_map(|thread| children_of_thread(&thread.path())));
        Some(process)
    })
}

pub fn kill_tree(id: u32) {
    for process in family_tree(id) {
        let _ = kill(process, Signal::SIGKILL);
    }
}

/// Quick enough for every game, but the kernel may leave out a child while another ends.
fn children_of_thread(folder: &Path) -> Vec<Pid> {
    let ids = fs::read_to_string(folder.join("children")).unwrap_or_default();
    ids.split_whitespace().filter_map(|id| id.parse().ok()).map(Pid::from_raw).collect()
}

/// Complete, but reads a file for every process of the machine.
fn own_children() -> Vec<Pid> {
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
