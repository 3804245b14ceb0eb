//! What several rules use to iterate over components and to name them in messages.

use reglet_layout::{Block, Component, naming};

/// A label is shortened to this many characters in a message.
const MAX_QUOTED_CHARS: usize = 40;

/// The children that were parsed without error. What is known of the others is a guess.
pub fn iter_parsed_children<'a>(
    block: &Block<'a>,
) -> impl Iterator<Item = &'a Component> + use<'a> {
    block.children().iter().filter(|child| !child.has_syntax_error)
}

/// Its name, else its type and label.
pub fn describe_component(component: &Component) -> String {
    match component.label.as_deref().filter(|_| component.name.is_none()) {
        Some(label) => format!("{component} \"{}\"", naming::truncate(label, MAX_QUOTED_CHARS)),
        None => component.to_string(),
    }
}

/// Also gives the position of a sibling that has no name, so that the reader can find it.
pub fn describe_sibling(sibling: &Component) -> String {
    match (&sibling.name, sibling.position) {
        (None, Some(position)) => format!("the {} at {position}", describe_component(sibling)),
        _ => sibling.to_string(),
    }
}

/// `a`, `a and b`, or `a, b and c`.
pub fn join_list(items: &[String]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}
