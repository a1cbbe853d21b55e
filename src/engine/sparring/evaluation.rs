//! The traditional guess at a position's worth: won boards and open lines.

use crate::game::{Grid, Player, Position, Rules};

const WON_BOARD: i32 = 100;
/// An open line of the large board, by how many of its boards are won.
const LARGE_LINE: [i32; 3] = [0, 40, 200];
/// An open line of a small board with a stone in it, and a cell that would win that board. Both
/// count once for each way in which the board can help to win the game.
const SMALL_LINE: i32 = 1;
const SMALL_THREAT: i32 = 6;
const FREE_CHOICE: i32 = 40;

/// For each grid, one bit for each of `Grid::LINES` that it touches.
static LINES_TOUCHED: [u8; Grid::COUNT] = {
    let mut table = [0; Grid::COUNT];
    let mut entry = 0;
    while entry < Grid::COUNT * Grid::LINES.len() {
        let (grid, line) = (entry / Grid::LINES.len(), entry % Grid::LINES.len());
        if grid & Grid::LINES[line].index() != 0 {
            table[grid] |= 1 << line;
        }
        entry += 1;
    }
    table
};

/// How good an unfinished game looks to the side to move. A won board alone is 100.
pub fn evaluate(position: &Position) -> i32 {
    let mover = position.side_to_move();
    let freedom = if position.playable_boards().len() > 1 { FREE_CHOICE } else { 0 };
    prospects(position, mover) - prospects(position, !mover) + freedom
}

fn prospects(position: &Position, player: Player) -> i32 {
    let won = position.won(player);
    let undecided = !(won | position.won(!player) | position.closed_boards());
    let blocked = !(won | undecided);
    let (lines_win, count_wins) = match position.rules() {
        Rules::Standard | Rules::Open => (true, true),
        Rules::Classic => (true, false),
        Rules::Tictacku => (false, true),
    };
    let large_lines = if lines_win { !LINES_TOUCHED[blocked.index()] } else { 0 };

    let mut score = if count_wins { WON_BOARD * won.len() as i32 } else { 0 };
    for (index, &line) in Grid::LINES.iter().enumerate() {
        if large_lines >> index & 1 != 0 {
            score += LARGE_LINE[(line & won).len()];
        }
    }
    for board in undecided.spots() {
        let lines_through = large_lines & LINES_TOUCHED[Grid::single(board).index()];
        let uses = count(lines_through) + i32::from(count_wins);
        score += uses * board_prospects(position, player, board);
    }
    score
}

fn board_prospects(position: &Position, player: Player, board: usize) -> i32 {
    let (own, rival) = (position.stones(player)[board], position.stones(!player)[board]);
    let open_lines = LINES_TOUCHED[own.index()] & !LINES_TOUCHED[rival.index()];
    let threats = own.completions() & !rival;
    SMALL_LINE * count(open_lines) + SMALL_THREAT * threats.len() as i32
}

/// Through `Grid`'s table, which is quicker than `count_ones` on baseline x86-64.
fn count(lines: u8) -> i32 {
    Grid::from_bits(lines.into()).len() as i32
}
