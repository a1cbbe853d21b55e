use super::*;
use crate::engine::sparring::RandomPlayer;
use crate::game::{Outcome, Player, Rules, Symmetry};

fn search(position: &Position, limits: MinimaxLimits) -> MinimaxReport {
    minimax(position, &position.legal_moves(), limits, || false, |_| ()).unwrap()
}

fn to_depth(depth: u32) -> MinimaxLimits {
    MinimaxLimits { depth: Some(depth), nodes: None }
}

/// The unfinished positions of a random game.
fn random_game(rules: Rules, seed: u64) -> Vec<Position> {
    let mut player = RandomPlayer::new(seed);
    let next = |position: &Position| Some(position.after(player.choose(&position.legal_moves())?));
    std::iter::successors(Some(Position::new(rules)), next).filter(|at| !at.is_over()).collect()
}

/// The same score without pruning or ordering.
fn plain_minimax(position: &Position, ply: i32, horizon: i32) -> i32 {
    if let Some(outcome) = position.outcome() {
        return i32::from(outcome.value_for(position.side_to_move())) * (WIN - ply);
    }
    if ply == horizon {
        return position.winning_move().map_or_else(|| evaluate(position), |_| WIN - ply - 1);
    }
    let score = |&square: &Square| -plain_minimax(&position.after(square), ply + 1, horizon);
    position.legal_moves().iter().map(score).max().unwrap()
}

#[test]
fn pruning_changes_neither_score_nor_line() {
    for rules in Rules::ALL {
        for position in (0..3).flat_map(|seed| random_game(rules, seed)) {
            let report = search(&position, to_depth(3));
            let score = plain_minimax(&position, 0, 3);
            assert_eq!(report.score, MinimaxScore::new(score), "{}", position.fen());

            let mut along = position;
            for (ply, &square) in (1..=3).zip(&report.pv) {
                along.try_play(square).unwrap();
                assert_eq!(plain_minimax(&along, ply, 3) * (-1i32).pow(ply as u32), score);
            }
        }
    }
}

#[test]
fn it_solves_the_endgames() {
    for line in include_str!("../../../../tests/vectors/endgames.tsv").lines().skip(1) {
        let fields: Vec<&str> = line.split('\t').collect();
        let [rules, fen, value, best_moves] = fields[..] else { panic!("{line}") };
        let mut position = Position::from_fen(rules.parse().unwrap(), fen).unwrap();
        let report = search(&position, MinimaxLimits::default());
        assert!(best_moves.contains(&report.pv[0].to_string()), "{line}");

        let (mover, plies) = (position.side_to_move(), report.pv.len() as i32);
        let (score, outcome) = match value {
            "win" => (MinimaxScore::Mate(plies), Outcome::Win(mover)),
            "loss" => (MinimaxScore::Mate(-plies), Outcome::Win(!mover)),
            _ => (MinimaxScore::Estimate(0), Outcome::Draw),
        };
        for square in report.pv {
            position.try_play(square).unwrap();
        }
        assert_eq!((report.score, position.outcome()), (score, Some(outcome)), "{line}");
    }
}

#[test]
fn it_reports_each_depth_and_keeps_to_its_root_moves() {
    let start = Position::new(Rules::Standard);
    let corners = ["a1", "i9"].map(|square| square.parse().unwrap());
    let mut reports = Vec::new();
    let last = minimax(&start, &corners, to_depth(4), || false, |it| reports.push(it.clone()));
    assert_eq!(reports.iter().map(|report| report.depth).collect::<Vec<_>>(), [1, 2, 3, 4]);
    assert!(reports.iter().all(|report| corners.contains(&report.pv[0])));
    assert_eq!(last.as_ref(), reports.last());
    assert_eq!(minimax(&start, &[], to_depth(4), || false, |_| ()), None);
}

#[test]
fn it_stops_when_told_but_always_has_a_move() {
    let start = Position::new(Rules::Standard);
    let to_nodes = |nodes| MinimaxLimits { depth: None, nodes: Some(nodes) };
    assert_eq!(search(&start, to_nodes(5000)).nodes, 5000);
    assert_eq!(search(&start, to_nodes(0)).depth, 1);
    assert_eq!(search(&start, to_depth(0)).depth, 1);

    let mut polls = 0;
    let twentieth_poll = || {
        polls += 1;
        polls >= 20
    };
    let report =
        minimax(&start, &start.legal_moves(), MinimaxLimits::default(), twentieth_poll, |_| ());
    assert!(report.unwrap().nodes <= 20 * NODES_BETWEEN_POLLS);
}

#[test]
fn the_evaluation_is_symmetric() {
    for position in Rules::ALL.into_iter().flat_map(|rules| random_game(rules, 7)) {
        for symmetry in Symmetry::ALL {
            assert_eq!(evaluate(&symmetry.position(&position)), evaluate(&position));
        }
    }
}

#[test]
fn it_beats_the_random_player_under_all_rules() {
    for rules in Rules::ALL {
        let wins = (0..20).filter(|&seed| {
            let (side, mut random) = (Player::BOTH[seed % 2], RandomPlayer::new(seed as u64));
            let mut position = Position::new(rules);
            while let Some(square) = random.choose(&position.legal_moves()) {
                let is_ours = position.side_to_move() == side;
                position.play(if is_ours { search(&position, to_depth(4)).pv[0] } else { square });
            }
            position.outcome() == Some(Outcome::Win(side))
        });
        assert!(wins.count() >= 19, "{rules}");
    }
}
