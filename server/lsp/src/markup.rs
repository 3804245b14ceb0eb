//! Markdown, or its plain text for clients that cannot render it.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use crate::lsp::{MarkupContent, MarkupKind};

pub(crate) fn create_markup(markdown: String, is_supported: bool) -> MarkupContent {
    match is_supported {
        true => MarkupContent { kind: MarkupKind::Markdown, value: markdown },
        false => MarkupContent { kind: MarkupKind::PlainText, value: strip_markdown(&markdown) },
    }
}

pub(crate) fn strip_markdown(markdown: &str) -> String {
    let mut text = String::new();
    for event in Parser::new(markdown) {
        match &event {
            Event::Text(part) | Event::Code(part) => text += part,
            Event::Start(Tag::Item) => text += "- ",
            Event::SoftBreak => text += " ",
            Event::End(TagEnd::Item | TagEnd::List(_) | TagEnd::CodeBlock) => text += "\n",
            Event::End(TagEnd::Paragraph | TagEnd::Heading(_)) => text += "\n\n",
            _ => {}
        }
    }
    text.trim_end().into()
}
