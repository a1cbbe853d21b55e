//! The search, and its options.

use std::collections::BTreeMap;
use std::time::Duration;

use ninefold::unstable::view::{self, AnalysisView};
use ninefold::Limits;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::{to_js, Game};

/// The value of every option. Each change uses up the set that it is made to.
#[wasm_bindgen]
pub struct Options(ninefold::Options);

#[wasm_bindgen]
impl Options {
    /// The defaults of `ninefold analyse`.
    pub fn defaults() -> Self {
        Self(view::default_options())
    }

    /// Sets an option by its name in UGI.
    pub fn with(self, name: &str, value: &str) -> Result<Self, JsError> {
        Ok(Self(self.0.with(name, value)?))
    }

    /// Takes a network file in place of the built-in ones.
    #[wasm_bindgen(js_name = withNetwork)]
    pub fn with_network(self, file: &[u8]) -> Result<Self, JsError> {
        Ok(Self(self.0.with_network(file)?))
    }
}

#[derive(Serialize)]
struct EvaluationView {
    value: f32,
    priors: BTreeMap<String, f32>,
}

/// An engine whose calls block until they are done.
#[wasm_bindgen]
pub struct Engine(ninefold::Engine);

#[wasm_bindgen]
impl Engine {
    /// Uses up the options.
    #[wasm_bindgen(constructor)]
    pub fn new(options: Options) -> Result<Self, JsError> {
        Ok(Self(ninefold::Engine::new(options.0)?))
    }

    /// Searches among `moves`, or among all if there are none. The time may be infinite.
    #[wasm_bindgen(unchecked_return_type = "import('./engine.js').Analysis")]
    pub fn search(
        &mut self,
        game: &Game,
        moves: Vec<String>,
        nodes: u32,
        milliseconds: f64,
    ) -> Result<JsValue, JsError> {
        let moves: Result<Vec<_>, _> =
            moves.into_iter().map(|name| game.legal_move(&name)).collect();
        let mut limits = Limits::default().nodes(nodes.into()).moves(moves?);
        if let Ok(time) = Duration::try_from_secs_f64(milliseconds.max(0.0) / 1000.0) {
            limits = limits.movetime(time);
        }
        let report = self.0.search(game.0.clone(), limits);
        to_js(&AnalysisView::new(game.0.position(), &report))
    }

    /// The limit of a search that is given none.
    #[wasm_bindgen(js_name = defaultNodes)]
    pub fn default_nodes() -> u32 {
        view::DEFAULT_NODES as u32
    }

    /// Judges a position without a search.
    #[wasm_bindgen(unchecked_return_type = "import('./engine.js').Evaluation")]
    pub fn evaluate(&mut self, game: &Game) -> Result<JsValue, JsError> {
        let evaluation = self.0.evaluate(game.0.position());
        let priors = evaluation.priors.iter().map(|(square, prior)| (square.to_string(), *prior));
        to_js(&EvaluationView { value: evaluation.value, priors: priors.collect() })
    }

    /// Forgets earlier searches.
    #[wasm_bindgen(js_name = newGame)]
    pub fn new_game(&mut self) {
        self.0.new_game();
    }

    /// The count of `ninefold bench --nodes NODES`, for the tests.
    pub fn bench(&mut self, nodes: u32) -> f64 {
        self.0.bench(nodes.into()) as f64
    }
}
