//! `ninefold bench`

use std::collections::BTreeMap;
use std::hint::black_box;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use super::options::EngineFlags;
use crate::engine::playout::{Playouts, LANES};
use crate::engine::simd::Simd;
use crate::engine::Options;
use crate::game::{Position, Rules};

const TIME_PER_PATH: Duration = Duration::from_millis(250);
/// So many batches are played between two readings of the clock.
const BATCHES_PER_ROUND: u64 = 256;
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
        let nodes = engine.bench(self.nodes.into());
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

/// Games a second from the empty board, by the call with which the search judges a leaf.
fn playout_rate(simd: Simd) -> u64 {
    let (mut playouts, position) = (Playouts::new(simd, 0), Position::new(Rules::Standard));
    let start = Instant::now();
    let mut rounds = 0;
    while start.elapsed() < TIME_PER_PATH {
        for _ in 0..BATCHES_PER_ROUND {
            black_box(playouts.play(black_box(&position)));
        }
        rounds += 1;
    }
    per_second(rounds * BATCHES_PER_ROUND * LANES as u64, start)
}

fn per_second(count: u64, start: Instant) -> u64 {
    (count as f64 / start.elapsed().as_secs_f64()) as u64
}
