//! How long a run may last, and how its learning rate falls towards the end.

use std::time::Instant;

/// The rest of the time is for the last match.
const TRAINING_PART: f64 = 0.92;
/// The rate falls to zero over this last part of the training.
const ANNEALED_PART: f64 = 0.5;
/// A first generation that takes all the time still learns at this part of the rate.
const LEAST_HEAT: f64 = 0.02;

#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub started: Instant,
    pub minutes: f64,
    /// The number of the run's last generation.
    pub generations: Option<u64>,
}

impl Budget {
    pub fn minutes_spent(&self) -> f64 {
        self.started.elapsed().as_secs_f64() / 60.0
    }

    pub fn is_spent(&self) -> bool {
        self.minutes_spent() >= self.minutes
    }

    /// Whether this generation may be trained, if the one before took `pace` minutes. There is
    /// always time for a first one.
    pub fn allows(&self, generation: u64, pace: Option<f64>) -> bool {
        pace.is_none_or(|pace| self.minutes_spent() + pace < TRAINING_PART * self.minutes)
            && self.generations.is_none_or(|last| generation <= last)
    }

    /// The part of the full rate that applies now, with so many generations done. The clock has no
    /// say until late, so a run that ends by its generations can be repeated exactly.
    pub fn heat(&self, generations: f64) -> f32 {
        let by_time = self.minutes_spent() / (TRAINING_PART * self.minutes);
        let by_count = self.generations.map_or(0.0, |last| generations / last as f64);
        ((1.0 - by_time.max(by_count)) / ANNEALED_PART).clamp(LEAST_HEAT, 1.0) as f32
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn the_rate_falls_in_the_second_half_of_the_nearer_limit() {
        let started = Instant::now().checked_sub(Duration::from_secs(6)).unwrap();
        let by_count = Budget { started, minutes: 1e6, generations: Some(8) };
        assert_eq!(
            [0.0, 4.0, 6.0, 8.0].map(|done| by_count.heat(done).to_string()),
            ["1", "1", "0.5", "0.02"]
        );
        assert!(by_count.allows(8, Some(1.0)) && !by_count.allows(9, None));
        assert!(!by_count.allows(1, Some(1e6)));

        let by_time = Budget { minutes: 0.1 / 0.75 / TRAINING_PART, ..by_count };
        assert!(by_time.heat(0.0) <= 0.5);
    }
}
