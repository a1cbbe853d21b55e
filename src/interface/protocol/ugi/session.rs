//! What each command does, and when its turn comes.

use std::collections::VecDeque;
use std::sync::Arc;

use super::command::Command;
use super::go::Go;
use super::reply::{self, say};
use super::report::Style;
use super::task::Task;
use crate::engine::search::Signals;
use crate::engine::{settings, Engine};
use crate::game::{Game, Position, Square};
use crate::support::quoted::ascii;

pub struct Session {
    engine: Engine,
    game: Game,
    /// Commands and error messages, in the order of their lines.
    waiting: VecDeque<Result<Command, String>>,
    running: Option<Running>,
    /// Whether `stop` has come since the waiting commands did.
    is_stopping: bool,
    expects_input: bool,
}

/// The session's side of the task in progress.
struct Running {
    signals: Arc<Signals>,
    is_perft: bool,
    awaits_stop: bool,
    awaits_ponderhit: bool,
}

impl Session {
    pub fn new(engine: Engine) -> Self {
        Self {
            game: Game::new(Position::new(engine.options().rules)),
            engine,
            waiting: VecDeque::new(),
            running: None,
            is_stopping: false,
            expects_input: true,
        }
    }

    pub fn expects_input(&self) -> bool {
        self.expects_input
    }

    pub fn backlog(&self) -> usize {
        self.waiting.len()
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some()
    }

    pub fn is_counting(&self) -> bool {
        self.running.as_ref().is_some_and(|running| running.is_perft)
    }

    /// Whether a search is running that only the host can end.
    pub fn is_open_ended(&self) -> bool {
        self.running.as_ref().is_some_and(|running| running.awaits_stop || running.awaits_ponderhit)
    }

    pub fn queue(&mut self, command: Result<Command, String>) {
        self.waiting.push_back(command);
    }

    pub fn end_input(&mut self) {
        self.expects_input = false;
    }

    pub fn confirm_ready(&mut self) {
        if !self.is_busy() {
            self.engine.prepare();
        }
        say("readyok");
    }

    /// Stops the running task, and each waiting one as it starts.
    pub fn stop_all(&mut self) {
        self.is_stopping = self.is_busy();
        self.stop_running();
    }

    /// Notes that the running task has ended, and returns the next.
    pub fn finish(&mut self) -> Option<Task> {
        self.running = None;
        let next = self.advance();
        self.is_stopping &= self.is_busy();
        next
    }

    /// Carries out the commands whose turn has come, and returns a task if one of them starts it.
    /// Commands wait for a task that ends by itself, but never for one that may not.
    pub fn advance(&mut self) -> Option<Task> {
        let mut task = None;
        while !self.is_busy() || self.is_open_ended() {
            let Some(command) = self.waiting.pop_front() else { break };
            match command.and_then(|command| self.obey(command)) {
                Ok(started) => task = task.or(started),
                Err(cause) => say(format_args!("info string error {}", ascii(&cause))),
            }
        }
        if !self.expects_input && self.is_open_ended() {
            self.stop_running();
        }
        task
    }

    fn obey(&mut self, command: Command) -> Result<Option<Task>, String> {
        match command {
            Command::Go(ref go) => {
                let task = self.search(go)?;
                return Ok(self.start(task, command));
            }
            Command::Perft(depth) => {
                return Ok(
                    self.start(Task::Perft(*self.position(), depth, Arc::default()), command)
                );
            }
            Command::Handshake(last_word) => reply::say_all(reply::handshake(last_word)),
            Command::SetOption { name, value } => {
                let options = self.engine.options().clone().with(&name, &value);
                let options = options.map_err(|error| error.to_string())?;
                self.engine.configure(options).map_err(|error| error.to_string())?;
                if self.engine.options().rules != self.position().rules() {
                    self.new_game();
                }
            }
            Command::NewGame => self.new_game(),
            Command::Position { fen, moves } => {
                let rules = self.engine.options().rules;
                let start =
                    fen.map_or(Ok(Position::new(rules)), |fen| Position::from_fen(rules, &fen));
                let start = start.map_err(|why| format!("bad FEN: {why}"))?;
                self.play(Game::new(start), &moves)?;
            }
            Command::Moves(moves) => self.play(self.game.clone(), &moves)?,
            Command::PonderHit => {
                if let Some(running) = self.running.as_mut().filter(|it| it.awaits_ponderhit) {
                    running.awaits_ponderhit = false;
                    running.signals.ponderhit();
                }
            }
            Command::Query(query) => say(reply::response(query, self.position())),
            Command::Draw => say(reply::Drawing(self.position())),
            Command::Constants => reply::say_all(settings::constants(self.engine.options())),
            Command::Help => say(reply::HELP),
            Command::IsReady | Command::Stop | Command::Quit => unreachable!("these never wait"),
        }
        Ok(None)
    }

    fn position(&self) -> &Position {
        self.game.position()
    }

    fn new_game(&mut self) {
        self.game = Game::new(Position::new(self.engine.options().rules));
        self.engine.new_game();
    }

    fn play(&mut self, mut game: Game, moves: &[Square]) -> Result<(), String> {
        for (&square, number) in moves.iter().zip(1..) {
            game.try_play(square).map_err(|why| {
                format!("illegal move {square}, number {number} of the list: {why}")
            })?;
        }
        self.game = game;
        Ok(())
    }

    fn search(&mut self, go: &Go) -> Result<Task, String> {
        let job = Box::new(self.engine.job(self.game.clone(), go.limits(self.game.position())?));
        Ok(Task::Search(job, Style::new(self.engine.options(), self.position())))
    }

    /// If a search is running, `command` stops it and comes round again.
    fn start(&mut self, task: Task, command: Command) -> Option<Task> {
        if self.is_busy() {
            self.stop_running();
            self.waiting.push_front(Ok(command));
            return None;
        }
        let (awaits_stop, awaits_ponderhit) = match &command {
            Command::Go(go) => (go.is_infinite(), go.ponder),
            _ => (false, false),
        };
        let signals = task.signals();
        if awaits_ponderhit {
            signals.ponder();
        }
        let is_perft = matches!(command, Command::Perft(_));
        self.running = Some(Running { signals, is_perft, awaits_stop, awaits_ponderhit });
        if self.is_stopping {
            self.stop_running();
        }
        Some(task)
    }

    fn stop_running(&mut self) {
        if let Some(running) = &mut self.running {
            running.signals.stop();
            running.awaits_stop = false;
            running.awaits_ponderhit = false;
        }
    }
}
