use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{json, Value};

use crate::support::{assert_has, Sandbox};
use crate::WIN_IN_ONE;

struct Server {
    child: Child,
    /// With its port.
    host: String,
}

impl Server {
    fn start(sandbox: &Sandbox, flags: &str) -> Self {
        Self::spawn(
            &mut sandbox.command(&format!("gui --port 0 --no-open --option Hash=4 {flags}")),
        )
    }

    fn spawn(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let address = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let port: u16 = address.strip_prefix("http://127.0.0.1:").unwrap().parse().unwrap();
        Self { child, host: format!("127.0.0.1:{port}") }
    }

    /// HTTP/1.0 keeps the answer in one piece, which ends with the connection.
    fn send(&self, request: &str, headers: &str, body: &[u8]) -> BufReader<TcpStream> {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        write!(stream, "{request} HTTP/1.0\r\n{headers}\r\n\r\n").unwrap();
        stream.write_all(body).unwrap();
        BufReader::new(stream)
    }

    fn begin(&self, path: &str, body: &[u8]) -> BufReader<TcpStream> {
        let headers = format!("Host: {}\r\nContent-Length: {}", self.host, body.len());
        self.send(&format!("POST /api/{path}"), &headers, body)
    }

    fn post(&self, path: &str, body: &Value) -> (u16, String) {
        finish(self.begin(path, body.to_string().as_bytes()))
    }

    /// Starts an analysis, and reads on to findings for all eight answers to e5.
    fn analyse(&self) -> BufReader<TcpStream> {
        let mut feed = self.begin("search", br#"{"game": {"moves": ["e5"]}}"#);
        assert!(feed.by_ref().lines().any(|line| line.unwrap().contains("\"8\":")));
        feed
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The status and the body.
fn finish(mut answer: impl Read) -> (u16, String) {
    let mut text = String::new();
    answer.read_to_string(&mut text).unwrap();
    (text[9..12].parse().unwrap(), text.split_once("\r\n\r\n").unwrap().1.into())
}

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let server = Server::start(&Sandbox::new(), "");
    let (host, name) = (&server.host, server.host.replace("127.0.0.1", "localhost"));
    for (headers, status) in [
        (format!("Host: {host}"), 200),
        (format!("Host: {name}\r\nOrigin: http://{name}"), 200),
        ("Accept: */*".into(), 403),
        ("Host: example.test".into(), 403),
        (format!("Host: {}", host.replace(':', ".example.test:")), 403),
        (format!("Host: {host}\r\nHost: example.test"), 403),
        (format!("Host: {host}\r\nOrigin: http://example.test"), 403),
        (format!("Host: {host}\r\nOrigin: http://127.0.0.1:1"), 403),
        (format!("Host: {host}\r\nOrigin: null"), 403),
    ] {
        for request in ["GET /", "GET /api/setup"] {
            assert_eq!(finish(server.send(request, &headers, b"")).0, status, "{headers}");
        }
    }
}

#[test]
fn oversized_requests_are_refused() {
    let server = Server::start(&Sandbox::new(), "");
    let host = format!("Host: {}", server.host);
    let promise = format!("{host}\r\nContent-Length: {}", (16 << 20) + 1);
    assert_eq!(finish(server.send("POST /api/view", &promise, b"")).0, 413);
    let padded = format!("{host}\r\nPadding: {}", "x".repeat(200 << 10));
    assert_eq!(finish(server.send("GET /", &padded, b"")).0, 431);
    assert_eq!(server.post("view", &json!({})).0, 200);
}

#[test]
fn a_request_can_name_no_file_and_no_command() {
    let sandbox = Sandbox::new();
    sandbox.write("notes.txt", "private");
    let server = Server::start(&sandbox, "");
    for path in ["/notes.txt", "/../notes.txt", "/api/open/standard/notes.txt"] {
        let answer = server.send(&format!("GET {path}"), &format!("Host: {}", server.host), b"");
        assert_eq!(finish(answer).0, 404);
    }
    for (request, message) in [
        (json!({ "game": {}, "engine": "other" }), "unknown field"),
        (json!({ "game": { "moves": ["e5\nquit"] } }), "bad move"),
        (json!({ "game": { "fen": format!("{WIN_IN_ONE}\nquit") } }), "bad FEN"),
        (json!({ "game": { "moves": ["e5", "a1"] } }), "illegal move a1"),
        (json!({ "game": { "fen": WIN_IN_ONE, "moves": ["g8"] } }), "the game is over"),
        (json!({ "game": {}, "level": 9 }), "no such level"),
    ] {
        let (status, body) = server.post("search", &request);
        assert_eq!(status, 400);
        assert_has(&body, message);
    }
}

#[test]
fn the_server_applies_the_rules() {
    let server = Server::start(&Sandbox::new(), "");
    let last_frame = |rules| {
        let (_, view) =
            server.post("view", &json!({ "rules": rules, "fen": WIN_IN_ONE, "moves": ["g8"] }));
        serde_json::from_str::<Value>(&view).unwrap()["frames"][1].clone()
    };
    let (won, going_on) = (last_frame("standard"), last_frame("tictacku"));
    assert_eq!((&won["winning"], &won["result"]["words"]), (&json!([0, 1, 2]), &json!("X wins")));
    assert_eq!((&going_on["owners"], &going_on["result"]), (&json!("XXX......"), &Value::Null));
    let request = json!({ "game": { "fen": WIN_IN_ONE }, "level": 8 });
    assert_has(&server.post("search", &request).1, "\"moves\":[\"g8\"]");
}

#[test]
fn a_record_survives_being_opened_and_saved() {
    let server = Server::start(&Sandbox::new(), "");
    let file = "\u{feff}e5 *\r\n[White \"Zo\u{eb}\"] [Rules \"open\"] a1 {bold} 0-1\r\ne5 *";
    let bytes: Vec<u8> = file.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let opened: Value =
        serde_json::from_str(&finish(server.begin("open/standard/2", &bytes)).1).unwrap();
    assert_eq!(opened["games"], 3);
    let (_, pgn) = server.post("pgn", &opened["view"]["game"]);
    for part in ["[White \"Zo\u{eb}\"]", "[Rules \"open\"]", "1. a1 {bold} 0-1"] {
        assert_has(&pgn, part);
    }
}

#[test]
fn variations_and_marks_are_saved_as_far_as_the_moves_are_the_same() {
    let server = Server::start(&Sandbox::new(), "--encoding cp1251");
    let file = b"e5 {oops *\n[White \"\xc8\"] e5! (e6) d6? (f6) *\ne5 a1 *";
    let opened: Value =
        serde_json::from_str(&finish(server.begin("open/standard/first", file)).1).unwrap();
    assert_eq!((&opened["number"], &opened["games"]), (&json!(2), &json!(3)));
    assert_eq!(opened["warnings"].as_array().unwrap().len(), 2);
    let mut game = opened["view"]["game"].clone();
    let (_, pgn) = server.post("pgn", &game);
    assert_has(&pgn, "[White \"И\"]");
    assert_has(&pgn, "1. e5 $1 (1. e6) 1... d6 $2 (1... f6) *");
    game["moves"][1] = "d4".into();
    assert_has(&server.post("pgn", &game).1, "1. e5 $1 (1. e6) 1... d4 *");
}

#[test]
fn a_new_search_displaces_an_analysis() {
    let server = Server::start(&Sandbox::new(), "");
    let first = server.analyse();
    let _second = server.analyse();
    assert_has(&first.lines().last().unwrap().unwrap(), "\"move\"");
}

#[test]
fn a_dead_or_hung_engine_is_reported_and_the_server_goes_on() {
    for (habit, message) in
        [("stillborn", "no weights file"), ("crash", "ended"), ("hang", "stopped answering")]
    {
        let server = Server::start(&Sandbox::new(), &format!("--engine 'MOCK ugi {habit}'"));
        assert_has(&server.post("search", &json!({ "game": {} })).1, message);
        assert_eq!(server.post("view", &json!({})).0, 200);
    }
}

#[test]
fn a_port_in_use_is_named() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "");
    let port = server.host.split_once(':').unwrap().1;
    sandbox.refuse(&format!("gui --no-open --port {port}"), "try --port 0");
}

