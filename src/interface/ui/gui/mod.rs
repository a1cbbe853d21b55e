//! The board in the browser. The page keeps the game, and sends it with each request. One thread
//! serves HTTP, and the caller's drives the engine.

mod api;
mod http;
mod searches;

use std::io;
use std::net::TcpListener;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use super::Analyst;
use crate::interface::backend::Calls;
use crate::record::Encoding;

/// Serves until the user ends the program. `time` is the most that a move may take.
pub fn serve(
    listener: TcpListener,
    mut analyst: Analyst,
    time: Duration,
    encoding: Encoding,
) -> io::Result<()> {
    let (orders, inbox) = mpsc::channel();
    let api = api::Api { calls: Calls { engine: analyst.name().into(), encoding }, orders };
    let server = thread::Builder::new().spawn(move || http::serve(listener, api))?;
    searches::work(&mut analyst, &inbox, time);
    if analyst.is_dismissed() {
        return Ok(());
    }
    server.join().expect("the server does not panic")
}
