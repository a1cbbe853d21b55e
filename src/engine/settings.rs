//! The engine's options as text: their names, the values that they take, and their declarations.

use std::error::Error;
use std::ffi::OsStr;
use std::fmt;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::{networks, EvaluatorKind, Level, Options, SearchKind};
use crate::engine::book::{Book, Findings};
use crate::engine::network::NetworkFile;
use crate::engine::prover::store::Store;
use crate::engine::search::{Constant, SolverUse, Tuning};
use crate::engine::simd::Simd;
use crate::game::{Rules, Square};
use crate::support::quoted::Quoted;

/// Each option that hosts are told of is declared here and nowhere else.
fn table() -> Vec<Setting> {
    let rules = Rules::ALL.map(|rules| (rules.name(), rules));
    let paths = Simd::supported().map(|simd| (simd.name(), Some(simd)));
    let evaluators = [
        ("auto", EvaluatorKind::Auto),
        ("network", EvaluatorKind::Network),
        ("playouts", EvaluatorKind::Playouts),
    ];
    let searches = [
        ("mcts", SearchKind::Mcts),
        ("minimax", SearchKind::Minimax),
        ("random", SearchKind::Random),
    ];
    let solver_uses = [("auto", SolverUse::Auto), ("on", SolverUse::On), ("off", SolverUse::Off)];
    let default = Options::default();
    let overhead = default.move_overhead.as_millis() as u64;
    vec![
        combo("Rules", rules, |options| &mut options.rules),
        spin("Hash", default.hash_mib as u64, 1, 1 << 16, |o, n| o.hash_mib = n as usize),
        spin("Threads", default.threads as u64, 1, 512, |o, n| o.threads = n as usize),
        spin("MultiPV", default.lines as u64, 1, Square::COUNT as u64, |o, n| o.lines = n as usize),
        spin("MoveOverhead", overhead, 0, 10_000, |o, n| {
            o.move_overhead = Duration::from_millis(n);
        }),
        check("Ponder", |options| &mut options.ponder),
        spin("Seed", default.seed, 0, i64::MAX as u64, |o, n| o.seed = n),
        combo("Simd", [("auto", None)].into_iter().chain(paths), |options| &mut options.simd),
        combo("Evaluator", evaluators, |options| &mut options.evaluator),
        file("EvalFile", |options, path| {
            let file = path.map(NetworkFile::read).transpose()?;
            options.network = file.map(|file| networks::unpack(&file.weights)).transpose()?;
            Ok(())
        }),
        combo("Search", searches, |options| &mut options.search),
        spin(
            "Level",
            default.level.number(),
            Level::LOWEST.number(),
            Level::FULL.number(),
            |o, n| {
                o.level = Level::new(n).expect("the number is in range");
            },
        ),
        check("OwnBook", |options| &mut options.book.is_on),
        file("BookFile", |options, path| {
            options.book.file = path.map(Findings::read).transpose()?.map(Book::new).map(Arc::new);
            Ok(())
        }),
        check("SkipMirrors", |options| &mut options.skips_mirrors),
        combo("Solver", solver_uses, |options| &mut options.solver),
        file("StoreFile", |options, path| {
            options.store = path.map(Store::read).transpose()?.map(Arc::new);
            Ok(())
        }),
        check("UCI_ShowWDL", |options| &mut options.shows_chances),
        check("MonitorsPV", |options| &mut options.suits_monitors),
    ]
}

/// The `option` lines of the handshake.
pub fn declarations() -> impl Iterator<Item = String> {
    table().into_iter().map(|entry| format!("option name {} type {}", entry.name, entry.kind))
}

/// A line for each constant of the search. They are options too, but too many to show in a host.
pub fn constants(options: &Options) -> impl Iterator<Item = String> {
    let mut tuning = options.tuning();
    Tuning::CONSTANTS.iter().map(move |constant| {
        let (name, value) = (constant.option_name(), (constant.field)(&mut tuning));
        format!("{name} value {value} min {} max {}", constant.range.start(), constant.range.end())
    })
}

pub fn is_constant(name: &str) -> bool {
    Tuning::CONSTANTS.iter().any(|constant| constant.option_name().eq_ignore_ascii_case(name))
}

