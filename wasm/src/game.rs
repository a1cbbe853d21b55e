//! The rules.

use ninefold::{Outcome, Player, Position, Square};
use wasm_bindgen::prelude::*;

/// A position with the moves that led to it, which the forced win under `open` rules needs.
#[wasm_bindgen]
#[derive(Clone)]
pub struct Game(pub(crate) ninefold::Game);

#[wasm_bindgen]
impl Game {
    /// Starts from the empty board if there is no `fen`.
    #[wasm_bindgen(constructor)]
    pub fn new(rules: &str, fen: Option<String>) -> Result<Self, JsError> {
        let rules = rules.trim().parse()?;
        let start = fen.map_or(Ok(Position::new(rules)), |fen| Position::from_fen(rules, &fen))?;
        Ok(Self(start.into()))
    }

    /// A game that goes on by itself.
    #[must_use]
    pub fn copy(&self) -> Self {
        self.clone()
    }

    /// Plays a move, if it is legal.
    pub fn play(&mut self, name: &str) -> Result<(), JsError> {
        Ok(self.0.try_play(self.legal_move(name)?)?)
    }

    /// The names of the legal moves.
    #[wasm_bindgen(js_name = legalMoves)]
    pub fn legal_moves(&self) -> Vec<String> {
        self.0.position().legal_moves().iter().map(Square::to_string).collect()
    }

    /// Whose stone a square holds.
    #[wasm_bindgen(js_name = stoneAt, unchecked_return_type = "'x' | 'o' | undefined")]
    pub fn stone_at(&self, name: &str) -> Result<Option<String>, JsError> {
        Ok(self.0.position().stone_at(name.trim().parse()?).map(letter))
    }

    /// The position as text.
    pub fn fen(&self) -> String {
        self.0.position().fen()
    }

    /// The name of the rule set.
    #[wasm_bindgen(unchecked_return_type = "'standard' | 'classic' | 'open' | 'tictacku'")]
    pub fn rules(&self) -> String {
        self.0.position().rules().to_string()
    }

    /// The number of stones.
    pub fn ply(&self) -> usize {
        self.0.position().ply()
    }

    /// Whose turn it is.
    #[wasm_bindgen(js_name = sideToMove, unchecked_return_type = "'x' | 'o'")]
    pub fn side_to_move(&self) -> String {
        letter(self.0.position().side_to_move())
    }

    /// The name of the last move, if that is known.
    #[wasm_bindgen(js_name = lastMove)]
    pub fn last_move(&self) -> Option<String> {
        self.0.position().last_move().as_ref().map(Square::to_string)
    }

    /// Who won, if the game is over.
    #[wasm_bindgen(unchecked_return_type = "'x' | 'o' | 'draw' | undefined")]
    pub fn outcome(&self) -> Option<String> {
        self.0.position().outcome().map(|outcome| match outcome {
            Outcome::Win(winner) => letter(winner),
            Outcome::Draw => "draw".into(),
        })
    }
}

impl Game {
    pub(crate) fn legal_move(&self, name: &str) -> Result<Square, JsError> {
        let (square, mut position) = (name.trim().parse()?, *self.0.position());
        let refused = |why| JsError::new(&format!("{square} is illegal: {why}"));
        position.try_play(square).map_err(refused)?;
        Ok(square)
    }
}

fn letter(player: Player) -> String {
    player.to_string().to_lowercase()
}
