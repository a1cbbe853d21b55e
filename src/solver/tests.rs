//! What the public options cannot ask for. The other tests are in `tests/solve`.

use super::{Query, Solver};
use crate::engine::Options;
use crate::game::Position;

#[test]
fn a_table_of_a_few_entries_changes_no_result() {
    for threads in [1, 2] {
        let mut solver =
            Solver::new(Options { hash_mib: 0, threads, ..Options::default() }).unwrap();
        for row in include_str!("../../tests/vectors/endgames.tsv").lines().skip(1) {
            let [rules, fen, value, best] = row.split('\t').collect::<Vec<_>>()[..] else {
                panic!()
            };
            let position = Position::from_fen(rules.parse().unwrap(), fen).unwrap();
            let solution = solver.solve(Query::new(position).all_moves());
            assert_eq!(solution.bounds().to_string(), value, "{row}");
            for (square, bounds) in solution.moves() {
                assert_eq!(
                    *bounds == solution.bounds(),
                    best.contains(&square.to_string()),
                    "{row}"
                );
            }
        }
    }
}
