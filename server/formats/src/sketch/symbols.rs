//! What an instance takes from its symbol: a type, a variant and a label.
//!
//! An instance is one component, so symbols inside symbols are never followed, and cannot loop.

use reglet_layout::naming;
use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::node::Node;
use crate::drawing::{Layer, convert_to_instance};
use crate::lazy_value::LazyValue;
use crate::skipped::{SYMBOL_TEXTS, SkippedElements};

struct Master<'a> {
    name: SmolStr,
    /// The id and the text of each text layer.
    texts: Vec<(LazyValue<'a>, SmolStr)>,
}

/// The masters, by symbol id.
#[derive(Default)]
pub(super) struct Symbols<'a>(FxHashMap<&'a str, Master<'a>>);

impl<'a> Symbols<'a> {
    pub fn from_roots(roots: impl Iterator<Item = &'a Node<'a>>) -> Self {
        let (mut symbols, mut stack) = (Self::default(), Vec::from_iter(roots));
        while let Some(node) = stack.pop() {
            if node.class.to_text() == "symbolMaster" {
                let master = Master { name: node.name.to_text().into(), texts: list_texts(node) };
                symbols.0.insert(node.symbol_id.as_raw(), master);
            } else {
                stack.extend(node.layers.iter());
            }
        }
        symbols
    }

    pub fn create_instance(
        &self,
        node: &Node,
        mut layer: Layer,
        skipped: &mut SkippedElements,
    ) -> Layer {
        let master = self.0.get(node.symbol_id.as_raw());
        let find_override = |id: &str| {
            let key = format!("{id}_stringValue");
            let found =
                node.override_values.iter().find(|o| o.override_name.to_text().ends_with(&key));
            found.map(|found| naming::create_label(&found.value.to_text()))
        };
        let texts = master.map_or(&[][..], |master| &master.texts);
        layer.text = match texts.first() {
            Some((id, text)) => find_override(&id.to_text()).unwrap_or_else(|| Some(text.clone())),
            None => find_override("").flatten(),
        };
        if let Some((_, second)) = texts.get(1) {
            skipped.record_many(SYMBOL_TEXTS, second, texts.len() - 1);
        }
        let symbol = master.map_or(&layer.name, |master| &master.name).clone();
        convert_to_instance(layer, &symbol, &symbol, skipped)
    }
}

fn list_texts<'a>(node: &Node<'a>) -> Vec<(LazyValue<'a>, SmolStr)> {
    match node.class.to_text() == "text" {
        true => node.get_label().map(|text| (node.id, text)).into_iter().collect(),
        false => {
            node.layers.iter().filter(|layer| !layer.is_hidden()).flat_map(list_texts).collect()
        }
    }
}
