//! `ninefold bench`

use std::collections::BTreeMap;
use std::hint::black_box;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use super::options::EngineFlags;
use crate::engine::{Engine, Options};
use crate::game::{Game, Position, Rules};
use crate::playout::{play_uniform_games, LANES};
use crate::search::Limits;
use crate::simd::Simd;
use crate::sparring::RandomPlayer;

/// The lengths of the random games whose last positions are searched.
const PLIES: [u64; 12] = [0, 1, 2, 4, 8, 12, 16, 20, 25, 30, 35, 40];
const TIME_PER_PATH: Duration = Duration::from_millis(250);
const BATCHES_PER_CALL: u64 = 256;
const JSON_VERSION: u32 = 1;

/// Search fixed positions, and print the node count and the speed.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ninefold bench --json --option Threads=2")]
pub struct Bench {
    /// Print one JSON object, with the playout rate of each instruction set too
    #[arg(long)]
    json: bool,
    /// About how many nodes to search in each position
    #[arg(long, value_name = "N", default_value_t = 60_000)]
    nodes: u32,
    #[command(flatten)]
    engine: EngineFlags,
}

impl Bench {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let mut engine = self.engine.start(Options::default())?;
        engine.prepare();
        let start = Instant::now();
        let nodes = search_positions(&mut engine, self.nodes.into());
        let nps = per_second(nodes, start);
        let summary = if self.json {
            let rates: BTreeMap<_, _> =
                Simd::supported().map(|simd| (simd.name(), playout_rate(simd))).collect();
            let simd = engine.options().simd.unwrap_or_else(Simd::best).name();
            serde_json::json!({
                "version": JSON_VERSION,
                "nodes": nodes,
                "nps": nps,
                "simd": simd,
                "playouts_per_second": rates,
            })
            .to_string()
        } else {
            format!("{nodes} nodes {nps} nps")
        };
        writeln!(io::stdout(), "{summary}")?;
        Ok(ExitCode::SUCCESS)
    }
}

/// Each search's limit depends a little on what the one before found. So the total is a signature
/// of the search's behaviour, while the time stays steady.
fn search_positions(engine: &mut Engine, nodes: u64) -> u64 {
    let (mut total, mut extra) = (0, 0);
    for plies in PLIES {
        engine.new_game();
        let game = random_game(engine.options().rules, plies);
        let report = engine.search(game, Limits::default().nodes(nodes + extra));
        total += report.nodes;
        extra = report.lines.first().map_or(0, |best| best.visits % 1000);
    }
    total
}

fn random_game(rules: Rules, plies: u64) -> Game {
    let (mut game, mut player) = (Game::new(Position::new(rules)), RandomPlayer::new(plies));
    for _ in 0..plies {
        if let Some(square) = player.choose(&game.position().legal_moves()) {
            game.try_play(square).expect("a legal move");
        }
    }
    game
}

fn playout_rate(simd: Simd) -> u64 {
    let start = Instant::now();
    let mut calls = 0;
    while start.elapsed() < TIME_PER_PATH {
        black_box(play_uniform_games(simd, calls, BATCHES_PER_CALL));
        calls += 1;
    }
    per_second(calls * BATCHES_PER_CALL * LANES as u64, start)
}

fn per_second(count: u64, start: Instant) -> u64 {
    (count as f64 / start.elapsed().as_secs_f64()) as u64
}
