//! The network's input: what stands on each small board, seen from the side to move.
//!
//! A pattern in a slot (a board, and whether it is the one to play in) has eight images under the
//! symmetries. Together they make an orbit, whose first-layer rows are computed and kept as one.

use std::sync::LazyLock;

use super::shape::{FACTS, IMAGES};
use super::stance::Stance;
use crate::game::{Grid, Position, Symmetry};

const SLOTS: usize = 18;
/// The patterns of decided boards, whose stones no longer matter.
const WON: u16 = 0;
const LOST: u16 = 1;
const DRAWN: u16 = 2;

/// An orbit, and which of its images is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry(u32);

impl Entry {
    const UNSET: Self = Self(u32::MAX);

    pub fn orbit(self) -> usize {
        self.0 as usize / IMAGES
    }

    /// For each image of the position, the image of the orbit that this board shows there.
    pub fn images(self) -> &'static [u8; IMAGES] {
        &COMPOSITIONS[self.0 as usize % IMAGES]
    }

    fn turned(self, turn: usize) -> Self {
        Self(self.0 - self.0 % IMAGES as u32 + u32::from(self.images()[turn]))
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

/// Every pattern and orbit that can occur.
pub struct Patterns {
    /// A grid's bits read as digits in base 3.
    ternary: [u16; Grid::COUNT],
    by_ternary: Vec<u16>,
    /// Own and enemy stones, by pattern.
    stones: Vec<[Grid; 2]>,
    images: Vec<[u16; IMAGES]>,
    entries: Vec<[Entry; SLOTS]>,
    /// The slot and pattern of each orbit's first image, in order of slot.
    orbits: Vec<(u8, u16)>,
}

impl Patterns {
    pub fn get() -> &'static Self {
        static PATTERNS: LazyLock<Patterns> = LazyLock::new(Patterns::new);
        &PATTERNS
    }

    fn new() -> Self {
        let grids = || (0..Grid::COUNT as u16).map(Grid::from_bits);
        let digits = |grid: Grid| grid.spots().map(|spot| 3u16.pow(spot as u32)).sum();
        let mut patterns = Self {
            ternary: std::array::from_fn(|bits| digits(Grid::from_bits(bits as u16))),
            by_ternary: vec![DRAWN; 3usize.pow(9)],
            stones: vec![[Grid::EMPTY; 2]; usize::from(DRAWN) + 1],
            images: [WON, LOST, DRAWN].map(|pattern| [pattern; IMAGES]).into(),
            entries: Vec::new(),
            orbits: Vec::new(),
        };
        for own in grids().filter(|own| !own.has_line()) {
            let fits = |enemy: &Grid| (own & *enemy).is_empty() && own | *enemy != Grid::FULL;
            for enemy in grids().filter(fits).filter(|enemy| !enemy.has_line()) {
                let code = patterns.code(own, enemy);
                patterns.by_ternary[code] = patterns.stones.len() as u16;
                patterns.stones.push([own, enemy]);
            }
        }
        let turned: Vec<_> = grids().map(|grid| Symmetry::ALL.map(|by| by.grid(grid))).collect();
        for &[own, enemy] in &patterns.stones[patterns.images.len()..] {
            let code =
                |by: usize| patterns.code(turned[own.index()][by], turned[enemy.index()][by]);
            let images = std::array::from_fn(|by| patterns.by_ternary[code(by)]);
            patterns.images.push(images);
        }
        patterns.find_orbits();
        patterns
    }

    fn find_orbits(&mut self) {
        self.entries = vec![[Entry::UNSET; SLOTS]; self.count()];
        for slot in 0..SLOTS {
            for pattern in 0..self.count() {
                if self.entries[pattern][slot] == Entry::UNSET {
                    let orbit = self.orbits.len();
                    self.orbits.push((slot as u8, pattern as u16));
                    for image in 0..IMAGES {
                        let (slot, pattern) = self.image(orbit, image);
                        self.entries[pattern][slot] = Entry((orbit * IMAGES + image) as u32);
                    }
                }
            }
        }
    }

    fn code(&self, own: Grid, enemy: Grid) -> usize {
        usize::from(self.ternary[own.index()] + 2 * self.ternary[enemy.index()])
    }

    pub fn count(&self) -> usize {
        self.stones.len()
    }

    pub fn orbit_count(&self) -> usize {
        self.orbits.len()
    }

    /// The slot and pattern of one image of an orbit.
    pub fn image(&self, orbit: usize, image: usize) -> (usize, usize) {
        let (slot, pattern) = self.orbits[orbit];
        let (slot, pattern) = (usize::from(slot), usize::from(pattern));
        (slot / 9 * 9 + Symmetry::ALL[image].spot(slot % 9), self.images[pattern][image].into())
    }

    /// What each board of a position shows from this stance.
    #[inline]
    pub fn entries(&self, position: &Position, stance: Stance) -> [Entry; 9] {
        let mover = position.side_to_move();
        let playable = position.playable_boards();
        let target = if playable.len() == 1 { playable } else { Grid::EMPTY };
        let [own, enemy] = [mover, !mover].map(|player| position.stones(player));
        let [won, lost] = [mover, !mover].map(|player| position.won(player));
        std::array::from_fn(|board| {
            let open = self.by_ternary[self.code(own[board], enemy[board])];
            let pattern = std::hint::select_unpredictable(won.contains(board), WON, open);
            let pattern = std::hint::select_unpredictable(lost.contains(board), LOST, pattern);
            let slot = board + 9 * usize::from(target.contains(board));
            self.entries[usize::from(pattern)][slot].turned(stance.turn)
        })
    }

    /// The encoder's input, each 0 or 1: the state of the board, and for each side of an open
    /// board its stones, the cells that would win it, whether there is one, and whether the side
    /// can still win it at all.
    pub fn facts(&self, pattern: usize) -> [f32; FACTS] {
        let mut facts = [0.0; FACTS];
        let (state, sides) = facts.split_at_mut(4);
        state[pattern.min(3)] = 1.0;
        if pattern > DRAWN.into() {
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
