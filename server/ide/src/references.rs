//! Definitions, references and renaming. A name is only ever used by its siblings.

use reglet_layout::{Component, Name, is_identifier};
use reglet_source::{Span, TextEdit};
use reglet_syntax::LayoutDocument;

pub struct Occurrences {
    /// The one under the cursor.
    pub at: Span,
    pub definition: Span,
    pub references: Vec<Span>,
}

/// Every occurrence of the name at `offset`.
pub fn find_occurrences(document: LayoutDocument, offset: usize) -> Option<Occurrences> {
    let line = document.line_index().line_of(offset);
    let statement = document.parse_line(line);
    let targets = statement.relations.iter().filter_map(|relation| relation.target);
    let at = statement.name.into_iter().chain(targets).find(|span| span.touches(offset))?;
    let name = Name::new(at.of(document.text()));

    let siblings = find_siblings(document, line)?;
    let first = siblings.iter().find(|sibling| sibling.name.as_ref() == Some(&name))?;
    let definition = document.parse_node(first.id).name?;
    if statement.name == Some(at) && at != definition {
        // A duplicate: relations mean the first.
        return Some(Occurrences { at, definition: at, references: Vec::new() });
    }
    let users = siblings.iter().filter(|user| user.relations.iter().any(|r| r.target.is(first)));
    let relations = users.flat_map(|user| document.parse_node(user.id).relations);
    let references =
        relations.filter(|r| r.value.target.is(first)).filter_map(|r| r.target).collect();
    Some(Occurrences { at, definition, references })
}

/// The edits that rename the name at `offset`, or why it cannot be done.
pub fn compute_rename_edits(
    document: LayoutDocument,
    offset: usize,
    new_name: &str,
) -> Result<Vec<TextEdit>, String> {
    let found = find_occurrences(document, offset).ok_or("there is no name here to rename")?;
    let new_name = new_name.trim();
    if !is_identifier(new_name) {
        return Err(
            "a name is one word of letters, digits, `-` and `_` that starts with a letter".into()
        );
    }
    if Name::is_reserved(new_name) {
        return Err(format!("`{new_name}` is a keyword, so it cannot be a name"));
    }
    let (line, name) =
        (document.line_index().line_of(found.definition.start), Some(Name::new(new_name)));
    let mut others = find_siblings(document, line)
        .unwrap_or_default()
        .iter()
        .filter(|other| document.get_first_line(other.id) != line);
    if let Some(other) = others.find(|other| other.name == name) {
        return Err(format!(
            "`{new_name}` is already used on line {}",
            document.get_first_line(other.id) + 1
        ));
    }
    let spans = [found.definition].into_iter().chain(found.references);
    Ok(spans.map(|span| TextEdit::replace(span, new_name)).collect())
}

fn find_siblings(layout: LayoutDocument<'_>, line: u32) -> Option<&[Component]> {
    let parent = layout.document().find_parent_block(layout.find_node_on_line(line)?.id);
    Some(parent.map_or(layout.document().screens(), |(block, _)| block.children()))
}
