//! The page's requests, for `js/worker.js`. It is a crate of its own so that users of the package
//! do not download the record reader.
#![allow(clippy::missing_errors_doc, reason = "the library's calls document them")]

use ninefold::unstable::{Calls, SlicedEngine};
use wasm_bindgen::prelude::*;

/// Answers a request that needs no engine, as JSON.
#[wasm_bindgen]
pub fn call(name: &str, body: &[u8]) -> Result<String, JsError> {
    thrown(Calls::default().answer(name, body))
}

/// Does one search at a time, in slices.
#[wasm_bindgen]
pub struct Engine(SlicedEngine);

#[wasm_bindgen]
impl Engine {
    /// Takes the memory for its tree.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Self, JsError> {
        thrown(SlicedEngine::new().map(Self))
    }

    /// Drops any search, and readies another.
    pub fn start(&mut self, request: &str) -> Result<(), JsError> {
        thrown(self.0.start(request.as_bytes()))
    }

    /// Searches for a moment, and returns a message as JSON.
    pub fn slice(&mut self) -> Result<String, JsError> {
        thrown(self.0.slice())
    }
}

fn thrown<T>(result: anyhow::Result<T>) -> Result<T, JsError> {
    result.map_err(|error| JsError::new(&format!("{error:#}")))
}
