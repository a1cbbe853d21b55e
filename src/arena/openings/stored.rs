//! The sets of openings inside the program. They are stored, so that they cost no time and stay the
//! same when the engine changes. docs/match-openings.md says how they were made.

use crate::game::{Game, Position, Rules};

#[derive(Clone, Copy)]
pub struct StoredOpenings {
    pub name: &'static str,
    /// The length of every line.
    pub plies: usize,
    /// One move list a line. No board is won in any, so all are legal under all rules.
    lines: &'static str,
}

impl StoredOpenings {
    /// Lines that start as games on CodinGame's ladder do.
    pub const LADDER: Self = Self { name: "ladder", plies: 8, lines: include_str!("ladder.txt") };
    /// Lines that end on the edge between a win and a draw.
    pub const SHARP: Self = Self { name: "sharp", plies: 20, lines: include_str!("sharp.txt") };

    pub(super) fn games(self, rules: Rules) -> Vec<Game> {
        let play = |line: &str| {
            let mut game = Game::new(Position::new(rules));
            for word in line.split_whitespace() {
                game.try_play(word.parse().expect("a square")).expect("a legal move");
            }
            game
        };
        self.lines.lines().map(play).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::super::Openings;
    use super::*;
    use crate::game::Canonical;

    #[test]
    fn every_line_is_its_own_under_all_rules() {
        for (set, count) in [(StoredOpenings::LADDER, 5000), (StoredOpenings::SHARP, 2000)] {
            for rules in Rules::ALL {
                let games = set.games(rules);
                assert!(games.iter().all(|game| game.moves().len() == set.plies));
                let distinct: HashSet<_> =
                    games.iter().map(|it| Canonical::of(it.position()).key).collect();
                assert_eq!((games.len(), distinct.len()), (count, count));
            }
        }
    }

    /// Records hold this label, and a match resumes only while it stays the same.
    #[test]
    fn a_seed_gives_the_same_lines_in_every_release() {
        let label = |set| Openings::stored(set, Rules::Standard, 1).describe();
        assert_eq!(label(StoredOpenings::LADDER), "ladder 5520964d");
        assert_eq!(label(StoredOpenings::SHARP), "sharp 03d43fe3");
    }
}
