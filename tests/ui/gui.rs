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

    /// Starts an analysis, and reads on to findings for more than one answer to e5.
    fn analyse(&self) -> BufReader<TcpStream> {
        let mut feed = self.begin("search", br#"{"game": {"moves": ["e5"]}}"#);
        assert!(feed.by_ref().lines().any(|line| line.unwrap().contains("\"2\":")));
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
        for request in ["GET /", "POST /api/call/setup"] {
            assert_eq!(finish(server.send(request, &headers, b"")).0, status, "{headers}");
        }
    }
}

#[test]
fn oversized_requests_are_refused() {
    let server = Server::start(&Sandbox::new(), "");
    let host = format!("Host: {}", server.host);
    let promise = format!("{host}\r\nContent-Length: {}", (16 << 20) + 1);
    assert_eq!(finish(server.send("POST /api/call/view", &promise, b"")).0, 413);
    let padded = format!("{host}\r\nPadding: {}", "x".repeat(200 << 10));
    assert_eq!(finish(server.send("GET /", &padded, b"")).0, 431);
    assert_eq!(server.post("call/frame", &json!({})).0, 200);
}

#[test]
fn a_request_can_name_no_file_and_no_command() {
    let sandbox = Sandbox::new();
    // It is of a type that the server does serve.
    sandbox.write("notes.html", "private");
    let server = Server::start(&sandbox, "");
    for path in ["/notes.html", "/../notes.html", "/../report/report.html", "/backend/types.d.ts"] {
        let answer = server.send(&format!("GET {path}"), &format!("Host: {}", server.host), b"");
        assert_eq!(finish(answer).0, 404);
    }
    for (request, message) in [
        (json!({ "game": {}, "engine": "other" }), "unknown field"),
        (json!({ "game": { "moves": ["e5\nquit"] } }), "a square is"),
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
fn the_pages_files_are_served_with_their_types() {
    let server = Server::start(&Sandbox::new(), "");
    for (path, kind) in [("/", "html"), ("/style.css", "css"), ("/backend/index.js", "javascript")]
    {
        let mut answer = String::new();
        let mut stream =
            server.send(&format!("GET {path}"), &format!("Host: {}", server.host), b"");
        stream.read_to_string(&mut answer).unwrap();
        assert_has(&answer, &format!("200 OK\r\ncontent-type: text/{kind};"));
        assert_has(&answer, "content-security-policy: default-src 'self'");
    }
}

#[test]
fn a_search_ends_with_its_best_line() {
    let server = Server::start(&Sandbox::new(), "");
    let line = |request| {
        serde_json::from_str::<Value>(&server.post("search", &request).1).unwrap()["line"].clone()
    };
    let won = |plies| json!({ "x": 100.0, "proven": "X", "plies": plies });
    assert_eq!(line(json!({ "game": { "fen": WIN_IN_ONE }, "level": 8 }))["moves"], json!(["g8"]));
    assert_eq!(line(json!({ "game": { "fen": WIN_IN_ONE }, "review": true }))["score"], won(1));
    let over = json!({ "game": { "fen": WIN_IN_ONE, "moves": ["g8"] }, "review": true });
    assert_eq!(line(over), json!({ "score": won(0), "moves": [] }));
}

#[test]
fn a_file_has_the_encoding_of_its_mark_or_the_request_or_the_flag() {
    let server = Server::start(&Sandbox::new(), "--encoding cp1251");
    let utf16 = "\u{feff}[X \"И\"]\r\ne5".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (options, file) in [
        ("{}", b"[X \"\xc8\"] e5".to_vec()),
        ("{}", utf16),
        (r#"{"encoding": "utf-8"}"#, "[X \"И\"] e5".into()),
    ] {
        let body = [options.as_bytes(), b"\n", &file].concat();
        assert_has(&finish(server.begin("call/read", &body)).1, r#""names":["И",null]"#);
    }
}

#[test]
fn a_new_search_displaces_an_analysis() {
    let server = Server::start(&Sandbox::new(), "");
    let first = server.analyse();
    let _second = server.analyse();
    assert_has(&first.lines().last().unwrap().unwrap(), "\"line\"");
}

#[test]
fn a_dead_or_hung_engine_is_reported_and_the_server_goes_on() {
    for (habit, message) in
        [("stillborn", "no weights file"), ("crash", "ended"), ("hang", "stopped answering")]
    {
        let server = Server::start(&Sandbox::new(), &format!("--engine 'MOCK ugi {habit}'"));
        assert_has(&server.post("search", &json!({ "game": {} })).1, message);
        assert_eq!(server.post("call/frame", &json!({})).0, 200);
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
