//! The host's side of UGI.

use std::collections::HashMap;
use std::fmt::Write;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::fault::{Failure, FaultKind};
use super::reply::Annotation;
use super::{Declaration, Info, Process, Reply};
use crate::game::{Game, Position, Rules, Square};
use crate::support::quoted::Quoted;

/// Some engines ignore `quit`.
const QUIT_GRACE: Duration = Duration::from_millis(300);
/// How often the watcher of a search is called while the engine says nothing.
const TICK: Duration = Duration::from_millis(20);
/// After this long a silence, the engine is asked whether it is still there.
const SILENCE: Duration = Duration::from_secs(2);
/// How long it has to answer that, or `stop`.
const PATIENCE: Duration = Duration::from_secs(6);

/// An engine in another process. It never judges a game: hosts cannot trust `query`.
pub struct UgiClient {
    pub process: Process,
    /// Whether it has said so. Some of what Ninefold says means more than UGI promises.
    is_ninefold: bool,
    /// Whether it has said anything that only a UGI engine would.
    pub speaks_ugi: bool,
}

/// What an engine said of itself.
#[derive(Default)]
pub struct Greeting {
    pub name: Option<String>,
    /// The largest `MultiPV`, if it has that option.
    pub most_lines: Option<usize>,
    /// The options that it offers and was not given, by name in lower case, with their defaults.
    pub defaults: HashMap<String, String>,
    /// The options that it was given but does not offer.
    pub unoffered: Vec<String>,
    pub has_rules: bool,
}

impl UgiClient {
    pub fn new(process: Process) -> Self {
        Self { process, is_ninefold: false, speaks_ugi: false }
    }

    /// Greets the engine and sets its options.
    pub fn handshake(
        &mut self,
        rules: Rules,
        options: &[(String, String)],
        allowed: Duration,
    ) -> Result<Greeting, Failure> {
        let (mut greeting, mut declarations) = (Greeting::default(), Vec::new());
        self.process.send("ugi\n".into());
        let greeted = self.wait_for("ugiok", allowed, |words| {
            if let ["id", "name", name @ ..] = words {
                greeting.name = Some(name.join(" "));
            }
            declarations.extend(Declaration::parse(words));
            Ok(())
        });
        self.speaks_ugi = greeted.is_ok() || greeting.name.is_some() || !declarations.is_empty();
        greeted?;
        self.is_ninefold = greeting.name.as_ref().is_some_and(|name| name.starts_with("Ninefold"));

        // Ninefold has options and spellings that it does not list, and refuses what it cannot take.
        if !self.is_ninefold {
            for (name, value) in options {
                match declarations.iter().find(|declaration| declaration.is_named(name)) {
                    Some(declaration) => declaration.check(value).map_err(|why| {
                        Failure::Setup(format!("cannot take {name}={value}: {why}"))
                    })?,
                    None => greeting.unoffered.push(name.clone()),
                }
            }
        }
        let mut settings = options.to_vec();
        for declaration in &declarations {
            greeting.has_rules |= declaration.is_named("Rules");
            if declaration.is_named("MultiPV") {
                greeting.most_lines = declaration.number("max").map(|most| most as usize);
            }
            if options.iter().any(|(name, _)| declaration.is_named(name)) {
                continue;
            }
            if let Some(default) = declaration.all("default").next() {
                greeting.defaults.insert(declaration.name.to_ascii_lowercase(), default.into());
            }
            if declaration.is_named("Rules") {
                settings
                    .insert(0, (declaration.name.clone(), rules_value(rules, declaration)?.into()));
            }
        }
        self.set_options(&settings, allowed)?;
        Ok(greeting)
    }

    /// What the engine takes a game's result to be, if it answers `query result`.
    pub fn query_result(&mut self, game: &Game, allowed: Duration) -> Option<String> {
        self.process.send(format!("{}\nquery result\nisready\n", position_command(game)));
        let mut result = None;
        let answered = self.wait_for("readyok", allowed, |words| {
            if let ["response", word] = words {
                result = Some(word.to_lowercase());
            }
            Ok(())
        });
        answered.ok().and(result)
    }

    /// Waits until the engine has taken the options.
    pub fn set_options(
        &mut self,
        options: &[(String, String)],
        allowed: Duration,
    ) -> Result<(), Failure> {
        let mut request = String::new();
        for (name, value) in options {
            let _ = writeln!(request, "setoption name {name} value {value}");
        }
        self.process.send(request + "isready\n");
        self.wait_for("readyok", allowed, |words| match words {
            ["info", "string", "error", why @ ..] => {
                Err(Failure::Setup(format!("refused an option: {}", why.join(" "))))
            }
            _ => Ok(()),
        })
    }

