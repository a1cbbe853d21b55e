//! Seeded endings, and their results by a minimax that knows only the rules.

use ninefold::{Game, Outcome, Player, Position, Rules, Square, Verdict};
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

pub const ALL_RULES: [Rules; 4] = [Rules::Standard, Rules::Classic, Rules::Open, Rules::Tictacku];

/// Random games, each cut off where `cells` or fewer are left to play on.
pub fn endings(rules: Rules, cells: usize) -> impl Iterator<Item = Game> {
    (0..).filter_map(move |seed| {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed << 8 | cells as u64);
        let mut game = Game::new(Position::new(rules));
        while cells_left(game.position()) > cells {
            let moves = game.position().legal_moves();
            let square = *moves.get(random.next_u32() as usize % moves.len().max(1))?;
            game.try_play(square).unwrap();
        }
        game.position().outcome().is_none().then_some(game)
    })
}

pub fn cells_left(position: &Position) -> usize {
    let squares = (0..81).filter_map(|index| Square::from_row_column(index / 9, index % 9));
    let is_open = |board| position.rules() == Rules::Open || position.owner(board).is_none();
    squares.filter(|&it| position.stone_at(it).is_none() && is_open(it.board())).count()
}

/// One way to write the rules.
pub trait Referee: Copy {
    /// For the side to move, if the game is over.
    fn result(&self) -> Option<Verdict>;
    fn moves(&self) -> Vec<Square>;
    fn with(self, square: Square) -> Self;
}

impl Referee for Position {
    fn result(&self) -> Option<Verdict> {
        self.outcome().map(|outcome| verdict(outcome, self.side_to_move()))
    }

    fn moves(&self) -> Vec<Square> {
        self.legal_moves().to_vec()
    }

    fn with(mut self, square: Square) -> Self {
        self.try_play(square).unwrap();
        self
    }
}

pub fn verdict(outcome: Outcome, side: Player) -> Verdict {
    match outcome {
        Outcome::Win(winner) if winner == side => Verdict::Win,
        Outcome::Win(_) => Verdict::Loss,
        Outcome::Draw => Verdict::Draw,
    }
}

/// The result of each legal move, for the side that plays it.
pub fn results_of_moves(state: impl Referee) -> Vec<(Square, Verdict)> {
    let result = |square| !alpha_beta(state.with(square), Verdict::Loss, Verdict::Win);
    state.moves().into_iter().map(|square| (square, result(square))).collect()
}

fn alpha_beta(state: impl Referee, mut alpha: Verdict, beta: Verdict) -> Verdict {
    state.result().unwrap_or_else(|| {
        for square in state.moves() {
            alpha = alpha.max(!alpha_beta(state.with(square), !beta, !alpha));
            if alpha >= beta {
                break;
            }
        }
        alpha
    })
}

/// Where a line of play leads, which must be to the end of the game. The result is that of the side
/// that starts.
pub fn result_of_line(start: Position, line: &[Square]) -> Verdict {
    let end = line.iter().copied().fold(start, Referee::with);
    verdict(end.outcome().expect("the line reaches the end"), start.side_to_move())
}
