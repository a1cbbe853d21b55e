//! The engine's answers as plain objects, whose types are in `js/engine.js`.

use js_sys::{Array, Object, Reflect};
use ninefold::{Evaluation, Line, Report, Score, Square};
use wasm_bindgen::prelude::*;

pub fn analysis(report: &Report, value: f32) -> Object {
    object([
        ("best", report.best_move().map_or(JsValue::NULL, name)),
        ("value", value.into()),
        ("nodes", (report.nodes as f64).into()),
        ("moves", report.lines.iter().map(root_move).collect::<Array>().into()),
    ])
}

pub fn evaluation(evaluation: &Evaluation) -> Object {
    let priors =
        evaluation.priors.iter().map(|&(square, prior)| (square.to_string(), prior.into()));
    object([("value", evaluation.value.into()), ("priors", object(priors).into())])
}

fn root_move(line: &Line) -> Object {
    let (proof, plies) = match line.score {
        Score::Draw => ("draw".into(), JsValue::NULL),
        Score::Win(plies) => ("win".into(), plies.into()),
        Score::Loss(plies) => ("loss".into(), plies.into()),
        _ => (JsValue::NULL, JsValue::NULL),
    };
    object([
        ("move", name(line.moves[0])),
        ("visits", (line.visits as f64).into()),
        ("prior", line.prior.into()),
        ("value", line.score.expected().into()),
        ("proof", proof),
        ("plies", plies),
        ("line", line.moves.iter().copied().map(name).collect::<Array>().into()),
    ])
}

pub fn name(square: Square) -> JsValue {
    square.to_string().into()
}

pub fn object(entries: impl IntoIterator<Item = (impl Into<JsValue>, JsValue)>) -> Object {
    let object = Object::new();
    for (key, value) in entries {
        Reflect::set(&object, &key.into(), &value).expect("a new object takes any key");
    }
    object
}
