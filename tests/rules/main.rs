//! The rules through the public library: against known answers, and against a plain model.

mod fen;
mod model;
mod properties;
mod vectors;

use ninefold::{Position, Rules};
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use model::Model;

const ALL_RULES: [Rules; 4] = [Rules::Standard, Rules::Classic, Rules::Open, Rules::Tictacku];

fn below(bound: usize, random: &mut Xoshiro256PlusPlus) -> usize {
    random.next_u32() as usize % bound
}

/// Every position of `games` random games under each rule set, beside the model's view of it.
fn random_positions(games: u64) -> impl Iterator<Item = (Position, Model)> {
    ALL_RULES.into_iter().flat_map(move |rules| {
        (0..games).flat_map(move |seed| {
            let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
            let start = (Position::new(rules), Model::new(rules));
            std::iter::successors(Some(start), move |&(mut position, mut model)| {
                let moves = model.legal_moves();
                let square = *moves.get(below(moves.len().max(1), &mut random))?;
                model.play(square);
                position.try_play(square).unwrap();
                Some((position, model))
            })
        })
    })
}
