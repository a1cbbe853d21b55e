//! Plays one game in each lane of a vector. All instruction sets share this code.
//!
//! The games keep in step, so the side to move is the same in all. Player 0 is the one who moves
//! first. Boards and cells are single bits, so that a cell is also the board that it sends to.
//!
//! A closure would not inherit the caller's instruction set, hence the plain loops.

use std::hint::black_box;

use super::batch::Tally;
use super::lanes::Lanes;
use super::priors::threatened_boards;
use super::random::{Seeds, Streams};
use super::LANES;
use crate::game::{Grid, Position, Rules};

/// Where the number of a board's vacant cells stands, above the cells themselves.
const COUNT_SHIFT: i32 = 12;
/// The number of boards that wins under `Rules::Tictacku`.
const TICTACKU_BOARDS: u16 = 5;

/// Plays a batch, one vector after another.
#[inline(always)]
pub fn play<V: Lanes, const TAKE_WINS: bool>(position: &Position, seeds: &Seeds) -> Tally {
    // A vector in memory makes the compiler align the stack, and so its spills.
    black_box(V::zero());
    let mut tally = Tally::default();
    for first_lane in (0..LANES).step_by(V::WIDTH) {
        let mut streams = Streams::<V>::new(seeds, first_lane);
        let mut games = Games::<V>::new(position);
        while !games.live.is_all_zero() {
            games.advance::<0, TAKE_WINS>(streams.draw());
            games.advance::<1, TAKE_WINS>(streams.draw());
        }
        tally += games.tally();
    }
    tally
}

/// A finished game goes on making meaningless moves, but `won`, `score` and `plies` stand still.
struct Games<V> {
    rules: Rules,
    /// By board, its vacant cells and their number; zero once it is closed.
    vacant: [V; 9],
    /// By board, the stones of player 0. In an open board, what else is not vacant is player 1's.
    stones: [V; 9],
    /// By board, the number of vacant cells in it and in all the boards before it.
    running_count: [V; 9],
    /// The boards that are not closed.
    open: V,
    /// The same, but zero once the game is over.
    live: V,
    /// The board that the mover must play in, or zero for a free choice.
    forced: V,
    /// By player, the boards that they own.
    won: [V; 2],
    /// By player, the number of those.
    score: [V; 2],
    /// By player, the boards where they have two in a line and the third cell is vacant.
    threats: [V; 2],
    plies: V,
}

impl<V: Lanes> Games<V> {
    #[inline(always)]
    fn new(position: &Position) -> Self {
        let players = [position.side_to_move(), !position.side_to_move()];
        let open = !position.closed_boards();
        let sent_to = position.last_move().map_or(Grid::EMPTY, |last| Grid::single(last.cell()));
        let mut games = Self {
            rules: position.rules(),
            vacant: [V::zero(); 9],
            stones: [V::zero(); 9],
            running_count: [V::zero(); 9],
            open: V::splat(open.bits()),
            live: V::splat(if position.is_over() { 0 } else { open.bits() }),
            forced: V::splat((sent_to & open).bits()),
            won: [V::zero(); 2],
            score: [V::zero(); 2],
            threats: [V::zero(); 2],
            plies: V::zero(),
        };
        let mut running_count = 0;
        for board in 0..9 {
            let cells = if open.contains(board) { position.free_cells(board) } else { Grid::EMPTY };
            running_count += cells.len() as u16;
            games.vacant[board] = V::splat(cells.bits() | (cells.len() as u16) << COUNT_SHIFT);
            games.stones[board] = V::splat(position.stones(players[0])[board].bits());
            games.running_count[board] = V::splat(running_count);
        }
        for (side, player) in players.into_iter().enumerate() {
            games.won[side] = V::splat(position.won(player).bits());
            games.score[side] = V::splat(position.won(player).len() as u16);
            games.threats[side] = V::splat(threatened_boards(position, player).bits());
        }
        games
    }

    /// Makes one move in every game, given sixteen random bits for each.
    #[inline(always)]
    fn advance<const MOVER: usize, const TAKE_WINS: bool>(&mut self, random: V) {
        let one = V::splat(1);
        self.plies = self.plies.add(one.unless(self.live.is_zero()));
        if TAKE_WINS {
            self.take_win::<MOVER>();
        }

        let (board, random) = self.choose_board(random);
        let mut up_to = [board.is_zero(); 8];
        for (index, mask) in up_to.iter_mut().enumerate() {
            *mask = V::splat(2 << index).exceeds(board);
        }
        let (vacant, stones) =
            (first_where(&up_to, &self.vacant), first_where(&up_to, &self.stones));
        let count = vacant.shr(COUNT_SHIFT);
        let cell = vacant.nth_spot(random.mul_high(count));

        let sides = [stones, V::splat(Grid::FULL.bits()).without(vacant.or(stones))];
        let own = sides[MOVER].or(cell);
        let no_line = own.lacks_line();
        let mut left = vacant.sub(V::splat(1 << COUNT_SHIFT)).sub(cell);
        let mut removed = one;
        let mut taken = board.and(self.live).unless(no_line);
        if TAKE_WINS {
            self.update_threats(MOVER, board, own, left);
            self.update_threats(1 - MOVER, board, sides[1 - MOVER], left);
        }
        if self.rules.closes_won_boards() {
            left = left.only_if(no_line);
            removed = V::select(no_line, one, count);
        } else {
            taken = taken.without(self.won[0].or(self.won[1]));
        }

        for index in 0..9 {
            let here = board.equals(V::splat(1 << index));
            self.vacant[index] = V::select(here, left, self.vacant[index]);
            if MOVER == 0 {
                self.stones[index] = V::select(here, own, self.stones[index]);
            }
            let removed = if index < 8 { removed.only_if(up_to[index]) } else { removed };
            self.running_count[index] = self.running_count[index].sub(removed);
        }
        self.open = self.open.without(board.only_if(left.is_zero()));
        self.forced = cell.and(self.open);
        self.award(MOVER, taken);
        self.live = self.live.and(self.open).only_if(self.has_not_won(MOVER));
    }

