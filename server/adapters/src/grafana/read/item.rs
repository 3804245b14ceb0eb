//! Reads and validates the coordinates of one panel or row header.

use reglet_layout::naming::{create_kind, create_label, create_name, truncate};
use reglet_layout::{Component, ComputedFields, Length, Name, Rect};

use crate::grafana::grid::{COLUMN_COUNT, DEFAULT_FIELDS, Placement};
use crate::grafana::json::JsonValue;
use crate::units::round_rect;

/// A panel or row header, before its grid is compacted.
pub struct ParsedItem<'a> {
    /// Without a position.
    pub component: Component,
    pub placement: Placement,
    pub object: &'a JsonValue<'a>,
    /// The member that diagnostics underline.
    pub head: &'a JsonValue<'a>,
    /// The object that has the coordinates, if there is one.
    pub geometry: Option<&'a JsonValue<'a>>,
    pub is_removable: bool,
    pub invalid_values: Vec<InvalidValue<'a>>,
}

pub struct InvalidValue<'a> {
    pub field: &'static str,
    pub member: &'a JsonValue<'a>,
    pub message: String,
}

impl<'a> ParsedItem<'a> {
    /// An item at the box `[x, y, w, h]` that Grafana computes.
    pub fn new_computed(
        component: Component,
        fields: [i64; 4],
        object: &'a JsonValue<'a>,
        head: &'a JsonValue<'a>,
    ) -> Self {
        let placement = Placement::new_computed(fields);
        let component = Component { size: Some(placement.rect.size()), ..component };
        let head = if head.is_present() { head } else { object };
        let invalid_values = Vec::new();
        Self {
            component,
            placement,
            object,
            head,
            geometry: None,
            is_removable: false,
            invalid_values,
        }
    }

    /// An item whose coordinates are the members of `geometry` called `names`.
    pub fn new_stated(
        mut component: Component,
        geometry: &'a JsonValue<'a>,
        names: [&'static str; 4],
        computed: ComputedFields,
        [object, head]: [&'a JsonValue<'a>; 2],
    ) -> Self {
        let members = names.map(|name| geometry.get(name));
        let is_computed = [computed.x, computed.y, computed.w, computed.h];
        let values: [_; 4] = std::array::from_fn(|index| {
            members[index].to_number().and_then(Length::from_f64).filter(|_| !is_computed[index])
        });
        let invalid_values =
            Vec::from_iter((0..4).filter(|&index| !is_computed[index]).filter_map(|index| {
                let (field, member) = (names[index], members[index]);
                let cause = validate_field(index, member, values)?;
                let message =
                    format!("`{field}` is {}, {cause}", truncate(&create_label(member.raw)?, 40));
                Some(InvalidValue { field, member, message })
            }));
        let [x, y, w, h] = std::array::from_fn(|index| {
            values[index].unwrap_or(Length::from_units(DEFAULT_FIELDS[index]))
        });
        let h = if computed.h { Length::from_units(1) } else { h };
        let stated_x = members[0].to_number().and_then(Length::from_f64).filter(|_| !computed.h);
        let placement = Placement {
            unclamped_x: stated_x.unwrap_or_default(),
            has_position: (computed.x || values[0].is_some()) && values[1].is_some(),
            has_invalid_value: !invalid_values.is_empty(),
            ..Placement::new(round_rect(Rect { x, y, w, h }), computed)
        };
        let has_size = placement.has_position || computed.w || values[2].or(values[3]).is_some();
        component.size = has_size.then(|| placement.rect.size());
        let head = if head.is_present() { head } else { object };
        let geometry = geometry.is_object().then_some(geometry);
        Self { component, placement, object, head, geometry, is_removable: true, invalid_values }
    }
}

/// Why the field at `index` of `[x, y, w, h]` is invalid, if it is.
fn validate_field(index: usize, member: &JsonValue, values: [Option<Length>; 4]) -> Option<String> {
    let (one, grid_width) = (Length::from_units(1), Length::from_units(COLUMN_COUNT));
    let Some(value) = values[index] else {
        return match member.raw {
            "" | "null" => None,
            _ if member.to_number().is_some() => Some(format!("but the limit is {}", Length::MAX)),
            _ => Some("but must be a number".into()),
        };
    };
    let width = values[2].filter(|&width| width <= grid_width).unwrap_or(-value);
    Some(match index {
        0 | 1 if value < Length::ZERO => "but must not be negative".into(),
        2 | 3 if value < one => "but must be at least 1".into(),
        2 if value > grid_width => format!("but the grid has {COLUMN_COUNT} columns"),
        0 if value + width > grid_width => {
            format!(
                "so the panel ends at column {} of {COLUMN_COUNT}, and Grafana moves it left",
                value + width
            )
        }
        _ if !value.is_multiple_of(one) => "but must be an integer".into(),
        _ => return None,
    })
}

/// An unplaced panel of the type `plugin`.
pub fn create_panel(plugin: &str, is_library_panel: bool, title: &str) -> Component {
    let kind = create_kind(plugin, if is_library_panel { "library-panel" } else { "panel" });
    let name = create_name_from_title(title, kind.as_str());
    Component { kind, name, label: create_label(title), ..Component::default() }
}

pub fn create_row_header(title: &JsonValue) -> Component {
    create_panel("row", false, &title.to_text())
}

/// Leaves out variables: `Top $count volumes` is `top-volumes`.
pub fn create_name_from_title(title: &str, kind: &str) -> Option<Name> {
    let words = Vec::from_iter(title.split_whitespace().filter(|word| !word.contains('$')));
    create_name(&if words.is_empty() { title.into() } else { words.join(" ") }, kind)
}
