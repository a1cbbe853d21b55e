//! A real search's say in the forecasts near the root, where one wrong turn costs a whole disproof.

use super::advisor::Advisor;
use super::forecast::Forecast;
use crate::engine::endgame::Goal;
use crate::engine::numbers::rough_exp2;
use crate::engine::Options;
use crate::game::Position;

/// A forecast gets advice from this size on.
const LEAST_SIZE: f32 = 18.0;
/// The search's iterations for each node that is expected, and their limit.
const ITERATION_SHARE: f32 = 0.001;
const MOST_ITERATIONS: u64 = 4000;
/// The search's share in the odds.
const WEIGHT: f32 = 0.8;
/// The search runs so many iterations at a time, so that the prover can be stopped in between.
const SLICE: u64 = 256;
/// Those count as the nodes of a dive that take as long.
pub const SLICE_NODES: u64 = 10 * SLICE;

/// One thread's advice.
pub struct Advice {
    options: Options,
    /// Made when it is first needed, since most threads of most solves never need it.
    advisor: Option<Advisor>,
    /// The position whose search is unfinished, and its iterations so far.
    under_way: Option<(Position, u64)>,
}

impl Advice {
    pub fn new(options: &Options) -> Self {
        Self { options: options.clone(), advisor: None, under_way: None }
    }

    pub fn is_due(forecast: Forecast) -> bool {
        forecast.size >= LEAST_SIZE
    }

    /// Searches for one slice, and gives the better forecast if that was the last. Without the memory
    /// for a search, the forecast stays as it is.
    pub fn work_on(
        &mut self,
        position: &Position,
        goal: Goal,
        forecast: Forecast,
    ) -> Option<Forecast> {
        if self.advisor.is_none() {
            self.advisor = Advisor::new(&self.options).ok();
        }
        let Some(advisor) = &mut self.advisor else { return Some(forecast) };
        let (earlier, (_, score)) = match self.under_way.take() {
            Some((same, earlier)) if same == *position => (earlier, advisor.go_on(position, SLICE)),
            _ => (0, advisor.favourite(position, SLICE)),
        };
        let wanted = ((ITERATION_SHARE * rough_exp2(forecast.size)) as u64).min(MOST_ITERATIONS);
        if earlier + SLICE < wanted {
            self.under_way = Some((*position, earlier + SLICE));
            return None;
        }
        let odds = Forecast::odds_at(score.expected(), goal);
        Some(Forecast { odds: forecast.odds + WEIGHT * (odds - forecast.odds), ..forecast })
    }

    pub fn forget(&mut self) {
        self.under_way = None;
    }
}
