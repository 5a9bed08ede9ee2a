//! HTTP: connections, their limits, and the headers of every response. A client's address is never looked at.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::mpsc::SyncSender;
use std::time::Duration;

use http_body_util::{BodyExt, Full, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{self, HeaderName, HeaderValue};
use hyper::server::conn::http1;
use hyper::{Method, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::TcpListener;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};
use tokio::time::{sleep, timeout};

use crate::assets::Asset;
use crate::{Bundle, Reply, Request, limits};

type Response = hyper::Response<Full<Bytes>>;

/// No connection is kept longer, so that one which stops reading does not hold its place for good.
const LONGEST_CONNECTION: Duration = Duration::from_secs(600);

const ALWAYS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self' data:; \
         connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    ),
    // A link is a secret, which the way back to a platform must not give away.
    (header::REFERRER_POLICY, "no-referrer"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (HeaderName::from_static("x-robots-tag"), "noindex"),
];

/// A request that waits for the service.
pub(crate) type Waiting = (Request, oneshot::Sender<Reply>);

pub(crate) struct Site {
    bundle: Bundle,
    /// Such as `assets/3fa85f64/`.
    assets: String,
    service: SyncSender<Waiting>,
    bytes_in_flight: Arc<Semaphore>,
}

impl Site {
    pub(crate) fn new(bundle: Bundle, version: &str, service: SyncSender<Waiting>) -> Self {
        Self {
            bundle,
            assets: format!("assets/{version}/"),
            service,
            bytes_in_flight: Arc::new(Semaphore::new(limits::BYTES_IN_FLIGHT)),
        }
    }

    pub(crate) async fn listen(self: Arc<Self>, listener: TcpListener) {
        let places = Arc::new(Semaphore::new(limits::CONNECTIONS));
        while let Ok(place) = Arc::clone(&places).acquire_owned().await {
            let Ok((stream, _)) = listener.accept().await else {
                // The system is out of something, and asking again at once would not help.
                sleep(Duration::from_millis(50)).await;
                continue;
            };
            stream.set_nodelay(true).ok();
            let site = Arc::clone(&self);
            tokio::spawn(async move {
                let respond = |request| async { Ok::<_, Infallible>(site.respond(request).await) };
                let connection = http1::Builder::new()
                    .timer(TokioTimer::new())
                    .header_read_timeout(limits::PATIENCE)
                    .max_header_size(limits::HEAD_BYTES)
                    .max_buf_size(limits::HEAD_BYTES)
                    .serve_connection(TokioIo::new(stream), hyper::service::service_fn(respond));
                let mut connection = std::pin::pin!(connection);
                // However it ends, a page sends again what it has had no reply to.
                if timeout(LONGEST_CONNECTION, &mut connection).await.is_err() {
                    connection.as_mut().graceful_shutdown();
                    timeout(LONGEST_CONNECTION, connection).await.ok();
                }
                drop(place);
            });
        }
    }

    async fn respond(&self, request: hyper::Request<Incoming>) -> Response {
        let path = request.uri().path().trim_start_matches('/');
        let asset = path
            .strip_prefix(&self.assets)
            .and_then(|name| self.bundle.asset(name));
        let mut response = match asset {
            Some(asset) => of_asset(&asset),
            None if path.contains('/') => of_reply(Reply::refusal(404, "There is nothing here.")),
            None => of_reply(self.ask(request).await.unwrap_or_else(|refusal| refusal)),
        };
        for (name, value) in ALWAYS {
            response
                .headers_mut()
                .insert(name, HeaderValue::from_static(value));
        }
        response
    }

    async fn ask(&self, request: hyper::Request<Incoming>) -> Result<Reply, Reply> {
        let (head, body) = request.into_parts();
        let (form, _room) = match head.method {
            Method::GET => (None, None),
            Method::POST => self
                .read(body)
                .await
                .map(|(form, room)| (Some(form), Some(room)))?,
            _ => return Err(Reply::refusal(405, "Only GET and POST are answered.")),
        };
        let cookies = head.headers.get_all(header::COOKIE).iter();
        let cookies: Vec<_> = cookies
            .map(|it| String::from_utf8_lossy(it.as_bytes()))
            .collect();
        let request = Request {
            // Someone who copies a link from a wall may have Caps Lock on.
            token: head.uri.path().trim_start_matches('/').to_ascii_lowercase(),
            query: head.uri.query().unwrap_or_default().to_owned(),
            cookies: cookies.join(";"),
            form,
        };
        let (sender, reply) = oneshot::channel();
        self.service
            .try_send((request, sender))
            .map_err(|_| Reply::unavailable())?;
        reply.await.map_err(|_| Reply::unavailable())
    }

    /// With the room that it takes.
    async fn read(&self, body: Incoming) -> Result<(Vec<u8>, OwnedSemaphorePermit), Reply> {
        let too_large = || Reply::refusal(413, "That is too large, or was cut short.");
        let length = body
            .size_hint()
            .exact()
            .unwrap_or(limits::BODY_BYTES as u64);
        if length > limits::BODY_BYTES as u64 {
            return Err(too_large());
        }
        // A small body costs no more than its connection does, so large ones cannot crowd out the games.
        let bytes = length.saturating_sub(limits::HEAD_BYTES as u64) as u32;
        let room = Arc::clone(&self.bytes_in_flight).try_acquire_many_owned(bytes);
        let room = room.map_err(|_| Reply::unavailable())?;
        let read = timeout(
            limits::PATIENCE,
            Limited::new(body, limits::BODY_BYTES).collect(),
        )
        .await;
        let collected = read
            .map_err(|_| Reply::unavailable())?
            .map_err(|_| too_large())?;
        Ok((collected.to_bytes().into(), room))
    }
}

fn of_asset(asset: &Asset) -> Response {
    let headers = [
        (header::CONTENT_TYPE, Some(asset.media_type)),
        (
            header::CACHE_CONTROL,
            Some("public, max-age=31536000, immutable"),
        ),
        (header::CONTENT_ENCODING, asset.is_gzipped.then_some("gzip")),
    ];
    response(200, &headers, Bytes::from_static(asset.bytes))
}

fn of_reply(reply: Reply) -> Response {
    let headers = [
        (header::CONTENT_TYPE, Some(reply.media_type)),
        (header::CACHE_CONTROL, Some("no-store")),
        (header::SET_COOKIE, reply.cookie.as_deref()),
        (header::LOCATION, reply.location.as_deref()),
    ];
    response(reply.status, &headers, reply.body.into())
}

fn response(status: u16, headers: &[(HeaderName, Option<&str>)], body: Bytes) -> Response {
    let mut response = Response::new(Full::new(body));
    *response.status_mut() =
        StatusCode::from_u16(status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
    for (name, value) in headers {
        if let Some(Ok(value)) = value.map(HeaderValue::from_str) {
            response.headers_mut().insert(name, value);
        }
    }
    response
}
