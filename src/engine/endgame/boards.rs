//! Small boards as the solver sees them. Those that play alike from here on, whatever stones they
//! hold, are one class, and a move leads from class to class.

use std::collections::HashMap;

use super::effect::Effect;
use crate::game::{Grid, Player, Position, Rules};

/// A class has a number of this many bits.
pub const CLASS_BITS: usize = 14;

/// A set of boards that is kept for each player. Its value is its place among the marks.
#[derive(Clone, Copy)]
pub enum Mark {
    Won = 0,
    /// Won, or with room for a line.
    Hope = 9,
    /// To be won with one stone.
    Threat = 18,
}

/// X's marks come first, then O's, then the open boards.
pub const MARKS_PER_PLAYER: usize = 27;
pub const OPEN_MARKS: usize = 2 * MARKS_PER_PLAYER;

/// The pairs are by player.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Class {
    /// The class after a stone on each free cell.
    pub next: [[u16; 9]; 2],
    /// The marks of board 0, if it is of this class.
    pub marks: u64,
    /// The cells that may still be played.
    pub free: Grid,
    /// The chance to win the board if stones of either colour fall on it at random.
    pub odds: [f32; 2],
    /// The same, with `ODDS_BITS` binary places.
    pub rounded_odds: [i16; 2],
    pub effects: [Effect; 2],
}

pub const ODDS_BITS: u32 = 6;

impl Class {
    pub fn has(&self, side: usize, mark: Mark) -> bool {
        self.marks >> (side * MARKS_PER_PLAYER + mark as usize) & 1 != 0
    }
}

/// All that matters about a small board.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Future {
    owner: Option<Player>,
    free: Grid,
    /// Each player's `ways_to_win`.
    ways: [u64; 2],
}

pub struct Boards {
    classes: Vec<Class>,
    /// The class of each board that can occur, by its `place`.
    numbers: Vec<Option<u16>>,
    won_is_closed: bool,
}

impl Boards {
    pub fn new(rules: Rules) -> Self {
        let numbers = vec![None; Grid::PAIRS + 2 * Grid::COUNT];
        let mut boards =
            Self { classes: Vec::new(), numbers, won_is_closed: rules.closes_won_boards() };
        boards.number_all([Grid::EMPTY; 2], None, &mut HashMap::new());
        assert!(boards.classes.len() <= 1 << CLASS_BITS);
        boards
    }

    #[inline]
    pub fn class(&self, number: u16) -> &Class {
        &self.classes[usize::from(number)]
    }

    /// The number of a board's class.
    #[inline]
    pub fn number(&self, position: &Position, board: usize) -> u16 {
        let stones = Player::BOTH.map(|player| position.stones(player)[board]);
        self.numbers[self.place(stones, position.owner(board))].expect("every board has a class")
    }

    /// Of a board that has an owner, only the cells to play matter.
    fn place(&self, [x, o]: [Grid; 2], owner: Option<Player>) -> usize {
        let Some(owner) = owner else { return x.pair_index(o) };
        Grid::PAIRS + owner.index() * Grid::COUNT + self.free([x, o], Some(owner)).index()
    }

    fn free(&self, [x, o]: [Grid; 2], owner: Option<Player>) -> Grid {
        if owner.is_some() && self.won_is_closed {
            Grid::EMPTY
        } else {
            !(x | o)
        }
    }

    /// Numbers the class of a board, and of all that can follow it.
    fn number_all(
        &mut self,
        stones: [Grid; 2],
        owner: Option<Player>,
        known: &mut HashMap<Future, u16>,
    ) -> u16 {
        let place = self.place(stones, owner);
        if let Some(number) = self.numbers[place] {
            return number;
        }
        let ([x, o], free) = (stones, self.free(stones, owner));
        let mut next = [[0; 9]; 2];
        for cell in free.spots() {
            for player in Player::BOTH {
                let mut stones = stones;
                stones[player.index()] |= Grid::single(cell);
                let owner = owner.or(stones[player.index()].has_line().then_some(player));
                next[player.index()][cell] = self.number_all(stones, owner, known);
            }
        }
        let ways = if owner.is_some() { [0; 2] } else { [ways_to_win(x, o), ways_to_win(o, x)] };
        let future = Future { owner, free, ways };
        let number = *known.entry(future).or_insert_with(|| self.add(future, next));
        self.numbers[place] = Some(number);
        number
    }

    fn add(&mut self, Future { owner, free, ways }: Future, next: [[u16; 9]; 2]) -> u16 {
        let marks = u64::from(!free.is_empty()) << OPEN_MARKS;
        let mut class = Class { next, marks, free, ..Class::default() };
        for player in Player::BOTH {
            let (side, is_owner) = (player.index(), owner == Some(player));
            let can_win = !Grid::from_bits(ways[side] as u16).is_empty();
            let marks = u64::from(is_owner) << Mark::Won as u8
                | u64::from(is_owner || ways[side] != 0) << Mark::Hope as u8
                | u64::from(can_win) << Mark::Threat as u8;
            class.marks |= marks << (side * MARKS_PER_PLAYER);

            let odds_after = |by: usize, cell: usize| self.class(next[by][cell]).odds[side];
            let sum: f32 = free.spots().map(|cell| odds_after(0, cell) + odds_after(1, cell)).sum();
            class.odds[side] = if is_owner { 1.0 } else { sum / (2 * free.len().max(1)) as f32 };
        }
        class.rounded_odds =
            class.odds.map(|odds| (odds * f32::from(1u8 << ODDS_BITS)).round() as i16);
        class.effects =
            [0, 1].map(|side| Effect::new(&class, side, |cell| self.class(next[side][cell])));
        self.classes.push(class);
        self.classes.len() as u16 - 1
    }
}

/// A bit for each set of free cells that would give `own` a line, and has no part that would.
fn ways_to_win(own: Grid, other: Grid) -> u64 {
    let winners = own.completions() & !other;
    // The first nine bits are for lone cells. Then each line has four: for two of its cells, or all.
    let mut ways = u64::from(winners.bits());
    let is_open = |line: Grid| (line & (other | winners)).is_empty();
    for (line, place) in Grid::LINES.into_iter().zip((9..).step_by(4)) {
        let held = line.spots().position(|cell| own.contains(cell)).unwrap_or(3);
        ways |= u64::from(is_open(line)) << (place + held);
    }
    ways
}
