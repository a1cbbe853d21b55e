//! A bot that reads the opponent's moves, one a line, and answers each. An empty line makes it open.

use std::time::Duration;

use ninefold::{Engine, Limits, Options, Position, Rules};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut engine = Engine::new(Options::default())?;
    let mut position = Position::new(Rules::Standard);
    for line in std::io::stdin().lines() {
        for word in line?.split_whitespace() {
            position.try_play(word.parse()?)?;
        }
        let limits = Limits::default().movetime(Duration::from_millis(100));
        let Some(square) = engine.search(position, limits).best_move() else { break };
        position.try_play(square)?;
        println!("{square}");
    }
    Ok(())
}
