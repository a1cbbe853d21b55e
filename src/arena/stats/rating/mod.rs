//! Ratings of all players at once, as in Ordo: those under which each player's expected points
//! against its opponents equal the points that it made.

mod anchor;
mod components;
mod fit;
mod link;
mod matrix;
#[cfg(test)]
mod tests;

pub use anchor::Anchor;

use super::elo::{Estimate, LOGISTIC_SCALE};
use super::results::Results;
use components::components;
use fit::Fit;

/// The fit takes time as the cube of the number of players in a group.
pub const MAX_GROUP: usize = 2000;

/// Two players, and their results as the first sees them.
pub type Encounter = ([usize; 2], Results);

#[derive(Clone, Copy, Debug)]
pub struct Rating {
    pub elo: Estimate,
    /// Shared by all who are linked by games, and counted from 1. `None` without a game.
    pub group: Option<usize>,
}

/// Players who are linked by games. Its encounters name them by their place in `members`.
#[derive(Default)]
struct Group {
    members: Vec<usize>,
    encounters: Vec<Encounter>,
}

/// Rates each player. `anchors` has an entry for each: the Elo at which it is fixed, if any. A
/// group without an anchor averages 0.
pub fn rate(anchors: &[Option<f64>], encounters: &[Encounter]) -> Vec<Rating> {
    rate_with(anchors, encounters, Fit::standard_errors)
}

/// The values alone, which take less time.
pub fn rate_roughly(anchors: &[Option<f64>], encounters: &[Encounter]) -> Vec<f64> {
    let ratings = rate_with(anchors, encounters, |fit| vec![0.0; fit.strengths.len()]);
    ratings.into_iter().map(|rating| rating.elo.value).collect()
}

fn rate_with(
    anchors: &[Option<f64>],
    encounters: &[Encounter],
    errors: impl Fn(&Fit) -> Vec<f64>,
) -> Vec<Rating> {
    let mut ratings = vec![Rating { elo: Estimate::UNKNOWN, group: None }; anchors.len()];
    for (group, number) in groups(anchors.len(), encounters).into_iter().zip(1..) {
        for &player in &group.members {
            ratings[player].group = Some(number);
        }
        if group.members.len() > MAX_GROUP {
            continue;
        }
        let fixed = group.members.iter().map(|&player| Some(anchors[player]? / LOGISTIC_SCALE));
        let fit = Fit::new(&fixed.collect::<Vec<_>>(), &group.encounters);
        for ((&player, strength), error) in
            group.members.iter().zip(&fit.strengths).zip(errors(&fit))
        {
            let value = anchors[player].unwrap_or(strength * LOGISTIC_SCALE);
            ratings[player].elo = Estimate::around(value, error * LOGISTIC_SCALE);
        }
    }
    ratings
}

/// In the order of their first players.
fn groups(players: usize, encounters: &[Encounter]) -> Vec<Group> {
    let arcs = encounters.iter().flat_map(|&([a, b], _)| [[a, b], [b, a]]);
    let leaders = components(players, arcs);
    let mut groups: Vec<Group> = (0..players).map(|_| Group::default()).collect();
    let mut places = Vec::new();
    for (player, &leader) in leaders.iter().enumerate() {
        places.push(groups[leader].members.len());
        groups[leader].members.push(player);
    }
    for &([a, b], results) in encounters {
        groups[leaders[a]].encounters.push(([places[a], places[b]], results));
    }
    groups.retain(|group| !group.encounters.is_empty());
    groups
}
