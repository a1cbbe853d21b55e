//! Plays one game in each lane of a vector. All instruction sets share this code.
//!
//! The games keep in step, so the side to move is the same in all. Player 0 is the one who moves
//! first. Boards and cells are single bits, so that a cell is also the board that it sends to.
//!
//! A closure would not inherit the caller's instruction set, hence the plain loops.

use super::lanes::Lanes;
use super::priors::threatened_boards;
use crate::game::{Grid, Position, Rules, TICTACKU_BOARDS};

/// Where the number of a board's vacant cells stands, above the cells themselves.
const COUNT_SHIFT: i32 = 12;

/// How many fields `LaneGames::for_each_field` visits, and where `live` comes among them.
pub const FIELDS: usize = 29;
pub const LIVE_FIELD: usize = FIELDS - 1;

/// A finished game goes on making meaningless moves, but `won`, `score` and `plies` stand still.
#[derive(Clone, Copy)]
pub struct LaneGames<V> {
    rules: Rules,
    /// By board, its vacant cells and their number; zero once it is closed.
    vacant: [V; 9],
    /// By board, the stones of player 0. In an open board, what else is not vacant is player 1's.
    stones: [V; 9],
    /// The boards that are not closed.
    open: V,
    /// The same, but zero once the game is over.
    pub live: V,
    /// The board that the mover must play in, or zero for a free choice.
    forced: V,
    /// The board that the mover will play in.
    board: V,
    /// By player, the boards that they own.
    won: [V; 2],
    /// By player, the number of those.
    score: [V; 2],
    /// By player, the boards where they have two in a line and the third cell is vacant.
    threats: [V; 2],
    pub plies: V,
}

impl<V: Lanes> LaneGames<V> {
    #[inline(always)]
    pub fn new(position: &Position) -> Self {
        let players = [position.side_to_move(), !position.side_to_move()];
        let open = !position.closed_boards();
        let sent_to = position.sent_to().map_or(Grid::EMPTY, Grid::single);
        let mut games = Self {
            rules: position.rules(),
            vacant: [V::zero(); 9],
            stones: [V::zero(); 9],
            open: V::splat(open.bits()),
            live: V::splat(if position.is_over() { 0 } else { open.bits() }),
            forced: V::splat((sent_to & open).bits()),
            board: V::zero(),
            won: [V::zero(); 2],
            score: [V::zero(); 2],
            threats: [V::zero(); 2],
            plies: V::zero(),
        };
        for board in 0..9 {
            let cells = if open.contains(board) { position.free_cells(board) } else { Grid::EMPTY };
            games.vacant[board] = V::splat(cells.bits() | (cells.len() as u16) << COUNT_SHIFT);
            games.stones[board] = V::splat(position.stones(players[0])[board].bits());
        }
        for (side, player) in players.into_iter().enumerate() {
            games.won[side] = V::splat(position.won(player).bits());
            games.score[side] = V::splat(position.won(player).len() as u16);
            games.threats[side] = V::splat(threatened_boards(position, player).bits());
        }
        games
    }

    /// Visits every field that moves change, `FIELDS` in all.
    #[inline(always)]
    pub fn for_each_field(&mut self, mut visit: impl FnMut(usize, &mut V)) {
        for board in 0..9 {
            visit(board, &mut self.vacant[board]);
            visit(9 + board, &mut self.stones[board]);
        }
        for side in 0..2 {
            visit(18 + side, &mut self.won[side]);
            visit(20 + side, &mut self.score[side]);
            visit(22 + side, &mut self.threats[side]);
        }
        visit(24, &mut self.open);
        visit(25, &mut self.forced);
        visit(26, &mut self.board);
        visit(27, &mut self.plies);
        visit(LIVE_FIELD, &mut self.live);
    }

    /// Chooses the board of the first move.
    #[inline(always)]
    pub fn begin(&mut self, random: V) {
        let (any_board, _) = self.choose_board_except(V::zero(), random);
        self.board = self.forced.or(any_board.only_if(self.forced.is_zero()));
    }

