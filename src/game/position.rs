//! The state of a game as bit boards, and how a move changes it.

use std::error::Error;
use std::fmt;

use super::{Grid, MoveList, Outcome, Player, Rules, Square};

/// Everything that decides how a game can go on.
///
/// ```
/// use ninefold::{IllegalMove, Player, Position, Rules};
///
/// let mut position = Position::new(Rules::Standard);
/// position.try_play("e5".parse()?)?;
/// assert_eq!(position.side_to_move(), Player::O);
/// assert_eq!(position.try_play("a1".parse()?), Err(IllegalMove::WrongBoard));
/// assert_eq!(Position::from_fen(Rules::Standard, &position.fen())?, position);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// By player, then by board.
    stones: [[Grid; 9]; 2],
    won: [Grid; 2],
    closed: Grid,
    /// Where the side to move may play; empty once the game is over.
    playable: Grid,
    last_move: Option<Square>,
    ply: u8,
    rules: Rules,
}

impl Position {
    /// The empty board.
    pub fn new(rules: Rules) -> Self {
        Self::from_parts(rules, [[Grid::EMPTY; 9]; 2], [Grid::EMPTY; 2], None)
    }

    /// Derives the rest of a position, without asking whether a game can reach it.
    pub(super) fn from_parts(
        rules: Rules,
        stones: [[Grid; 9]; 2],
        won: [Grid; 2],
        last_move: Option<Square>,
    ) -> Self {
        let mut closed: Grid =
            (0..9).filter(|&board| stones[0][board] | stones[1][board] == Grid::FULL).collect();
        if rules.closes_won_boards() {
            closed |= won[0] | won[1];
        }
        let playable = if won.iter().any(|&boards| rules.is_win(boards)) {
            Grid::EMPTY
        } else {
            last_move.map_or(!closed, |square| boards_after(square, closed))
        };
        let ply = stones.as_flattened().iter().map(|cells| cells.len() as u8).sum();
        Self { stones, won, closed, playable, last_move, ply, rules }
    }

    /// The rule set of the game.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The number of stones on the board.
    pub fn ply(&self) -> usize {
        self.ply.into()
    }

    /// Whose turn it is, or would be if the game were not over.
    pub fn side_to_move(&self) -> Player {
        if self.ply.is_multiple_of(2) {
            Player::X
        } else {
            Player::O
        }
    }

    /// The move that led here, if it is known.
    pub fn last_move(&self) -> Option<Square> {
        self.last_move
    }

    /// The same stones with no last move, and the side to move sent to `board`.
    pub(super) fn sending_to(self, board: usize) -> Self {
        let free = Self::from_parts(self.rules, self.stones, self.won, None);
        let is_bound = free.playable.contains(board);
        Self { playable: if is_bound { Grid::single(board) } else { free.playable }, ..free }
    }

    /// The board that the side to move was sent to, which may be closed.
    pub(crate) fn sent_to(&self) -> Option<usize> {
        self.last_move.map(Square::cell).or_else(|| self.named_board())
    }

    /// The board to play in, if there is one and no last move tells it.
    pub(super) fn named_board(&self) -> Option<usize> {
        if self.last_move.is_some() || self.playable == !self.closed {
            return None;
        }
        self.playable.spots().next()
    }

    /// Whose stone is on a square.
    pub fn stone_at(&self, square: Square) -> Option<Player> {
        Player::BOTH
            .into_iter()
            .find(|&player| self.stones(player)[square.board()].contains(square.cell()))
    }

    /// The result, once the game is over.
    pub fn outcome(&self) -> Option<Outcome> {
        if !self.is_over() {
            return None;
        }
        let winner = Player::BOTH.into_iter().find(|&player| self.rules.is_win(self.won(player)));
        Some(winner.map_or_else(|| self.rules.tie_break(self.won[0], self.won[1]), Outcome::Win))
    }