#[cfg(unix)]
#[test]
fn a_closed_connection_stops_the_search_and_ctrl_c_ends_the_engine() {
    use crate::spy;

    let sandbox = spy::sandbox();
    let mut server = Server::start(&sandbox, spy::FLAG);
    drop(server.analyse());
    crate::support::wait_until(|| sandbox.read("heard").contains("\nstop\n"));
    let _running = server.analyse();
    assert_eq!(spy::interrupt(&mut server.child), Some(0));
    assert!(!spy::is_alive(&sandbox));
}

#[cfg(target_os = "linux")]
#[test]
fn it_listens_on_loopback_alone_and_opens_the_browser_unless_told_not_to() {
    let sandbox = Sandbox::new();
    sandbox.write("xdg-open", "#!/bin/sh\necho \"$1\" >> opened\n");
    let runnable = std::os::unix::fs::PermissionsExt::from_mode(0o755);
    std::fs::set_permissions(sandbox.path("xdg-open"), runnable).unwrap();
    let start = |flags: &str| {
        let mut command = sandbox.command(&format!("gui --port 0 --option Hash=4 {flags}"));
        Server::spawn(command.env("PATH", sandbox.path("")))
    };
    let (quiet, server) = (start("--no-open"), start(""));
    let port: u16 = server.host.split_once(':').unwrap().1.parse().unwrap();
    let sockets = std::fs::read_to_string("/proc/net/tcp").unwrap();
    assert_has(&sockets, &format!(" 0100007F:{port:04X} 00000000:0000 0A "));
    crate::support::wait_until(|| sandbox.read("opened").contains(&server.host));
    assert!(!sandbox.read("opened").contains(&quiet.host));
}
