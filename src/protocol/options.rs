//! The engine's options as text: their names, the values that they take, and their declarations.

use std::time::Duration;

use super::text::Quoted;
use crate::engine::{EvaluatorKind, Options, SearchKind};
use crate::game::{Rules, Square};
use crate::simd::Simd;

/// Each option is declared here and nowhere else.
fn table() -> Vec<Entry> {
    let rules = Rules::ALL.map(|rules| (rules.name(), rules));
    let paths = Simd::supported().map(|simd| (simd.name(), Some(simd)));
    let evaluators = [("auto", EvaluatorKind::Auto), ("playouts", EvaluatorKind::Playouts)];
    let searches = [
        ("mcts", SearchKind::Mcts),
        ("minimax", SearchKind::Minimax),
        ("random", SearchKind::Random),
    ];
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
        combo("Search", searches, |options| &mut options.search),
    ]
}

/// The `option` lines of the handshake.
pub fn declarations() -> impl Iterator<Item = String> {
    table().into_iter().map(|entry| format!("option name {} type {}", entry.name, entry.kind))
}

/// Returns `options` with one changed, or says what is wrong with the name or the value.
pub fn with(options: &Options, name: &str, value: &str) -> Result<Options, String> {
    let entry = table().into_iter().find(|entry| entry.name.eq_ignore_ascii_case(name));
    let Entry { name, expects, set, .. } =
        entry.ok_or_else(|| format!("unknown option {}", Quoted(name)))?;
    let mut options = options.clone();
    set(&mut options, value)
        .ok_or_else(|| format!("{name} must be {expects}, not {}", Quoted(value)))?;
    Ok(options)
}

struct Entry {
    name: &'static str,
    /// The declaration from its type on.
    kind: String,
    /// The values in words, for errors.
    expects: String,
    set: Box<Setter>,
}

/// Stores a value, or returns `None` if the text is not one.
type Setter = dyn Fn(&mut Options, &str) -> Option<()>;

fn spin(name: &'static str, default: u64, min: u64, max: u64, set: fn(&mut Options, u64)) -> Entry {
    Entry {
        name,
        kind: format!("spin default {default} min {min} max {max}"),
        expects: format!("a whole number from {min} to {max}"),
        set: Box::new(move |options, text| {
            text.parse().ok().filter(|n| (min..=max).contains(n)).map(|n| set(options, n))
        }),
    }
}

fn check(name: &'static str, field: fn(&mut Options) -> &mut bool) -> Entry {
    let kind = format!("check default {}", field(&mut Options::default()));
    Entry { kind, ..combo(name, [("true", true), ("false", false)], field) }
}

fn combo<T: Copy + PartialEq + 'static>(
    name: &'static str,
    choices: impl IntoIterator<Item = (&'static str, T)>,
    field: fn(&mut Options) -> &mut T,
) -> Entry {
    let (words, values): (Vec<_>, Vec<_>) = choices.into_iter().unzip();
    let default = *field(&mut Options::default());
    let default = values.iter().position(|&value| value == default).expect("a listed default");
    Entry {
        name,
        kind: format!("combo default {} var {}", words[default], words.join(" var ")),
        expects: format!("one of {}", words.join(", ")),
        set: Box::new(move |options, text| {
            let choice = words.iter().position(|word| word.eq_ignore_ascii_case(text))?;
            *field(options) = values[choice];
            Some(())
        }),
    }
}
