//! A position in a game with no draws: the attacker succeeds by winning, and the defender by
//! preventing that.

use super::likeness::{Classes, CLASS_BITS};
use crate::game::{Grid, Player, Position, Rules, Square};

/// A position, with what the solver asks of it most. The pairs are by player.
#[derive(Clone, Copy)]
pub struct State {
    pub position: Position,
    pub attacker: Player,
    /// The class of each board, then the attacker and the side to move. With the rules and the
    /// boards to play in, that is all that decides the result.
    pub key: u128,
    /// The boards that a player owns, or could still win.
    hopes: [Grid; 2],
    /// The boards that a player could win with one stone.
    threats: [Grid; 2],
    /// The boards of which any one would give a player success.
    targets: [Grid; 2],
    /// Who succeeds however the game goes on, if that is plain from the boards.
    pub victor: Option<Player>,
}

const ATTACKER_BIT: usize = 9 * CLASS_BITS;
const MOVER_BIT: usize = ATTACKER_BIT + 1;

impl State {
    pub fn new(position: &Position, attacker: Player, classes: &Classes) -> Self {
        let class = |board| u128::from(classes.of(position, board)) << (board * CLASS_BITS);
        let mut state = Self {
            position: *position,
            attacker,
            key: (0..9).map(class).sum::<u128>()
                | (attacker.index() as u128) << ATTACKER_BIT
                | (position.side_to_move().index() as u128) << MOVER_BIT,
            hopes: [Grid::EMPTY; 2],
            threats: [Grid::EMPTY; 2],
            targets: [Grid::EMPTY; 2],
            victor: None,
        };
        (0..9).for_each(|board| state.survey(board));
        state.take_stock();
        state
    }

    /// Plays a legal move.
    #[inline]
    pub fn play(&mut self, square: Square, classes: &Classes) {
        let (board, hopes) = (square.board(), self.hopes);
        let (mover, before) = (self.mover(), classes.of(&self.position, board));
        let won = self.position.won(mover);
        self.position.play(square);
        let change = before ^ classes.of(&self.position, board);
        self.key ^= u128::from(change) << (board * CLASS_BITS) | 1 << MOVER_BIT;
        self.survey(board);
        if self.hopes != hopes || self.position.won(mover) != won {
            self.take_stock();
        }
    }

    pub fn mover(&self) -> Player {
        self.position.side_to_move()
    }

    /// The boards that `player` could win with one stone.
    pub fn threats(&self, player: Player) -> Grid {
        self.threats[player.index()]
    }

    /// The boards that `player` owns, or could still win.
    pub fn hopes(&self, player: Player) -> Grid {
        self.hopes[player.index()]
    }

    /// The boards of which any one would give `player` success.
    pub fn targets(&self, player: Player) -> Grid {
        self.targets[player.index()]
    }

    /// The boards in which one stone would give `player` success.
    pub fn finishes(&self, player: Player) -> Grid {
        self.threats(player) & self.targets(player)
    }

    /// Whether the side to move succeeds, if that takes no search to see.
    #[inline]
    pub fn at_a_glance(&self) -> Option<bool> {
        let mover = self.mover();
        let can_finish = !(self.finishes(mover) & self.position.playable_boards()).is_empty();
        self.victor.map(|victor| victor == mover).or(can_finish.then_some(true))
    }

    /// Renews the hopes and threats of one board.
    #[inline]
    fn survey(&mut self, board: usize) {
        let position = &self.position;
        let is_won = (position.won(Player::X) | position.won(Player::O)).contains(board);
        let set = |boards: &mut Grid, is_in: bool| {
            *boards = boards.without(board) | Grid::from_bits(u16::from(is_in) << board);
        };
        for player in Player::BOTH {
            let has_room = (!position.stones(!player)[board]).has_line();
            let winners = position.stones(player)[board].completions() & position.free_cells(board);
            let is_owner = position.won(player).contains(board);
            set(&mut self.hopes[player.index()], is_owner | !is_won & has_room);
            set(&mut self.threats[player.index()], !is_won & !winners.is_empty());
        }
    }

    /// Renews the victor and the targets.
    fn take_stock(&mut self) {
        let rules = self.position.rules();
        for player in Player::BOTH {
            let (won, rivals) = (self.position.won(player), self.hopes(!player));
            let succeeds = |won, rivals| is_success(rules, player == self.attacker, won, rivals);
            if succeeds(won, rivals) {
                self.victor = Some(player);
            }
            let mut targets = rules.deciding_boards(won);
            // One more board moves the count by two at most.
            if rules == Rules::Classic || won.len() + 2 >= rivals.len() {
                let decides =
                    |&board: &usize| succeeds(won | Grid::single(board), rivals.without(board));
                targets = (self.hopes(player) & !won).spots().filter(decides).collect();
            }
            self.targets[player.index()] = targets;
        }
    }
}

/// Whether the owner of `won` succeeds, even if the opponent gets all of `rivals`.
#[inline]
fn is_success(rules: Rules, is_attacker: bool, won: Grid, rivals: Grid) -> bool {
    let wins_count = match (rules, is_attacker) {
        (Rules::Classic, _) => !is_attacker,
        (_, true) => won.len() > rivals.len(),
        (_, false) => won.len() >= rivals.len(),
    };
    rules.is_win(won) || wins_count && !rules.is_win(rivals)
}
