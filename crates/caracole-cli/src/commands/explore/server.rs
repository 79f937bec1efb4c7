//! The routes. They are internal to the page, and may change with any release.

use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::{DefaultBodyLimit, Query, Request, State};
use axum::http::{HeaderName, HeaderValue, StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use caracole_explorer::page;

use super::guard::Guard;
use super::jobs::Order;
use super::scheduler::{Scheduler, Ticket};
use super::store::Store;
use crate::failure::Outcome;
use crate::progress::check_interrupt;

const LARGEST_REQUEST: usize = 256 * 1024;
/// How often the server looks for Ctrl-C and for abandoned jobs.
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

/// Serves until Ctrl-C. `ready` is called once Ctrl-C would end it cleanly.
pub fn serve(listener: TcpListener, guard: Guard, store: Store, ready: impl FnOnce() -> Outcome) -> Outcome {
    let scheduler = Arc::new(Scheduler::new(store));
    let router = Router::new()
        .route("/api", post(work))
        .fallback(get(file))
        .layer(DefaultBodyLimit::max(LARGEST_REQUEST))
        .layer(middleware::from_fn_with_state(Arc::new(guard), protect))
        .with_state(scheduler.clone());
    listener.set_nonblocking(true)?;
    check_interrupt()?;
    ready()?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let outcome = runtime.block_on(async {
        tokio::spawn(axum::serve(tokio::net::TcpListener::from_std(listener)?, router).into_future());
        while check_interrupt().is_ok() {
            tokio::time::sleep(TICK).await;
            scheduler.sweep();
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

async fn work(State(scheduler): State<Arc<Scheduler>>, Query(ticket): Query<Ticket>, order: Json<Order>) -> Vec<u8> {
    scheduler.work(ticket, order.0).await
}

async fn file(uri: Uri) -> Response {
    match page::file(uri.path()) {
        Some((media_type, text)) => ([(header::CONTENT_TYPE, media_type)], text).into_response(),
        None => (StatusCode::NOT_FOUND, "There is no such page.").into_response(),
    }
}
