//! A player that misbehaves on request: `mock-player ugi|codingame [HABIT [ARGUMENT]]`.
//!
//! Left alone it plays the first legal move at once.

#[path = "../../tune/mock.rs"]
mod tunable;

use std::fs::File;
use std::hint::black_box;
use std::io::{self, Write};
use std::process::{self, Command};
use std::time::{Duration, Instant};
use std::{env, thread};

use ninefold::{Position, Rules, Square};

struct Mock {
    habit: String,
    argument: String,
    turns: u32,
}

fn main() {
    let mut arguments = env::args().skip(1);
    let mut next = || arguments.next().unwrap_or_default();
    let (protocol, mut mock) = (next(), Mock { habit: next(), argument: next(), turns: 0 });
    mock.start();
    match protocol.as_str() {
        "ugi" => mock.speak_ugi(),
        "codingame" => mock.speak_codingame(),
        "tunable" => tunable::speak(&mock.habit),
        _ => {}
    }
    if mock.habit == "stubborn" {
        hang();
    }
}

/// Long enough for any test, but a failed one leaves nothing behind for good.
fn hang() -> ! {
    thread::sleep(Duration::from_secs(120));
    process::exit(0)
}

fn spin(time: Duration) {
    let start = Instant::now();
    while start.elapsed() < time {}
}

fn write_for_ever(text: &str) -> ! {
    let text = text.repeat(1000);
    while io::stdout().write_all(text.as_bytes()).is_ok() {}
    process::exit(0)
}

impl Mock {
    fn start(&self) {
        match self.habit.as_str() {
            "stillborn" => {
                eprintln!("no weights file");
                process::exit(2);
            }
            "mute" => hang(),
            "ponder" => drop(thread::spawn(|| spin(Duration::from_secs(120)))),
            "deaf" => write_for_ever("4 4\n"),
            "parent" | "parent-hang" | "parent-crash" | "parent-daemon" => self.spawn_child(),
            // The lock shows the tests, on any system, whether this process still lives.
            "child" => {
                let open = |path| File::options().create(true).read(true).append(true).open(path);
                let lock = open(self.argument.as_str()).unwrap();
                lock.lock_shared().unwrap();
                writeln!(open("children").unwrap(), "{}", process::id()).unwrap();
                hang();
            }
            _ => {}
        }
    }

    /// Leaves a child that holds this process's pipes.
    #[expect(clippy::zombie_processes, reason = "the runner must deal with it")]
    fn spawn_child(&self) {
        let mut command = Command::new(env::current_exe().unwrap());
        #[cfg(unix)]
        if self.habit == "parent-daemon" {
            std::os::unix::process::CommandExt::process_group(&mut command, 0);
        }
        let child = command.args(["none", "child", &self.argument]).spawn().unwrap();
        let has_started = |ids: String| ids.lines().any(|id| id == child.id().to_string());
        while !std::fs::read_to_string("children").is_ok_and(has_started) {
            thread::sleep(Duration::from_millis(1));
        }
    }

    /// Misbehaves as asked, or returns what to say in place of a move.
    fn turn(&mut self) -> Option<&str> {
        self.turns += 1;
        let pause = || thread::sleep(Duration::from_millis(self.argument.parse().unwrap()));
        match self.habit.as_str() {
            "crash" | "parent-crash" => {
                eprintln!("last \"words\"");
                process::exit(3);
            }
            "hang" | "parent-hang" => {
                eprintln!("thinking");
                hang();
            }
            "flood" => write_for_ever("info string more\n"),
            "endless-line" => write_for_ever("x"),
            "no-newline" => {
                print!("bestmove e5");
                io::stdout().flush().unwrap();
                hang();
            }
            "noisy" if self.turns == 1 => io::stderr().write_all(&vec![0xff; 8 << 20]).unwrap(),
            "slow" => pause(),
            "hog" if self.turns == 3 => {
                drop(black_box(vec![1_u8; self.argument.parse::<usize>().unwrap() << 20]));
            }
            "busy" => spin(Duration::from_millis(self.argument.parse().unwrap())),
            "crash-at" if self.turns.to_string() == self.argument => process::exit(3),
            "slow-start" if self.turns == 1 => pause(),
            "tell" => eprintln!("{}", self.argument.replace(';', "\n")),
            "say" => return Some(&self.argument),
            _ => {}
        }
        None
    }

    fn speak_ugi(&mut self) {
        let mut position = Position::new(Rules::Standard);
        for line in io::stdin().lines().map_while(Result::ok) {
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["ugi"] => {
                    if !["plain", "classic", "standard"].contains(&self.habit.as_str()) {
                        println!("option name rules type combo default Standard var Standard var Classic");
                    }
                    println!(
                        "option name Style type combo default very calm var very calm var wild"
                    );
                    println!("option name Hash type spin default 1 min 1 max 9\nugiok");
                }
                ["uginewgame"] if self.habit == "hang-between-games" && self.turns > 0 => hang(),
                ["isready"] => println!("readyok"),
                ["query", "result"] if self.habit != "plain" => {
                    let result = if self.habit == "classic" { "draw" } else { "p1win" };
                    println!("response {}", position.outcome().map_or("none", |_| result));
                }
                ["setoption", "name", "Hsah", ..] if self.habit == "strict" => {
                    println!("No such option: Hsah");
                }
                ["position", ..] => position = read_position(&line),
                ["go", ..] => {
                    let square = position.legal_moves()[0].to_string();
                    let is_sloppy = self.habit == "sloppy";
                    let square = self.turn().unwrap_or(&square);
                    println!("info depth 3 score cp 25\ninfo multipv 2 depth 3 score mate -4");
                    println!("info depth 4 score mate 9 upperbound");
                    if is_sloppy {
                        println!("hello\n\n  bestmove\t{} ponder a1\r", square.to_uppercase());
                    }
                    println!("bestmove {square}");
                }
                ["quit"] => return,
                _ => {}
            }
        }
    }

    fn speak_codingame(&mut self) {
        let mut lines = io::stdin().lines().map_while(Result::ok);
        let mut position = Position::new(Rules::Standard);
        while let Some(last_move) = lines.next() {
            let count = lines.next().unwrap().parse().unwrap();
            let actions = lines.by_ref().take(count).filter_map(|line| read_square(&line));
            let mut square = actions.last().unwrap();
            if self.habit == "ignore-list" {
                if let Some(last_move) = read_square(&last_move) {
                    position.try_play(last_move).unwrap();
                }
                square = position.legal_moves()[0];
                position.try_play(square).unwrap();
            }
            let message = match self.habit.as_str() {
                "chat" => std::fs::read_to_string(&self.argument).unwrap(),
                _ => "good luck".into(),
            };
            let action = format!("{} {} {}", square.row(), square.column(), message.trim());
            println!("{}", self.turn().unwrap_or(&action));
        }
    }
}

fn read_position(line: &str) -> Position {
    let (start, moves) = line.split_once(" moves ").unwrap_or((line, ""));
    let mut position = match start.strip_prefix("position fen ") {
        Some(fen) => Position::from_fen(Rules::Standard, fen).unwrap(),
        None => Position::new(Rules::Standard),
    };
    for square in moves.split_whitespace() {
        position.try_play(square.parse().unwrap()).unwrap();
    }
    position
}

fn read_square(line: &str) -> Option<Square> {
    let (row, column) = line.split_once(' ')?;
    Square::from_row_column(row.parse().ok()?, column.parse().ok()?)
}
