//! The games of two players, as the fit takes them.

use super::components::components;
use super::{Encounter, Results};

pub struct Link {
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
