use std::ops::AddAssign;

use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::batch::{BatchResults, Playouts};
use super::random::{Seeds, GROUP};
use super::{PlayoutEvaluator, LANES};
use crate::engine::search::Evaluator;
use crate::engine::simd::Simd;
use crate::game::{Position, Rules, Square};

impl AddAssign for BatchResults {
    fn add_assign(&mut self, other: Self) {
        self.games += other.games;
        self.wins += other.wins;
        self.losses += other.losses;
        self.plies += other.plies;
    }
}

/// Every position of some random games of each rule set, the finished ones included.
fn positions(games: usize) -> Vec<Position> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut positions = Vec::new();
    for rules in Rules::ALL.repeat(games) {
        positions.extend(std::iter::successors(Some(Position::new(rules)), |position| {
            let moves = position.legal_moves();
            let index = (random.next_u32() as usize).checked_rem(moves.len())?;
            Some(position.after(moves[index]))
        }));
    }
    positions
}

/// Scales sixteen random bits to below `count`, and returns the bits that this leaves over.
fn scale(bits: u16, count: usize) -> (usize, u16) {
    let product = usize::from(bits) * count;
    (product >> 16, product as u16)
}

/// The board that random bits choose for the move after one in `previous`.
fn model_board(position: &Position, previous: Option<usize>, bits: [u16; 2]) -> Option<usize> {
    let moves = position.legal_moves();
    let boards = moves.iter().map(|square| square.board());
    let others: Vec<usize> = boards.filter(|&board| Some(board) != previous).collect();
    let leaves = scale(bits[0], moves.len()).0 < others.len();
    if leaves {
        Some(others[scale(bits[1], others.len()).0])
    } else {
        previous
    }
}

/// A batch played one game at a time, with `Position` and the library's generator.
fn model_batch(start: &Position, seed: u64, take_wins: bool) -> BatchResults {
    let seeds = Seeds::draw(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
    let mut tally = BatchResults::default();
    for lane in 0..LANES {
        let mut random = seeds.generator(lane / GROUP);
        let mut draw = || (random.next_u64() >> (lane % GROUP * 16)) as u16;
        let mut position = *start;
        let mut next_board = model_board(start, None, [0, draw()]);
        while let (Some(board), false) = (next_board, position.is_over()) {
            let cells: Vec<usize> = position.free_cells(board).spots().collect();
            let (rank, spare_bits) = scale(draw(), cells.len());
            let win = if take_wins { position.winning_move() } else { None };
            position.play(win.unwrap_or(Square::new(board, cells[rank])));
            next_board = model_board(&position, Some(board), [spare_bits, draw()]);
        }
        let value = position.outcome().unwrap().value_for(start.side_to_move());
        let plies = (position.ply() - start.ply()) as u64;
        tally +=
            BatchResults { games: 1, wins: (value > 0).into(), losses: (value < 0).into(), plies };
    }
    tally
}

#[test]
fn every_path_plays_the_games_of_the_model() {
    for (seed, position) in (0..).zip(positions(20)) {
        let expected = model_batch(&position, seed, true);
        for simd in Simd::supported() {
            assert_eq!(Playouts::new(simd, seed).play(&position), expected, "{simd}: {position:?}");
        }
    }
}

#[test]
fn paths_stay_in_step_from_batch_to_batch() {
    let batches = |simd, seed| {
        let mut playouts = Playouts::new(simd, seed);
        [Position::new(Rules::Standard); 200].map(|start| playouts.play(&start))
    };
    let expected = batches(Simd::Portable, 7);
    assert_ne!(expected[0], expected[1]);
    assert_ne!(batches(Simd::Portable, 8), expected);
    for simd in Simd::supported() {
        assert_eq!(batches(simd, 7), expected, "{simd}");
    }
}

/// So the model, and with it every path, makes all legal moves equally likely.
#[test]
fn unless_it_takes_wins_the_model_has_the_known_outcomes_and_length() {
    let table = include_str!("../../../tests/vectors/start.tsv");
    let rows: Vec<Vec<&str>> = table.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert_eq!(rows.len(), Rules::ALL.len());
    for row in rows {
        let start = Position::new(row[0].parse().unwrap());
        let mut tally = BatchResults::default();
        for seed in 0..1_000 {
            tally += model_batch(&start, seed, false);
        }
        let draws = tally.games - tally.wins - tally.losses;
        let measures =
            [(tally.wins, 0.01), (draws, 0.01), (tally.losses, 0.01), (tally.plies, 0.15)];
        for ((total, tolerance), expected) in measures.into_iter().zip(&row[2..]) {
            let mean = total as f64 / tally.games as f64;
            assert!(
                (mean - expected.parse::<f64>().unwrap()).abs() < tolerance,
                "{mean} in {row:?}"
            );
        }
    }
}

#[test]
fn the_evaluator_sees_a_win_in_one_and_ranks_moves_that_allow_one_last() {
    let mut evaluator = PlayoutEvaluator::new(Simd::best(), 5);
    let (mut wins, mut blunders) = (0, 0);
    // The logits leave out wins on the count, which need all boards but one or two closed.
    let is_early = |position: &&Position| !position.is_over() && position.closed_boards().len() < 7;
    for position in positions(50).iter().filter(is_early) {
        let moves = position.legal_moves();
        let mut logits = vec![f32::NAN; moves.len()];
        let value = evaluator.evaluate(position, &moves, &mut logits).value;
        assert!((-1.0..=1.0).contains(&value) && logits.iter().all(|logit| logit.is_finite()));

        let best = (0..moves.len()).max_by(|&a, &b| logits[a].total_cmp(&logits[b])).unwrap();
        let allows_win = |square: &Square| position.after(*square).winning_move().is_some();
        if position.winning_move().is_some() {
            wins += 1;
            assert!(value >= 1.0 && position.after(moves[best]).is_over(), "{position:?}");
        } else if moves.iter().any(allows_win) && !moves.iter().all(allows_win) {
            blunders += 1;
            assert!(!allows_win(&moves[best]), "{position:?}");
        }
    }
    assert!(wins > 100 && blunders > 100);
}
