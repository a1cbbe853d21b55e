//! The rule sets, and everything in which they differ.

use std::cmp::Ordering;
use std::error::Error;
use std::fmt;
use std::str::FromStr;

use super::{Grid, Player};

/// A rule set. In all of them X starts anywhere, the cell played sends the opponent to the
/// matching small board, and a player sent to a closed board may play in any open one.
///
/// ```
/// assert_eq!("classic".parse::<ninefold::Rules>()?, ninefold::Rules::Classic);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rules {
    /// Won and full boards close, and three won boards in a line win. With no move left, more won
    /// boards wins. These are the rules of CodinGame.
    #[default]
    Standard,
    /// As `Standard`, but a game without a line is a draw.
    Classic,
    /// As `Standard`, but a won board stays playable until full. Its first winner keeps it.
    Open,
    /// As `Standard`, but five won boards win and a line does not.
    Tictacku,
}

/// The number of boards that wins under `Rules::Tictacku`.
pub const TICTACKU_BOARDS: u16 = 5;

impl Rules {
    pub(crate) const ALL: [Self; 4] = [Self::Standard, Self::Classic, Self::Open, Self::Tictacku];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::Classic => "classic",
            Self::Open => "open",
            Self::Tictacku => "tictacku",
        }
    }

    pub(crate) const fn closes_won_boards(self) -> bool {
        !matches!(self, Self::Open)
    }

    /// Whether owning these boards ends the game with a win.
    pub(crate) fn is_win(self, won: Grid) -> bool {
        match self {
            Self::Tictacku => won.len() >= usize::from(TICTACKU_BOARDS),
            _ => won.has_line(),
        }
    }

    /// The boards of which any one, added to `won`, would win the game.
    pub(crate) fn deciding_boards(self, won: Grid) -> Grid {
        match self {
            Self::Tictacku if won.len() + 1 == usize::from(TICTACKU_BOARDS) => !won,
            Self::Tictacku => Grid::EMPTY,
            _ => won.completions(),
        }
    }

    /// The result when no move is left and nobody has won outright.
    pub(crate) fn tie_break(self, won_by_x: Grid, won_by_o: Grid) -> Outcome {
        match (self, won_by_x.len().cmp(&won_by_o.len())) {
            (Self::Classic, _) | (_, Ordering::Equal) => Outcome::Draw,
            (_, Ordering::Greater) => Outcome::Win(Player::X),
            (_, Ordering::Less) => Outcome::Win(Player::O),
        }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Rules {
    type Err = ParseRulesError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::ALL
            .into_iter()
            .find(|rules| rules.name().eq_ignore_ascii_case(text))
            .ok_or(ParseRulesError)
    }
}

/// The text names no rule set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseRulesError;

impl fmt::Display for ParseRulesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the rule sets are {}", Rules::ALL.map(Rules::name).join(", "))
    }
}

impl Error for ParseRulesError {}

/// The result of a finished game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This player won.
    Win(Player),
    /// Nobody won.
    Draw,
}

impl Outcome {
    /// 1 if `player` won, -1 if they lost, 0 for a draw.
    pub(crate) fn value_for(self, player: Player) -> i8 {
        match self {
            Self::Win(winner) if winner == player => 1,
            Self::Win(_) => -1,
            Self::Draw => 0,
        }
    }
}
