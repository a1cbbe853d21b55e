//! The values that are tuned, and their file, which has the lines of OpenBench's "SPSA input".

use std::fmt;
use std::path::Path;

use anyhow::{bail, ensure, Context};

use crate::record::{Encoding, TextFile};
use crate::support::quoted::Quoted;

#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub name: String,
    /// Whether the engine is given whole numbers only. The tuner's own value is fractional anyway.
    pub is_int: bool,
    pub start: f64,
    pub min: f64,
    pub max: f64,
    /// How far each side's value is from the current one, in the last iteration.
    pub c_end: f64,
    /// The share of `c_end` by which one more win than losses then moves the value.
    pub r_end: f64,
}

impl Parameter {
    /// The nearest value that the engine may be given.
    pub fn settle(&self, value: f64) -> f64 {
        if self.is_int {
            value.round().clamp(self.min.ceil(), self.max.floor()) + 0.0
        } else {
            self.trim(value)
        }
    }

    /// Keeps a value in range, and drops digits below a thousandth of `c_end`, which are noise.
    pub fn trim(&self, value: f64) -> f64 {
        let decimals = (3.0 - self.c_end.log10().floor()).max(0.0) as usize;
        let rounded = format!("{value:.decimals$}").parse().unwrap_or(value);
        // Adding zero turns -0 into 0.
        f64::clamp(rounded, self.min, self.max) + 0.0
    }

    /// The option's name and value, as `setoption` takes them.
    pub fn option(&self, value: f64) -> (String, String) {
        (self.name.clone(), self.settle(value).to_string())
    }
}

/// As a line of a parameter file.
impl fmt::Display for Parameter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, is_int, start, min, max, c_end, r_end } = self;
        let kind = if *is_int { "int" } else { "float" };
        write!(f, "{name}, {kind}, {start}, {min}, {max}, {c_end}, {r_end}")
    }
}

const FORM: &str = "NAME, int|float, START, MIN, MAX, C_END, R_END";
const MAX_PARAMETERS: usize = 5000;
/// Keeps whole numbers exact, and every product of the formulas finite.
const MAX_MAGNITUDE: f64 = 1e15;
const MIN_STEP: f64 = 1e-15;

pub fn read_parameters(path: &Path, encoding: Encoding) -> anyhow::Result<Vec<Parameter>> {
    let mut parameters = Vec::new();
    let (mut file, mut line) = (TextFile::open(path, encoding)?, String::new());
    while file.read_line(&mut line).with_context(|| format!("cannot read {}", path.display()))? {
        add_line(&mut parameters, &line)
            .with_context(|| format!("{}: line {}", path.display(), file.line_number()))?;
    }
    ensure!(!parameters.is_empty(), "{} has no parameters: a line is {FORM}", path.display());
    Ok(parameters)
}

pub(super) fn add_line(parameters: &mut Vec<Parameter>, line: &str) -> anyhow::Result<()> {
    let fields = split(without_comment(line))?;
    let is_header = parameters.is_empty() && is_header(&fields);
    if fields.is_empty() || is_header {
        return Ok(());
    }
    let parameter = parse(&fields)?;
    let is_new = parameters.iter().all(|known| !known.name.eq_ignore_ascii_case(&parameter.name));
    ensure!(is_new, "{} is listed twice", Quoted(&parameter.name));
    ensure!(parameters.len() < MAX_PARAMETERS, "there are over {MAX_PARAMETERS} parameters");
    parameters.push(parameter);
    Ok(())
}

/// A comment starts a word, so a name such as `Weight#2` is none.
fn without_comment(line: &str) -> &str {
    let starts_word = |&at: &usize| !line[..at].ends_with(|letter: char| letter.is_alphabetic());
    let marks = line.match_indices('#').chain(line.match_indices("//")).map(|(at, _)| at);
    &line[..marks.filter(starts_word).min().unwrap_or(line.len())]
}

/// Splits at commas or, as spreadsheets may write them, at semicolons or tabs.
fn split(line: &str) -> anyhow::Result<Vec<String>> {
    let count = |mark: &u8| line.trim().bytes().filter(|byte| byte == mark).count();
    let has_tabs_alone = line.split('\t').all(|field| !field.trim().ends_with(','));
    let marks = [b';'].into_iter().chain(has_tabs_alone.then_some(b'\t'));
    let delimiter = marks.into_iter().find(|mark| count(mark) > 1).unwrap_or(b',');
    let mut csv = csv::ReaderBuilder::new();
    let mut csv = csv.has_headers(false).delimiter(delimiter).from_reader(line.trim().as_bytes());
    let record = csv.records().next().transpose()?.unwrap_or_default();
    let fields = record.iter().map(|field| field.trim().trim_matches('"').to_owned());
    let mut fields: Vec<String> = fields.collect();
    while fields.pop_if(|last| last.is_empty()).is_some() {}
    Ok(fields)
}

/// Only the usual order of columns passes, since the columns are not read by their names.
fn is_header(fields: &[String]) -> bool {
    let has = |index: usize, word| fields[index].to_lowercase().contains(word);
    let starts = |index: usize, letter| fields[index].to_lowercase().starts_with(letter);
    fields.len() == 7 && has(3, "min") && has(4, "max") && starts(5, 'c') && starts(6, 'r')
}

fn parse(fields: &[String]) -> anyhow::Result<Parameter> {
    let [name, kind, start, min, max, c_end, r_end] = fields else {
        let lacks_type = fields.len() == 6 && fields[1].parse::<f64>().is_ok();
        let hint = if lacks_type { ". Add int or float after the name" } else { "" };
        bail!("expected the 7 fields {FORM}, but found {}{hint}", fields.len());
    };
    let is_sendable = !name.is_empty()
        && !name.contains(char::is_control)
        && !name.split_whitespace().any(|word| word.eq_ignore_ascii_case("value"));
    ensure!(is_sendable, "{} cannot be the name of an option", Quoted(name));
    let is_int = match kind.to_lowercase().as_str() {
        "int" => true,
        "float" => false,
        _ => bail!("the type must be int or float, not {}: a line is {FORM}", Quoted(kind)),
    };
    let [start, min, max] = [number("START", start)?, number("MIN", min)?, number("MAX", max)?];
    let [c_end, r_end] = [number("C_END", c_end)?, number("R_END", r_end)?];
    ensure!((min..=max).contains(&start), "START {start} is not from MIN {min} to MAX {max}");
    ensure!(!is_int || min.ceil() <= max.floor(), "no whole number is from {min} to {max}");
    ensure!(c_end.min(r_end) >= MIN_STEP, "C_END and R_END must be above 0");
    Ok(Parameter { name: name.clone(), is_int, start, min, max, c_end, r_end })
}

fn number(column: &str, text: &str) -> anyhow::Result<f64> {
    let value = text.replace('\u{2212}', "-").parse::<f64>().ok();
    value.filter(|value| value.abs() <= MAX_MAGNITUDE).with_context(|| {
        format!("{column} must be a number such as -1.25, up to 1e15, not {}", Quoted(text))
    })
}
