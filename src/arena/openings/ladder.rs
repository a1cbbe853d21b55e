//! The built-in `ladder` openings.
//!
//! They are stored, not searched for, so that they cost no time and stay the same when the engine
//! changes. docs/match-openings.md says how they were made.

use crate::game::{Game, Position, Rules};

/// One move list a line. No board is won in any, so all are legal under all rules.
const LINES: &str = include_str!("ladder.txt");

pub fn games(rules: Rules) -> Vec<Game> {
    let play = |line: &str| {
        let mut game = Game::new(Position::new(rules));
        for word in line.split_whitespace() {
            game.try_play(word.parse().expect("a square")).expect("a legal move");
        }
        game
    };
    LINES.lines().map(play).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::super::{Openings, CENTRE};
    use super::*;
    use crate::game::Canonical;

    #[test]
    fn every_line_is_its_own_under_all_rules() {
        for rules in Rules::ALL {
            let games = games(rules);
            assert!(games.iter().all(|game| game.moves()[0] == CENTRE && game.moves().len() == 8));
            let distinct: HashSet<_> =
                games.iter().map(|it| Canonical::of(it.position()).key).collect();
            assert_eq!((games.len(), distinct.len()), (5000, 5000));
        }
    }

    /// Records hold this label, and a match resumes only while it stays the same.
    #[test]
    fn a_seed_gives_the_same_lines_in_every_release() {
        assert_eq!(Openings::ladder(Rules::Standard, 1).describe(), "ladder 5520964d");
    }
}