    /// Makes one move in every game, a winning one if it can, and chooses the board of the next.
    #[inline(always)]
    pub fn advance<const MOVER: usize>(&mut self, random: [V; 2]) {
        let one = V::splat(1);
        self.plies = self.plies.add(one.unless(self.live.is_zero()));
        self.take_win::<MOVER>();

        let board = self.board;
        let (vacant, stones) = (at_board(&self.vacant, board), at_board(&self.stones, board));
        let count = vacant.shr(COUNT_SHIFT);
        let cell = vacant.nth_spot(random[0].mul_high(count));

        // A free reply goes to another board or stays in this one. Neither choice waits for `cell`.
        // The low half of the product above is still random, whichever cell the high half chose.
        let (other, others_count) = self.choose_board_except(board, random[1]);
        let rank = random[0].mul_low(count).mul_high(others_count.add(count).sub(one));
        let free_choice = V::select(others_count.exceeds(rank), other, board);
        let open_elsewhere = self.open.without(board);
        self.open = V::select(count.equals(one), open_elsewhere, self.open);
        self.board = V::select(cell.and(self.open).is_zero(), free_choice, cell);

        let sides = [stones, V::splat(Grid::FULL.bits()).without(vacant.or(stones))];
        let own = sides[MOVER].or(cell);
        let no_line = sides[MOVER].lacks_line_with(cell);
        let mut left = vacant.sub(V::splat(1 << COUNT_SHIFT)).sub(cell);
        let mut taken = board.and(self.live).unless(no_line);
        self.update_threats(MOVER, board, own, left);
        self.update_threats(1 - MOVER, board, sides[1 - MOVER], left);
        if self.rules.closes_won_boards() {
            left = left.only_if(no_line);
            let reply_if_taken = V::select(cell.and(open_elsewhere).is_zero(), other, cell);
            self.board = V::select(no_line, self.board, reply_if_taken);
            self.open = V::select(no_line, self.open, open_elsewhere);
        } else {
            taken = taken.without(self.won[0].or(self.won[1]));
        }

        for index in 0..9 {
            let here = board.equals(V::splat(1 << index));
            self.vacant[index] = V::select(here, left, self.vacant[index]);
            if MOVER == 0 {
                self.stones[index] = V::select(here, own, self.stones[index]);
            }
        }
        self.forced = cell.and(self.open);
        self.award(MOVER, taken);
        // `take_win` has already ended a game that this move wins.
        self.live = self.live.and(self.open);
    }

    /// Chooses a board other than `excluded`, weighing each by its vacant cells so that all moves
    /// are equally likely. Also returns the number of those cells.
    #[inline(always)]
    fn choose_board_except(&self, excluded: V, random: V) -> (V, V) {
        let mut total = V::zero();
        let (mut running_count, mut boards) = ([total; 9], [total; 9]);
        for index in 0..9 {
            boards[index] = V::splat(1 << index);
            let count = self.vacant[index].shr(COUNT_SHIFT);
            total = total.add(count.unless(excluded.equals(boards[index])));
            running_count[index] = total;
        }
        let rank = random.mul_high(total);
        let mut splits = [total.is_zero(); 8];
        for (split, running_count) in splits.iter_mut().zip(running_count) {
            *split = running_count.exceeds(rank);
        }
        (binary_search(&splits, &boards), total)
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
        let threat = board.unless(stones.lacks_completions(vacant));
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

    /// For finished games, 1 where `side` won and 0 elsewhere.
    #[inline(always)]
    pub fn wins(&self, side: usize) -> V {
        V::splat(1).only_if(self.standing(side).exceeds(self.standing(1 - side)))
    }

    /// A number that is greater for the winner of a finished game, and equal in a draw.
    #[inline(always)]
    fn standing(&self, side: usize) -> V {
        let tie_break = if self.rules == Rules::Classic { V::zero() } else { self.score[side] };
        V::select(self.has_not_won(side), tie_break, V::splat(10))
    }
}

/// The value that belongs to each lane's board, found by the four binary digits of its number.
#[inline(always)]
fn at_board<V: Lanes>(values: &[V; 9], board: V) -> V {
    let (ones, twos) = (board.masked(0xaa).is_zero(), board.masked(0xcc).is_zero());
    let (fours, eights) = (board.masked(0xf0).is_zero(), board.masked(0x100).is_zero());
    binary_search(&[ones, twos, ones, fours, ones, twos, ones, eights], values)
}

/// Finds one of nine values. Where the search reaches it, split `n` says that the index is at
/// most `n`.
#[inline(always)]
fn binary_search<V: Lanes>(splits: &[V::Mask; 8], values: &[V; 9]) -> V {
    let mut pairs = [V::zero(); 4];
    for (pair, value) in pairs.iter_mut().enumerate() {
        *value = V::select(splits[2 * pair], values[2 * pair], values[2 * pair + 1]);
    }
    let low = V::select(splits[1], pairs[0], pairs[1]);
    let high = V::select(splits[5], pairs[2], pairs[3]);
    V::select(splits[7], V::select(splits[3], low, high), values[8])
}