impl Options {
    /// Sets an option as UGI's `setoption` does: `with("Threads", 4)`, `with("Evaluator", "playouts")`.
    /// `protocol.md` lists them.
    ///
    /// # Errors
    ///
    /// Says what is wrong with the name or the value.
    pub fn with(mut self, name: &str, value: impl fmt::Display) -> Result<Self, OptionError> {
        let mut entries = table().into_iter().chain(Tuning::CONSTANTS.iter().map(fraction));
        let entry = entries.find(|entry| entry.name.eq_ignore_ascii_case(name.trim()));
        let Setting { name, set, .. } =
            entry.ok_or_else(|| OptionError(format!("unknown option {}", Quoted(name))))?;
        set(&mut self, value.to_string().trim())
            .map_err(|fault| OptionError(format!("{name} {fault}")))?;
        Ok(self)
    }

    /// As the option `EvalFile`, for a network file that is in memory.
    ///
    /// # Errors
    ///
    /// Says why the bytes are no network.
    pub fn with_network(self, file: &[u8]) -> Result<Self, OptionError> {
        let refused = |why| OptionError(format!("the network is refused: {why}"));
        let weights = NetworkFile::from_bytes(file).map_err(refused)?.weights;
        let network = networks::unpack(&weights).map_err(|why| refused(why.into()))?;
        Ok(Self { network: Some(network), ..self })
    }
}

/// Why an option cannot be set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OptionError(String);

impl fmt::Display for OptionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Error for OptionError {}

struct Setting {
    name: String,
    /// The declaration from its type on.
    kind: String,
    set: Box<Setter>,
}

/// Stores a value, or says what is wrong with it in words that follow the option's name.
type Setter = dyn Fn(&mut Options, &str) -> Result<(), String>;

fn spin(
    name: &'static str,
    default: u64,
    min: u64,
    max: u64,
    set: fn(&mut Options, u64),
) -> Setting {
    Setting {
        name: name.into(),
        kind: format!("spin default {default} min {min} max {max}"),
        set: Box::new(move |options, text| {
            match text.parse() {
                Ok(number) if (min..=max).contains(&number) => set(options, number),
                _ => {
                    return Err(format!(
                        "must be a whole number from {min} to {max}, not {}",
                        Quoted(text)
                    ))
                }
            }
            Ok(())
        }),
    }
}

fn fraction(constant: &'static Constant) -> Setting {
    Setting {
        name: constant.option_name(),
        kind: String::new(),
        set: Box::new(|options, text| {
            let (min, max) = constant.range.clone().into_inner();
            let number = text.parse().ok().filter(|number| constant.range.contains(number));
            let fault = || format!("must be a number from {min} to {max}, not {}", Quoted(text));
            let number = number.ok_or_else(fault)?;
            *(constant.field)(&mut options.network_tuning) = number;
            *(constant.field)(&mut options.playout_tuning) = number;
            Ok(())
        }),
    }
}

/// An option that names a file, or none.
fn file(
    name: &'static str,
    read: fn(&mut Options, Option<&Path>) -> anyhow::Result<()>,
) -> Setting {
    /// How UCI writes an empty string.
    const EMPTY: &str = "<empty>";
    Setting {
        name: name.into(),
        kind: format!("string default {EMPTY}"),
        set: Box::new(move |options, path| {
            let is_given = !path.is_empty() && !path.eq_ignore_ascii_case(EMPTY);
            // The end of a long path is the part that names the file.
            let name = Path::new(path).file_name().and_then(OsStr::to_str).unwrap_or(path);
            read(options, is_given.then_some(Path::new(path)))
                .map_err(|why| format!("{} is refused: {}", Quoted(name), why.root_cause()))
        }),
    }
}

fn check(name: &'static str, field: fn(&mut Options) -> &mut bool) -> Setting {
    let kind = format!("check default {}", field(&mut Options::default()));
    Setting { kind, ..combo(name, [("true", true), ("false", false)], field) }
}

fn combo<T: Copy + PartialEq + 'static>(
    name: &'static str,
    choices: impl IntoIterator<Item = (&'static str, T)>,
    field: fn(&mut Options) -> &mut T,
) -> Setting {
    let (words, values): (Vec<_>, Vec<_>) = choices.into_iter().unzip();
    let default = *field(&mut Options::default());
    let default = values.iter().position(|&value| value == default).expect("a listed default");
    Setting {
        name: name.into(),
        kind: format!("combo default {} var {}", words[default], words.join(" var ")),
        set: Box::new(move |options, text| {
            let choice = words.iter().position(|word| word.eq_ignore_ascii_case(text));
            let fault = || format!("must be one of {}, not {}", words.join(", "), Quoted(text));
            *field(options) = values[choice.ok_or_else(fault)?];
            Ok(())
        }),
    }
}
