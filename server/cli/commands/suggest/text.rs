//! The report for people.

use anstyle::{AnsiColor, Reset, Style};
use reglet_ide::format_confidence;
use reglet_syntax::print_line;

use super::entry::{Entry, SuggestionEntry};
use crate::console::escape_file_name;

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
const GREEN: Style = AnsiColor::Green.on_default();

pub fn format_report(entries: &[&Entry], written: bool) -> String {
    if written {
        return entries.iter().map(|entry| format_accepted(entry)).collect();
    }
    let of_one_block =
        |a: &&Entry, b: &&Entry| a.next && b.next && (&a.file, a.line) == (&b.file, b.line);
    entries.chunk_by(of_one_block).map(format_ranking).collect::<Vec<_>>().join("\n")
}

/// One unplaced component, or all that may come next in one block.
fn format_ranking(entries: &[&Entry]) -> String {
    let Entry { file, line, path, next, suggestions, .. } = entries[0];
    let file = escape_file_name(file);
    if suggestions.is_empty() {
        return format_no_room(entries[0]);
    }
    let mut text =
        format!("{file}:{line}: {}{BOLD}{path}{Reset}\n", if *next { "next in " } else { "" });
    let suggestions = entries
        .iter()
        .flat_map(|entry| entry.suggestions.iter().map(|p| (format_geometry(entry, p), p)));
    let suggestions: Vec<_> = suggestions.collect();
    let width =
        suggestions.iter().map(|(written, _)| written.chars().count()).max().unwrap_or_default();
    for (rank, (written, suggestion)) in (1..).zip(suggestions) {
        let source = suggestion
            .source
            .as_ref()
            .map(|s| format!(" {DIM}({}:{}){Reset}", escape_file_name(&s.file), s.line));
        let (percent, reason, source) = (
            format_confidence(suggestion.confidence as f32),
            &suggestion.reason,
            source.unwrap_or_default(),
        );
        text +=
            &format!("  {rank}. {GREEN}{written:width$}{Reset} {percent:>4}  {reason}{source}\n");
    }
    text
}

fn format_accepted(entry: &Entry) -> String {
    let Some(suggestion) = entry.suggestions.first() else { return format_no_room(entry) };
    let Entry { file, line, path, next, .. } = entry;
    let file = escape_file_name(file);
    if entry.change.is_none() {
        return format!(
            "{file}:{line}: skipped {}{BOLD}{path}{Reset}: {} has confidence {}, below `--min-confidence`\n",
            if *next { "next in " } else { "" },
            format_geometry(entry, suggestion),
            format_confidence(suggestion.confidence as f32)
        );
    }
    let (verb, written) =
        (if *next { "added to" } else { "placed" }, format_geometry(entry, suggestion));
    format!(
        "{file}:{line}: {verb} {BOLD}{path}{Reset}: {GREEN}{written}{Reset} (confidence {})\n",
        format_confidence(suggestion.confidence as f32)
    )
}

fn format_no_room(Entry { file, line, path, contradiction, .. }: &Entry) -> String {
    let file = escape_file_name(file);
    if let Some(cause) = contradiction {
        return format!("{file}:{line}: cannot place {BOLD}{path}{Reset}: {cause}\n");
    }
    format!(
        "{file}:{line}: no room for {BOLD}{path}{Reset}: no free position fits its size and its `where`; \
         make room with your editor's code action, or enlarge its parent\n"
    )
}

fn format_geometry(entry: &Entry, suggestion: &SuggestionEntry) -> String {
    if entry.next {
        print_line(&entry.create_component(suggestion))
    } else {
        suggestion.rect.to_string()
    }
}