    /// The board to play in, and random bits that say nothing about that choice. A free choice
    /// weighs each board by its vacant cells, so that all moves are equally likely.
    #[inline(always)]
    fn choose_board(&self, random: V) -> (V, V) {
        let is_free = self.forced.is_zero();
        let total = self.running_count[8];
        let rank = random.mul_high(total);
        let mut up_to = [is_free; 8];
        let mut boards = [V::splat(1 << 8); 9];
        for index in 0..8 {
            up_to[index] = self.running_count[index].exceeds(rank);
            boards[index] = V::splat(1 << index);
        }
        let board = V::select(is_free, first_where(&up_to, &boards), self.forced);
        (board, V::select(is_free, random.mul_low(total), random))
    }

    /// Ends the games that the mover can win with this move.
    #[inline(always)]
    fn take_win<const MOVER: usize>(&mut self) {
        let playable = V::select(self.forced.is_zero(), self.live, self.forced.and(self.live));
        let unowned = playable.without(self.won[0].or(self.won[1]));
        let mut deciding = if self.rules == Rules::Tictacku {
            unowned.only_if(self.score[MOVER].equals(V::splat(TICTACKU_BOARDS - 1)))
        } else {
            self.won[MOVER].completions(unowned)
        };
        if matches!(self.rules, Rules::Standard | Rules::Tictacku) {
            // Taking the last open board wins on the count, unless the mover is behind.
            let is_last = self.live.and(self.live.sub(V::splat(1))).is_zero();
            let is_behind = self.score[1 - MOVER].exceeds(self.score[MOVER]);
            deciding = deciding.or(self.live.only_if(is_last).unless(is_behind));
        }
        let winning = deciding.and(self.threats[MOVER]);
        self.award(MOVER, winning);
        self.live = self.live.only_if(winning.is_zero());
    }

    #[inline(always)]
    fn update_threats(&mut self, side: usize, board: V, stones: V, vacant: V) {
        let threat = board.unless(stones.completions(vacant).is_zero());
        self.threats[side] = self.threats[side].without(board).or(threat);
    }

    #[inline(always)]
    fn award(&mut self, side: usize, board: V) {
        self.won[side] = self.won[side].or(board);
        self.score[side] = self.score[side].add(V::splat(1).unless(board.is_zero()));
    }

    /// True where a player has not won outright.
    #[inline(always)]
    fn has_not_won(&self, side: usize) -> V::Mask {
        if self.rules == Rules::Tictacku {
            V::splat(TICTACKU_BOARDS).exceeds(self.score[side])
        } else {
            self.won[side].lacks_line()
        }
    }

    #[inline(always)]
    fn tally(&self) -> Tally {
        let (first, second) = (self.standing(0), self.standing(1));
        Tally {
            games: V::WIDTH as u64,
            wins: V::splat(1).only_if(first.exceeds(second)).sum(),
            losses: V::splat(1).only_if(second.exceeds(first)).sum(),
            plies: self.plies.sum(),
        }
    }

    /// A number that is greater for the winner of a finished game, and equal in a draw.
    #[inline(always)]
    fn standing(&self, side: usize) -> V {
        let tie_break = if self.rules == Rules::Classic { V::zero() } else { self.score[side] };
        V::select(self.has_not_won(side), tie_break, V::splat(10))
    }
}

/// The value at the first true mask, or else the last value. The masks after a true one are all
/// true, which allows a tree of choices in place of a chain.
#[inline(always)]
fn first_where<V: Lanes>(masks: &[V::Mask; 8], values: &[V; 9]) -> V {
    let mut pairs = [values[8]; 4];
    for (pair, value) in pairs.iter_mut().enumerate() {
        *value = V::select(masks[2 * pair], values[2 * pair], values[2 * pair + 1]);
    }
    let low = V::select(masks[1], pairs[0], pairs[1]);
    let high = V::select(masks[5], pairs[2], V::select(masks[7], pairs[3], values[8]));
    V::select(masks[3], low, high)
}
