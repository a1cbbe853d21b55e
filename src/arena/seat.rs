//! A player at the table: its process, and how it is asked for a move in either protocol.

use std::time::{Duration, Instant};

use super::clock::{GameClock, Limit};
use super::plan::Plan;
use super::player::{PlayerSpec, Protocol};
use crate::arena::client::{Bot, Failure, Process, Reply, Supervisor, UgiClient};
use crate::game::{Game, Player, Square};
use crate::support::random::Random;

/// How long a program that a compiler is writing may be missing or unusable.
const REBUILD_TIME: Duration = Duration::from_secs(3);

enum Client {
    Ugi(UgiClient),
    CodinGame(Bot),
}

/// A player of the match, and its process while it has one.
pub struct Seat<'a> {
    pub spec: &'a PlayerSpec,
    plan: &'a Plan,
    client: Option<Client>,
    /// UGI options that are set anew before each game, on top of the player's own.
    options: Vec<(String, String)>,
    /// The `[PDATA]` and `[TDATA]` lines of the latest process that has ended.
    pub data_lines: Vec<String>,
}

impl<'a> Seat<'a> {
    pub fn new(plan: &'a Plan, player: usize) -> Self {
        Self {
            spec: &plan.players[player],
            plan,
            client: None,
            options: Vec::new(),
            data_lines: Vec::new(),
        }
    }

    /// Gives an engine these options from its next game on, even if it is started again.
    pub fn set_options(&mut self, options: Vec<(String, String)>) {
        self.options = options;
    }

    /// Starts the process, and returns the options that it is given but does not offer.
    /// A program's file that cannot be run is tried again for as long as `patience`.
    pub fn start(
        &mut self,
        supervisor: &Supervisor,
        patience: Duration,
    ) -> Result<Vec<String>, Failure> {
        let (spec, plan) = (self.spec, self.plan);
        let program = spec.program(plan.rules).map_err(|why| Failure::Setup(format!("{why:#}")))?;
        let began = Instant::now();
        let process = loop {
            // Without its script an interpreter would start, and lose game after game.
            let process = match spec.file.as_ref().filter(|file| !file.exists()) {
                Some(file) => {
                    Err(Failure::Setup(format!("cannot start: {} is gone", file.display())))
                }
                None => Process::spawn(&program, &spec.name, supervisor),
            };
            match process {
                Err(_) if spec.file.is_some() && began.elapsed() < patience => {}
                process => break process?,
            }
            if supervisor.stop.is_set_within(Duration::from_millis(50)) {
                return Err(Failure::Stopped);
            }
        };
        let client = match spec.protocol {
            Protocol::Ugi => Client::Ugi(UgiClient::new(process)),
            Protocol::CodinGame => Client::CodinGame(Bot::new(process)),
        };
        match self.client.insert(client) {
            Client::Ugi(engine) => {
                Ok(engine.handshake(plan.rules, &spec.options, plan.startup_timeout)?.unoffered)
            }
            Client::CodinGame(_) => Ok(Vec::new()),
        }
    }

    /// Ends the process at once, and returns the last of its standard error.
    pub fn kill(&mut self) -> String {
        match self.client.take() {
            Some(
                Client::Ugi(UgiClient { process, .. }) | Client::CodinGame(Bot { process, .. }),
            ) => {
                let remains = process.end();
                self.data_lines = remains.data_lines;
                remains.last_words
            }
            None => String::new(),
        }
    }

    /// A bot cannot be told that its game is over, so each game needs a new process.
    pub fn finish_game(&mut self) {
        if matches!(self.client, Some(Client::CodinGame(_))) {
            self.kill();
        }
    }

    pub fn prepare(&mut self, supervisor: &Supervisor) -> Result<(), Failure> {
        if self.client.is_none() {
            self.start(supervisor, REBUILD_TIME)?;
        }
        match &mut self.client {
            Some(Client::Ugi(engine)) => {
                if !self.options.is_empty() {
                    engine.set_options(&self.options, self.plan.startup_timeout)?;
                }
                engine.new_game(self.plan.startup_timeout)
            }
            _ => Ok(()),
        }
    }

    /// Leads a bot through a move of the opening by offering nothing else. An engine needs none.
    pub fn lead(&mut self, game: &Game, square: Square) -> Result<Option<Reply>, Failure> {
        let Some(Client::CodinGame(bot)) = &mut self.client else { return Ok(None) };
        let time = GameClock::new(self.spec.limit).remaining.unwrap_or_default();
        let allowed = bot.turn_time(time) + self.spec.margin;
        let reply = bot.turn(game.position().last_move(), &[square], allowed)?;
        if reply.square != square && game.position().is_legal(reply.square) {
            return Err(Failure::Setup(format!(
                "ignores the list of actions (it played {} when offered only {square}), so it \
                 cannot be led through an opening: start from the empty board, with --openings empty",
                reply.square
            )));
        }
        Ok(Some(reply))
    }

    pub fn think(
        &mut self,
        game: &Game,
        clocks: &[GameClock; 2],
        random: &mut Random,
    ) -> Result<Reply, Failure> {
        let position = game.position();
        let side = position.side_to_move();
        let time = clocks[side.index()].remaining.unwrap_or(self.plan.node_timeout);
        match self.client.as_mut().expect("the seat was prepared") {
            Client::Ugi(engine) => {
                engine.search(game, &go_limits(clocks, side), time + self.spec.margin)
            }
            Client::CodinGame(bot) => {
                let mut actions = position.legal_moves().to_vec();
                random.shuffle(&mut actions);
                bot.turn(position.last_move(), &actions, bot.turn_time(time) + self.spec.margin)
            }
        }
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        if let Some(Client::Ugi(engine)) = self.client.take() {
            engine.quit();
        }
    }
}

/// The words after `go`. An opponent without a clock is shown with the mover's.
fn go_limits(clocks: &[GameClock; 2], side: Player) -> String {
    // Some engines take a time of 0 for no limit.
    let time_and_increment = |clock: &GameClock| match (clock.limit, clock.remaining) {
        (Limit::Clock { increment, .. }, Some(time)) => {
            Some((time.max(Duration::from_millis(1)).as_millis(), increment.as_millis()))
        }
        _ => None,
    };
    let own = &clocks[side.index()];
    match own.limit {
        Limit::MoveTime(time) => format!("movetime {}", time.as_millis()),
        Limit::Nodes(nodes) => format!("nodes {nodes}"),
        Limit::Clock { .. } => {
            let [(x_time, x_increment), (o_time, o_increment)] = clocks.each_ref().map(|clock| {
                time_and_increment(clock).or(time_and_increment(own)).unwrap_or_default()
            });
            let to_go = own.moves_to_go().map(|moves| format!(" movestogo {moves}"));
            format!(
                "p1time {x_time} p2time {o_time} p1inc {x_increment} p2inc {o_increment}{}",
                to_go.unwrap_or_default()
            )
        }
    }
}
