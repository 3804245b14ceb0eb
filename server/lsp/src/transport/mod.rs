//! Carries messages between stdio and the service. tower-lsp's own loop ends with success on a
//! broken stream, lets a panic end the process, and waits for workers before it exits.

mod exit_reason;
mod frames;

use std::panic::AssertUnwindSafe;
use std::task::Poll;
use std::time::Duration;

use futures::{FutureExt, SinkExt, StreamExt};
use serde::Serialize;
use tokio::sync::mpsc::{self, UnboundedSender};
use tower_lsp_server::jsonrpc::{Error, Id, Request, Response};
use tower_lsp_server::{ExitedError, LspService};
use tower_service::Service;

use crate::handlers::bulk::{BulkResult, handle_bulk_request};
use crate::server::Server;
pub use exit_reason::ExitReason;
use frames::Incoming;

/// Each keeps about a megabyte, so a burst of requests queues for these and starts no more.
const MAX_WORKERS: usize = 4;

/// Serves standard input and output. When it returns, workers may still run: end the process.
pub fn serve() -> std::io::Result<ExitReason> {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .max_blocking_threads(MAX_WORKERS)
        .enable_all()
        .build()?;
    let exit_reason = runtime.block_on(dispatch());
    runtime.shutdown_background();
    Ok(exit_reason)
}

async fn dispatch() -> ExitReason {
    let (inbox, mut messages) = mpsc::unbounded_channel();
    let (mut service, socket) = crate::preview::register(LspService::build(Server::new)).finish();
    let (requests, mut responses) = socket.split();
    let output = Output(inbox.clone());
    let reader = inbox.clone();
    std::thread::spawn(move || {
        frames::read_all(std::io::stdin().lock(), |message| drop(reader.send(message)))
    });
    let to_client = output.clone();
    tokio::spawn(requests.for_each(move |request| {
        to_client.send(&request);
        std::future::ready(())
    }));

    let mut shut_down = false;
    while let Some(message) = messages.recv().await {
        match message {
            Incoming::Request(mut request) => {
                match request.method() {
                    "initialize" => watch_editor(&request, inbox.clone()),
                    "shutdown" => {
                        // It takes no parameters, but some clients send `{}`.
                        let id = request.id().cloned();
                        request = id
                            .into_iter()
                            .fold(Request::build("shutdown"), |builder, id| builder.id(id))
                            .finish();
                        shut_down = true;
                    }
                    "exit" => {
                        return if shut_down { ExitReason::Normal } else { ExitReason::NoShutdown };
                    }
                    _ => {}
                }
                if shut_down || !respond_in_bulk(service.inner(), &request, &output).await {
                    handle_request(&mut service, request, &output).await;
                }
            }
            Incoming::Response(response) => drop(responses.send(response).await),
            Incoming::Invalid(id, error) => output.send(&Response::from_error(id, error)),
            Incoming::End(exit_reason) => return exit_reason,
        }
    }
    ExitReason::Normal
}

/// Runs a handler up to its first wait before the next message is read, so that edits apply in
/// order and every request sees the text that it was asked about.
async fn handle_request(service: &mut LspService<Server>, request: Request, output: &Output) {
    let id = request.id().cloned();
    let mut reply = create_response(id, service.call(request)).boxed();
    match std::future::poll_fn(|context| Poll::Ready(reply.poll_unpin(context))).await {
        Poll::Ready(response) => response.iter().for_each(|response| output.send(response)),
        Poll::Pending => {
            let output = output.clone();
            tokio::spawn(
                async move { reply.await.iter().for_each(|response| output.send(response)) },
            );
        }
    }
}

/// Returns whether the request was one for [`handle_bulk_request`].
async fn respond_in_bulk(server: &Server, request: &Request, output: &Output) -> bool {
    #[derive(Serialize)]
    struct Written<'a> {
        jsonrpc: &'a str,
        id: &'a Id,
        result: BulkResult,
    }
    let Some(id) = request.id().filter(|_| server.client_capabilities.get().is_some()) else {
        return false;
    };
    let result = catch_handler_panic(async { handle_bulk_request(server, request) }).await;
    match result.unwrap_or_else(|error| Some(Err(error))) {
        Some(Ok(result)) => output.send(&Written { jsonrpc: "2.0", id, result }),
        Some(Err(error)) => output.send(&Response::from_error(id.clone(), error)),
        None => return false,
    }
    true
}

async fn catch_handler_panic<T>(handler: impl Future<Output = T>) -> Result<T, Error> {
    AssertUnwindSafe(handler).catch_unwind().await.map_err(|_| Error::internal_error())
}

async fn create_response(
    id: Option<Id>,
    handler: impl Future<Output = Result<Option<Response>, ExitedError>>,
) -> Option<Response> {
    match catch_handler_panic(handler).await {
        // tower-lsp drops an unknown `$/` request, which the protocol says to refuse.
        Ok(Ok(None)) => id.map(|id| Response::from_error(id, Error::method_not_found())),
        Ok(response) => response.ok().flatten(),
        Err(error) => id.map(|id| Response::from_error(id, error)),
    }
}

/// Writes straight to standard output: a hop to another thread would double a keystroke's cost.
/// It cannot deadlock, since input is drained by a thread of its own.
#[derive(Clone)]
struct Output(UnboundedSender<Incoming>);

impl Output {
    fn send(&self, message: &impl Serialize) {
        if let Err(error) = frames::write(std::io::stdout().lock(), message) {
            self.0
                .send(Incoming::End(ExitReason::TransportError(format!(
                    "cannot write to the editor: {error}"
                ))))
                .ok();
        }
    }
}

/// Ends the server when the editor dies, even if another process keeps our input open.
fn watch_editor(initialize: &Request, inbox: UnboundedSender<Incoming>) {
    let process = initialize.params().and_then(|params| params["processId"].as_i64());
    // From inside a container, the editor's process cannot be seen at all.
    let Some(process) = process.filter(|&process| is_alive(process)) else { return };
    tokio::spawn(async move {
        while is_alive(process) {
            tokio::time::sleep(Duration::from_secs(1)).await;
        }
        inbox.send(Incoming::End(ExitReason::Normal))
    });
}

#[cfg(unix)]
fn is_alive(process: i64) -> bool {
    use rustix::process::{Pid, test_kill_process};
    let pid = i32::try_from(process).ok().filter(|&pid| pid > 0).and_then(Pid::from_raw);
    pid.is_some_and(|pid| test_kill_process(pid) != Err(rustix::io::Errno::SRCH))
}

/// Elsewhere, the end of input is the only sign.
#[cfg(not(unix))]
fn is_alive(_: i64) -> bool {
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_costs_one_request() {
        let reply = create_response(Some(Id::Number(7)), async { panic!("a handler panicked") });
        let expected = Response::from_error(Id::Number(7), Error::internal_error());
        assert_eq!(reply.now_or_never(), Some(Some(expected)));
    }
}
