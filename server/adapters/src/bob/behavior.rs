//! The properties that a widget's rules and scripts change at run time.

use std::sync::Arc;

use crate::xml::widgets::{FIELD_NAMES, Properties};
use crate::xml::{Element, ElementExt};

/// Returns the text of the script at a path relative to the display.
pub(super) type ReadScript<'a> = &'a dyn Fn(&str) -> Option<Arc<str>>;

/// Whether the widget is invisible at first, or a rule or script decides if and where it is shown.
pub(super) fn is_conditional(properties: &Properties, read_script: ReadScript) -> bool {
    let list_children = |name| properties.find(name).into_iter().flat_map(Element::child_elements);
    let mut rule_properties = list_children("rules").filter_map(|rule| rule.attribute("prop_id"));
    let is_invisible =
        |text: &str| !text.is_empty() && properties.find_bool("visible") != Some(true);
    properties.find_text("visible").is_some_and(is_invisible)
        || rule_properties.any(is_placement_property)
        || list_children("scripts").any(|script| may_set_placement(script, read_script))
}

fn is_placement_property(name: &str) -> bool {
    name == "visible" || FIELD_NAMES.contains(&name)
}

/// A script names a property in quotes. One that cannot be read may set any.
fn may_set_placement(script: Element, read_script: ReadScript) -> bool {
    let mentions_placement = |source: &str| {
        source.contains("propVisible") || source.split(['"', '\'']).any(is_placement_property)
    };
    match script.find_child_text("text") {
        Some(source) => mentions_placement(source),
        None => {
            let source = script.attribute("file").and_then(read_script);
            source.is_none_or(|source| mentions_placement(&source))
        }
    }
}
