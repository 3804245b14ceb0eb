//! The loopback server: the page, its updates and its messages.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use axum::extract::{Path, Request, State};
use axum::http::{Method, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use axum::serve::ListenerExt;
use axum::{Json, Router};
use subtle::ConstantTimeEq;

use crate::host::Host;
use crate::message::Message;
use crate::page::{Page, generate_token};
use crate::polling::PolledSessions;
use crate::previews::Previews;

struct ServerState {
    sessions: PolledSessions,
    token: String,
    /// The values of `Host` that name this server. Any other may be a rebound DNS name.
    allowed_hosts: [String; 2],
}

/// Serves pages on a thread of its own until the process ends, and returns their URL, which
/// holds the token. Port 0 is any free one.
pub fn serve(previews: Arc<Previews>, host: Arc<dyn Host>, port: u16) -> io::Result<String> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    listener.set_nonblocking(true)?;
    let port = listener.local_addr()?.port();
    let allowed_hosts = ["127.0.0.1", "localhost"].map(|name| format!("{name}:{port}"));
    let state = Arc::new(ServerState {
        sessions: PolledSessions::new(previews, host),
        token: generate_token(),
        allowed_hosts,
    });
    let url = format!("http://{}/{}/", state.allowed_hosts[0], state.token);
    let routes = Router::new()
        .route("/{token}/", get(get_page))
        .route("/{token}/sessions", post(open_session))
        .route("/{token}/sessions/{id}", get(poll_updates).post(post_message))
        .layer(middleware::from_fn_with_state(state.clone(), authorize_request))
        .with_state(state);
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let listener = {
        let _runtime_guard = runtime.enter();
        tokio::net::TcpListener::from_std(listener)?
    };
    // Otherwise the end of a frame waits for the browser's delayed acknowledgement.
    let listener = listener.tap_io(|connection| drop(connection.set_nodelay(true)));
    std::thread::spawn(move || runtime.block_on(axum::serve(listener, routes).into_future()));
    Ok(url)
}

async fn authorize_request(
    State(state): State<Arc<ServerState>>,
    request: Request,
    next: Next,
) -> Response {
    if !state.is_authorized(&request) {
        return (StatusCode::FORBIDDEN, "Open the URL that Reglet printed.\n").into_response();
    }
    let headers = [
        (header::CACHE_CONTROL, "no-store"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    (headers, next.run(request).await).into_response()
}

impl ServerState {
    fn is_authorized(&self, request: &Request) -> bool {
        let header = |name| request.headers().get(name).map(|value| value.as_bytes());
        let Some(name) =
            self.allowed_hosts.iter().find(|name| header(header::HOST) == Some(name.as_bytes()))
        else {
            return false;
        };
        // Browsers leave `Origin` out only when they read.
        let is_own_page = match header(header::ORIGIN) {
            Some(origin) => origin.strip_prefix(b"http://") == Some(name.as_bytes()),
            None => request.method() == Method::GET,
        };
        let token = request.uri().path().split('/').nth(1).unwrap_or_default();
        is_own_page && bool::from(token.as_bytes().ct_eq(self.token.as_bytes()))
    }
}

async fn get_page() -> impl IntoResponse {
    let Page { html, policy } = Page::with_new_nonce();
    ([(header::CONTENT_SECURITY_POLICY, policy + "; frame-ancestors 'none'")], Html(html))
}

async fn open_session(State(state): State<Arc<ServerState>>) -> Json<u32> {
    Json(state.sessions.open())
}

async fn poll_updates(
    State(state): State<Arc<ServerState>>,
    Path((_, id)): Path<(String, u32)>,
) -> Result<String, StatusCode> {
    state.sessions.poll(id).await.ok_or(StatusCode::NOT_FOUND)
}

async fn post_message(
    State(state): State<Arc<ServerState>>,
    Path((_, id)): Path<(String, u32)>,
    Json(message): Json<Message>,
) -> StatusCode {
    if state.sessions.previews.deliver(id, message) {
        StatusCode::NO_CONTENT
    } else {
        StatusCode::NOT_FOUND
    }
}
