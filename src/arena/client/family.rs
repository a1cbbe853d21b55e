//! A child and its descendants, which end together.

use std::io;
use std::process::{ChildStderr, ChildStdin, ChildStdout, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

#[cfg(target_os = "linux")]
use super::orphans;
use super::Program;

/// A process group, or on Windows a job.
pub struct Family(Box<dyn ChildWrapper>);

impl Family {
    pub fn spawn(program: &Program) -> io::Result<Self> {
        // A build may replace this binary between the look at its file and the start.
        Self::try_spawn(program).or_else(|error| {
            if program.is_pinned() {
                Self::try_spawn(program)
            } else {
                Err(error)
            }
        })
    }

    fn try_spawn(program: &Program) -> io::Result<Self> {
        let mut command = program.command();
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        #[cfg(target_os = "linux")]
        let mut children = orphans::Children::lock();
        let child = on_cores(&program.cores, || command.spawn())?;
        #[cfg(target_os = "linux")]
        children.add(child.id());
        Ok(Self(child))
    }

    pub fn id(&self) -> u32 {
        self.0.id()
    }

    pub fn take_pipes(&mut self) -> Option<(ChildStdin, ChildStdout, ChildStderr)> {
        Some((self.0.stdin().take()?, self.0.stdout().take()?, self.0.stderr().take()?))
    }

    /// Asks the child alone, which leaves it to `drop` to wait for the others.
    pub fn status(&mut self, patience: Duration) -> Option<ExitStatus> {
        let give_up = Instant::now() + patience;
        loop {
            match self.0.inner_mut().try_wait() {
                Ok(None) if Instant::now() < give_up => thread::sleep(Duration::from_millis(1)),
                status => return status.ok().flatten(),
            }
        }
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        #[cfg(target_os = "linux")]
        if self.status(Duration::ZERO).is_none() {
            orphans::kill_tree(self.id());
        }
        let _ = self.0.start_kill();
        // In case the child has left its own group.
        let _ = self.0.inner_mut().start_kill();
        let _ = self.0.wait();
        #[cfg(target_os = "linux")]
        orphans::Children::lock().remove(self.id());
    }
}

/// A child starts on the cores of the thread that spawns it. No `cores` leave those as they are.
#[cfg(target_os = "linux")]
fn on_cores<T>(cores: &[usize], spawn: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    use nix::sched::{sched_getaffinity, sched_setaffinity, CpuSet};

    if cores.is_empty() {
        return spawn();
    }
    let this_thread = nix::unistd::Pid::from_raw(0);
    let (usual, mut pinned) = (sched_getaffinity(this_thread)?, CpuSet::new());
    cores.iter().try_for_each(|&core| pinned.set(core))?;
    sched_setaffinity(this_thread, &pinned)?;
    let child = spawn();
    let _ = sched_setaffinity(this_thread, &usual);
    child
}

#[cfg(not(target_os = "linux"))]
fn on_cores<T>(_: &[usize], spawn: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    spawn()
}

/// The cores that this process may use, if players can be pinned to them.
pub fn usable_cores() -> Option<Vec<usize>> {
    #[cfg(target_os = "linux")]
    if let Ok(set) = nix::sched::sched_getaffinity(nix::unistd::Pid::from_raw(0)) {
        let cores = 0..nix::sched::CpuSet::count();
        return Some(cores.filter(|&core| set.is_set(core) == Ok(true)).collect());
    }
    None
}
