//! One option that is being tuned.

use std::fmt;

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