    /// Does not wait for the engine.
    pub fn set_option(&mut self, name: &str, value: &str) {
        self.process.send(format!("setoption name {name} value {value}\n"));
    }

    pub fn new_game(&mut self, allowed: Duration) -> Result<(), Failure> {
        self.process.send("uginewgame\nisready\n".into());
        self.wait_for("readyok", allowed, |_| Ok(()))
    }

    /// Asks for a move, with `limits` as the words after `go`.
    pub fn search(
        &mut self,
        game: &Game,
        limits: &str,
        allowed: Duration,
    ) -> Result<Reply, Failure> {
        self.start_search(game, limits, allowed)?;
        let mut annotation = Annotation::default();
        loop {
            let (line, time) = self.process.receive(allowed)?;
            let mut words = line.split_whitespace();
            match words.next() {
                Some("info") => {
                    if let Info { rank: 1, is_bound: false, depth, score, .. } =
                        Info::parse(words, self.is_ninefold)
                    {
                        annotation.depth = depth.or(annotation.depth);
                        annotation.score = score.or(annotation.score);
                    }
                }
                Some("bestmove") => {
                    let square = read_best_move(words)?;
                    return Ok(Reply { square, annotation: Annotation { time, ..annotation } });
                }
                _ => {}
            }
        }
    }

    /// Searches with `limits` as the words after `go`. `watch` gets each `info` line, and `None`
    /// at short intervals between them. When it breaks, the engine is told to stop.
    pub fn follow(
        &mut self,
        game: &Game,
        limits: &str,
        mut watch: impl FnMut(Option<Info>) -> ControlFlow<()>,
    ) -> Result<Square, Failure> {
        self.start_search(game, limits, PATIENCE)?;
        let (mut heard, mut is_probed, mut stopped) = (Instant::now(), false, None);
        loop {
            let line = self.process.poll(TICK)?;
            if line.is_some() {
                (heard, is_probed) = (Instant::now(), false);
            }
            let mut words = line.as_deref().unwrap_or_default().split_whitespace();
            let info = match words.next() {
                Some("bestmove") => return read_best_move(words),
                Some("info") => Some(Info::parse(words, self.is_ninefold)),
                _ => None,
            };
            if watch(info).is_break() && stopped.is_none() {
                self.process.send("stop\n".into());
                stopped = Some(Instant::now());
            }
            if !is_probed && heard.elapsed() > SILENCE {
                self.process.send("isready\n".into());
                is_probed = true;
            }
            if heard.elapsed() > SILENCE + PATIENCE
                || stopped.is_some_and(|when| when.elapsed() > PATIENCE)
            {
                return Err(Failure::Fault(FaultKind::Time, "stopped answering".into()));
            }
        }
    }

    fn start_search(
        &mut self,
        game: &Game,
        limits: &str,
        allowed: Duration,
    ) -> Result<(), Failure> {
        // Whatever comes before `readyok` is left from an earlier move, a second `bestmove` too.
        self.process.send(format!("{}\nisready\ngo {limits}\n", position_command(game)));
        self.wait_for("readyok", allowed, |_| Ok(()))
    }

    pub fn quit(mut self) {
        self.process.send("quit\n".into());
        self.process.close(QUIT_GRACE);
    }

    /// Shows the words of each line before `answer` to `inspect`.
    fn wait_for(
        &mut self,
        answer: &str,
        allowed: Duration,
        mut inspect: impl FnMut(&[&str]) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        loop {
            let (line, _) = self.process.receive(allowed)?;
            if line.trim() == answer {
                return Ok(());
            }
            inspect(&line.split_whitespace().collect::<Vec<_>>())?;
        }
    }
}

/// The engine's own spelling of the rules.
fn rules_value(rules: Rules, declaration: &Declaration) -> Result<&str, Failure> {
    let mut choices = declaration.all("var").peekable();
    if choices.peek().is_none() {
        return Ok(rules.name());
    }
    let choice = choices.find(|choice| choice.eq_ignore_ascii_case(rules.name()));
    choice.ok_or_else(|| Failure::Setup(format!("does not offer {rules} rules")))
}

fn position_command(game: &Game) -> String {
    let start = game.start();
    let mut command = if *start == Position::new(start.rules()) {
        "position startpos".into()
    } else {
        format!("position fen {}", start.portable_fen())
    };
    for (index, square) in game.moves().iter().enumerate() {
        let _ = write!(command, "{} {square}", if index == 0 { " moves" } else { "" });
    }
    command
}

/// Takes the words after `bestmove`.
fn read_best_move<'a>(mut words: impl Iterator<Item = &'a str>) -> Result<Square, Failure> {
    let word = words.next().unwrap_or_default();
    word.parse().map_err(|_| {
        let reason = format!("played {}, which is not a square", Quoted(word));
        Failure::Fault(FaultKind::Illegal, reason)
    })
}
