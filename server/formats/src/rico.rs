//! Rico's and Enrico's hierarchies of Android views.

use reglet_layout::{Component, Kind, Rect, Screen};
use serde::Deserialize;

use crate::bounded_list::BoundedList;
use crate::context::ImportContext;
use crate::error::ImportError;
use crate::geometry::Bounds;
use crate::lazy_value::LazyValue;
use crate::normalize::create_screen;
use crate::skipped::{HIDDEN_LAYERS, INVALID_BOUNDS};
use reglet_layout::naming;

#[derive(Default, Deserialize)]
#[serde(default, bound = "'de: 'a", rename_all = "camelCase")]
struct View<'a> {
    /// Left, top, right and bottom, on the screen.
    bounds: Option<[f64; 4]>,
    component_label: LazyValue<'a>,
    icon_class: LazyValue<'a>,
    text: LazyValue<'a>,
    #[serde(rename = "resource-id")]
    resource_id: LazyValue<'a>,
    #[serde(rename = "visible-to-user")]
    is_visible: Option<bool>,
    children: BoundedList<View<'a>>,
}

pub(crate) fn read_screens(context: &mut ImportContext) -> Result<Vec<Screen>, ImportError> {
    let root: View = serde_json::from_str(context.text)?;
    let rect = root
        .to_rect()
        .ok_or_else(|| ImportError::Invalid("the root's `bounds` have no area".into()))?;
    Ok(vec![create_screen("", rect, convert_views(&root.children, context))])
}

/// Views without a `componentLabel` are layout containers, and are replaced by their children.
fn convert_views(views: &[View], context: &mut ImportContext) -> Vec<Component> {
    let mut components = Vec::new();
    for view in views {
        let label = view.component_label.to_text();
        if view.is_visible == Some(false) {
            context.skipped.record(HIDDEN_LAYERS, &label);
            continue;
        }
        let mut children = convert_views(&view.children, context);
        match view.to_rect() {
            Some(rect) if !label.is_empty() => {
                components.push(Component {
                    id: context.register_substring(&[view.component_label.as_raw()]),
                    children,
                    ..view.to_component(naming::create_kind(&label, "view"), rect)
                });
            }
            None if !label.is_empty() => {
                context.skipped.record(INVALID_BOUNDS, &label);
                components.append(&mut children);
            }
            _ if view.children.is_empty() => {
                context.skipped.record("views with no `componentLabel`", &view.text.to_text())
            }
            _ => components.append(&mut children),
        }
    }
    components
}

impl View<'_> {
    fn to_rect(&self) -> Option<Rect> {
        let [left, top, right, bottom] = self.bounds?;
        Bounds::from([left, top, right - left, bottom - top]).to_rect()
    }

    fn to_component(&self, kind: Kind, rect: Rect) -> Component {
        // As in `com.example.shop:id/checkout`.
        let id = self.resource_id.to_text();
        Component {
            variant: naming::create_variant(&self.icon_class.to_text()),
            name: naming::create_name(id.rsplit('/').next().unwrap_or_default(), kind.as_str()),
            label: naming::create_label(&self.text.to_text()),
            ..Component::from_rect(kind, rect)
        }
    }
}
