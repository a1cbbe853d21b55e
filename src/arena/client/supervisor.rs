//! What all the players of one run share.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::TrafficLog;

/// Once set, every wait for a player ends.
#[derive(Clone, Default)]
pub struct StopFlag(Arc<AtomicBool>);

impl StopFlag {
    pub fn set(&self) {
        self.0.store(true, Ordering::SeqCst);
    }

    pub fn is_set(&self) -> bool {
        self.0.load(Ordering::SeqCst)
    }

    pub fn is_set_within(&self, patience: Duration) -> bool {
        let start = Instant::now();
        while !self.is_set() && start.elapsed() < patience {
            std::thread::sleep(Duration::from_millis(5));
        }
        self.is_set()
    }
}

/// What becomes of Ctrl-C if the parent process had it ignored.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CtrlC {
    /// A shell ignores it for a script's background jobs, which should still obey `kill -INT`.
    Heed,
    /// psyleague ignores it so that games in play can finish.
    Inherit,
}

/// The default has no log and leaves the process's signals alone.
#[derive(Default)]
pub struct Supervisor {
    pub(super) log: Option<TrafficLog>,
    pub stop: StopFlag,
    interrupted: StopFlag,
    #[cfg(target_os = "linux")]
    _orphans: Option<super::orphans::Orphanage>,
}

impl Supervisor {
    /// Stops the players at Ctrl-C or a request to terminate. A process can do this once.
    pub fn heed_signals(ctrl_c: CtrlC) -> Result<Self, ctrlc::Error> {
        let supervisor = Self::default();
        let flags = [supervisor.interrupted.clone(), supervisor.stop.clone()];
        set_handler(ctrl_c, move || flags.iter().for_each(StopFlag::set))?;
        Ok(supervisor)
    }

    /// Heeds signals, and at its end ends every stray descendant of this process too.
    pub fn take_charge(log: Option<TrafficLog>, ctrl_c: CtrlC) -> Result<Self, ctrlc::Error> {
        Ok(Self {
            log,
            #[cfg(target_os = "linux")]
            _orphans: Some(super::orphans::Orphanage::open()),
            ..Self::heed_signals(ctrl_c)?
        })
    }

    pub fn was_interrupted(&self) -> bool {
        self.interrupted.is_set()
    }
}

/// `ctrlc` alone would undo `nohup`.
#[cfg(unix)]
fn set_handler(ctrl_c: CtrlC, handler: impl Fn() + Send + 'static) -> Result<(), ctrlc::Error> {
    use nix::sys::signal::{signal, SigHandler, Signal};

    // SAFETY: this installs no code, and the handler that it returns is never called.
    let ignore = |which| unsafe { signal(which, SigHandler::SigIgn) };
    let mut ignored = vec![Signal::SIGHUP];
    ignored.extend((ctrl_c == CtrlC::Inherit).then_some(Signal::SIGINT));
    ignored.retain(|&which| matches!(ignore(which), Ok(SigHandler::SigIgn)));
    ctrlc::set_handler(handler)?;
    for which in ignored {
        let _ = ignore(which);
    }
    Ok(())
}

#[cfg(not(unix))]
fn set_handler(_: CtrlC, handler: impl Fn() + Send + 'static) -> Result<(), ctrlc::Error> {
    ctrlc::set_handler(handler)
}
