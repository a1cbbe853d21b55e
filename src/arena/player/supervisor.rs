//! What all the players of one run share.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::Arc;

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
    pub fn take_charge(log: Option<TrafficLog>) -> Result<Self, ctrlc::Error> {
        let (stop, interrupted) = (StopFlag::default(), StopFlag::default());
        let flags = [interrupted.clone(), stop.clone()];
        ctrlc::set_handler(move || flags.iter().for_each(StopFlag::set))?;
        Ok(Self {
            log,
            stop,
            interrupted,
            #[cfg(target_os = "linux")]
            _orphans: Some(super::orphans::Orphanage::open()),
        })
    }

    pub fn was_interrupted(&self) -> bool {
        self.interrupted.is_set()
    }
}
