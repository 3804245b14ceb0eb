//! The JSON of a new panel: a classic one, or a v2 layout item with its element.

use std::borrow::Cow;

use serde_json::{Value, json};

use super::request::NewItem;
use crate::grafana::grid::Placement;
use crate::grafana::json::{JsonEditor, JsonValue, Style, quote_string};
use crate::grafana::model::GridKind;
use crate::grafana::panel_type::{get_title, select_plugin};
use crate::units::round_rect;

pub struct ItemFactory<'a> {
    text: &'a str,
    pub dashboard: &'a JsonValue<'a>,
    /// The greatest panel id so far.
    last_id: u64,
    pub elements_style: Style,
    /// The members to append to `elements`.
    pub new_elements: Vec<String>,
}

impl<'a> ItemFactory<'a> {
    pub fn new(text: &'a str, dashboard: &'a JsonValue<'a>) -> Self {
        let fallback = Style::detect(text, dashboard, Style::default()).nest();
        let elements_style = Style::detect(text, dashboard.get("elements"), fallback);
        let members = ["panels", "rows", "elements"].map(|key| find_max_id(dashboard.get(key)));
        let last_id = members.into_iter().max().unwrap_or_default();
        Self { text, dashboard, last_id, elements_style, new_elements: Vec::new() }
    }

    /// The text of `item` in an array of `style`, formatted like its neighbour `example`.
    pub fn format_item(
        &mut self,
        kind: GridKind,
        item: &NewItem,
        placement: Placement,
        style: &Style,
        example: Option<&JsonValue>,
    ) -> String {
        self.last_id += 1;
        let template = item.template.and_then(|template| template.removable_span);
        let template = template.map(|span| self.dashboard.find_by_span(self.text, span));
        // A duplicate of an untitled panel stays untitled.
        let has_title = template.is_none() || item.component.label.is_some();
        let title = if has_title { get_title(item.component) } else { "" };
        let identity = [("id", self.last_id.into()), ("title", title.into())];
        let plugin = select_plugin(item.component);
        let mut coordinates = list_coordinates(kind, placement, template.is_none());
        let mut editor = JsonEditor::new(self.text);
        if kind.is_classic() {
            let Some(template) = template.filter(|panel| panel.get("gridPos").is_object()) else {
                let mut panel = Value::from_iter(identity);
                panel["type"] = plugin.into();
                panel["gridPos"] = Value::from_iter(coordinates);
                return style.format_value(self.text, &panel, example);
            };
            editor.set_members(template.get("gridPos"), &coordinates, None);
            editor.set_members(template, &identity, None);
            return editor.into_edited_copy(template);
        }
        let key = format!("panel-{}", self.last_id);
        let element = self.format_element(&key, identity, plugin, template);
        self.new_elements.push(element);
        coordinates.push(("element", json!({"kind": "ElementReference", "name": key})));
        let Some(template) = template else {
            let item_kind =
                if kind == GridKind::Auto { "AutoGridLayoutItem" } else { "GridLayoutItem" };
            let value = json!({"kind": item_kind, "spec": Value::from_iter(coordinates)});
            return style.format_value(self.text, &value, example);
        };
        editor.set_members(
            template.get("spec"),
            &coordinates,
            Some(template.get("spec").get("element")),
        );
        editor.into_edited_copy(template)
    }

    /// The member of `elements` called `key`: a copy of the element of `template`, or a new one.
    fn format_element(
        &self,
        key: &str,
        identity: [(&str, Value); 2],
        plugin: &str,
        template: Option<&JsonValue>,
    ) -> String {
        let (elements, style) = (&self.dashboard.get("elements").children, &self.elements_style);
        let template_key = template.map(get_element_key);
        let original = elements.iter().find(|element| Some(element.unquote_key()) == template_key);
        if let Some(original) = original.filter(|element| element.get("spec").is_object()) {
            let mut editor = JsonEditor::new(self.text);
            editor.set_members(original.get("spec"), &identity, None);
            return quote_string(key) + &style.colon + &editor.into_edited_copy(original);
        }
        let example =
            elements.iter().rfind(|element| element.get("spec").get("vizConfig").is_object());
        let is_v2alpha1 =
            example.is_some_and(|e| !e.get("spec").get("vizConfig").get("group").is_present());
        let options = json!({"fieldConfig": {"defaults": {}, "overrides": []}, "options": {}});
        let mut spec = Value::from_iter(identity);
        spec["description"] = "".into();
        spec["links"] = json!([]);
        spec["data"] = json!({
            "kind": "QueryGroup",
            "spec": {"queries": [], "queryOptions": {}, "transformations": []},
        });
        spec["vizConfig"] = match is_v2alpha1 {
            true => json!({"kind": plugin, "spec": options}),
            false => json!({"kind": "VizConfig", "group": plugin, "version": "", "spec": options}),
        };
        style.format_member(self.text, key, &json!({"kind": "Panel", "spec": spec}), example)
    }
}

/// The members that state `placement`. Those that Grafana ignores are only for a new object.
pub fn list_coordinates(
    kind: GridKind,
    placement: Placement,
    is_new_object: bool,
) -> Vec<(&'static str, Value)> {
    let Placement { rect, has_position, computed_fields: computed, .. } = placement;
    let is_ignored = [computed.x, computed.y, computed.w, computed.h];
    let is_written = |&index: &usize| {
        !computed.y && (is_new_object || !is_ignored[index]) && (has_position || index >= 2)
    };
    let (names, values) = (kind.get_field_names(), round_rect(rect));
    (0..4).filter(is_written).map(|index| (names[index], values[index].into())).collect()
}

pub fn get_element_key<'a>(item: &JsonValue<'a>) -> Cow<'a, str> {
    item.get("spec").get("element").get("name").to_text()
}

/// The greatest `id`, or number in a `panel-N` key, under `value`.
fn find_max_id(value: &JsonValue) -> u64 {
    let key_number = value.get_key_name().strip_prefix("panel-").and_then(|n| n.parse().ok());
    // JavaScript's integers are exact up to 2^53.
    let own_ids = [value.get("id").to_number(), key_number].into_iter().flatten();
    let own_ids = own_ids.filter(|&id| id < 1e15).map(|id| id as u64);
    own_ids.chain(value.children.iter().map(find_max_id)).max().unwrap_or_default()
}
