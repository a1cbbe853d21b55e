//! How the figures moved as the games came in.

use serde::Serialize;

use super::pairings::{Counted, Pairings};
use super::rating::rate_roughly;
use super::results::Estimate;
use super::sprt::Sprt;

const MAX_POINTS: usize = 200;
/// Bounds the number of points times the cube of the number of players, and so the time.
const MAX_WORK: usize = 400_000_000;

/// Each list has an entry for each point of the course, or none.
#[derive(Default, Serialize)]
pub struct Course {
    games: Vec<usize>,
    /// In a match of two, that of the first engine.
    elo: Vec<Estimate>,
    llr: Vec<f64>,
    /// In a tournament, those of all engines.
    ratings: Vec<Vec<f32>>,
}

impl Course {
    /// `places` and `anchors` are as they stood at the end.
    pub fn new(
        games: &[Counted],
        places: &[usize],
        anchors: &[Option<f64>],
        sprt: Option<Sprt>,
    ) -> Self {
        let points = (MAX_WORK / places.len().saturating_pow(3).max(1)).min(MAX_POINTS);
        let (mut course, mut pairings, mut count) = (Self::default(), Pairings::default(), 0);
        if points < 2 {
            return course;
        }
        // An even stride does not stop in the middle of a pair.
        for stretch in games.chunks(games.len().div_ceil(points).next_multiple_of(2).max(2)) {
            for &game in stretch {
                pairings.add(game);
            }
            count += stretch.len();
            course.games.push(count);
            let encounters = pairings.arranged(places);
            if let (2, [(_, results)]) = (places.len(), &encounters[..]) {
                course.elo.push(results.elo());
                course.llr.extend(sprt.map(|sprt| sprt.state(results.effective_pairs()).llr));
            } else {
                let ratings = rate_roughly(anchors, &encounters);
                course.ratings.push(ratings.into_iter().map(|rating| rating as f32).collect());
            }
        }
        course
    }
}
