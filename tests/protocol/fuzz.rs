//! Seeded streams of sound, shuffled and damaged input.

use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::process::*;

const SOUND_SEARCHES: &str =
    "go nodes 40|go depth 1|go movetime 1|go infinite|go|go ponder nodes 30\
    |go ponder p1time 5 p2time 5|go wtime -1 btime 0 movestogo 1";
const SOUND_OTHERS: &str = "stop|ponderhit|isready|ugi|uginewgame|d|help|query result|query moves\
    |go perft 2|position startpos|position startpos moves e5 d6 b8|moves e5|moves d6\
    |position fen 9/xxxxxx1xx/9/oo1oo1oo1/9/9/o8/o8/9 x 9 0000\
    |position fen 9/xxxxxx1xx/9/oo1oo1oo1/9/9/o8/o8/9 x 9 0000 moves g8\
    |setoption name Threads value 3|setoption name Threads value 1|setoption name Hash value 1\
    |setoption name Hash value 2|setoption name MultiPV value 9|setoption name Ponder value true\
    |setoption name Rules value open|setoption name Rules value standard|setoption name Seed value 5\
    |setoption name Search value minimax|setoption name Search value random\
    |setoption name Search value mcts";
const SPLINTERS: &str =
    "0|-1|18446744073709551616|/|x|\u{e9}|\0|\r|\t| |moves |value |fen |searchmoves ";

struct Dice(Xoshiro256PlusPlus);

impl Dice {
    fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    fn pick<'a>(&mut self, choices: &'a str) -> &'a str {
        choices.split('|').nth(self.below(choices.split('|').count())).unwrap()
    }

    fn sound_line(&mut self) -> &'static str {
        let kind = [SOUND_SEARCHES, SOUND_OTHERS, SOUND_OTHERS][self.below(3)];
        self.pick(kind)
    }

    fn damage(&mut self, text: &str) -> Vec<u8> {
        let mut bytes = text.as_bytes().to_vec();
        for _ in 0..self.below(3) {
            let start = self.below(bytes.len() + 1);
            let end = bytes.len().min(start + self.below(4));
            let noise = [self.below(256) as u8];
            let patch = [self.pick(SPLINTERS).as_bytes(), &noise, &[]][self.below(3)];
            bytes.splice(start..end, patch.iter().copied());
        }
        bytes
    }
}

#[test]
fn every_go_and_isready_is_answered_once_in_any_order_of_commands() {
    for seed in 0..8 {
        let mut dice = Dice::new(seed);
        let script: Vec<&str> = (0..400).map(|_| dice.sound_line()).collect();
        let lines = run(format!("setoption name Hash value 1\n{}", script.join("\n")));
        let count = |lines: &str| {
            script.iter().filter(|&&line| lines.split('|').any(|it| it == line)).count()
        };
        assert_eq!(starting_with(&lines, "bestmove").len(), count(SOUND_SEARCHES), "seed {seed}");
        assert_eq!(starting_with(&lines, "readyok").len(), count("isready"), "seed {seed}");
    }
}

#[test]
fn damaged_commands_get_printable_answers_and_never_a_panic() {
    let mut dice = Dice::new(0);
    let mut engine = Process::ugi();
    let mut errors = 0;
    for _ in 0..1000 {
        for _ in 0..8 {
            let line = dice.sound_line();
            // Damage to these could ask for all of the machine.
            if !line.contains("Hash") && !line.contains("Threads") {
                engine.send(dice.damage(line));
            }
        }
        engine.send("stop");
        engine.send("the-end");
        let lines = engine.read_through("info string error unknown command \"the-end\"");
        assert!(lines.iter().all(|line| line.len() < 1000 && !line.contains(char::is_control)));
        errors += starting_with(&lines, ERROR).len() - 1;
    }
    assert!(errors > 1000);
    engine.finish();
}

#[test]
fn damaged_turns_never_panic() {
    let mut dice = Dice::new(0);
    for _ in 0..60 {
        let mut bot = Process::with_args(&["codingame", "--movetime", "0"]);
        bot.send(dice.damage("-1 -1\n2\n4 4\n4 4\n3 3\n3\n0 0\n1 1\n2 2"));
        let (status, _, complaints) = bot.close();
        assert!(status.success() || status.code() == Some(1) && complaints.contains("error: "));
    }
}
