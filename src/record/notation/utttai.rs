//! The links of uttt.ai: a game as `actions=X40O36`, or a position as `state=` and 93 digits.

use std::fmt::Write;

use super::diagram::Diagram;
use crate::game::{Game, Outcome, Player, Position, Rules, Square};
use crate::record::{play, Problem};

/// 81 cells, nine boards, the side to move, the board to play in, and the result.
const STATE_DIGITS: usize = 93;
const FREE_CHOICE: usize = 9;
const STONES: [Option<Player>; 3] = [None, Some(Player::X), Some(Player::O)];
const OUTCOMES: [Option<Outcome>; 4] =
    [None, Some(Outcome::Win(Player::X)), Some(Outcome::Win(Player::O)), Some(Outcome::Draw)];

/// The value of a link's `actions` or `state`.
pub fn query(link: &str) -> Option<&str> {
    link.split(['?', '&', '#']).find_map(|part| {
        let (key, value) = part.split_once('=')?;
        let is_known = ["actions", "state"].iter().any(|known| known.eq_ignore_ascii_case(key));
        is_known.then(|| value.trim_end_matches(['/', '>', '.']))
    })
}

/// Whether a word is a link, or what stands after its `=`.
pub fn recognises(word: &str) -> bool {
    let is_actions = matches!(word.as_bytes(), [b'X' | b'x', b'0'..=b'9', _, ..])
        && word.chars().all(|letter| letter.is_ascii_alphanumeric());
    is_actions || is_state(word) || query(word).is_some() || word.contains("uttt.ai/")
}

fn is_state(text: &str) -> bool {
    text.len() > Square::COUNT && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn read(word: &str) -> Result<Game, Problem> {
    let text = query(word).unwrap_or(word);
    if text.starts_with(|letter: char| letter.is_ascii_digit()) {
        let position = read_state(text);
        return position
            .map(Game::new)
            .map_err(|why| Problem::unreadable("the uttt.ai state", text, why));
    }
    if text.is_empty() || text.contains("uttt.ai/") {
        return Err(Problem::unreadable("the link", word, "it has no actions and no state"));
    }
    let (mut game, mut rest) = (Game::new(Position::new(Rules::Classic)), text);
    while !rest.is_empty() {
        let side = game.position().side_to_move();
        let why = || format!("the next must be {side} and a number from 0 to 80");
        let unreadable = || Problem::unreadable("the uttt.ai actions", rest, why());
        let action = rest.strip_prefix(|it| Player::from_letter(it) == Some(side));
        let action = action.ok_or_else(unreadable)?;
        let (digits, after) =
            action.split_at(action.find(|it: char| !it.is_ascii_digit()).unwrap_or(action.len()));
        let index = digits.parse().ok().filter(|&index| index < Square::COUNT);
        play(&mut game, Square::from_index(index.ok_or_else(unreadable)?))?;
        rest = after;
    }
    Ok(game)
}

fn read_state(text: &str) -> Result<Position, String> {
    if text.len() != STATE_DIGITS || !is_state(text) {
        return Err(format!("it must be {STATE_DIGITS} digits"));
    }
    let digits: Vec<usize> = text.bytes().map(|byte| usize::from(byte - b'0')).collect();
    let diagram = || {
        Some(Diagram {
            cells: digits[..81].iter().map(|&it| STONES.get(it).copied()).collect::<Option<_>>()?,
            boards: digits[81..90]
                .iter()
                .map(|&it| OUTCOMES.get(it).copied())
                .collect::<Option<_>>()?,
            side: (*STONES.get(digits[90])?)?,
            target: Some(digits[91]).filter(|&board| board != FREE_CHOICE),
        })
    };
    let why = "a cell must be 0 to 2, a board 0 to 3, and the side to move 1 or 2";
    let position = diagram().ok_or(why)?.position()?;
    if OUTCOMES.get(digits[92]) != Some(&position.outcome()) {
        return Err("the result does not match the boards".into());
    }
    Ok(position)
}

pub fn write_link(moves: &[Square]) -> String {
    let mut link = String::from("https://uttt.ai/init?actions=");
    for (side, square) in Player::BOTH.iter().cycle().zip(moves) {
        let _ = write!(link, "{side}{}", square.index());
    }
    link
}

pub fn write_state(position: &Position) -> String {
    fn digit<T: PartialEq>(table: &[T], value: &T) -> usize {
        table.iter().position(|it| it == value).expect("the table has every value")
    }
    let Diagram { cells, boards, side, target } = Diagram::of(position);
    let end = [
        digit(&STONES, &Some(side)),
        target.unwrap_or(FREE_CHOICE),
        digit(&OUTCOMES, &position.outcome()),
    ];
    let cells = cells.iter().map(|stone| digit(&STONES, stone));
    let boards = boards.iter().map(|outcome| digit(&OUTCOMES, outcome));
    cells.chain(boards).chain(end).map(|digit| char::from(b'0' + digit as u8)).collect()
}
