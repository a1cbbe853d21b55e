use std::collections::{HashMap, HashSet};
use std::sync::{mpsc, Arc};
use std::time::{Duration, Instant};

use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::tree::{Key, Lease};
use super::*;
use crate::engine::endgame::ProofTable;
use crate::engine::Diving;
use crate::game::{Bounds, Position, Rules, Square};

/// Counts won boards, prefers no move, and leaves all proofs to the tree.
pub struct Material;

impl Evaluator for Material {
    fn tuning(&self) -> Tuning {
        Tuning { fpu_reduction: 0.0, fpu_slope: 0.0, dive_share: 0.0, ..Tuning::PLAYOUTS }
    }

    fn evaluate(&mut self, position: &Position, _: &[Square], logits: &mut [f32]) -> Opinion {
        logits.fill(0.0);
        let mover = position.side_to_move();
        let lead = position.won(mover).len() as f32 - position.won(!mover).len() as f32;
        Opinion::doubtful(lead / 9.0)
    }
}

/// Gives X the same value everywhere.
struct Constant(f32);

impl Evaluator for Constant {
    fn tuning(&self) -> Tuning {
        Material.tuning()
    }

    fn evaluate(&mut self, position: &Position, _: &[Square], logits: &mut [f32]) -> Opinion {
        logits.fill(0.0);
        Opinion::doubtful([self.0, -self.0][position.side_to_move().index()])
    }
}

pub fn nodes(count: u64) -> Limits {
    Limits { nodes: Some(count), ..Limits::default() }
}

fn search_on(threads: usize, tree: &mut Tree, position: &Position, limits: &Limits) -> Report {
    search_with(Material.tuning(), threads, tree, position, limits)
}

pub fn search_with(
    tuning: Tuning,
    threads: usize,
    tree: &mut Tree,
    position: &Position,
    limits: &Limits,
) -> Report {
    let (signals, table) = (Signals::default(), Arc::new(ProofTable::new(1 << 16).unwrap()));
    let evaluator = || Diving {
        evaluator: Tuned(Material, tuning),
        table: Arc::clone(&table),
        level: crate::engine::endgame::VectorLevel::new(),
    };
    let search = Search::new(tree, position, limits, &signals, Instant::now(), &mut evaluator());
    std::thread::scope(|scope| {
        for _ in 1..threads {
            scope.spawn(|| search.help(&mut evaluator()));
        }
        search.lead(&mut evaluator(), |_| {});
    });
    search.report()
}

fn search(tree: &mut Tree, position: &Position, limits: &Limits) -> Report {
    search_on(1, tree, position, limits)
}

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(1).map(|line| line.split('\t').collect())
}

/// Unfinished positions from random games, with few free cells.
pub fn endings(count: usize, free_cells: usize) -> Vec<Position> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let games = Rules::ALL.into_iter().cycle().filter_map(|rules| {
        let mut position = Position::new(rules);
        let free = |at: &Position| -> usize {
            (!at.closed_boards()).spots().map(|board| at.free_cells(board).len()).sum()
        };
        while !position.is_over() && free(&position) > free_cells {
            let moves = position.legal_moves();
            position.play(moves[random.next_u32() as usize % moves.len()]);
        }
        (!position.is_over()).then_some(position)
    });
    games.take(count).collect()
}

/// The exact value by plain negamax: 100 less the plies for a win, and so on.
pub fn exact_value(position: &Position) -> i32 {
    if let Some(outcome) = position.outcome() {
        return 100 * i32::from(outcome.value_for(position.side_to_move()));
    }
    let moves = position.legal_moves();
    let best = moves.iter().map(|&square| -exact_value(&position.after(square))).max().unwrap();
    best - best.signum()
}

fn proven_value(score: Score) -> i32 {
    match score {
        Score::Win(plies) => 100 - i32::from(plies),
        Score::Loss(plies) => i32::from(plies) - 100,
        Score::Draw => 0,
        Score::Expected(_) => panic!("not proven"),
    }
}

#[test]
fn endgame_vectors_are_proven_with_any_threads_and_memory() {
    for (threads, mebibytes) in [(1, 16), (3, 16), (2, 1)] {
        let mut tree = Tree::with_mebibytes(mebibytes);
        for row in rows(include_str!("../../../tests/vectors/endgames.tsv")) {
            let position = Position::from_fen(row[0].parse().unwrap(), row[1]).unwrap();
            let report = search_on(threads, &mut tree, &position, &nodes(5_000_000));
            let value = proven_value(report.lines[0].score).signum();
            assert_eq!(["loss", "draw", "win"][(value + 1) as usize], row[2], "{}", row[1]);
            assert!(row[3].contains(&report.best_move().unwrap().to_string()), "{}", row[1]);
        }
    }
}

