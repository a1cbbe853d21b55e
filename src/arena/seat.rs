//! A player at the table: its process, and how it is asked for a move in either protocol.

use std::time::Duration;

use super::clock::{GameClock, Limit};
use super::plan::Plan;
use super::player::{PlayerSpec, Protocol};
use crate::arena::client::{
    Bot, Failure, FaultKind, Greeting, Process, Reply, Supervisor, UgiClient, Usage,
};
use crate::game::{Game, Player, Square};
use crate::support::random::Random;

enum Client {
    Ugi(UgiClient),
    CodinGame(Bot),
}

impl Client {
    fn process(&mut self) -> &mut Process {
        let (Self::Ugi(UgiClient { process, .. }) | Self::CodinGame(Bot { process, .. })) = self;
        process
    }
}

/// A player of the match, and its process while it has one.
pub struct Seat<'a> {
    pub spec: &'a PlayerSpec,
    plan: &'a Plan,
    client: Option<Client>,
    /// UGI options that are set anew before each game, on top of the player's own.
    options: Vec<(String, String)>,
    /// What each `{NAME}` in its arguments and variables stands for.
    placeholders: Vec<(String, String)>,
    cores: &'a [usize],
    /// For how many of its files a copy stood in when the process was started.
    stand_ins: usize,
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
            placeholders: plan.players[player].placeholders.clone(),
            cores: &[],
            stand_ins: 0,
            data_lines: Vec::new(),
        }
    }

    /// Gives it the cores of one of the games that are played at once, if games are pinned.
    pub fn at_table(mut self, table: usize) -> Self {
        self.cores = self.plan.cores.get(table).map_or(&[], Vec::as_slice);
        self
    }

    /// Gives it these values from its next game on: each in place of its `{NAME}` or as a UGI option.
    pub fn set_values(&mut self, values: Vec<(String, String)>) {
        let has_place =
            |(name, _): &(String, String)| self.placeholders.iter().any(|it| it.0 == *name);
        let (placeholders, options): (Vec<_>, _) = values.into_iter().partition(has_place);
        if placeholders != self.placeholders {
            self.leave();
        }
        (self.placeholders, self.options) = (placeholders, options);
    }

    /// Starts the process, and returns what an engine says of itself.
    pub fn start(&mut self, supervisor: &Supervisor) -> Result<Option<Greeting>, Failure> {
        let (spec, plan) = (self.spec, self.plan);
        let cannot_start = |why| Failure::Setup(format!("cannot start: {why:#}"));
        self.stand_ins = spec.fingerprint.count_stand_ins().map_err(cannot_start)?;
        let mut launch = spec.launch(plan.rules, &self.placeholders).map_err(cannot_start)?;
        launch.program.cores = self.cores.to_vec();
        let process = Process::spawn(&launch.program, &spec.name, supervisor)?;
        let client = match spec.protocol {
            Protocol::Ugi => Client::Ugi(UgiClient::new(process)),
            Protocol::CodinGame => Client::CodinGame(Bot::new(process)),
        };
        match self.client.insert(client) {
            Client::Ugi(engine) => {
                engine.handshake(plan.rules, &launch.options, plan.startup_timeout).map(Some)
            }
            Client::CodinGame(_) => Ok(None),
        }
    }

    /// Whether one of its files has changed since its process was started.
    pub(super) fn is_stale(&mut self) -> anyhow::Result<bool> {
        let stand_ins = self.spec.fingerprint.count_stand_ins()?;
        Ok(std::mem::replace(&mut self.stand_ins, stand_ins) != stand_ins)
    }

    pub(super) fn engine(&mut self) -> Option<&mut UgiClient> {
        match &mut self.client {
            Some(Client::Ugi(engine)) => Some(engine),
            _ => None,
        }
    }

    /// What it has used in the game that is ending, where that can be measured.
    pub(super) fn take_usage(&mut self, is_forfeit: bool) -> Option<Usage> {
        let is_last_game = is_forfeit || self.spec.protocol == Protocol::CodinGame;
        self.client.as_mut()?.process().meter.end_game(is_last_game)
    }

    /// Ends the process, in good order if it is an engine.
    fn leave(&mut self) {
        if let Some(Client::Ugi(engine)) = self.client.take() {
            engine.quit();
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
            self.start(supervisor)?;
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
        bot.process.meter.begin_turn();
        let reply = bot.turn(game.position().last_move(), &[square], allowed)?;
        bot.process.meter.end_turn()?;
        if reply.square != square && game.position().is_legal(reply.square) {
            return Err(Failure::Setup(format!(
                "ignores the list of actions (it played {} when offered only {square}), so it \
                 cannot be led to a position. It can play from the empty board, as in `rate` or with \
                 --openings empty",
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
        let client = self.client.as_mut().expect("the seat was prepared");
        client.process().meter.begin_turn();
        let reply = match &mut *client {
            Client::Ugi(engine) => {
                engine.search(game, &go_limits(clocks, side), time + self.spec.margin)
            }
            Client::CodinGame(bot) => {
                let mut actions = position.legal_moves().to_vec();
                random.shuffle(&mut actions);
                bot.turn(position.last_move(), &actions, bot.turn_time(time) + self.spec.margin)
            }
        };
        // Too much memory is the fault, also where it has made the move late.
        client.process().meter.end_turn().and(reply)
    }

    /// Asks for one move after a game's moves, as in a new game. A bot is led there from the empty
    /// board. The move may be illegal.
    pub fn ask(&mut self, game: &Game, supervisor: &Supervisor) -> Result<Reply, Failure> {
        let mut attempt = || {
            self.prepare(supervisor)?;
            let mut so_far = Game::new(*game.start());
            for &square in game.moves() {
                if so_far.position().side_to_move() == game.position().side_to_move() {
                    if let Some(reply) =
                        self.lead(&so_far, square)?.filter(|it| it.square != square)
                    {
                        let reason =
                            format!("played the illegal {} on the way there", reply.square);
                        return Err(Failure::Fault(FaultKind::Illegal, reason));
                    }
                }
                so_far.try_play(square).expect("the move was legal before");
            }
            let mut random = Random::new(!self.plan.seed, game.moves().len() as u64);
            self.think(game, &[GameClock::new(self.spec.limit); 2], &mut random)
        };
        let reply = attempt();
        if reply.is_err() {
            self.kill();
        }
        self.finish_game();
        reply
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        self.leave();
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