    /// The legal moves; none once the game is over.
    #[inline]
    pub fn legal_moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        for board in self.playable.spots() {
            moves.add_board(board, self.free_cells(board));
        }
        moves
    }

    /// Plays a move that comes from outside.
    ///
    /// # Errors
    ///
    /// Says why the move is illegal, and leaves the position as it was.
    pub fn try_play(&mut self, square: Square) -> Result<(), IllegalMove> {
        if self.is_over() {
            Err(IllegalMove::GameOver)
        } else if self.stone_at(square).is_some() {
            Err(IllegalMove::Occupied)
        } else if self.closed.contains(square.board()) {
            Err(IllegalMove::ClosedBoard)
        } else if !self.playable.contains(square.board()) {
            Err(IllegalMove::WrongBoard)
        } else {
            self.play(square);
            Ok(())
        }
    }

    /// Plays a move that is known to be legal.
    #[allow(clippy::inline_always, reason = "the search calls it at every level of the tree")]
    #[inline(always)]
    pub(crate) fn play(&mut self, square: Square) {
        debug_assert!(self.is_legal(square));
        let (mover, board) = (self.side_to_move().index(), square.board());
        self.stones[mover][board] |= Grid::single(square.cell());

        // Most moves decide no board, and so cannot end the game with a win.
        let decides = self.stones[mover][board].has_line() || self.free_cells(board).is_empty();
        if decides {
            self.settle_board(mover, board);
        }
        self.playable = if decides && self.rules.is_win(self.won[mover]) {
            Grid::EMPTY
        } else {
            boards_after(square, self.closed)
        };
        self.last_move = Some(square);
        self.ply += 1;
    }

    /// Records that `mover` has won or filled `board`.
    #[inline]
    fn settle_board(&mut self, mover: usize, board: usize) {
        let here_if = |condition: bool| Grid::from_bits(u16::from(condition) << board);
        let taken = here_if(self.stones[mover][board].has_line()) & !self.won[mover ^ 1];
        self.won[mover] |= taken;
        self.closed |= here_if(self.free_cells(board).is_empty());
        if self.rules.closes_won_boards() {
            self.closed |= taken;
        }
    }

    /// The position after a move that is known to be legal.
    #[inline]
    pub(crate) fn after(&self, square: Square) -> Self {
        let mut next = *self;
        next.play(square);
        next
    }

    pub(crate) fn is_legal(&self, square: Square) -> bool {
        self.playable.contains(square.board())
            && self.free_cells(square.board()).contains(square.cell())
    }

    pub(crate) fn is_over(&self) -> bool {
        self.playable.is_empty()
    }

    /// A player's stones, by board.
    pub(crate) fn stones(&self, player: Player) -> &[Grid; 9] {
        &self.stones[player.index()]
    }

    /// The boards that a player owns.
    pub(crate) fn won(&self, player: Player) -> Grid {
        self.won[player.index()]
    }

    /// Who has won a small board. The boards are 0 to 8, in reading order.
    pub fn owner(&self, board: usize) -> Option<Player> {
        Player::BOTH.into_iter().find(|&player| board < 9 && self.won(player).contains(board))
    }

    /// Whether this board is one of those with which its owner has won the game.
    pub(crate) fn decided_the_game(&self, board: usize) -> bool {
        let others = self.owner(board).map(|owner| self.won(owner).without(board));
        others.is_some_and(|others| self.rules().deciding_boards(others).contains(board))
    }

    /// The boards in which nobody may play again.
    pub(crate) fn closed_boards(&self) -> Grid {
        self.closed
    }

    /// The boards in which the side to move may play now.
    pub(crate) fn playable_boards(&self) -> Grid {
        self.playable
    }

    /// The empty cells of a board, be it open or closed.
    pub(crate) fn free_cells(&self, board: usize) -> Grid {
        !(self.stones[0][board] | self.stones[1][board])
    }

    /// The number of empty cells in open boards: the most plies that can still be played.
    pub(crate) fn playable_cells(&self) -> usize {
        (!self.closed).spots().map(|board| self.free_cells(board).len()).sum()
    }

    /// The number of legal sequences of exactly `depth` moves.
    pub fn perft(&self, depth: u32) -> u64 {
        match depth {
            0 => 1,
            1 => self.playable_boards().spots().map(|at| self.free_cells(at).len() as u64).sum(),
            _ => self.legal_moves().iter().map(|&square| self.after(square).perft(depth - 1)).sum(),
        }
    }

    /// A move that wins the game at once, if there is one.
    #[inline]
    pub(crate) fn winning_move(&self) -> Option<Square> {
        let mover = self.side_to_move();
        if self.closed.len() == 8 {
            // Closing the last board may also win on the count.
            let wins = |square: &Square| self.after(*square).outcome() == Some(Outcome::Win(mover));
            return self.legal_moves().iter().copied().find(wins);
        }
        let deciding = self.rules.deciding_boards(self.won(mover)) & !self.won(!mover);
        (deciding & self.playable).spots().find_map(|board| {
            let cells = self.stones(mover)[board].completions() & self.free_cells(board);
            cells.spots().next().map(|cell| Square::new(board, cell))
        })
    }
}

/// The boards open to the player who answers `square`.
fn boards_after(square: Square, closed: Grid) -> Grid {
    let target = square.cell();
    std::hint::select_unpredictable(closed.contains(target), !closed, Grid::single(target))
}

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The game has ended.
    GameOver,
    /// The square holds a stone.
    Occupied,
    /// The square is in a closed board.
    ClosedBoard,
    /// The last move sends the player to another board.
    WrongBoard,
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::GameOver => "the game is over",
            Self::Occupied => "the square is taken",
            Self::ClosedBoard => "its board is closed",
            Self::WrongBoard => "the last move sends play to another board",
        })
    }
}

impl Error for IllegalMove {}
