//! URIs and workspace edits, in the client's spelling.

use std::path::Path;

use reglet_project::Buffer;
use reglet_source::{LineIndex, SourceChange};

use crate::lsp::{self, Uri, WorkspaceEdit};
use crate::position::PositionConverter;
use crate::server::Server;
use crate::uri::{self, decode_file_path, from_buffer, from_path};

impl Server {
    /// As the client opened it, else through the directory that the client opened, symlinks and all.
    pub(crate) fn get_uri(&self, path: &Path) -> Uri {
        if let Some(open) =
            self.workspace.list_buffers().iter().find(|buffer| buffer.path() == Some(path))
        {
            return from_buffer(open);
        }
        let root_directories = self.root_directories.read();
        let spelled = root_directories.iter().find_map(|(real, uri)| {
            Some(decode_file_path(uri)?.join(path.strip_prefix(real).ok()?))
        });
        from_path(spelled.as_deref().unwrap_or(path))
    }

    /// The URI of a line, for Markdown.
    pub(crate) fn format_link(&self, path: &Path, line: u32) -> String {
        let escaped =
            self.get_uri(path).as_ref().replace('<', "%3C").replace('>', "%3E").replace(' ', "%20");
        format!("{escaped}#L{}", line + 1)
    }

    /// Carries the buffer's version wherever the client can check it, so a late edit is refused.
    pub fn create_workspace_edit(&self, buffer: &Buffer, change: SourceChange) -> WorkspaceEdit {
        let own_edits = self.create_converter(buffer).edits(change.edits);
        let own = (uri::from_buffer(buffer), Some(buffer.open_document.version), own_edits);
        let (buffers, encoding) =
            (self.workspace.list_buffers(), self.client_capabilities().encoding);
        let companions = change.companion_edits.into_iter().map(|mut companion| {
            let open = buffers.iter().find(|open| open.path() == Some(&companion.file.path));
            // An editor's text has no byte-order mark, unless it says so itself.
            let text = if open.is_some() {
                &companion.file.text
            } else {
                companion.file.text.trim_prefix('\u{feff}')
            };
            let mark_length = companion.file.text.len() - text.len();
            for edit in &mut companion.edits {
                edit.span = (edit.span.start.saturating_sub(mark_length)
                    ..edit.span.end.saturating_sub(mark_length))
                    .into();
            }
            let converter =
                PositionConverter { text, line_index: &LineIndex::new(text), encoding, rope: None };
            let version = open.map(|open| open.open_document.version);
            (self.get_uri(&companion.file.path), version, converter.edits(companion.edits))
        });
        let files =
            std::iter::once(own).chain(companions).filter(|(_, _, edits)| !edits.is_empty());
        if !self.client_capabilities().versioned_edits {
            let changes = files.map(|(uri, _, edits)| (uri, edits)).collect();
            return WorkspaceEdit { changes: Some(changes), ..Default::default() };
        }
        let convert = |(uri, version, edits): (Uri, _, Vec<lsp::TextEdit>)| {
            let text_document_identifier = lsp::TextDocumentIdentifier { uri };
            let text_document =
                lsp::OptionalVersionedTextDocumentIdentifier { version, text_document_identifier };
            lsp::TextDocumentEdit {
                text_document,
                edits: edits.into_iter().map(Into::into).collect(),
            }
            .into()
        };
        WorkspaceEdit { document_changes: Some(files.map(convert).collect()), ..Default::default() }
    }
}
