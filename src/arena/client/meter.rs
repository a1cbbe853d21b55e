//! The processor time and the memory that a player and its descendants use. Only Linux tells them.

use std::fmt;
use std::ops::AddAssign;
use std::time::{Duration, Instant};

use super::fault::{Failure, FaultKind};

/// A survey reads several files, which would be a large part of a very quick move.
const SURVEY_INTERVAL: Duration = Duration::from_millis(500);
const INTERVAL_UNDER_A_LIMIT: Duration = Duration::from_millis(50);

/// Seconds of processor time within so many seconds of the clock on the wall.
#[derive(Clone, Copy, Debug, Default)]
pub struct Load {
    pub cpu: f64,
    pub wall: f64,
}

/// What a player used in one game, or in many. It displays as the value of a record's tag.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub cpu_seconds: f64,
    pub peak_mib: f64,
    /// In its own turns and in its rival's, both from its first move on, when it has finished loading.
    pub own: Load,
    pub rival: Load,
}

impl Usage {
    pub fn parse(text: &str) -> Option<Self> {
        let words = text.split([' ', '=', '/']);
        let numbers =
            words.filter_map(|word| word.parse().ok().filter(|it| (0.0..1e12).contains(it)));
        let [cpu_seconds, peak_mib, own_cpu, own_wall, cpu, wall] =
            numbers.collect::<Vec<f64>>().try_into().ok()?;
        Some(Self {
            cpu_seconds,
            peak_mib,
            own: Load { cpu: own_cpu, wall: own_wall },
            rival: Load { cpu, wall },
        })
    }
}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { cpu_seconds, peak_mib, own, rival } = self;
        write!(f, "cpu={cpu_seconds:.4} mib={peak_mib:.1} ")?;
        write!(f, "own={:.4}/{:.4} rival={:.4}/{:.4}", own.cpu, own.wall, rival.cpu, rival.wall)
    }
}

impl AddAssign for Load {
    fn add_assign(&mut self, other: Self) {
        self.cpu += other.cpu;
        self.wall += other.wall;
    }
}

impl AddAssign for Usage {
    fn add_assign(&mut self, other: Self) {
        self.cpu_seconds += other.cpu_seconds;
        self.peak_mib = self.peak_mib.max(other.peak_mib);
        self.own += other.own;
        self.rival += other.rival;
    }
}

pub struct Meter {
    root: u32,
    limit_mib: Option<u32>,
    survey: Survey,
    surveyed: Instant,
    /// The processor time so far, and as it was when this game began.
    cpu: f64,
    cpu_before_game: f64,
    /// The time and the processor time at the latest change of turn.
    mark: Option<(Instant, f64)>,
    usage: Usage,
}

impl Meter {
    pub(super) fn new(root: u32, limit_mib: Option<u32>) -> Self {
        Self {
            root,
            limit_mib,
            survey: Survey::default(),
            surveyed: Instant::now(),
            cpu: 0.0,
            cpu_before_game: 0.0,
            mark: None,
            usage: Usage::default(),
        }
    }

    pub fn begin_turn(&mut self) {
        if self.mark.is_some() {
            let load = self.lap();
            self.usage.rival += load;
        }
    }

    /// Fails if the player has passed its limit of memory.
    pub fn end_turn(&mut self) -> Result<(), Failure> {
        // By its first move, a script has started whatever plays for it.
        let is_first_move = self.cpu == 0.0;
        self.look(self.limit_mib.is_some() || is_first_move)?;
        let load = self.lap();
        self.usage.own += load;
        Ok(())
    }

    /// What the game has used. `is_last` says that the process is about to end.
    pub fn end_game(&mut self, is_last: bool) -> Option<Usage> {
        let _ = self.look(is_last || self.cpu == 0.0);
        self.lap();
        let usage = Usage { cpu_seconds: self.cpu - self.cpu_before_game, ..self.usage };
        self.usage = Usage { peak_mib: usage.peak_mib, ..Usage::default() };
        (self.cpu_before_game, self.mark) = (self.cpu, None);
        cfg!(target_os = "linux").then_some(usage)
    }

    /// Takes a survey if one is due or `is_forced`, and fails if the memory has passed its limit.
    pub(super) fn look(&mut self, is_forced: bool) -> Result<(), Failure> {
        let interval =
            if self.limit_mib.is_some() { INTERVAL_UNDER_A_LIMIT } else { SURVEY_INTERVAL };
        if is_forced || self.surveyed.elapsed() >= interval {
            (self.survey, self.surveyed) = (Survey::of(self.root), Instant::now());
            self.usage.peak_mib = self.usage.peak_mib.max(self.survey.mib);
        }
        match (self.usage.peak_mib, self.limit_mib) {
            (peak, Some(limit)) if peak > f64::from(limit) => {
                let reason =
                    format!("used {} MiB of memory, over its limit of {limit}", peak.ceil());
                Err(Failure::Fault(FaultKind::Memory, reason))
            }
            _ => Ok(()),
        }
    }

    /// The load since the mark, which moves to now.
    fn lap(&mut self) -> Load {
        // A descendant that has ended is missing from the sum until the next survey.
        self.cpu = self.cpu.max(self.survey.cpu_seconds());
        match self.mark.replace((Instant::now(), self.cpu)) {
            Some((time, cpu)) => Load { cpu: self.cpu - cpu, wall: time.elapsed().as_secs_f64() },
            None => Load::default(),
        }
    }
}

/// A process and its descendants at one moment.
#[derive(Default)]
struct Survey {
    /// The processor clock of each, which takes one system call to read.
    #[cfg(target_os = "linux")]
    processes: Vec<nix::time::ClockId>,
    /// The processor time of the descendants that have ended.
    ended_seconds: f64,
    /// The resident memory of all, or the most that one of them has ever had if that is more.
    mib: f64,
}

#[cfg(target_os = "linux")]
impl Survey {
    fn of(root: u32) -> Self {
        const TICKS_A_SECOND: f64 = 100.0;

        let (mut survey, mut resident) = (Self::default(), 0.0);
        for process in super::orphans::family_tree(root) {
            let read = |name| {
                let bytes = std::fs::read(format!("/proc/{process}/{name}")).unwrap_or_default();
                String::from_utf8_lossy(&bytes).into_owned()
            };
            let (stat, status) = (read("stat"), read("status"));
            // `cutime` and `cstime` are the 14th and 15th fields after the name, which may hold anything.
            let fields = stat.rsplit(')').next().unwrap_or_default().split_whitespace();
            let ticks: f64 = fields.skip(13).take(2).filter_map(|it| it.parse::<f64>().ok()).sum();
            let mib = |key| {
                let line = status.lines().find_map(|line| line.strip_prefix(key));
                let kib = line.and_then(|line| line.split_whitespace().next()?.parse().ok());
                kib.unwrap_or(0.0) / 1024.0
            };
            resident += mib("VmRSS:");
            survey.mib = survey.mib.max(mib("VmHWM:")).max(resident);
            survey.ended_seconds += ticks / TICKS_A_SECOND;
            survey.processes.extend(nix::time::clock_getcpuclockid(process));
        }
        survey
    }

    fn cpu_seconds(&self) -> f64 {
        let times = self.processes.iter().filter_map(|clock| clock.now().ok());
        self.ended_seconds + times.map(Duration::from).sum::<Duration>().as_secs_f64()
    }
}

#[cfg(not(target_os = "linux"))]
impl Survey {
    fn of(_: u32) -> Self {
        Self::default()
    }

    fn cpu_seconds(&self) -> f64 {
        self.ended_seconds
    }
}
