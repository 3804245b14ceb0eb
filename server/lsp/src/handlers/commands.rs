use std::mem::DropGuard;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use reglet_ide::Rewrite;
use reglet_lint::Rule;
use reglet_project::{Buffer, Precondition, lower_thread_priority, write_atomically};
use serde_json::{Value, json};
use tower_lsp_server::jsonrpc::{Error, Result};

use super::error::create_request_failed;
use crate::lsp::{self, MessageType, Position, TextDocumentPositionParams};
use crate::markup::strip_markdown;
use crate::server::Server;
use crate::{preview, uri};

const EXPLAIN: &str = "reglet.explain";

fn get_command_name(rewrite: Rewrite) -> &'static str {
    match rewrite {
        Rewrite::Accept => "reglet.accept",
        Rewrite::Arrange => "reglet.arrange",
        Rewrite::ArrangeMore => "reglet.arrangeMore",
        Rewrite::Tidy => "reglet.tidy",
    }
}

pub(crate) fn list_command_names() -> Vec<&'static str> {
    Rewrite::ALL.map(get_command_name).into_iter().chain([EXPLAIN, preview::COMMAND]).collect()
}

pub(super) fn create_rewrite_command(
    title: &str,
    rewrite: Rewrite,
    buffer: &Buffer,
    position: Position,
) -> lsp::Command {
    create_command(
        title,
        get_command_name(rewrite),
        json!({ "textDocument": { "uri": uri::from_buffer(buffer) }, "position": position }),
    )
}

pub(super) fn create_explain_command(title: &str, rule: Rule) -> lsp::Command {
    create_command(title, EXPLAIN, rule.name().into())
}

fn create_command(title: &str, name: &str, argument: Value) -> lsp::Command {
    lsp::Command {
        title: title.into(),
        tooltip: None,
        command: name.into(),
        arguments: Some(vec![argument]),
    }
}

pub(crate) async fn execute_command(
    server: &Server,
    name: &str,
    argument: Value,
) -> Result<Option<Value>> {
    if name == EXPLAIN {
        let rule = argument.as_str().and_then(Rule::from_name);
        return explain_rule(
            server,
            rule.ok_or_else(|| Error::invalid_params("expected a rule's name"))?,
        )
        .await;
    }
    let at = parse_cursor(server, argument);
    match Rewrite::ALL.into_iter().find(|&rewrite| get_command_name(rewrite) == name) {
        Some(rewrite) => {
            run_rewrite(server, rewrite, at?).await.map(|applied| Some(applied.into()))
        }
        None if name == preview::COMMAND => server.preview_in_browser(at?).await,
        None => Err(Error::invalid_params(format!("unknown command `{name}`"))),
    }
}

/// Helix sends no argument, so then it is the position that was last edited.
fn parse_cursor(server: &Server, argument: Value) -> Result<TextDocumentPositionParams> {
    let last_edited = || {
        let buffer =
            server.workspace.list_buffers().into_iter().find(|buffer| buffer.is_previewable())?;
        let position =
            Position { line: buffer.open_document.edited_line.unwrap_or(0), character: 0 };
        let text_document = lsp::TextDocumentIdentifier { uri: uri::from_buffer(&buffer) };
        Some(TextDocumentPositionParams { text_document, position })
    };
    let at = if argument.is_null() { last_edited() } else { serde_json::from_value(argument).ok() };
    at.ok_or_else(|| Error::invalid_params("expected `{textDocument, position}`"))
}

/// Returns whether the text was changed.
async fn run_rewrite(
    server: &Server,
    rewrite: Rewrite,
    at: TextDocumentPositionParams,
) -> Result<bool> {
    let buffer = server
        .find_source_buffer(&at.text_document.uri)
        .ok_or_else(|| create_request_failed("that file is not open".into()))?;
    let offset = server.create_converter(&buffer).offset(at.position);
    // A cancelled request is dropped, and that stops its work.
    let guard =
        DropGuard::new(Arc::<AtomicBool>::default(), |flag| flag.store(true, Ordering::Relaxed));
    let (done, outcome) = tokio::sync::oneshot::channel();
    let (workspace, requested, cancel) =
        (server.workspace.clone(), buffer.clone(), Arc::clone(&guard));
    std::thread::spawn(move || {
        lower_thread_priority();
        done.send(rewrite.compute_edits(&workspace, &requested, offset, &cancel))
    });
    let message = match outcome.await.map_err(|_| Error::internal_error())? {
        Ok(edits) if server.is_current(&buffer) => {
            return Ok(server
                .client
                .apply_edit(server.create_workspace_edit(&buffer, edits))
                .await?
                .applied);
        }
        Ok(_) => "The text changed meanwhile, so it was left as it is.".into(),
        Err(cause) => cause,
    };
    server.client.show_message(MessageType::Info, message).await;
    Ok(false)
}

/// Editors show files, so the page is written to a directory that lasts as long as the server.
async fn explain_rule(server: &Server, rule: Rule) -> Result<Option<Value>> {
    let page = format!("# {}\n\n{}", rule.name(), rule.manual());
    if server.client_capabilities().shows_documents {
        let directory = server
            .pages
            .get_or_init(tempfile::tempdir)
            .as_ref()
            .map_err(|error| create_request_failed(error.to_string()))?;
        let path = directory.path().join(format!("{}.md", rule.name()));
        write_atomically(&path, page.as_bytes(), Precondition::Any)
            .map_err(|error| create_request_failed(error.to_string()))?;
        let shown = lsp::ShowDocumentParams {
            uri: uri::from_path(&path),
            external: None,
            take_focus: Some(true),
            selection: None,
        };
        server.client.show_document(shown).await?;
    } else {
        server.client.show_message(MessageType::Info, strip_markdown(&page)).await;
    }
    Ok(Some(page.into()))
}
