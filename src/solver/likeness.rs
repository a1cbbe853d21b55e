//! Small boards that play alike from here on, whatever stones they hold.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::game::{Grid, Player, Position};

/// A class is a number of this many bits.
pub const CLASS_BITS: usize = 14;
/// The first classes are those of won boards: one for each owner and each set of cells to play in.
const WON_CLASSES: usize = 2 * Grid::COUNT;

/// The class of each board that nobody has won.
pub struct Classes {
    /// Each grid's bits, read as digits in base three.
    ternary: [u16; Grid::COUNT],
    by_pattern: Vec<u16>,
}

pub static CLASSES: LazyLock<Classes> = LazyLock::new(Classes::new);

impl Classes {
    fn new() -> Self {
        let grids = || (0..Grid::COUNT as u16).map(Grid::from_bits);
        let digits = |bits| Grid::from_bits(bits as u16).spots().map(|spot| 3u16.pow(spot as u32));
        let ternary = std::array::from_fn(|bits| digits(bits).sum());
        let mut classes = Self { ternary, by_pattern: vec![0; 3usize.pow(9)] };
        let mut known = HashMap::new();
        for x in grids().filter(|x| !x.has_line()) {
            for o in grids().filter(|&o| (o & x).is_empty() && !o.has_line()) {
                let next = (WON_CLASSES + known.len()) as u16;
                let future = (x | o, ways_to_win(x, o), ways_to_win(o, x));
                let pattern = classes.pattern(x, o);
                classes.by_pattern[pattern] = *known.entry(future).or_insert(next);
            }
        }
        assert!(WON_CLASSES + known.len() <= 1 << CLASS_BITS);
        classes
    }

    fn pattern(&self, x: Grid, o: Grid) -> usize {
        usize::from(self.ternary[x.index()] + 2 * self.ternary[o.index()])
    }

    /// Two boards of one class offer the same moves with the same effects, to the end of the game.
    #[inline]
    pub fn of(&self, position: &Position, board: usize) -> u16 {
        let [x, o] = Player::BOTH.map(|player| position.stones(player)[board]);
        if !(position.won(Player::X) | position.won(Player::O)).contains(board) {
            return self.by_pattern[self.pattern(x, o)];
        }
        let cells = if position.closed_boards().contains(board) { Grid::EMPTY } else { !(x | o) };
        2 * cells.bits() + u16::from(position.won(Player::O).contains(board))
    }
}

/// The smallest sets of free cells that would give `own` a line, in a fixed order.
fn ways_to_win(own: Grid, other: Grid) -> [u16; 8] {
    let ways = Grid::LINES.map(|line| (line & other).is_empty().then_some(line & !own));
    let is_smallest =
        |&way: &Grid| !ways.iter().flatten().any(|&part| part != way && part & way == part);
    let mut smallest = [0; 8];
    for (count, way) in ways.into_iter().flatten().filter(is_smallest).enumerate() {
        if !smallest.contains(&way.bits()) {
            smallest[count] = way.bits();
        }
    }
    smallest.sort_unstable();
    smallest
}
