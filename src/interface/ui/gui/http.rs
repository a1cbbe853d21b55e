//! Connections, the checks that every request must pass, and what the page can ask for. Nothing in
//! a request names a file or a command.

use std::convert::Infallible;
use std::io;
use std::pin::Pin;
use std::sync::mpsc::Sender;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use http_body_util::{BodyExt, Either, Full, Limited};
use hyper::body::{Body, Bytes, Frame, Incoming};
use hyper::header::{self, HeaderName};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::AsyncWriteExt;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::mpsc::{channel, Receiver};
use tokio::time::{sleep, timeout};

use super::Order;
use crate::interface::backend::{Calls, SearchRequest};
use crate::pages;

const MAX_HEAD_BYTES: usize = 64 << 10;
/// The tree of a file of 4 MiB takes more than that as JSON.
const MAX_BODY_BYTES: usize = 16 << 20;
/// A page that falls this many lines behind a search misses some.
const FEED_LINES: usize = 8;
const LINGER: Duration = Duration::from_secs(1);
const POLICY: &str = "default-src 'self'; img-src data:; frame-ancestors 'none'; base-uri 'none'";

enum Answer {
    /// A media type, and the content.
    Text(&'static str, String),
    /// Lines of JSON, as they come.
    Feed(Receiver<String>),
    Refusal(StatusCode, String),
}

struct Server {
    port: u16,
    calls: Calls,
    orders: Sender<Order>,
}

pub fn serve(
    listener: std::net::TcpListener,
    calls: Calls,
    orders: Sender<Order>,
) -> io::Result<()> {
    let server = Arc::new(Server { port: listener.local_addr()?.port(), calls, orders });
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let listener = TcpListener::from_std(listener)?;
        loop {
            match listener.accept().await {
                Ok((stream, _)) => _ = tokio::spawn(converse(stream, Arc::clone(&server))),
                // Out of descriptors, most likely, until a connection closes.
                Err(_) => sleep(LINGER).await,
            }
        }
    })
}

async fn converse(mut stream: TcpStream, server: Arc<Server>) {
    let _ = stream.set_nodelay(true);
    let service = service_fn(|request| async { respond(server.answer(request).await) });
    let _ = http1::Builder::new()
        .timer(TokioTimer::new())
        .max_buf_size(MAX_HEAD_BYTES)
        .serve_connection(TokioIo::new(&mut stream), service)
        .await;
    // Closing with input unread would reset the connection before a refusal is seen.
    let _ = stream.shutdown().await;
    let _ = timeout(LINGER, tokio::io::copy(&mut stream, &mut tokio::io::sink())).await;
}

impl Server {
    async fn answer(&self, request: Request<Incoming>) -> Answer {
        if !is_from_our_page(&request, self.port) {
            let message = "only this program's own page may ask".into();
            return Answer::Refusal(StatusCode::FORBIDDEN, message);
        }
        let message = format!("a request may have {} MiB", MAX_BODY_BYTES >> 20);
        let too_large = Answer::Refusal(StatusCode::PAYLOAD_TOO_LARGE, message);
        let (head, body) = request.into_parts();
        if body.size_hint().lower() > MAX_BODY_BYTES as u64 {
            return too_large;
        }
        let Ok(body) = Limited::new(body, MAX_BODY_BYTES).collect().await else { return too_large };
        let answer = self.route(head.method.as_str(), head.uri.path(), &body.to_bytes());
        answer.unwrap_or_else(|why| Answer::Refusal(StatusCode::BAD_REQUEST, format!("{why:#}")))
    }

    fn route(&self, method: &str, path: &str, body: &[u8]) -> anyhow::Result<Answer> {
        Ok(match (method, path, path.strip_prefix("/api/call/")) {
            ("GET" | "HEAD", "/", _) => file("/gui.html"),
            ("GET" | "HEAD", _, _) => file(path),
            ("POST", _, Some(call)) => {
                Answer::Text("application/json", self.calls.answer(call, body)?)
            }
            ("POST", "/api/search", _) => {
                let (feed, lines) = channel(FEED_LINES);
                let is_taken =
                    self.orders.send(Order { request: SearchRequest::parse(body)?, feed }).is_ok();
                anyhow::ensure!(is_taken, "the program is ending");
                Answer::Feed(lines)
            }
            _ => not_found(),
        })
    }
}

fn file(path: &str) -> Answer {
    let kind = match path.rsplit('.').next() {
        Some("css") => "text/css",
        Some("js") => "text/javascript",
        Some("html") => "text/html",
        _ => return not_found(),
    };
    pages::get(&format!("board{path}"))
        .map_or_else(not_found, |text| Answer::Text(kind, text.into()))
}

fn not_found() -> Answer {
    Answer::Refusal(StatusCode::NOT_FOUND, "there is no such page".into())
}

/// Another site's request has a foreign Origin or, if it has pointed its own name here, Host.
fn is_from_our_page(request: &Request<Incoming>, port: u16) -> bool {
    let is_ours = |authority: &str| {
        let (host, given) = authority.split_once(':').unwrap_or((authority, "80"));
        (host == "127.0.0.1" || host.eq_ignore_ascii_case("localhost")) && given == port.to_string()
    };
    let all_ours = |name: HeaderName, scheme: &str| {
        let mut values = request.headers().get_all(name).into_iter();
        values
            .all(|it| it.to_str().ok().and_then(|it| it.strip_prefix(scheme)).is_some_and(is_ours))
    };
    request.headers().contains_key(header::HOST)
        && all_ours(header::HOST, "")
        && all_ours(header::ORIGIN, "http://")
        && request.uri().authority().is_none_or(|authority| is_ours(authority.as_str()))
}

fn respond(answer: Answer) -> hyper::http::Result<Response<Either<Full<Bytes>, Feed>>> {
    let whole = |text: String| Either::Left(Full::from(text));
    let (status, kind, body) = match answer {
        Answer::Text(kind, text) => (StatusCode::OK, kind, whole(text)),
        Answer::Feed(lines) => (StatusCode::OK, "application/x-ndjson", Either::Right(Feed(lines))),
        Answer::Refusal(status, message) => (status, "text/plain", whole(message)),
    };
    Response::builder()
        .status(status)
        .header(header::CONTENT_TYPE, format!("{kind}; charset=utf-8"))
        .header(header::CONTENT_SECURITY_POLICY, POLICY)
        .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff")
        .header(header::CACHE_CONTROL, "no-store")
        .body(body)
}

/// A body that is sent as it comes. It is dropped with its connection, which its sender can tell.
struct Feed(Receiver<String>);

impl Body for Feed {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        self.0.poll_recv(context).map(|line| line.map(|line| Ok(Frame::data(line.into()))))
    }
}
