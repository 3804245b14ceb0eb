use crate::print::{INDENT, StatementParts};
use crate::{Brace, LayoutDocument, Statement};

impl LayoutDocument<'_> {
    /// The text in its canonical form, with every comment, the byte-order mark and the line ending.
    /// `None` if it has syntax errors, since then its nesting is a guess.
    pub fn format_text(self) -> Option<String> {
        if !self.errors().is_empty() {
            return None;
        }
        let (text, newline) = (self.text(), self.newline());
        let mut formatted = String::with_capacity(text.len());
        formatted.extend(text.starts_with('\u{feff}').then_some('\u{feff}'));

        let (mut depth, mut at_block_start, mut needs_blank_line) = (0, true, false);
        for statement in (0..self.line_index().line_count()).map(|line| self.parse_line(line)) {
            let (opens, closes) = (statement.has(Brace::Open), statement.has(Brace::Close));
            if statement.code.is_empty() && statement.comment.is_none() {
                needs_blank_line = true;
                continue;
            }
            if needs_blank_line && !at_block_start && !closes {
                formatted.push_str(newline);
            }
            depth -= usize::from(closes);
            formatted.extend(std::iter::repeat_n(INDENT, depth));
            write_statement(&mut formatted, text, &statement);
            formatted.push_str(newline);
            depth += usize::from(opens);
            (at_block_start, needs_blank_line) = (opens, closes && depth == 0);
        }
        Some(formatted)
    }
}

fn write_statement(formatted: &mut String, text: &str, statement: &Statement) {
    if let Some(kind) = statement.kind {
        let parts = StatementParts {
            kind: if statement.is_screen { "screen" } else { kind.of(text) },
            variant: statement.variant.map(|variant| variant.of(text)),
            name: statement.name.map(|name| name.of(text)),
            label: statement.label.as_ref().map(|(_, label)| label.of(text)),
            size: statement.size.map(|size| size.value),
            position: statement.position.map(|position| position.value),
            flags: statement.flags,
            relations: statement.relations.iter().map(|relation| &relation.value).collect(),
        };
        parts.write(formatted);
    }
    formatted.extend(statement.brace.map(|(brace, _)| match brace {
        Brace::Open => " {",
        Brace::Empty => " {}",
        Brace::Close => "}",
    }));
    if let Some(comment) = statement.comment {
        formatted.extend((!statement.code.is_empty()).then_some(' '));
        formatted.push_str(comment.of(text));
    }
}
