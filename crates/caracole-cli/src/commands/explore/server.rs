//! The routes. They are internal to the page, and may change with any release.

use std::net::TcpListener;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use axum::Router;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Query, Request, State};
use axum::http::{HeaderName, HeaderValue, StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use caracole_explorer::{Clock, Explorer, Ticket, page};
use tokio::sync::Semaphore;
use tokio::task::spawn_blocking;

use super::guard::Guard;
use crate::failure::Outcome;
use crate::progress::check_interrupt;

/// How many slices run at once.
pub const WORKERS: usize = 4;
const LARGEST_REQUEST: usize = 1024 * 1024;
/// How often the server looks for Ctrl-C and for abandoned tasks.
const TICK: Duration = Duration::from_millis(100);

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

const HEADERS: [(HeaderName, &str); 5] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
];

struct Server {
    explorer: Explorer,
    started: Instant,
    workers: Arc<Semaphore>,
    requests: AtomicUsize,
}

impl Clock for Server {
    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn longest_slice(&self) -> Duration {
        Duration::from_millis(if self.requests.load(Relaxed) > WORKERS { 50 } else { 200 })
    }
}

/// Counts a request for as long as it lives.
struct Presence(Arc<Server>);

impl Drop for Presence {
    fn drop(&mut self) {
        self.0.requests.fetch_sub(1, Relaxed);
    }
}

/// Serves until Ctrl-C. `ready` is called once Ctrl-C would end it cleanly.
pub fn serve(listener: TcpListener, guard: Guard, explorer: Explorer, ready: impl FnOnce() -> Outcome) -> Outcome {
    let workers = Arc::new(Semaphore::new(WORKERS));
    let server = Arc::new(Server { explorer, started: Instant::now(), workers, requests: AtomicUsize::new(0) });
    let router = Router::new()
        .route("/api", post(work))
        .fallback(get(file))
        .layer(DefaultBodyLimit::max(LARGEST_REQUEST))
        .layer(middleware::from_fn_with_state(Arc::new(guard), protect))
        .with_state(server.clone());
    listener.set_nonblocking(true)?;
    check_interrupt()?;
    ready()?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let outcome = runtime.block_on(async {
        tokio::spawn(axum::serve(tokio::net::TcpListener::from_std(listener)?, router).into_future());
        while check_interrupt().is_ok() {
            tokio::time::sleep(TICK).await;
            let server = server.clone();
            spawn_blocking(move || server.explorer.sweep(server.now()));
        }
        Ok(())
    });
    runtime.shutdown_background();
    outcome
}

async fn protect(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Response {
    let mut response = match guard.check(request.headers()) {
        Ok(()) => next.run(request).await,
        Err(reason) => (StatusCode::FORBIDDEN, reason).into_response(),
    };
    response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

async fn work(State(server): State<Arc<Server>>, Query(ticket): Query<Ticket>, order: Bytes) -> Vec<u8> {
    server.requests.fetch_add(1, Relaxed);
    let presence = Presence(server.clone());
    let slot = server.explorer.announce(ticket, server.now());
    let permit = server.workers.clone().acquire_owned().await;
    let slice = spawn_blocking(move || {
        let _held = (presence, slot, permit);
        server.explorer.answer(ticket, &order, server.as_ref())
    });
    slice.await.unwrap_or_else(|_| Explorer::apology())
}

async fn file(uri: Uri) -> Response {
    match page::file(uri.path()) {
        Some((media_type, text)) => ([(header::CONTENT_TYPE, media_type)], text).into_response(),
        None => (StatusCode::NOT_FOUND, "There is no such page.").into_response(),
    }
}
