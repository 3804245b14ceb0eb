//! The `geometry` property, and the size limits that Qt applies to it.

use reglet_layout::naming::truncate;
use reglet_layout::{Length, Rect};

use super::widget::Widget;
use crate::xml::ElementExt;
use crate::xml::widgets::{FIELD_NAMES, Properties, WidgetNode};

const MAX_VALUE: i64 = Length::MAX.hundredths() / 100;

/// The least and greatest value of each field, from `minimumSize` and `maximumSize`.
pub(super) fn read_limits(widget: &Widget) -> [[i64; 2]; 4] {
    let [width, height] = ["width", "height"].map(|field| {
        let find_limit = |property| {
            let limit: i64 =
                widget.properties.find(property)?.find_child_text(field)?.parse().ok()?;
            Some(limit.clamp(0, MAX_VALUE))
        };
        let min_value = find_limit("minimumSize").unwrap_or(0);
        [min_value, find_limit("maximumSize").unwrap_or(MAX_VALUE).max(min_value)]
    });
    [[-MAX_VALUE, MAX_VALUE], [-MAX_VALUE, MAX_VALUE], width, height]
}

/// Sets the box of `node` from the `geometry` of `widget`, if it has one.
pub(super) fn read_geometry(node: &mut WidgetNode, widget: &Widget) {
    let Some(fields) = widget.properties.find("geometry").map(Properties::from_children) else {
        return;
    };
    let (limits, mut values) = (read_limits(widget), [0; 4]);
    for (index, field) in FIELD_NAMES.into_iter().enumerate() {
        // `uic` reads a missing or malformed number as 0.
        let text = fields.find_text(field).unwrap_or("0");
        let stated = text.parse::<i64>().ok().filter(|value| value.abs_diff(0) <= MAX_VALUE as u64);
        values[index] = stated.unwrap_or(0).clamp(limits[index][0], limits[index][1]);
        match fields.find(field) {
            Some(element) if stated.is_none_or(|value| index >= 2 && value < 0) => {
                let text = truncate(text.lines().next().unwrap_or_default(), 24);
                let min_value = if index < 2 { -MAX_VALUE } else { 0 };
                let message = format!(
                    "`{field}` is `{text}`, not an integer from {min_value} to {MAX_VALUE}"
                );
                node.add_invalid_value(element, field, message);
            }
            _ => node.data.source.fields[index] = Some(values[index]),
        }
    }
    let [x, y, w, h] = values;
    node.set_rect(Rect::from_units(x, y, w, h), &fields);
    let computed = &mut node.component.computed_fields;
    (computed.w, computed.h) = (limits[2][0] == limits[2][1], limits[3][0] == limits[3][1]);
    node.data.source.computed_cause = "`minimumSize` and `maximumSize`";
}

/// The box that Designer last saved for a page, at the origin.
pub(super) fn read_saved_rect(page: &Widget) -> Option<Rect> {
    let geometry = page.properties.find("geometry")?;
    let find_field = |name| geometry.find_child_text(name)?.parse::<u16>().ok().map(i64::from);
    Some(Rect::from_units(0, 0, find_field("width")?, find_field("height")?))
}