#[test]
fn the_only_move_is_found_even_with_no_time() {
    let mut tree = Tree::with_mebibytes(1);
    let pitfalls = rows(include_str!("../../../tests/vectors/pitfalls.tsv"));
    for row in pitfalls.filter(|row| row[5] != "-") {
        let position = Position::from_fen(row[1].parse().unwrap(), row[2]).unwrap();
        for count in [0, 1000] {
            let best = search(&mut tree, &position, &nodes(count)).best_move();
            assert_eq!(best, row[5].parse().ok(), "{}", row[0]);
        }
    }
}

#[test]
fn wins_are_shortest_and_losses_longest() {
    let mut tree = Tree::with_mebibytes(4);
    for position in endings(400, 9) {
        let report = search(&mut tree, &position, &Limits::default());
        let value = exact_value(&position);
        assert_eq!(proven_value(report.lines[0].score), value, "{}", position.fen());
        let reply = -exact_value(&position.after(report.best_move().unwrap()));
        assert_eq!(reply - reply.signum(), value, "{}", position.fen());
    }
}

#[test]
fn every_line_is_proven_when_all_are_asked_for() {
    let mut tree = Tree::with_mebibytes(4);
    for position in endings(100, 8) {
        let report = search(&mut tree, &position, &Limits { lines: 81, ..Limits::default() });
        assert_eq!(report.lines.len(), position.legal_moves().len());
        for line in report.lines {
            let value = -exact_value(&position.after(line.moves[0]));
            assert_eq!(proven_value(line.score).signum(), value.signum());
        }
    }
}

#[test]
fn a_restricted_search_leaves_no_false_proof_behind() {
    let mut tree = Tree::with_mebibytes(4);
    for position in endings(100, 8) {
        let square = position.legal_moves()[0];
        let limits = Limits { moves: vec![square], ..Limits::default() };
        assert_eq!(search(&mut tree, &position, &limits).best_move(), Some(square));
        let score = search(&mut tree, &position, &Limits::default()).lines[0].score;
        assert_eq!(proven_value(score).signum(), exact_value(&position).signum());
    }
}

#[test]
fn the_subtree_is_kept_and_a_cleared_tree_repeats_itself() {
    let mut tree = Tree::with_mebibytes(16);
    let start = Position::new(Rules::Standard).after(Square::new(4, 4));
    let first = search(&mut tree, &start, &nodes(20_000));
    assert_eq!(first.nodes, 20_000);

    let expected = &first.lines[0].moves;
    let later = search(&mut tree, &start.after(expected[0]).after(expected[1]), &nodes(0));
    assert!(later.lines[0].visits > 0);
    assert_eq!(later.lines[0].moves, expected[2..]);

    tree.clear();
    assert_eq!(search(&mut tree, &start, &nodes(20_000)).lines, first.lines);
}

#[test]
fn positions_with_one_key_play_alike() {
    let mut transpositions = 0;
    for start in endings(200, 7) {
        let (mut known, mut waiting) = (HashMap::new(), vec![start]);
        while let Some(position) = waiting.pop() {
            let first: Position = *known.entry(Key::of(&position)).or_insert(position);
            assert_eq!(first.legal_moves()[..], position.legal_moves()[..]);
            assert_eq!(exact_value(&first), exact_value(&position));
            transpositions += usize::from(first != position && !position.is_over());
            waiting.extend(position.legal_moves().iter().map(|&square| position.after(square)));
        }
    }
    assert!(transpositions > 1000, "{transpositions}");
}

/// How many more blocks of replies than positions a search leaves in its tree.
fn repeated_blocks(position: &Position, first_shared_ply: f32) -> usize {
    let (mut tree, signals, limits) = (Tree::with_mebibytes(64), Signals::default(), nodes(2000));
    let evaluator =
        &mut Tuned(Material, Tuning { first_shared_ply, mate_budget: 0.0, ..Material.tuning() });
    Search::new(&mut tree, position, &limits, &signals, Instant::now(), evaluator)
        .lead(evaluator, |_| {});

    let view = tree.pool.view();
    let (mut blocks, mut keys) = (HashSet::new(), HashSet::new());
    let mut unwalked = vec![(*position, &tree.pool.root_slots()[..position.legal_moves().len()])];
    while let Some((parent, moves)) = unwalked.pop() {
        for node in moves.iter().filter(|node| node.replies().is_some_and(|at| blocks.insert(at))) {
            let position = parent.after(node.square());
            keys.insert(Key::of(&position));
            unwalked.push((position, view.peek(node).unwrap()));
        }
    }
    blocks.len() - keys.len()
}

