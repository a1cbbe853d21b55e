//! Users' records and `convert`, through the binary.

mod convert;
mod library;
mod released;
#[path = "../arena/support.rs"]
#[expect(dead_code, reason = "some of it serves only matches")]
mod support;
