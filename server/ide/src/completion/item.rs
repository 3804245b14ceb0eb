use reglet_source::TextEdit;
use reglet_suggest::Suggestion;

use crate::markdown::{LinkFormatter, format_confidence, format_explanation};

pub struct Completion {
    pub label: String,
    /// On the cursor's line, and touching the cursor.
    pub edit: TextEdit,
    pub additional_edits: Vec<TextEdit>,
    /// What the editor matches the typed text against, if not the label.
    pub filter_text: Option<String>,
    pub kind: CompletionKind,
    pub detail: Option<String>,
    /// Markdown.
    pub documentation: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompletionKind {
    Type,
    Variant,
    Size,
    Position,
    Sibling,
    Keyword,
}

impl Completion {
    pub(super) fn new(kind: CompletionKind, edit: TextEdit, detail: Option<String>) -> Self {
        let label = edit.text.clone();
        Self {
            label,
            edit,
            additional_edits: Vec::new(),
            filter_text: None,
            kind,
            detail,
            documentation: None,
        }
    }

    pub(super) fn from_suggestion(
        edit: TextEdit,
        suggestion: &Suggestion,
        confidence: f32,
        link: LinkFormatter,
    ) -> Self {
        let detail = format!("{}: {}", format_confidence(confidence), suggestion.reason);
        let documentation = Some(format_explanation(suggestion, confidence, link));
        Self { documentation, ..Self::new(CompletionKind::Position, edit, Some(detail)) }
    }
}
