//! The box that Phoebus derives from `<x>`, `<y>`, `<width>` and `<height>`.

use reglet_layout::naming::truncate;
use reglet_layout::{Length, Point, Rect};

use crate::xml::ElementExt;
use crate::xml::widgets::{FIELD_NAMES, Properties, WidgetNode};

/// Phoebus raises a smaller value to these.
pub(super) const MIN_VALUES: [i64; 4] = [0, 0, 1, 1];

/// Sets the box of `node`, whose coordinates count from `origin`, and records each value that
/// Phoebus alters. `None` if a value is a macro, or has no default.
pub(super) fn read_geometry(
    node: &mut WidgetNode,
    properties: &Properties,
    default_size: Option<[i64; 2]>,
    origin: Point,
) -> Option<()> {
    let defaults = [Some(0), Some(0), default_size.map(|[w, _]| w), default_size.map(|[_, h]| h)];
    let (mut values, mut is_unplaced) = ([0; 4], false);
    // A display's `<x>` and `<y>` are the position of its window.
    let first_index = if node.component.is_screen() { 2 } else { 0 };
    for (index, field) in FIELD_NAMES.into_iter().enumerate().skip(first_index) {
        let element = properties.find(field);
        let text = element.map_or("", ElementExt::trimmed_text);
        // Phoebus omits a default, so an empty coordinate was typed, and asks for a suggestion.
        let is_blank_coordinate = index < 2 && element.is_some() && text.is_empty();
        let stated = match text.parse::<i32>() {
            Ok(integer) => Some(integer.into()),
            Err(_) if text.is_empty() => Some(defaults[index]? as f64),
            Err(_) if text.contains('$') => return None,
            Err(_) => text.parse().ok().filter(|number: &f64| number.is_finite()),
        };
        let max_value = Length::MAX.to_f64();
        let clamp = |number: f64| (number.min(max_value) as i64).max(MIN_VALUES[index]);
        values[index] = stated.map(clamp).or(defaults[index])?;
        is_unplaced |= is_blank_coordinate;
        let has_effect = index < 2 || !node.component.computed_fields.w;
        if let Some(element) =
            element.filter(|_| has_effect && stated != Some(values[index] as f64))
        {
            let message = describe_alteration(field, text, stated, values[index]);
            node.add_invalid_value(element, field, message);
        } else if !is_blank_coordinate {
            node.data.source.fields[index] = Some(values[index]);
        }
    }
    let [x, y, w, h] = values;
    node.set_rect(Rect::from_units(x, y, w, h).translate(origin), properties);
    node.component.position = node.component.position.filter(|_| !is_unplaced);
    Some(())
}

fn describe_alteration(field: &str, text: &str, stated: Option<f64>, displayed: i64) -> String {
    let text = truncate(text.lines().next().unwrap_or_default(), 24);
    match stated {
        None => format!("`{field}` is `{text}`, which is not a number"),
        Some(number) if number > Length::MAX.to_f64() => {
            format!("`{field}` is {text}, which is more than {}", Length::MAX)
        }
        Some(_) => format!("`{field}` is {text}, which Phoebus displays as {displayed}"),
    }
}
