//! The rules and fixes, through the crate's public functions.

mod fixes;
mod hints;
mod properties;
mod rules;

use std::sync::{Arc, LazyLock};

use reglet_layout::{Catalogue, CatalogueEntry, Kind, Length, Size};
use reglet_lint::{Fix, LintContext, check};
use reglet_source::{Document, ParseContext};
use reglet_syntax::Layout;

static NO_CATALOGUE: Catalogue = Catalogue::new();
static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
    let (size, variants) = (Some(Size::from_units(40, 8)), vec![Kind::new("primary")]);
    [(Kind::new("button"), CatalogueEntry { size, variants, description: None })].into()
});

fn create_default_context() -> LintContext<'static> {
    LintContext::new(&NO_CATALOGUE)
}

/// With a catalogue of one `button`, and a grid of 8.
fn create_strict_context() -> LintContext<'static> {
    LintContext { grid: Some(Length::from_units(8)), ..LintContext::new(&CATALOGUE) }
}

fn create_hint_context() -> LintContext<'static> {
    LintContext { hints: true, ..create_default_context() }
}

/// Text that does not start with a screen goes in one of 400x300. Its first line is then line 1.
fn parse(context: &LintContext, text: &str) -> Document {
    let lines: String = text.trim().lines().flat_map(|line| [line.trim(), "\n"]).collect();
    let whole = if lines.starts_with("screen") {
        lines
    } else {
        format!("screen s 400x300 {{\n{lines}}}\n")
    };
    parse_file(context, whole)
}

fn parse_file(context: &LintContext, text: impl Into<String>) -> Document {
    Document::parse(
        &Layout,
        text,
        ParseContext::new(None, Arc::new(context.catalogue.clone()), None),
    )
}

fn apply_fix(document: &Document, fix: &Fix) -> Document {
    document.apply(&document.compute_edits(std::slice::from_ref(&fix.change)).unwrap())
}

/// One line a diagnostic: its line, rule, underlined text and message.
fn format_diagnostics(context: &LintContext, text: &str) -> String {
    let document = parse(context, text);
    let found = check(&document, context).into_iter();
    found
        .map(|f| {
            format!(
                "{} {} [{}] {}\n",
                document.line_index().line_of(f.span.start),
                f.rule.name(),
                f.span.of(document.text()),
                f.message
            )
        })
        .collect()
}
