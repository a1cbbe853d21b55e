//! The network's input: what stands on each small board, seen from the side to move.
//!
//! A pattern in a slot (a board, and whether it is the one to play in) has eight images under the
//! symmetries. Together they make an orbit, whose first-layer rows are computed and kept as one.
//! In its first image, an orbit's pattern is the first of its family: those that differ by a symmetry.

use std::sync::LazyLock;

use super::shape::{FACTS, IMAGES};
use super::stance::Stance;
use crate::game::{Grid, Position, Symmetry};

const SLOTS: usize = 18;
/// The patterns of decided boards, whose stones no longer matter.
const WON: u16 = 0;
const LOST: u16 = IMAGES as u16;
const DRAWN: u16 = 2 * IMAGES as u16;

/// An orbit, and which of its images is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry(u32);

impl Entry {
    pub fn orbit(self) -> usize {
        self.0 as usize / IMAGES
    }

    /// For each image of the position, the image of the orbit that this board shows there.
    pub fn images(self) -> &'static [u8; IMAGES] {
        &COMPOSITIONS[self.0 as usize % IMAGES]
    }
}

/// `COMPOSITIONS[a][b]` is the symmetry that does `a` and then `b`.
static COMPOSITIONS: [[u8; IMAGES]; IMAGES] = {
    let mut table = [[0; IMAGES]; IMAGES];
    let mut index = 0;
    while index < IMAGES * IMAGES * IMAGES {
        let (a, b, both) = (index / 64, index / 8 % 8, index % 8);
        let [first, second, candidate] = [Symmetry::ALL[a], Symmetry::ALL[b], Symmetry::ALL[both]];
        // A corner and an edge pin a symmetry down.
        if second.spot(first.spot(0)) == candidate.spot(0)
            && second.spot(first.spot(1)) == candidate.spot(1)
        {
            table[a][b] = both as u8;
        }
        index += 1;
    }
    table
};

/// Every pattern that can occur. Its number is `IMAGES` times its family, plus the symmetry that
/// makes it of the family's first pattern. So a symmetric pattern has several numbers.
pub struct Patterns {
    /// By the `pair_index` of own and enemy stones.
    numbers: Vec<u16>,
    /// The entries of the first family on a board that is not the one to play in: by the stance's
    /// turn, the board, and the pattern's own symmetry. Those of the other families follow them.
    first_entries: [[[u32; IMAGES]; 9]; IMAGES],
    /// Own and enemy stones, by pattern.
    stones: Vec<[Grid; 2]>,
}

impl Patterns {
    pub fn get() -> &'static Self {
        static PATTERNS: LazyLock<Patterns> = LazyLock::new(Patterns::new);
        &PATTERNS
    }

    fn new() -> Self {
        let grids = || (0..Grid::COUNT as u16).map(Grid::from_bits);
        let mut patterns = Self {
            numbers: vec![DRAWN; Grid::PAIRS],
            first_entries: [[[0; IMAGES]; 9]; IMAGES],
            stones: vec![[Grid::EMPTY; 2]; usize::from(DRAWN) + IMAGES],
        };
        for line in grids().filter(|grid| grid.has_line()) {
            for other in grids().filter(|&other| (line & other).is_empty()) {
                patterns.numbers[line.pair_index(other)] = WON;
                patterns.numbers[other.pair_index(line)] = LOST;
            }
        }
        for own in grids().filter(|own| !own.has_line()) {
            let fits = |enemy: &Grid| (own & *enemy).is_empty() && own | *enemy != Grid::FULL;
            for enemy in grids().filter(fits).filter(|enemy| !enemy.has_line()) {
                if patterns.numbers[own.pair_index(enemy)] == DRAWN {
                    for [own, enemy] in Symmetry::ALL.map(|by| [by.grid(own), by.grid(enemy)]) {
                        patterns.numbers[own.pair_index(enemy)] = patterns.stones.len() as u16;
                        patterns.stones.push([own, enemy]);
                    }
                }
            }
        }
        for (turn, symmetry) in Symmetry::ALL.into_iter().enumerate() {
            for (stance, &image) in COMPOSITIONS[turn].iter().enumerate() {
                for slot in 0..9 {
                    patterns.first_entries[stance][symmetry.spot(slot)][turn] =
                        (slot * patterns.count()) as u32 + u32::from(image);
                }
            }
        }
        patterns
    }

    pub fn count(&self) -> usize {
        self.stones.len()
    }

    fn family_count(&self) -> usize {
        self.count() / IMAGES
    }

    /// Orbits are numbered in order of their first image's slot.
    pub fn orbit_count(&self) -> usize {
        SLOTS * self.family_count()
    }

    /// The slot and pattern of one image of an orbit.
    pub fn image(&self, orbit: usize, image: usize) -> (usize, usize) {
        let (slot, family) = (orbit / self.family_count(), orbit % self.family_count());
        (slot / 9 * 9 + Symmetry::ALL[image].spot(slot % 9), family * IMAGES + image)
    }

    /// What a board of a position shows from this stance.
    #[inline(always)]
    pub fn entry(&self, position: &Position, stance: Stance, board: usize) -> Entry {
        let mover = position.side_to_move();
        let (own, enemy) = (position.stones(mover)[board], position.stones(!mover)[board]);
        let mut pattern = self.numbers[own.pair_index(enemy)];
        // Where play goes on in a won board, both sides may have a line there.
        if !position.rules().closes_won_boards() {
            pattern =
                position.owner(board).map_or(pattern, |it| if it == mover { WON } else { LOST });
        }
        let (family, turn) = (usize::from(pattern) / IMAGES, usize::from(pattern) % IMAGES);
        let is_target = position.playable_boards() == Grid::single(board);
        let first = self.first_entries[stance.turn % IMAGES][board][turn];
        Entry(first + (family * IMAGES + usize::from(is_target) * 9 * self.count()) as u32)
    }

    /// The encoder's input, each 0 or 1: the state of the board, and for each side of an open
    /// board its stones, the cells that would win it, whether there is one, and whether the side
    /// can still win it at all.
    pub fn facts(&self, pattern: usize) -> [f32; FACTS] {
        let mut facts = [0.0; FACTS];
        let (state, sides) = facts.split_at_mut(4);
        state[(pattern / IMAGES).min(3)] = 1.0;
        if pattern >= usize::from(DRAWN) + IMAGES {
            let [own, enemy] = self.stones[pattern];
            for (facts, (side, other)) in sides.chunks_mut(20).zip([(own, enemy), (enemy, own)]) {
                let threats = side.completions() & !other;
                side.spots().for_each(|cell| facts[cell] = 1.0);
                threats.spots().for_each(|cell| facts[9 + cell] = 1.0);
                facts[18] = f32::from(!threats.is_empty());
                facts[19] = f32::from((!other).has_line());
            }
        }
        facts
    }
}
