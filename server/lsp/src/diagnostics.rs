//! Diagnostics and configuration problems, pushed or pulled.

use std::path::PathBuf;

use reglet_lint::{Level, Rule};
use reglet_project::{Buffer, Project};
use reglet_source::LineIndex;

use crate::lsp::{self, Diagnostic, DiagnosticSeverity, DocumentDiagnosticReport, Location, Uri};
use crate::position::{PositionConverter, create_line_start_range};
use crate::server::Server;
use crate::uri;

/// Editors stall on more, and show far fewer.
const MAX_DIAGNOSTICS: usize = 5_000;

impl Server {
    pub(crate) fn create_diagnostic_report(&self, uri: &Uri) -> DocumentDiagnosticReport {
        let items = self
            .workspace
            .find_buffer(&uri::compute_key(uri))
            .map(|buffer| self.list_diagnostics(&buffer));
        let report =
            lsp::FullDocumentDiagnosticReport { result_id: None, items: items.unwrap_or_default() };
        lsp::RelatedFullDocumentDiagnosticReport {
            related_documents: None,
            full_document_diagnostic_report: report,
        }
        .into()
    }

    /// Only for clients that do not pull, which would show both.
    pub(crate) async fn push_diagnostics(&self, buffer: &Buffer) {
        let key = &buffer.open_document.uri;
        // A file with no screen gets nothing, unless earlier diagnostics need clearing.
        let is_reported = || {
            buffer.is_config()
                || buffer.is_previewable()
                || self.published_uris.lock().contains(key)
        };
        if !self.client_capabilities().pulls_diagnostics && is_reported() {
            self.published_uris.lock().insert(key.clone());
            let (uri, version) = (uri::from_buffer(buffer), Some(buffer.open_document.version));
            self.client.publish_diagnostics(uri, self.list_diagnostics(buffer), version).await;
        }
    }

    /// Shows the problems of each `reglet.toml` that is not open, and clears those that are gone.
    pub(crate) async fn push_config_problems(&self) {
        let buffers = self.workspace.list_buffers();
        let open = |path: &PathBuf| buffers.iter().find(|buffer| buffer.path() == Some(path));
        let mut broken = self.workspace.projects().list_misconfigured();
        broken.retain(|project| open(&project.config_path()).is_none());
        let reported = broken.iter().map(|project| project.config_path()).collect();
        let earlier = std::mem::replace(&mut *self.reported_configs.lock(), reported);
        for path in earlier
            .iter()
            .filter(|&path| broken.iter().all(|project| project.config_path() != *path))
        {
            match open(path).filter(|_| !self.client_capabilities().pulls_diagnostics) {
                Some(buffer) => self.push_diagnostics(buffer).await,
                None => self.client.publish_diagnostics(self.get_uri(path), Vec::new(), None).await,
            }
        }
        for project in broken {
            let uri = self.get_uri(&project.config_path());
            self.client
                .publish_diagnostics(uri, self.convert_config_problems(&project), None)
                .await;
        }
    }

    fn list_diagnostics(&self, buffer: &Buffer) -> Vec<Diagnostic> {
        if let Some(project) = buffer.as_config() {
            return self.convert_config_problems(&project);
        }
        let mut diagnostics = buffer.diagnostics();
        if diagnostics.len() > MAX_DIAGNOSTICS {
            diagnostics.sort_by_key(|diagnostic| std::cmp::Reverse(diagnostic.level));
            let hidden = diagnostics.drain(MAX_DIAGNOSTICS..).len();
            diagnostics[MAX_DIAGNOSTICS - 1].message +=
                &format!(" ({hidden} more diagnostics are not shown)");
        }
        diagnostics
            .into_iter()
            .map(|diagnostic| self.convert_diagnostic(buffer, diagnostic))
            .collect()
    }

    pub(crate) fn convert_diagnostic(
        &self,
        buffer: &Buffer,
        diagnostic: reglet_lint::Diagnostic,
    ) -> Diagnostic {
        let positions = self.create_converter(buffer);
        let related = diagnostic.related.into_iter().map(|related| {
            let location = match related.file {
                Some(file) => Location {
                    uri: self.get_uri(&file),
                    range: create_line_start_range(related.line),
                },
                None => {
                    Location { uri: uri::from_buffer(buffer), range: positions.range(related.span) }
                }
            };
            lsp::DiagnosticRelatedInformation { location, message: related.message }
        });
        Diagnostic {
            range: positions.range(diagnostic.span),
            severity: Some(match diagnostic.level {
                Level::Error => DiagnosticSeverity::Error,
                Level::Warning => DiagnosticSeverity::Warning,
                Level::Hint | Level::Off => DiagnosticSeverity::Hint,
            }),
            code: Some(diagnostic.rule.name().to_string().into()),
            source: Some("reglet".into()),
            message: diagnostic.message.into(),
            tags: (diagnostic.rule == Rule::UnusedIgnore)
                .then(|| vec![lsp::DiagnosticTag::Unnecessary]),
            related_information: Some(related.collect::<Vec<_>>())
                .filter(|related| !related.is_empty()),
            ..Diagnostic::default()
        }
    }

    fn convert_config_problems(&self, project: &Project) -> Vec<Diagnostic> {
        let text = project.config_text.as_deref().unwrap_or_default();
        let positions = PositionConverter {
            rope: None,
            text,
            line_index: &LineIndex::new(text),
            encoding: self.client_capabilities().encoding,
        };
        let diagnostics = project.problems.iter().map(|problem| Diagnostic {
            range: positions.range(problem.span),
            severity: Some(DiagnosticSeverity::Error),
            code: Some("config".to_string().into()),
            source: Some("reglet".into()),
            message: problem.message.clone().into(),
            ..Diagnostic::default()
        });
        diagnostics.collect()
    }
}
