//! Users' records and `convert`, through the binary.

mod convert;
mod inputs;
mod library;
mod positions;
mod released;
#[path = "../support/mod.rs"]
#[expect(dead_code, reason = "some of it serves only matches")]
mod support;
