//! A quick guess at how good each move is, from what it does at once and what it allows in reply.

use crate::game::{Grid, Player, Position, Square};

const CENTRE: usize = 4;

/// Writes the logit of each of `moves`: the sum of the weights of its features.
#[allow(clippy::needless_bitwise_bool, reason = "branches on these features are hard to predict")]
pub fn write_logits(position: &Position, moves: &[Square], logits: &mut [f32]) {
    let (rules, player) = (position.rules(), position.side_to_move());
    let unowned = !(position.won(player) | position.won(!player));
    let [own_threats, enemy_threats] =
        [player, !player].map(|side| threatened_boards(position, side));
    let [own_deciding, enemy_deciding] =
        [player, !player].map(|side| rules.deciding_boards(position.won(side)));

    for (square, logit) in moves.iter().zip(logits) {
        let (board, cell) = (square.board(), square.cell());
        let here_if = |condition: bool| Grid::from_bits(u16::from(condition) << board);
        let vacant = position.free_cells(board).without(cell);
        let (own, enemy) = (position.stones(player)[board], position.stones(!player)[board]);

        let takes = unowned.contains(board) & own.completions().contains(cell);
        let wins = takes & own_deciding.contains(board);
        let contested = unowned.contains(board) & !takes;
        let blocks = contested & enemy.completions().contains(cell);
        let new_completions = (own | Grid::single(cell)).completions() & !own.completions();
        let threatens = contested & !(new_completions & vacant).is_empty();

        let closes = vacant.is_empty() | (takes & rules.closes_won_boards());
        let frees = (position.closed_boards() | here_if(closes)).contains(cell);
        let replies = if frees { Grid::FULL } else { Grid::single(cell) };
        let defused = here_if(takes | (enemy.completions() & vacant).is_empty());
        let offered = enemy_threats & !defused & replies;

        let features = [
            // What the move does in its own board.
            (12.0, wins),
            (2.0, takes),
            (1.2, blocks),
            (1.3, blocks & enemy_deciding.contains(board)),
            (0.95, threatens),
            // What the reply can take.
            (-12.0, !wins & !(offered & enemy_deciding).is_empty()),
            (-0.55, !frees & !offered.is_empty()),
            (-0.75, frees & !offered.is_empty()),
            // Where the reply must go: anywhere, or to a board of some kind.
            (-0.8, frees),
            (-0.25, !frees & own_threats.contains(cell)),
            (1.1, !frees & position.stones(!player)[cell].is_empty()),
            (-0.55, !frees & (cell == CENTRE)),
            (0.5, !frees & (cell % 2 == 1)),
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
