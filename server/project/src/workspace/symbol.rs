use reglet_layout::{Name, Screen};
use reglet_source::Document;

/// A screen or a named component.
#[derive(Clone, Debug)]
pub struct Symbol {
    pub name: Name,
    /// The screen around a component.
    pub screen: Option<Name>,
    pub line: u32,
}

pub(super) fn list_symbols(document: &Document) -> Vec<Symbol> {
    let mut symbols = Vec::new();
    for screen @ Screen { id, name, .. } in document.screens() {
        symbols.extend(screen.walk().filter_map(|node| {
            let screen = name.clone().filter(|_| node.id != *id);
            Some(Symbol { name: node.name.clone()?, screen, line: document.get_node_line(node.id) })
        }));
    }
    symbols
}
