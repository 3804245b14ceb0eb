use smol_str::SmolStr;

use super::layer::Layer;
use super::layer_names::{find_role, list_custom_words, parse_symbol_name};
use super::widget::Role;
use crate::skipped::{SYMBOL_TEXTS, SkippedElements};

/// Makes `layer` an instance of `symbol_name`, unnamed if its name is still `default_name`.
/// It keeps its children only if they are more than a label.
pub(crate) fn convert_to_instance(
    mut layer: Layer,
    symbol_name: &str,
    default_name: &str,
    skipped: &mut SkippedElements,
) -> Layer {
    let default_names = [default_name, default_name.rsplit('/').next().unwrap_or_default()];
    let words = list_custom_words(&layer.name);
    if layer.name.contains('=') || default_names.iter().any(|name| list_custom_words(name) == words)
    {
        layer.name = SmolStr::default();
    }
    layer.shape = parse_symbol_name(symbol_name);
    if find_role(&layer) == Some(Role::Control) || !layer.has_multiple_texts() {
        layer.iter_texts().skip(1).for_each(|text| skipped.record(SYMBOL_TEXTS, text));
        layer.merge_children();
    }
    layer
}
