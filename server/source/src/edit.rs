use crate::{CompanionFile, Span};

/// The text edits of one operation, in a document and its companions.
#[derive(Clone, Debug, Default)]
pub struct SourceChange {
    pub edits: Vec<TextEdit>,
    /// At most one for each file.
    pub companion_edits: Vec<CompanionEdit>,
    /// What the user has to do by hand, such as defining an identifier.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct CompanionEdit {
    pub file: CompanionFile,
    pub edits: Vec<TextEdit>,
}

impl SourceChange {
    pub fn is_empty(&self) -> bool {
        self.edits.is_empty() && self.companion_edits.is_empty()
    }

    /// Adds an edit to `file`, which came from `ParseContext::read_companion`.
    pub fn add_companion_edit(&mut self, file: &CompanionFile, edit: TextEdit) {
        match self.companion_edits.iter_mut().find(|known| known.file.path == file.path) {
            Some(known) => known.edits.push(edit),
            None => {
                self.companion_edits.push(CompanionEdit { file: file.clone(), edits: vec![edit] })
            }
        }
    }
}

impl From<Vec<TextEdit>> for SourceChange {
    fn from(edits: Vec<TextEdit>) -> Self {
        Self { edits, ..Self::default() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextEdit {
    pub span: Span,
    pub text: String,
}

impl TextEdit {
    pub fn replace(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }

    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::replace(Span::empty(at), text)
    }

    pub fn delete(span: Span) -> Self {
        Self::replace(span, "")
    }
}

/// Applies edits that do not overlap. Insertions at one offset keep their order.
pub fn apply_edits<'a>(text: &str, edits: impl IntoIterator<Item = &'a TextEdit>) -> String {
    let mut edits: Vec<_> = edits.into_iter().collect();
    edits.sort_by_key(|edit| edit.span);
    let (mut edited, mut copied) = (String::with_capacity(text.len()), 0);
    for edit in edits {
        edited.push_str(&text[copied..edit.span.start]);
        edited.push_str(&edit.text);
        copied = edit.span.end;
    }
    edited + &text[copied..]
}
