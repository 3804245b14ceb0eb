//! Keeps the drawing stable while a `.layout` line has a syntax error.

use reglet_layout::Component;

/// Restores each invalid node of `new` from `old`, an earlier version of the same block.
pub(crate) fn restore_invalid_nodes(new: &mut Component, old: &Component) {
    if new.has_syntax_error {
        new.size = old.size.or(new.size);
        new.position = old.position.or(new.position);
        new.name = new.name.take().or_else(|| old.name.clone());
        new.label = new.label.take().or_else(|| old.label.clone());
        new.flags = old.flags;
    }
    // After an insertion or a removal, the children cannot be matched by index.
    if new.children.len() == old.children.len() {
        new.children
            .iter_mut()
            .zip(&old.children)
            .for_each(|(new, old)| restore_invalid_nodes(new, old));
    }
}
