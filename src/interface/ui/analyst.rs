//! The engine behind a board. It starts when it is needed, and again after a failure.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::anyhow;

use super::analysis::update;
use crate::arena::client::{Failure, FaultKind, Process, Program, Supervisor, UgiClient};
use crate::game::{Game, Rules};
use crate::interface::backend::{Analysis, Line};
use crate::support::quoted::printable;

const STARTUP: Duration = Duration::from_secs(20);
/// An engine that is this late is told to stop.
const OVERTIME: Duration = Duration::from_millis(500);
const WATCH_INTERVAL: Duration = Duration::from_millis(40);

/// What to search for. With neither limit, a search goes on until it is called off.
#[derive(Clone, Copy)]
pub struct Effort {
    pub nodes: Option<u64>,
    pub time: Option<Duration>,
    pub lines: usize,
    /// Whether to spend time on proving the result, which a mere move does not need.
    pub wants_proof: bool,
}

impl Effort {
    /// The time comes last, for engines that keep only one limit.
    fn words(self) -> String {
        match (self.nodes, self.time.map(|time| time.as_millis())) {
            (Some(nodes), Some(time)) => format!("nodes {nodes} movetime {time}"),
            (Some(nodes), None) => format!("nodes {nodes}"),
            (None, Some(time)) => format!("movetime {time}"),
            (None, None) => "infinite".into(),
        }
    }
}

pub struct Analyst {
    program: Program,
    options: Vec<(String, String)>,
    name: String,
    running: Option<Running>,
    supervisor: Supervisor,
}

struct Running {
    client: UgiClient,
    rules: Rules,
    most_lines: usize,
    /// As in the engine's greeting.
    defaults: HashMap<String, String>,
    /// The options that differ from one search to another, as they were last set.
    settings: HashMap<&'static str, String>,
}

impl Analyst {
    pub fn new(program: Program, options: Vec<(String, String)>, supervisor: Supervisor) -> Self {
        let name = program.path.file_stem().unwrap_or_default().to_string_lossy().into();
        Self { program, options, name, running: None, supervisor }
    }

    /// Not yet fit for a terminal.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether the user has asked the program to end.
    pub fn is_dismissed(&self) -> bool {
        self.supervisor.stop.is_set()
    }

    /// Makes sure that the engine runs, under these rules.
    pub fn start(&mut self, rules: Rules) -> anyhow::Result<()> {
        self.try_start(rules).map(drop).map_err(|failure| self.give_up(&failure))
    }

    /// Searches a game that is not over, and returns the best line, which has at least one move.
    /// `watch` sees the findings at short intervals, and can call the search off.
    pub fn search(
        &mut self,
        game: &Game,
        effort: Effort,
        watch: impl FnMut(&Analysis) -> ControlFlow<()>,
    ) -> anyhow::Result<Line> {
        self.try_start(game.position().rules())
            .and_then(|running| running.search(game, effort, watch))
            .map_err(|failure| self.give_up(&failure))
    }

    /// The same with one line, whose score holds for the position and not only for its move.
    pub fn assess(
        &mut self,
        game: &Game,
        effort: Effort,
        mut watch: impl FnMut() -> ControlFlow<()>,
    ) -> anyhow::Result<Line> {
        self.search(game, effort, |_| watch())?.confirmed(|nodes| {
            let mut searched = None;
            self.search(game, Effort { nodes: Some(nodes), time: None, ..effort }, |analysis| {
                searched = analysis.nodes;
                ControlFlow::Continue(())
            })?;
            Ok(searched.unwrap_or(nodes))
        })
    }

    fn try_start(&mut self, rules: Rules) -> Result<&mut Running, Failure> {
        if let Some(old) = self.running.take_if(|running| running.rules != rules) {
            old.client.quit();
        }
        if self.running.is_none() {
            let process = Process::spawn(&self.program, &self.name, &self.supervisor)?;
            let new = Running::new(UgiClient::new(process), rules);
            let running = self.running.insert(new);
            let greeting = running.client.handshake(rules, &self.options, STARTUP)?;
            if let Some(option) = greeting.unoffered.first() {
                return Err(Failure::Setup(format!("has no option {option}")));
            }
            running.most_lines = greeting.most_lines.unwrap_or(1);
            running.defaults = greeting.defaults;
            running.client.new_game(STARTUP)?;
            if let Some(name) = greeting.name {
                self.name = name;
            }
        }
        Ok(self.running.as_mut().expect("it has been started"))
    }

    /// Ends an engine that has failed, and says what happened.
    fn give_up(&mut self, failure: &Failure) -> anyhow::Error {
        let errors = self.running.take().map(|it| it.client.process.kill()).unwrap_or_default();
        let last_words = errors.lines().last().map(|line| format!(": {line}")).unwrap_or_default();
        anyhow!(printable(&format!("the engine {failure}{last_words}")))
    }
}

impl Drop for Analyst {
    fn drop(&mut self) {
        if let Some(running) = self.running.take() {
            running.client.quit();
        }
    }
}

impl Running {
    fn new(client: UgiClient, rules: Rules) -> Self {
        let settings = HashMap::from([("MultiPV", "1".into())]);
        Self { client, rules, most_lines: 1, defaults: HashMap::new(), settings }
    }

    /// Sets an option only to change it, since that costs the engine its tree.
    fn set(&mut self, name: &'static str, value: &str) {
        if self.settings.insert(name, value.into()).as_deref() != Some(value) {
            self.client.set_option(name, value);
        }
    }

    /// Gives an option `value` or else its default, if the engine has it and the user has not set it.
    fn suggest(&mut self, name: &'static str, value: Option<&str>) {
        if let Some(default) = self.defaults.get(&name.to_ascii_lowercase()).cloned() {
            self.settings.entry(name).or_insert_with(|| default.clone());
            self.set(name, value.unwrap_or(&default));
        }
    }

    fn search(
        &mut self,
        game: &Game,
        effort: Effort,
        mut watch: impl FnMut(&Analysis) -> ControlFlow<()>,
    ) -> Result<Line, Failure> {
        let lines = effort.lines.min(self.most_lines).max(1);
        self.set("MultiPV", &lines.to_string());
        self.suggest("Solver", effort.wants_proof.then_some("on"));
        self.suggest("SkipMirrors", (lines > 1).then_some("true"));
        let (start, mut watched) = (Instant::now(), Instant::now());
        let mut analysis = Analysis::default();
        let best = self.client.follow(game, &effort.words(), |info| {
            if let Some(info) = info {
                update(&mut analysis, game.position(), info);
            }
            if effort.time.is_some_and(|time| start.elapsed() > time + OVERTIME) {
                return ControlFlow::Break(());
            }
            if watched.elapsed() < WATCH_INTERVAL {
                return ControlFlow::Continue(());
            }
            watched = Instant::now();
            watch(&analysis)
        })?;
        let _ = watch(&analysis);
        let mut position = *game.position();
        position.try_play(best).map_err(|why| {
            Failure::Fault(FaultKind::Illegal, format!("played the illegal move {best} ({why})"))
        })?;
        Ok(analysis.conclusion(best))
    }
}
