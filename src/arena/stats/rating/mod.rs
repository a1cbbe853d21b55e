//! Ratings of all players at once, as in Ordo: those under which each player's expected points
//! against its opponents equal the points that it made.

mod fit;
mod matrix;
#[cfg(test)]
mod tests;

use std::str::FromStr;

use super::results::{Estimate, Results, LOGISTIC_SCALE};
use fit::BradleyTerry;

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
    rate_with(anchors, encounters, BradleyTerry::standard_errors)
}

/// The values alone, which take less time.
pub fn rate_roughly(anchors: &[Option<f64>], encounters: &[Encounter]) -> Vec<f64> {
    let ratings = rate_with(anchors, encounters, |fit| vec![0.0; fit.strengths.len()]);
    ratings.into_iter().map(|rating| rating.elo.value).collect()
}

fn rate_with(
    anchors: &[Option<f64>],
    encounters: &[Encounter],
    errors: impl Fn(&BradleyTerry) -> Vec<f64>,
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
        let fit = BradleyTerry::new(&fixed.collect::<Vec<_>>(), &group.encounters);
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

/// The strongly connected components of a directed graph: for each node, the lowest one
/// that it can both reach and be reached from.
fn components(nodes: usize, arcs: impl Iterator<Item = [usize; 2]>) -> Vec<usize> {
    let (mut forward, mut backward) = (vec![Vec::new(); nodes], vec![Vec::new(); nodes]);
    for [from, to] in arcs {
        forward[from].push(to);
        backward[to].push(from);
    }
    // Each entry is the root of the latest search that came by.
    let (mut reached, mut leaders) = (vec![None; nodes], vec![None; nodes]);
    for root in 0..nodes {
        if leaders[root].is_none() {
            flood(root, &forward, &mut reached, |node| leaders[node].is_none());
            flood(root, &backward, &mut leaders, |node| reached[node] == Some(root));
        }
    }
    leaders.into_iter().flatten().collect()
}

/// Marks all that can be reached from `root` through open nodes.
fn flood(
    root: usize,
    neighbours: &[Vec<usize>],
    marks: &mut [Option<usize>],
    is_open: impl Fn(usize) -> bool,
) {
    let mut pending = vec![root];
    while let Some(node) = pending.pop() {
        if is_open(node) && marks[node].replace(root) != Some(root) {
            pending.extend(&neighbours[node]);
        }
    }
}

const MAX_ELO: f64 = 10_000.0;

/// A player whose rating is given.
#[derive(Clone, Debug)]
pub struct Anchor {
    pub name: String,
    pub elo: f64,
}

impl FromStr for Anchor {
    type Err = String;

    /// Reads `NAME=ELO`. The name may hold `=` too.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = || {
            let (name, elo) = text.rsplit_once('=')?;
            let elo = elo.trim().parse().ok().filter(|elo: &f64| elo.abs() <= MAX_ELO)?;
            Some(Self { name: name.into(), elo })
        };
        parse().ok_or(format!("an anchor is NAME=ELO, with an Elo within {MAX_ELO} of 0"))
    }
}

impl Anchor {
    /// The Elo at which each of these players is fixed. Spaces around a name do not matter.
    pub fn assign(anchors: &[Self], names: &[String]) -> anyhow::Result<Vec<Option<f64>>> {
        let mut fixed = vec![None; names.len()];
        for Self { name, elo } in anchors {
            let exact = names.iter().position(|known| known == name);
            let Some(player) = exact.or(names.iter().position(|known| known.trim() == name.trim()))
            else {
                let some = &names[..names.len().min(20)];
                anyhow::bail!("--anchor: no player is named {name:?}; the names include {some:?}");
            };
            let earlier = fixed[player].replace(*elo);
            anyhow::ensure!(earlier.is_none(), "--anchor names {name:?} twice");
        }
        Ok(fixed)
    }
}
