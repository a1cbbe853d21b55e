//! Along random games, the bit boards agree with the model.

use std::collections::HashSet;

use ninefold::{Rules, Square};

use crate::model::all_squares;
use crate::{random_positions, ALL_RULES};

#[test]
fn moves_and_outcomes_match_the_model() {
    let mut endings = HashSet::new();
    for (position, model) in random_positions(300) {
        let mut moves = model.legal_moves();
        moves.sort_by_key(|square| (square.board(), square.cell()));
        assert_eq!(*position.legal_moves(), moves, "{}", model.fen());
        assert_eq!(position.outcome(), model.outcome(), "{}", model.fen());
        assert_eq!(position.side_to_move(), model.side_to_move());
        assert!(all_squares().all(|square| position.stone_at(square) == model.stone_at(square)));
        endings.extend(position.outcome().map(|outcome| (position.rules(), outcome)));
    }
    assert_eq!(endings.len(), 3 * ALL_RULES.len(), "every ending was met under all rules");
}

#[test]
fn an_illegal_move_names_its_cause_and_changes_nothing() {
    for (position, model) in random_positions(50) {
        for square in all_squares() {
            let mut tried = position;
            let verdict = tried.try_play(square);
            assert_eq!(verdict, model.check(square), "{square} in {}", model.fen());
            assert_eq!(tried == position, verdict.is_err());
        }
    }
}

#[test]
fn squares_are_read_as_they_are_written() {
    for square in all_squares() {
        assert_eq!(square.to_string().parse(), Ok(square));
        assert_eq!(square.to_string().to_uppercase().parse(), Ok(square));
        assert_eq!(Square::from_row_column(square.row(), square.column()), Some(square));
    }
    let d6: Square = "d6".parse().unwrap();
    assert_eq!([d6.row(), d6.column(), d6.board(), d6.cell()], [3, 3, 4, 0]);
    for text in ["", "e", "5e", "e0", "j5", "e10", "e:", "`5", "é", "0000"] {
        assert!(text.parse::<Square>().is_err(), "{text}");
    }
    assert_eq!(Square::from_row_column(0, 9).or(Square::from_row_column(9, 0)), None);
}

#[test]
fn rule_sets_are_read_in_any_letter_case() {
    for rules in ALL_RULES {
        assert_eq!(rules.to_string().to_uppercase().parse(), Ok(rules));
    }
    let error = "chess".parse::<Rules>().unwrap_err();
    assert_eq!(error.to_string(), "the rule sets are standard, classic, open, tictacku");
}
