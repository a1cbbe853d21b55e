//! The engine behind a board, as a child process. It starts when it is needed, and again after a failure.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::anyhow;

use crate::arena::client::{
    Failure, FaultKind, Info, Process, Program, ReportedScore, Supervisor, UgiClient,
};
use crate::engine::expected_result;
use crate::engine::search::Score;
use crate::game::{Position, Rules, Square};
use crate::interface::backend::{Analysis, Assessment, ScoredLine, SearchRequest, Task};
use crate::support::quoted::printable;

const STARTUP: Duration = Duration::from_secs(20);
/// An engine that is this late is told to stop.
const OVERTIME: Duration = Duration::from_millis(500);
const WATCH_INTERVAL: Duration = Duration::from_millis(40);

pub struct ChildEngine {
    program: Program,
    options: Vec<(String, String)>,
    name: String,
    running: Option<Connection>,
    supervisor: Supervisor,
}

struct Connection {
    client: UgiClient,
    rules: Rules,
    /// Ninefold is told its level. Another engine is held to it from this side of the pipe.
    is_ninefold: bool,
    most_lines: usize,
    /// The options that it offers and the user has not set, by name in lower case.
    defaults: HashMap<String, String>,
    /// The options that differ from one search to another, as they were last set.
    settings: HashMap<&'static str, String>,
}

impl ChildEngine {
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

    /// The best line. `watch` sees the findings at short intervals, and can call the search off.
    pub fn search(
        &mut self,
        request: &SearchRequest,
        watch: impl FnMut(&Analysis) -> ControlFlow<()>,
    ) -> anyhow::Result<ScoredLine> {
        request.answer(|| {
            self.try_start(request.game.position().rules())
                .and_then(|running| running.search(request, watch))
                .map_err(|failure| self.give_up(&failure))
        })
    }

    fn try_start(&mut self, rules: Rules) -> Result<&mut Connection, Failure> {
        if let Some(old) = self.running.take_if(|running| running.rules != rules) {
            old.client.quit();
        }
        if self.running.is_none() {
            let process = Process::spawn(&self.program, &self.name, &self.supervisor)?;
            let new = Connection::new(UgiClient::new(process), rules);
            let running = self.running.insert(new);
            let greeting = running.client.handshake(rules, &self.options, STARTUP)?;
            if let Some(option) = greeting.unoffered.first() {
                return Err(Failure::Setup(format!("has no option {option}")));
            }
            running.is_ninefold =
                greeting.name.as_ref().is_some_and(|it| it.starts_with("Ninefold"));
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

impl Drop for ChildEngine {
    fn drop(&mut self) {
        if let Some(running) = self.running.take() {
            running.client.quit();
        }
    }
}

impl Connection {
    fn new(client: UgiClient, rules: Rules) -> Self {
        let (defaults, settings) = Default::default();
        Self { client, rules, is_ninefold: false, most_lines: 1, defaults, settings }
    }

    /// Sets an option only to change it, since that costs the engine its tree.
    fn prepare(&mut self, task: Task) {
        for (name, value) in task.options() {
            let Some(default) = self.defaults.get(&name.to_ascii_lowercase()) else { continue };
            let value = match (name, value) {
                ("Level" | "Seed", _) if !self.is_ninefold => continue,
                ("MultiPV", _) if task == Task::Analysis => {
                    self.most_lines.clamp(1, Square::COUNT).to_string()
                }
                (_, value) => value.unwrap_or_else(|| default.clone()),
            };
            if self.settings.get(name).unwrap_or(default) != &value {
                self.client.set_option(name, &value);
                self.settings.insert(name, value);
            }
        }
    }

    fn search(
        &mut self,
        request: &SearchRequest,
        mut watch: impl FnMut(&Analysis) -> ControlFlow<()>,
    ) -> Result<ScoredLine, Failure> {
        let (game, mut position) = (&request.game, *request.game.position());
        if let (Task::Move(level, seed), false) = (request.task, self.is_ninefold) {
            if let Some(square) = level.lapse(game, &position.legal_moves(), seed) {
                return Ok(ScoredLine { score: None, moves: vec![square] });
            }
        }
        self.prepare(request.task);
        // The time comes last, for engines that keep only one limit.
        let mut limits = match (request.nodes, request.time.map(|time| time.as_millis())) {
            (Some(nodes), Some(time)) => format!("nodes {nodes} movetime {time}"),
            (Some(nodes), None) => format!("nodes {nodes}"),
            (None, Some(time)) => format!("movetime {time}"),
            (None, None) => "infinite".into(),
        };
        // UGI has no `searchmoves`, so another engine may choose any move.
        if self.is_ninefold && !request.choices.is_empty() {
            limits.push_str(" searchmoves");
            limits.extend(request.choices.iter().map(|square| format!(" {square}")));
        }
        let (start, mut watched) = (Instant::now(), Instant::now());
        let mut analysis = Analysis::default();
        let best = self.client.follow(game, &limits, |info| {
            if let Some(info) = info {
                take_in(&mut analysis, &position, info);
            }
            if request.time.is_some_and(|time| start.elapsed() > time + OVERTIME) {
                return ControlFlow::Break(());
            }
            if watched.elapsed() < WATCH_INTERVAL {
                return ControlFlow::Continue(());
            }
            watched = Instant::now();
            watch(&analysis)
        })?;
        let _ = watch(&analysis);
        position.try_play(best).map_err(|why| {
            Failure::Fault(FaultKind::Illegal, format!("played the illegal move {best} ({why})"))
        })?;
        Ok(analysis.conclusion(best))
    }
}

/// Adds what one `info` line says of `position`.
fn take_in(analysis: &mut Analysis, position: &Position, info: Info) {
    analysis.depth = info.depth.or(analysis.depth);
    analysis.nodes = info.nodes.or(analysis.nodes);
    let (mut moves, mut end) = (info.pv, *position);
    moves.truncate(moves.iter().take_while(|&&square| end.try_play(square).is_ok()).count());
    if !(1..=Square::COUNT as u64).contains(&info.rank) || info.score.is_none() && moves.is_empty()
    {
        return;
    }
    // The score and the moves may come on separate lines.
    let mut line = analysis.lines.remove(&info.rank).unwrap_or_default();
    if let Some(score) = info.score {
        let plies = |mate: i32| u8::try_from(mate.unsigned_abs()).unwrap_or(u8::MAX);
        let score = match score {
            ReportedScore::Centipawns(score) => Score::Expected(expected_result(score)),
            ReportedScore::Draw => Score::Draw,
            ReportedScore::Mate(mate) if mate > 0 => Score::Win(plies(mate)),
            ReportedScore::Mate(mate) => Score::Loss(plies(mate)),
        };
        let side = position.side_to_move();
        let score = Assessment::new(score, side);
        line.score = Some(info.wdl.map_or(score, |chances| score.with_chances(chances, side)));
        analysis.bounds = info.bounds;
    }
    if !moves.is_empty() {
        // A move that has changed its rank must not stand twice.
        analysis.lines.retain(|_, other| other.moves.first() != moves.first());
        line.moves = moves;
    }
    analysis.lines.insert(info.rank, line);
}
