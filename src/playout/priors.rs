//! A quick guess at how good each move is, from what it does at once and what it allows in reply.

use crate::game::{Grid, Player, Position, Square};

// What each feature of a move adds to its logit.
const WINS_GAME: f32 = 8.0;
const TAKES_BOARD: f32 = 1.2;
const BLOCKS: f32 = 0.4;
const MAKES_THREAT: f32 = 0.3;
const GIVES_FREE_CHOICE: f32 = -1.2;
const OFFERS_BOARD: f32 = -0.7;
const OFFERS_GAME: f32 = -6.0;

/// Writes the logit of each of `moves`.
pub fn write_logits(position: &Position, moves: &[Square], logits: &mut [f32]) {
    let (rules, mover) = (position.rules(), position.side_to_move());
    let unowned = !(position.won(mover) | position.won(!mover));
    let deciding = [mover, !mover].map(|player| rules.deciding_boards(position.won(player)));
    let enemy_threats = threatened_boards(position, !mover);

    for (square, logit) in moves.iter().zip(logits) {
        let (board, cell) = (square.board(), square.cell());
        let here_if = |condition: bool| Grid::from_bits(u16::from(condition) << board);
        let contested = unowned.contains(board);
        let vacant = position.free_cells(board).without(cell);
        let own = position.stones(mover)[board];
        let enemy_completions = position.stones(!mover)[board].completions();

        let takes = contested & own.completions().contains(cell);
        let undecided = contested & !takes;
        let new_completions = (own | Grid::single(cell)).completions() & !own.completions();
        let closes = vacant.is_empty() | (takes & rules.closes_won_boards());
        let gives_free_choice = (position.closed_boards() | here_if(closes)).contains(cell);
        let replies =
            Grid::single(cell) | Grid::from_bits(u16::from(gives_free_choice).wrapping_neg());
        let defused = here_if(takes | (enemy_completions & vacant).is_empty());
        let offered = enemy_threats & !defused & replies;

        let features = [
            (WINS_GAME, takes & deciding[0].contains(board)),
            (TAKES_BOARD, takes),
            (BLOCKS, contested & enemy_completions.contains(cell)),
            (MAKES_THREAT, undecided & !(new_completions & vacant).is_empty()),
            (GIVES_FREE_CHOICE, gives_free_choice),
            (OFFERS_BOARD, !offered.is_empty()),
            (
                OFFERS_GAME,
                !(offered & deciding[1]).is_empty() & !(takes & deciding[0].contains(board)),
            ),
        ];
        *logit = features.iter().map(|&(weight, present)| weight * f32::from(present)).sum();
    }
}

/// The boards that `player` could take with one move, if allowed to play there.
#[inline]
pub fn threatened_boards(position: &Position, player: Player) -> Grid {
    let mut boards = 0;
    for (board, stones) in position.stones(player).iter().enumerate() {
        let cells = stones.completions() & position.free_cells(board);
        boards |= u16::from(!cells.is_empty()) << board;
    }
    Grid::from_bits(boards) & !(position.won(player) | position.won(!player))
}
