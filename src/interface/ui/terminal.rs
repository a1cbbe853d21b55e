//! A game against the engine in the terminal.

use std::io::{self, Write};
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anstyle::{AnsiColor, Style};

use super::ChildEngine;
use crate::engine::Level;
use crate::game::{Game, IllegalMove, Outcome, Player, Position, Square};
use crate::interface::backend::{SearchRequest, Task};
use crate::interface::protocol::diagram;
use crate::record::{result_words, Lines, Record};
use crate::support::quoted::{printable, Quoted};

const HELP: &str = "Type a square marked *, such as e5, or undo, hint, help or quit.";
/// How often a wait for input looks for Ctrl-C.
const POLL: Duration = Duration::from_millis(50);

pub struct Opponent {
    pub level: Level,
    /// The most for a move or a hint.
    pub time: Duration,
    pub seed: u64,
}

pub struct TerminalGame<'a> {
    engine: &'a mut ChildEngine,
    opponent: Opponent,
    person: Player,
    game: Game,
    input: Receiver<io::Result<String>>,
}

impl<'a> TerminalGame<'a> {
    pub fn new(
        engine: &'a mut ChildEngine,
        opponent: Opponent,
        person: Player,
        game: Game,
    ) -> Self {
        Self { engine, opponent, person, game, input: read_lines() }
    }

    /// Plays until the game or the input ends.
    pub fn run(&mut self) -> io::Result<()> {
        let (level, rules) = (self.opponent.level.name(), self.game.position().rules());
        let name = printable(&self.opponent_name());
        say(&format!("You play {} against {name} ({level}), under {rules} rules.", self.person))?;
        say(HELP)?;
        while !self.game.position().is_over() {
            let turn = if self.game.position().side_to_move() == self.person {
                self.draw()?;
                self.persons_turn()?
            } else {
                self.engines_turn()?
            };
            if turn.is_break() {
                return Ok(());
            }
        }
        self.draw()?;
        if let Some(Outcome::Win(winner)) = self.game.position().outcome() {
            say(if winner == self.person { "You win!" } else { "You lose." })?;
        }
        say(&format!("{}.", result_words(self.game.position(), None)))
    }

    pub fn record(&self) -> Record {
        let mut record = Record::new(self.game.clone());
        for (tag, side) in [("White", Player::X), ("Black", Player::O)] {
            record
                .tags
                .push(tag, if side == self.person { "You".into() } else { self.opponent_name() });
        }
        record
    }

    fn opponent_name(&self) -> String {
        format!("{}, level {}", self.engine.name(), self.opponent.level)
    }

    /// Asks until the position changes.
    fn persons_turn(&mut self) -> io::Result<ControlFlow<()>> {
        while let Some(word) = self.ask(&format!("Your move ({}): ", self.person))? {
            let answer = match word.as_str() {
                "" => continue,
                "help" | "?" => HELP.into(),
                "hint" => match self.think(Level::FULL) {
                    Ok(square) => format!("Hint: {square}."),
                    Err(error) => format!("No hint: {error}."),
                },
                "undo" if self.undo() => return Ok(Continue(())),
                "undo" => "You have no move to take back.".into(),
                _ => match self.try_move(&word) {
                    Ok(()) => return Ok(Continue(())),
                    Err(explanation) => explanation,
                },
            };
            say(&answer)?;
        }
        Ok(Break(()))
    }

    fn engines_turn(&mut self) -> io::Result<ControlFlow<()>> {
        match self.think(self.opponent.level) {
            Ok(square) => {
                self.game.try_play(square).expect("the choice is legal");
                say(&format!("{} plays {square}.", !self.person))?;
            }
            Err(_) if self.engine.is_dismissed() => return Ok(Break(())),
            Err(error) => {
                say(&format!("No move: {error}. The game is kept."))?;
                match self.ask("Press Enter to try again, or type undo or quit: ")?.as_deref() {
                    None => return Ok(Break(())),
                    Some("undo") => _ = self.undo(),
                    Some(_) => {}
                }
            }
        }
        Ok(Continue(()))
    }

    fn think(&mut self, level: Level) -> anyhow::Result<Square> {
        let mut request =
            SearchRequest::new(self.game.clone(), Task::Move(level, self.opponent.seed));
        request.time = Some(self.opponent.time);
        Ok(self.engine.search(&request, |_| Continue(()))?.moves[0])
    }

    fn try_move(&mut self, word: &str) -> Result<(), String> {
        let square: Square =
            word.parse().map_err(|why| format!("{} is no move: {why}. {HELP}", Quoted(word)))?;
        let legal = self.game.position().legal_moves();
        self.game.try_play(square).map_err(|why| {
            let mut names: Vec<String> = legal.iter().map(Square::to_string).collect();
            names.sort();
            let is_short = why == IllegalMove::WrongBoard || names.len() <= 9;
            let choice = if is_short { names.join(" ") } else { "any square marked *".into() };
            format!("You cannot play {square}: {why}. You can play {choice}.")
        })
    }

    /// Takes back the person's last move and the answer to it, if there is one.
    fn undo(&mut self) -> bool {
        let plies = if self.game.position().side_to_move() == self.person { 2 } else { 1 };
        let kept = self.game.moves().len().checked_sub(plies);
        let earlier = kept.and_then(|kept| self.game.stages().nth(kept));
        earlier.map(|game| self.game = game).is_some()
    }

    /// The next line in lower case and without spaces, or `None` if the person has left.
    fn ask(&self, prompt: &str) -> io::Result<Option<String>> {
        write!(io::stdout(), "{prompt}")?;
        io::stdout().flush()?;
        while !self.engine.is_dismissed() {
            match self.input.recv_timeout(POLL) {
                Ok(line) => {
                    let word = line?
                        .trim_start_matches('\u{feff}')
                        .split_whitespace()
                        .collect::<String>()
                        .to_lowercase();
                    return Ok(Some(word).filter(|word| word != "quit" && word != "exit"));
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        say("").map(|()| None)
    }

    fn draw(&self) -> io::Result<()> {
        let position = self.game.position();
        say(&format!("\n{}\n", diagram(position, |mark, square| paint(position, mark, square))))
    }
}

/// The stream drops the colours unless it is a terminal that wants them.
fn say(text: &str) -> io::Result<()> {
    writeln!(anstream::stdout(), "{text}")
}

fn paint(position: &Position, mark: char, square: Option<Square>) -> String {
    let mut style = match mark {
        'X' => AnsiColor::Cyan.on_default().bold(),
        'O' => AnsiColor::Red.on_default().bold(),
        '*' => AnsiColor::Green.on_default(),
        _ => Style::new().dimmed(),
    };
    if square.is_some() && square == position.last_move() {
        style = style.invert();
    }
    format!("{style}{mark}{style:#}")
}

/// Reads on a thread of its own, since nothing can interrupt a read.
fn read_lines() -> Receiver<io::Result<String>> {
    let (sender, receiver) = mpsc::sync_channel(0);
    thread::spawn(move || {
        let (mut lines, mut line) = (Lines::new(io::stdin().lock()), String::new());
        while let Some(read) =
            lines.read(&mut line).map(|more| more.then(|| line.clone())).transpose()
        {
            if sender.send(read).is_err() {
                break;
            }
        }
    });
    receiver
}
