//! The tokens after a game's tags, grown into its tree.

use super::numbers::squares_in;
use super::token::Token;
use crate::game::{Game, Position, Square};
use crate::record::{play, Notes, Problem, Record, Variation, MAX_MOVES};
use crate::support::quoted::Quoted;

/// Writing, comparing and dropping a tree recurse this deep. A game has only 81 plies.
const MAX_DEPTH: usize = 128;

/// The main line, or a variation that is still open.
struct Branch {
    game: Game,
    /// Where a variation on the latest move starts.
    before_latest: Option<Position>,
    notes: Notes,
    /// After a problem in a variation, the rest of it is kept as a comment.
    is_broken: bool,
}

impl Branch {
    fn new(game: Game, is_broken: bool) -> Self {
        Self { game, before_latest: None, notes: Notes::default(), is_broken }
    }

    fn add_comment(&mut self, text: String) {
        self.notes.add_comment(self.game.moves().len(), text);
    }

    fn play(&mut self, square: Square) -> Result<(), Problem> {
        let before = *self.game.position();
        play(&mut self.game, square)?;
        self.before_latest = Some(before);
        Ok(())
    }
}

pub struct TreeBuilder {
    main: Branch,
    open: Vec<Branch>,
    moves: usize,
    /// A move number that awaits its move.
    number: Option<usize>,
    has_wrong_number: bool,
    has_doubtful_message: bool,
}

/// A warning, if the token calls for one.
type Taken = Result<Option<String>, Problem>;

impl TreeBuilder {
    pub fn new(game: Game) -> Self {
        let main = Branch::new(game, false);
        Self {
            main,
            open: Vec::new(),
            moves: 0,
            number: None,
            has_wrong_number: false,
            has_doubtful_message: false,
        }
    }

    pub fn game(&self) -> &Game {
        &self.main.game
    }

    pub fn is_in_variation(&self) -> bool {
        !self.open.is_empty()
    }

    pub fn into_record(self) -> Record {
        Record { notes: self.main.notes, ..Record::new(self.main.game) }
    }

    pub fn add_comment(&mut self, text: String) {
        self.branch().add_comment(text);
    }

    /// A problem in a variation costs only that variation's moves from there on.
    pub fn take(&mut self, token: Token) -> Taken {
        self.moves += usize::from(token.square().is_some());
        match token {
            _ if self.moves > MAX_MOVES => Err(too_many(MAX_MOVES, "moves")),
            Token::Open => self.open_variation(),
            Token::Close => self.close_variation(),
            Token::Bad(problem @ (Problem::NeverClosed(_) | Problem::Malformed(_))) => Err(problem),
            _ if !self.is_in_variation() => self.extend(token),
            _ if self.branch().is_broken || matches!(token, Token::Result(_)) => {
                self.add_comment(token.to_string());
                Ok(None)
            }
            _ => {
                let text = token.to_string();
                self.extend(token).or_else(|problem| {
                    self.branch().is_broken = true;
                    self.add_comment(text);
                    Ok(Some(format!("in a variation, {problem}; the rest is kept as a comment")))
                })
            }
        }
    }

    fn branch(&mut self) -> &mut Branch {
        self.open.last_mut().unwrap_or(&mut self.main)
    }

    fn extend(&mut self, token: Token) -> Taken {
        let mut warning = None;
        if let Some(square) = token.square() {
            warning = self.check_number(square);
            self.branch().play(square)?;
        }
        match token {
            Token::Number(number) => self.number = Some(number),
            Token::Comment(text) => self.add_comment(text),
            Token::Action(_, message) => {
                warning = warning.or_else(|| self.check_message(&message));
                self.add_comment(message);
            }
            Token::Mark(glyph) => {
                let Branch { game, notes, .. } = self.branch();
                notes.after_mut(game.moves().len()).marks.push(glyph);
            }
            Token::Bad(problem) => return Err(problem),
            _ => {}
        }
        Ok(warning)
    }

    /// A wrong number may be the only sign that moves are missing. Programs count moves or plies,
    /// from the empty board or from the game's own start.
    fn check_number(&mut self, square: Square) -> Option<String> {
        let number = self.number.take()?;
        if self.has_wrong_number {
            return None;
        }
        let (ply, start) = (self.branch().game.position().ply(), self.main.game.start().ply());
        let own = ply - start;
        let fitting = [ply / 2, own / 2, ply / 2 - start / 2, ply, own].map(|it| it + 1);
        self.has_wrong_number = !fitting.contains(&number);
        self.has_wrong_number
            .then(|| format!("{square} is numbered {number}, but is read as move {}", fitting[0]))
    }

    /// What seems a bot's message may be the rest of the game, as in `4 4 -> 3 3`.
    fn check_message(&mut self, message: &str) -> Option<String> {
        let position = *self.branch().game.position();
        let is_legal = |&square: &Square| { position }.try_play(square).is_ok();
        let square = squares_in(message).into_iter().find(is_legal)?;
        (!std::mem::replace(&mut self.has_doubtful_message, true)).then(|| {
            format!(
                "{} holds the legal move {square}, but is read as a bot's message",
                Quoted(message)
            )
        })
    }

    fn open_variation(&mut self) -> Taken {
        if self.open.len() == MAX_DEPTH {
            return Err(too_many(MAX_DEPTH, "variations inside one another"));
        }
        let parent = self.branch();
        let (start, was_broken) = (parent.before_latest, parent.is_broken);
        let game = Game::new(start.unwrap_or(*parent.game.position()));
        self.open.push(Branch::new(game, was_broken || start.is_none()));
        let is_astray = start.is_none() && !was_broken;
        Ok(is_astray.then(|| "a variation follows no move, and is kept as a comment".into()))
    }

    fn close_variation(&mut self) -> Taken {
        let closed = self.open.pop().ok_or_else(|| Problem::UnknownWord(")".into()))?;
        self.number = None;
        let parent = self.branch();
        if closed.game.moves().is_empty() {
            parent.add_comment(format!("({})", closed.notes.after(0).comment));
        } else {
            let variation = Variation { moves: closed.game.moves().to_vec(), notes: closed.notes };
            parent.notes.after_mut(parent.game.moves().len()).variations.push(variation);
        }
        Ok(None)
    }
}

fn too_many(limit: usize, what: &str) -> Problem {
    Problem::Malformed(format!("the game has more than {limit} {what}"))
}
