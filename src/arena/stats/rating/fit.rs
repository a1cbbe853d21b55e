//! The most likely strengths of one group under the Bradley-Terry model, by Newton's method. A
//! difference of strengths is the logarithm of the odds, and a draw is half a win.

use super::matrix::Cholesky;
use super::{components, Encounter, Results};

const MAX_STEPS: usize = 200;
/// In units of strength, each 174 Elo. A longer step could overshoot where the odds are long.
const LONGEST_STEP: f64 = 1.5;
const TOLERANCE: f64 = 1e-7;
/// The variance of the points of two games that a coin decides.
const COIN_VARIANCE: f64 = 0.5;

pub struct BradleyTerry {
    pub strengths: Vec<f64>,
    links: Vec<Link>,
    /// The players that stay in place. With no anchor the first one does, until all are centred.
    is_held: Vec<bool>,
    is_centred: bool,
}

impl BradleyTerry {
    pub fn new(anchors: &[Option<f64>], encounters: &[Encounter]) -> Self {
        let start = anchors.iter().find_map(|&anchor| anchor);
        let mut fit = Self {
            strengths: anchors.iter().map(|anchor| anchor.or(start).unwrap_or(0.0)).collect(),
            links: Link::all(anchors.len(), encounters),
            is_held: anchors.iter().map(Option::is_some).collect(),
            is_centred: start.is_none(),
        };
        fit.is_held[0] |= fit.is_centred;
        for _ in 0..MAX_STEPS {
            if fit.improve() < TOLERANCE {
                break;
            }
        }
        if fit.is_centred {
            let mean = fit.strengths.iter().sum::<f64>() / anchors.len() as f64;
            fit.strengths.iter_mut().for_each(|strength| *strength -= mean);
        }
        fit
    }

    fn expected_score(&self, link: &Link) -> f64 {
        1.0 / (1.0 + (-link.across(&self.strengths)).exp())
    }

    /// How fast a link's expected points grow with the difference of its strengths.
    fn slope(&self, link: &Link) -> f64 {
        let score = self.expected_score(link);
        link.results.count() as f64 * (score * (1.0 - score)).max(1e-9)
    }

    /// The matrix of how each player's expected points change with each strength.
    fn slopes(&self) -> Cholesky {
        let mut rows: Vec<Vec<f64>> = (1..=self.strengths.len()).map(|n| vec![0.0; n]).collect();
        for link in &self.links {
            let ([a, b], slope) = (link.players, self.slope(link));
            rows[a][a] += slope;
            rows[b][b] += slope;
            if !self.is_held[a] && !self.is_held[b] {
                rows[a.max(b)][a.min(b)] -= slope;
            }
        }
        Cholesky::new(rows)
    }

    /// How far each strength must move for the players to expect these extra points.
    fn response(&self, slopes: &Cholesky, mut points: Vec<f64>) -> Vec<f64> {
        points
            .iter_mut()
            .zip(&self.is_held)
            .filter(|(_, &held)| held)
            .for_each(|(it, _)| *it = 0.0);
        slopes.solve(&mut points);
        points
    }

    /// Takes one step, and returns the most that it changed a difference.
    fn improve(&mut self) -> f64 {
        let mut surplus = vec![0.0; self.strengths.len()];
        for link in &self.links {
            let points = link.results.count() as f64 * (link.score - self.expected_score(link));
            surplus[link.players[0]] += points;
            surplus[link.players[1]] -= points;
        }
        let step = self.response(&self.slopes(), surplus);
        let length = self.links.iter().map(|link| link.across(&step).abs()).fold(0.0, f64::max);
        let share = (LONGEST_STEP / length).min(1.0);
        self.strengths.iter_mut().zip(step).for_each(|(strength, step)| *strength += share * step);
        length
    }

    /// The scatter of each link's points, carried through the fit (the sandwich estimator). Errors
    /// are relative to the anchors, or else to the average.
    pub fn standard_errors(&self) -> Vec<f64> {
        let (players, slopes) = (self.strengths.len(), self.slopes());
        let shift = if self.is_centred { 1.0 / players as f64 } else { 0.0 };
        // Entry [i][j] is how far a point for player j moves the rating of player i.
        let influences: Vec<Vec<f64>> = (0..players)
            .map(|i| (0..players).map(|j| f64::from(i == j) - shift).collect())
            .map(|points| self.response(&slopes, points))
            .collect();
        let variances = self.links.iter().map(|link| {
            // The fit follows a link's own luck, and so hides some of its scatter: all of it, for
            // a sweep. That part, the leverage, is put back as if a coin had decided it.
            let [a, b] = link.players.map(|player| link.across(&influences[player]));
            let hidden = self.slope(link) * (a - b) * COIN_VARIANCE;
            let seen = link.results.variance_around(self.expected_score(link));
            (link, seen + hidden * link.results.redundancy().powi(2))
        });
        let variances: Vec<(&Link, f64)> = variances.collect();
        let error = |influence: &Vec<f64>| {
            let parts = variances.iter().map(|(link, it)| link.across(influence).powi(2) * it);
            parts.sum::<f64>().sqrt()
        };
        influences.iter().map(error).collect()
    }
}

/// The games of two players, as the fit takes them.
struct Link {
    pub players: [usize; 2],
    pub results: Results,
    /// The first player's share of the points.
    pub score: f64,
}

impl Link {
    /// Whoever wins every game would be infinitely strong, so, as in Ordo, it is rated as if it had
    /// dropped half a point. The same goes for whoever loses every game, and for a whole class of
    /// players that never dropped a point to those below it.
    pub fn all(players: usize, encounters: &[Encounter]) -> Vec<Self> {
        let took_points = encounters.iter().flat_map(|&([a, b], results)| {
            [(results.score() > 0.0).then_some([a, b]), (results.score() < 1.0).then_some([b, a])]
        });
        let classes = components(players, took_points.flatten());
        // The winning and the losing class of an encounter that is between two.
        let sweep = |&([a, b], results): &Encounter| {
            let order = if results.score() > 0.5 { [a, b] } else { [b, a] };
            (classes[a] != classes[b]).then_some(order.map(|player| classes[player]))
        };
        let (mut won, mut lost) = (vec![0.0; players], vec![0.0; players]);
        for encounter in encounters {
            if let Some([winner, loser]) = sweep(encounter) {
                won[winner] += encounter.1.effective_games();
                lost[loser] += encounter.1.effective_games();
            }
        }
        let link = |encounter: &Encounter| {
            let &(players, results) = encounter;
            // Of a single game, half a point would leave the winner level.
            let dropped = sweep(encounter)
                .map_or(0.0, |[winner, loser]| 0.5 / f64::min(won[winner], lost[loser]).max(2.0));
            Self { players, results, score: results.score().clamp(dropped, 1.0 - dropped) }
        };
        encounters.iter().map(link).collect()
    }

    /// The first player's value less the second's.
    pub fn across(&self, values: &[f64]) -> f64 {
        values[self.players[0]] - values[self.players[1]]
    }
}