#[test]
fn a_late_position_has_one_block_of_replies_however_it_is_reached() {
    let positions = endings(20, 20);
    for position in &positions {
        // Now and then two positions take each other's slot.
        let repeats = repeated_blocks(position, Tuning::NETWORK.first_shared_ply);
        assert!(repeats <= 5, "{repeats} in {}", position.fen());
    }
    assert!(positions.iter().any(|position| repeated_blocks(position, 81.0) > 50));
}

#[test]
fn a_rescue_keeps_the_better_searched_of_two_blocks() {
    let (pool, lease) = (Pool::new(1 << 20).unwrap(), &mut Lease::default());
    let position = Position::new(Rules::Standard);
    let [searched, twin, fresh, ..] = pool.root_slots() else { panic!() };
    let expand = |node, visits, lease: &mut Lease| {
        let view = pool.view();
        assert!(view.add_replies(node, 1, lease, |replies| replies[0].add_visits(visits)).is_ok());
        view.share_replies(node, Key::of(&position));
    };
    expand(searched, 100, lease);
    pool.view().adopt_replies(twin, Key::of(&position)).unwrap();
    pool.swap(lease);
    expand(fresh, 1, lease);

    let key = || Some(Key::of(&position));
    for node in [searched, twin] {
        let replies = pool.view().enter(node, key, lease).ok().flatten().unwrap();
        assert_eq!(replies[0].visits(), 100);
    }
    assert_eq!(searched.replies(), twin.replies());
}

#[test]
fn a_worker_that_comes_late_to_a_swap_does_not_wait_for_the_others() {
    let (pool, lease) = (Pool::new(1 << 20).unwrap(), Lease::default());
    pool.swap(&lease);
    let (sender, receiver) = mpsc::channel();
    std::thread::scope(|scope| {
        let _round_of_another = pool.view();
        scope.spawn(|| {
            pool.swap(&lease);
            sender.send(()).unwrap();
        });
        assert!(receiver.recv_timeout(Duration::from_secs(20)).is_ok());
    });
}

#[test]
fn proofs_are_right_with_the_networks_constants_and_sharing_that_begins_inside_the_tree() {
    for row in rows(include_str!("../../../tests/vectors/endgames.tsv")) {
        let position = Position::from_fen(row[0].parse().unwrap(), row[1]).unwrap();
        let tuning = Tuning { first_shared_ply: position.ply() as f32 + 4.0, ..Tuning::NETWORK };
        let report =
            search_with(tuning, 2, &mut Tree::with_mebibytes(1), &position, &nodes(5_000_000));
        let value = proven_value(report.lines[0].score).signum();
        assert_eq!(["loss", "draw", "win"][(value + 1) as usize], row[2], "{}", row[1]);
    }
}

#[test]
fn whole_games_in_the_least_memory_give_legal_lines() {
    for (threads, rules) in [1, 2, 4, 1].into_iter().zip(Rules::ALL) {
        let mut tree = Tree::with_mebibytes(1);
        let mut position = Position::new(rules);
        let mut fullest = 0;
        while !position.is_over() {
            let limits = Limits { lines: 3, ..nodes(8_000) };
            let report = search_on(threads, &mut tree, &position, &limits);
            for line in &report.lines {
                let mut end = position;
                line.moves.iter().for_each(|&square| end.try_play(square).unwrap());
            }
            fullest = fullest.max(report.hashfull);
            position.play(report.best_move().unwrap());
        }
        assert_eq!(fullest, 1000);
        assert_eq!(search(&mut tree, &position, &nodes(10)).best_move(), None);
    }
}

#[test]
fn counts_and_values_stay_right_past_32_bits() {
    const EARLIER: u64 = (1 << 32) - 1000;
    let mut tree = Tree::with_mebibytes(16);
    let (position, signals) = (Position::new(Rules::Standard), Signals::default());
    let limits = Limits { moves: vec![Square::new(4, 4)], ..nodes(5_000) };
    let run = |tree: &mut Tree| {
        let evaluator = &mut Constant(0.25);
        let search = Search::new(tree, &position, &limits, &signals, Instant::now(), evaluator);
        search.lead(evaluator, |_| {});
        search.report().lines.remove(0)
    };
    run(&mut tree);
    let node = &tree.pool.root_slots()[0];
    node.add_visits(EARLIER);
    tree.pool.view().peek(node).unwrap()[0].add_visits(EARLIER);

    let line = run(&mut tree);
    assert_eq!(line.visits, EARLIER + 10_000);
    assert!(matches!(line.score, Score::Expected(value) if (value - 0.25).abs() < 0.001));
}

