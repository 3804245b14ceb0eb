//! The requests that show suggestions.

use reglet_ide::{self as ide, ActionEffect, ActionKind, CompletionKind};
use reglet_project::Buffer;
use reglet_source::Span;

use super::commands;
use crate::lsp::{self, CodeActionKind, CompletionItemKind, Position, Range};
use crate::markup::create_markup;
use crate::server::Server;

pub(crate) fn handle_inlay_hints(
    server: &Server,
    buffer: &Buffer,
    range: Range,
) -> Vec<lsp::InlayHint> {
    let (positions, options) = (server.create_converter(buffer), *server.hint_options.lock());
    let link = |path: &_, line| server.format_link(path, line);
    let hints = ide::compute_inlay_hints(
        &server.workspace,
        buffer,
        range.start.line..=range.end.line,
        options,
        &link,
    );
    let convert = |hint: ide::InlayHint| lsp::InlayHint {
        position: positions.position(hint.offset),
        label: hint.label.into(),
        kind: None,
        text_edits: Some(positions.edits(hint.edits)).filter(|edits| !edits.is_empty()),
        tooltip: Some(
            create_markup(hint.tooltip, server.client_capabilities().hover_markdown).into(),
        ),
        padding_left: Some(!hint.is_leading),
        padding_right: Some(hint.is_leading),
        data: None,
    };
    hints.into_iter().map(convert).collect()
}

pub(crate) fn handle_code_actions(
    server: &Server,
    buffer: &Buffer,
    range: Range,
    context: &lsp::CodeActionContext,
) -> Vec<lsp::CodeActionResponse> {
    // A selection of whole lines ends at the start of the next one.
    let ends_at_line_start = range.end.character == 0 && range.end.line > range.start.line;
    let positions = server.create_converter(buffer);
    let end = Position { line: range.end.line - u32::from(ends_at_line_start), ..range.end };
    let selection = Span::new(positions.offset(range.start), positions.offset(end));
    let is_requested = |kind: &CodeActionKind| {
        let covers = |only: &CodeActionKind| {
            let subkind = kind.as_str().strip_prefix(only.as_str());
            subkind.is_some_and(|rest| {
                rest.is_empty() || rest.starts_with('.') || only.as_str().is_empty()
            })
        };
        context.only.as_ref().is_none_or(|only| only.iter().any(covers))
    };
    let convert = |action: ide::CodeAction| {
        let kind = match action.kind {
            ActionKind::QuickFix => CodeActionKind::QuickFix,
            ActionKind::Refactor => CodeActionKind::RefactorRewrite,
        };
        let (edit, command) = match action.effect {
            ActionEffect::Edit(change) => {
                (Some(server.create_workspace_edit(buffer, change)), None)
            }
            ActionEffect::Run(rewrite) => (
                None,
                Some(commands::create_rewrite_command(&action.title, rewrite, buffer, range.start)),
            ),
            ActionEffect::Explain(rule) => {
                (None, Some(commands::create_explain_command(&action.title, rule)))
            }
        };
        is_requested(&kind).then(|| lsp::CodeAction {
            title: action.title,
            kind: Some(kind),
            diagnostics: action
                .diagnostic
                .map(|diagnostic| vec![server.convert_diagnostic(buffer, diagnostic)]),
            is_preferred: action.is_preferred.then_some(true),
            edit,
            command,
            ..Default::default()
        })
    };
    ide::compute_code_actions(&server.workspace, buffer, selection)
        .into_iter()
        .filter_map(convert)
        .map(Into::into)
        .collect()
}

pub(crate) fn handle_completions(
    server: &Server,
    buffer: &Buffer,
    position: Position,
    is_space_triggered: bool,
) -> lsp::CompletionResponse {
    let (positions, link) =
        (server.create_converter(buffer), |path: &_, line| server.format_link(path, line));
    let completions = ide::compute_completions(
        &server.workspace,
        buffer,
        positions.offset(position),
        is_space_triggered,
        &link,
    );
    let convert = |(rank, completion): (usize, ide::Completion)| lsp::CompletionItem {
        label: completion.label,
        filter_text: completion.filter_text,
        additional_text_edits: Some(positions.edits(completion.additional_edits))
            .filter(|edits| !edits.is_empty()),
        kind: Some(match completion.kind {
            CompletionKind::Type => CompletionItemKind::Class,
            CompletionKind::Variant => CompletionItemKind::EnumMember,
            CompletionKind::Size => CompletionItemKind::Unit,
            CompletionKind::Position => CompletionItemKind::Value,
            CompletionKind::Sibling => CompletionItemKind::Variable,
            CompletionKind::Keyword => CompletionItemKind::Keyword,
        }),
        detail: completion.detail,
        documentation: completion.documentation.map(|text| {
            create_markup(text, server.client_capabilities().completion_markdown).into()
        }),
        sort_text: Some(format!("{rank:04}")),
        text_edit: Some(positions.edit(completion.edit).into()),
        ..Default::default()
    };
    completions.into_iter().enumerate().map(convert).collect::<Vec<_>>().into()
}

pub(crate) fn handle_inline_completion(
    server: &Server,
    buffer: &Buffer,
    position: Position,
) -> Option<lsp::InlineCompletionResponse> {
    let positions = server.create_converter(buffer);
    let edit =
        ide::compute_inline_completion(&server.workspace, buffer, positions.offset(position))?;
    let range = Some(positions.range(edit.span));
    Some(
        vec![lsp::InlineCompletionItem {
            insert_text: edit.text.into(),
            filter_text: None,
            range,
            command: None,
        }]
        .into(),
    )
}

pub(crate) fn handle_hover(
    server: &Server,
    buffer: &Buffer,
    position: Position,
) -> Option<lsp::Hover> {
    let (positions, link) =
        (server.create_converter(buffer), |path: &_, line| server.format_link(path, line));
    let (text, span) =
        ide::compute_hover(&server.workspace, buffer, positions.offset(position), &link)?;
    Some(lsp::Hover {
        contents: create_markup(text, server.client_capabilities().hover_markdown).into(),
        range: Some(positions.range(span)),
    })
}
