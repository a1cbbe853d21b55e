//! The flags that several training commands share.

use std::path::PathBuf;

use anyhow::{bail, Context, Result};
use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{value_parser, Args};

use crate::engine::network::Shape;
use crate::interface::export::MOST_COARSENESS;
use crate::train::{Overrides, Source, Start};

/// The values of `--games` and `--nodes`.
pub const COUNTS: std::ops::RangeInclusive<u64> = 1..=1_000_000;
const MOST_PASSES: f64 = 1e6;

#[derive(Args)]
pub struct Fitting {
    /// Start from this network instead of random weights: a file, or `builtin`
    #[arg(long, value_name = "NETWORK", value_parser = source())]
    from: Option<Source>,
    /// The sizes of a new network, as in image=128,phases=3
    /// [default: encoder=96,code=32,image=64,hidden=64,phases=1]
    #[arg(long, conflicts_with = "from", value_parser = shape)]
    shape: Option<Shape>,
    /// How often each position is used, on average [default: by the network's experience]
    #[arg(long, value_parser = |text: &str| up_to(text, MOST_PASSES))]
    passes: Option<f64>,
    /// Positions a step [default: by the network's experience]
    #[arg(long, value_parser = value_parser!(u32).range(1..=1 << 20))]
    batch: Option<u32>,
    /// The learning rate before it is annealed, up to 1 [default: by the network's experience]
    #[arg(long, value_parser = rate)]
    rate: Option<f64>,
    /// The part of each value target that is the game's result, not the search's opinion
    /// [default: by the network's experience]
    #[arg(long, value_parser = share)]
    result_share: Option<f32>,
}

impl Fitting {
    pub fn start(&self) -> Start {
        self.from.clone().map_or(Start::Random(self.shape), Start::Network)
    }

    pub fn overrides(&self) -> Overrides {
        Overrides {
            labels: None,
            nodes: None,
            passes: self.passes,
            batch: self.batch.map(|batch| batch as usize),
            rate: self.rate.map(|rate| rate as f32),
            result_share: self.result_share,
        }
    }
}

#[derive(Args)]
pub struct Coarseness {
    /// Round the large matrices to multiples of this, which packs them tighter. CodinGame's network
    /// needs 3 to fit its file
    #[arg(long = "coarseness", value_name = "COARSENESS", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u8).range(1..=i64::from(MOST_COARSENESS)))]
    pub multiple: u8,
}

#[derive(Args)]
pub struct Common {
    /// The seed of every random choice
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    /// Threads to use [default: one for each core]
    #[arg(long, value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Common {
    pub fn start_threads(&self) -> Result<()> {
        let threads = self.threads.map_or(0, usize::from);
        Ok(rayon::ThreadPoolBuilder::new().num_threads(threads).build_global()?)
    }
}

pub fn source() -> impl TypedValueParser<Value = Source> {
    PathBufValueParser::new().map(|path: PathBuf| {
        if path.as_os_str().eq_ignore_ascii_case("builtin") {
            Source::BuiltIn
        } else {
            Source::File(path)
        }
    })
}

fn shape(text: &str) -> Result<Shape> {
    let mut shape = Shape::FIRST;
    for part in text.split(',').map(str::trim) {
        let malformed = || format!("`{part}` is not a name and a number, such as image=128");
        let (name, value) = part.split_once('=').with_context(malformed)?;
        let size = match name.trim().to_lowercase().as_str() {
            "encoder" => &mut shape.encoder,
            "code" => &mut shape.code,
            "image" => &mut shape.image,
            "hidden" => &mut shape.hidden,
            "phases" => &mut shape.phases,
            _ => bail!("`{name}` is none of encoder, code, image, hidden and phases"),
        };
        *size = value.trim().parse().with_context(malformed)?;
    }
    shape.checked()
}

pub fn positive(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|&number: &f64| number > 0.0 && number.is_finite());
    number.ok_or("it must be a number above zero")
}

pub fn rate(text: &str) -> Result<f64, String> {
    up_to(text, 1.0)
}

fn up_to(text: &str, most: f64) -> Result<f64, String> {
    let number = positive(text).ok().filter(|&number| number <= most);
    number.ok_or_else(|| format!("it must be a number above zero, and at most {most}"))
}

fn share(text: &str) -> Result<f32, &'static str> {
    let number = text.parse().ok().filter(|number| (0.0..=1.0).contains(number));
    number.ok_or("it must be a number from 0 to 1")
}
