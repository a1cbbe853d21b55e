//! The eight rotations and reflections, which act alike on the large board and the small ones.

use super::{Grid, Player, Position, Square};

/// Bit 0 mirrors left and right, bit 1 top and bottom, and bit 2 then swaps rows with columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry(u8);

/// The image of each grid under each symmetry.
static IMAGES: [[u16; Grid::COUNT]; 8] = {
    let mut images = [[0; Grid::COUNT]; 8];
    let mut index = 0;
    while index < 8 * Grid::COUNT {
        let (symmetry, bits) = (index / Grid::COUNT, index % Grid::COUNT);
        if bits != 0 {
            let lowest = Symmetry::ALL[symmetry].spot(bits.trailing_zeros() as usize);
            images[symmetry][bits] = images[symmetry][bits & (bits - 1)] | 1 << lowest;
        }
        index += 1;
    }
    images
};

impl Symmetry {
    /// The identity comes first.
    pub const ALL: [Self; 8] =
        [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    pub const fn spot(self, spot: usize) -> usize {
        let column = if self.0 & 1 == 0 { spot % 3 } else { 2 - spot % 3 };
        let row = if self.0 & 2 == 0 { spot / 3 } else { 2 - spot / 3 };
        if self.0 & 4 == 0 {
            row * 3 + column
        } else {
            column * 3 + row
        }
    }

    pub fn grid(self, grid: Grid) -> Grid {
        Grid::from_bits(IMAGES[usize::from(self.0)][grid.index()])
    }

    pub fn square(self, square: Square) -> Square {
        Square::new(self.spot(square.board()), self.spot(square.cell()))
    }

    pub fn position(self, position: &Position) -> Position {
        let stones = Player::BOTH.map(|player| {
            let mut boards = [Grid::EMPTY; 9];
            for (board, &cells) in position.stones(player).iter().enumerate() {
                boards[self.spot(board)] = self.grid(cells);
            }
            boards
        });
        let won = Player::BOTH.map(|player| self.grid(position.won(player)));
        let last_move = position.last_move().map(|square| self.square(square));
        let image = Position::from_parts(position.rules(), stones, won, last_move);
        let named = position.named_board();
        named.map_or(image, |board| image.sending_to(self.spot(board)))
    }
}
