//! Who scored what against whom.

use std::collections::BTreeMap;

use super::results::Results;

/// All that a game adds to the results. Scores are in half points.
#[derive(Clone, Copy, Debug)]
pub struct Counted {
    /// The entrants who played X and O.
    pub players: [usize; 2],
    pub x_score: usize,
    /// What X scored as O, if this game completes a pair.
    pub earlier_score: Option<usize>,
    /// How often the same players have played this very game before.
    pub earlier_copies: u64,
}

/// Results by the two entrants, as the lower one sees them.
#[derive(Default)]
pub struct Pairings(BTreeMap<[usize; 2], Results>);

impl Pairings {
    pub fn add(&mut self, game: Counted) {
        let Counted { players: [x, o], x_score, earlier_score, earlier_copies } = game;
        let results = self.0.entry([x.min(o), x.max(o)]).or_default();
        let mut seen_by_x = if x < o { *results } else { results.reversed() };
        seen_by_x.games[x_score] += 1;
        if let Some(earlier_score) = earlier_score {
            seen_by_x.unpaired[earlier_score] -= 1;
            seen_by_x.pairs[earlier_score + x_score] += 1;
        } else {
            seen_by_x.unpaired[x_score] += 1;
        }
        seen_by_x.repeats += u64::from(earlier_copies > 0);
        seen_by_x.twins += earlier_copies;
        *results = if x < o { seen_by_x } else { seen_by_x.reversed() };
    }

    /// Each entrant's results against all that it met, by its place.
    pub fn totals(&self, places: &[usize]) -> Vec<Results> {
        let mut totals = vec![Results::default(); places.len()];
        for (&[first, second], &results) in &self.0 {
            totals[places[first]] += results;
            totals[places[second]] += results.reversed();
        }
        totals
    }

    /// Every pairing, with each entrant replaced by its place, sorted, and seen by the lower place.
    pub fn arranged(&self, places: &[usize]) -> Vec<([usize; 2], Results)> {
        let arrange = |(players, results): (&[usize; 2], &Results)| {
            let [a, b] = players.map(|entrant| places[entrant]);
            ([a.min(b), a.max(b)], if a < b { *results } else { results.reversed() })
        };
        let mut pairings: Vec<_> = self.0.iter().map(arrange).collect();
        pairings.sort_by_key(|&(players, _)| players);
        pairings
    }
}
