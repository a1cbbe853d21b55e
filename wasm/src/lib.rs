//! The library's calls in JavaScript's values. Only the modules in `js/` call this crate: they check
//! the types of the arguments, and are the interface that users see.
#![allow(clippy::missing_errors_doc, reason = "the modules in js/ document them")]

mod engine;
mod game;
mod solver;

use serde::Serialize;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::{JsError, JsValue};

pub use engine::{Engine, Options};
pub use game::Game;
pub use solver::Solving;

/// Plain objects and arrays, with `null` for what is missing.
fn to_js(value: &impl Serialize) -> Result<JsValue, JsError> {
    Ok(value.serialize(&Serializer::json_compatible())?)
}
