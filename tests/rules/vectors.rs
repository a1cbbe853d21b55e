//! The known answers of `tests/vectors`.

use ninefold::{Outcome, Player, Position, Rules};

/// The rows of a table, without its header.
fn rows<const COLUMNS: usize>(table: &str) -> Vec<[&str; COLUMNS]> {
    let lines = table.lines().skip(1);
    let rows: Vec<_> =
        lines.map(|line| line.split('\t').collect::<Vec<_>>().try_into().unwrap()).collect();
    assert!(!rows.is_empty());
    rows
}

fn result(position: &Position) -> &'static str {
    match position.outcome() {
        Some(Outcome::Win(Player::X)) => "p1win",
        Some(Outcome::Win(Player::O)) => "p2win",
        Some(Outcome::Draw) => "draw",
        None => "none",
    }
}

fn assert_perft(position: &Position, counts: &str) {
    assert_eq!(position.perft(0), 1);
    for (depth, count) in (1..).zip(counts.split(' ')) {
        let (rules, fen) = (position.rules(), position.fen());
        assert_eq!(position.perft(depth).to_string(), count, "{rules} {fen}, depth {depth}");
    }
}

#[test]
fn perft_from_the_empty_board() {
    for [rules, counts, ..] in rows::<6>(include_str!("../vectors/start.tsv")) {
        assert_perft(&Position::new(rules.parse().unwrap()), counts);
    }
}

#[test]
fn move_lists_lead_to_their_positions() {
    for [rules, moves, fen, expected, counts] in rows(include_str!("../vectors/positions.tsv")) {
        let mut position = Position::new(rules.parse().unwrap());
        for square in moves.split_whitespace() {
            position.try_play(square.parse().unwrap()).unwrap();
        }
        assert_eq!(position.fen(), fen);
        assert_eq!(Position::from_fen(position.rules(), fen), Ok(position));
        assert_eq!(result(&position), expected, "{rules} {fen}");
        assert_perft(&position, counts);
    }
}

#[test]
fn pitfalls_are_avoided() {
    for [case, rules, fen, expected, moves, _] in rows(include_str!("../vectors/pitfalls.tsv")) {
        let position = Position::from_fen(rules.parse().unwrap(), fen).unwrap();
        assert_eq!(result(&position), expected, "{case}");
        assert_eq!(position.legal_moves().len().to_string(), moves, "{case}");
    }
}

#[test]
fn games_recorded_by_cutegames_end_as_it_says() {
    let games: Vec<&str> = include_str!("../vectors/cutegames.pgn").split("[Event ").collect();
    assert_eq!(games[1..].len(), 2);
    for game in &games[1..] {
        let tag = |name| game.split_once(name).unwrap().1.split('"').nth(1).unwrap();
        let mut position = Position::from_fen(Rules::Classic, tag("[FEN")).unwrap();
        let opening = position.ply();
        for square in game.split_whitespace().skip_while(|&word| word != "1.").flat_map(str::parse)
        {
            position.try_play(square).unwrap();
        }
        assert_eq!((position.ply() - opening).to_string(), tag("[PlyCount"));
        assert_eq!((tag("[Result"), result(&position)), ("1-0", "p1win"));
    }
}