#[test]
fn a_mate_limit_finds_a_win_exactly_when_one_is_that_short() {
    let mut tree = Tree::with_mebibytes(4);
    for (position, plies) in endings(400, 10).into_iter().zip((0..8).cycle()) {
        let report =
            search(&mut tree, &position, &Limits { mate: Some(plies), ..Limits::default() });
        let is_found = matches!(report.lines[0].score, Score::Win(found) if found <= plies);
        assert_eq!(
            is_found,
            exact_value(&position) >= 100 - i32::from(plies),
            "{}",
            position.fen()
        );
    }
}

#[test]
fn a_lone_move_is_played_at_once_on_the_clock() {
    let movetime = Some(Duration::from_secs(3600));
    let limits = Limits { movetime, moves: vec![Square::new(0, 0)], ..Limits::default() };
    let report = search(&mut Tree::with_mebibytes(1), &Position::new(Rules::Standard), &limits);
    assert_eq!((report.nodes, report.best_move()), (0, Some(Square::new(0, 0))));
}

#[test]
fn a_proof_is_played_at_once_on_the_clock_however_many_lines_are_wanted() {
    let fen = "9/xxxxxx1xx/9/oo1oo1oo1/9/9/o8/o8/9 x 9 0000";
    let position = Position::from_fen(Rules::Standard, fen).unwrap();
    let limits = Limits { movetime: Some(Duration::from_secs(5)), lines: 3, ..Limits::default() };
    let report = search(&mut Tree::with_mebibytes(1), &position, &limits);
    assert_eq!((report.nodes, report.lines[0].score), (0, Score::Win(1)));
}

#[test]
fn a_helper_keeps_to_the_time_without_its_leader() {
    let (mut tree, signals) = (Tree::with_mebibytes(1), Signals::default());
    let limits = Limits::default().movetime(Duration::from_millis(5)).nodes(20_000_000);
    let position = Position::new(Rules::Standard);
    let search =
        Search::new(&mut tree, &position, &limits, &signals, Instant::now(), &mut Material);
    search.help(&mut Material);
    assert!(search.report().nodes < 1_000_000);
}

#[test]
fn a_mate_is_found_in_a_tree_that_has_no_room_left() {
    let mut tree = Tree::with_mebibytes(1);
    let wins = endings(400, 10).into_iter().filter(|it| (93..=97).contains(&exact_value(it)));
    let mut count = 0;
    for position in wins {
        search(&mut tree, &position, &nodes(0));
        let (view, lease) = (tree.pool.view(), &mut Lease::default());
        while view.add_replies(&Node::default(), 81, lease, |_| {}).is_ok() {}
        drop(view);
        let report = search(&mut tree, &position, &Limits { mate: Some(7), ..Limits::default() });
        assert!(matches!(report.lines[0].score, Score::Win(..=7)), "{}", position.fen());
        assert!(report.lines[0].moves.len() > 1);
        count += 1;
    }
    assert!(count > 10);
}

#[test]
fn a_line_that_gets_no_more_visits_outlasts_the_swaps_of_the_memory() {
    let (mut tree, position) = (Tree::with_mebibytes(1), Position::new(Rules::Standard));
    let only = |square, count| nodes(count).moves([square]);
    let (neglected, other) = (Square::new(4, 4), Square::new(0, 0));
    let before = search(&mut tree, &position, &only(neglected, 1000)).lines.remove(0);
    // A proof ends its visits.
    tree.pool.root_slots()[0].set_proof(proof::Proof::DRAW);
    let limits = Limits { lines: 2, ..nodes(30_000).moves([neglected, other]) };
    let report = search(&mut tree, &position, &limits);
    assert_eq!(report.hashfull, 1000);
    assert!(before.moves.len() > 2 && report.lines.iter().any(|line| line.moves == before.moves));
}

#[test]
fn news_from_a_store_adds_to_a_proof_that_another_thread_has_just_made() {
    let (mut tree, signals, limits) = (Tree::with_mebibytes(1), Signals::default(), nodes(0));
    let position = Position::new(Rules::Standard);
    let search =
        Search::new(&mut tree, &position, &limits, &signals, Instant::now(), &mut Material);
    let node = &search.root.moves[0];
    for news in [Bounds::UNKNOWN, Bounds::exactly(Verdict::Win)] {
        node.set_proof(proof::Proof::OPEN);
        search.take_in(|square| {
            if square != node.square() {
                return Bounds::UNKNOWN;
            }
            node.set_proof(proof::Proof::win(4));
            news
        });
        assert_eq!(node.proof(), proof::Proof::win(4));
    }
}
