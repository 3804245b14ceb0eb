//! Recognises the overlaps that dialogs have by design.

use reglet_layout::{Component, Insets, Length, NodeId, Rect, Size, for_each_overlap};

use rustc_hash::FxHashSet;

use super::Location;
use super::alternatives::find_alternatives;
use super::insets::has_border;
use super::roles::Role;
use crate::rc::classes::WindowClass;
use crate::rc::syntax::Control;
use crate::tree::Node;

/// A control may cross its container's border by this much, with its own border.
const OVERHANG_TOLERANCE: Length = Length::from_units(1);
/// A control that starts less than this above a group box is in its caption line.
const CAPTION_TOLERANCE: Length = Length::from_units(4);

/// A control that takes part in an overlap.
#[derive(Clone, Copy)]
pub struct Layer<'a> {
    pub component: &'a Component,
    pub control: &'a Control,
    pub role: Role,
}

enum Adjustment {
    Overlay,
    /// The controls on it are its contents.
    Background,
    /// It surrounds one more control. Two make it a container, such as a splitter.
    Surrounding,
    Hidden,
}

/// Marks the overlays, backgrounds and alternatives among `nodes`, which are not nested yet.
pub fn classify_overlaps(nodes: &mut [Node<Location>], controls: &[Control]) {
    (0..).zip(nodes.iter_mut()).for_each(|(index, node)| node.component.id = NodeId(index));
    let get_layer = |id: NodeId| {
        let Node { component, data, .. } = &nodes[id.index()];
        let control = &controls[data.control_index.expect("`nodes` are controls")];
        Layer { component, control, role: Role::from_control(control) }
    };
    let mut adjustments = Vec::new();
    let solid = nodes.iter().filter(|node| !node.data.is_frame).map(|node| &node.component);
    for_each_overlap(solid, |later, covered| {
        let upper = get_layer(later.id);
        let lowers = Vec::from_iter(covered.iter().map(|lower| get_layer(lower.id)));
        adjustments.extend(lowers.iter().filter_map(|&lower| classify_pair(lower, upper)));
        for (first, other) in find_alternatives(&lowers, upper) {
            adjustments.extend([(first, Adjustment::Overlay), (other, Adjustment::Hidden)]);
        }
    });
    let mut surrounding = FxHashSet::default();
    for (id, adjustment) in adjustments {
        let node = &mut nodes[id.index()];
        match adjustment {
            Adjustment::Overlay => node.component.flags.overlay = true,
            Adjustment::Background => node.data.is_frame = true,
            Adjustment::Surrounding => node.data.is_frame |= !surrounding.insert(id),
            Adjustment::Hidden => node.component.is_hidden = true,
        }
    }
}

/// `upper` follows `lower` in the template, so it is painted over it.
fn classify_pair(lower: Layer, upper: Layer) -> Option<(NodeId, Adjustment)> {
    use Role::*;
    if lower.component.rect() == upper.component.rect() && lower.role == upper.role {
        return None;
    }
    let is_overlay = |layer: Layer, other: Layer| match (layer.role, other.role) {
        (Spinner, _) => other.control.class == WindowClass::Edit,
        // A heading interrupts its rule, and shapes combine into drawings.
        (HorizontalLine, Label | Link | Checkbox) | (HorizontalLine | VerticalLine, Bitmap) => true,
        (HorizontalLine | VerticalLine | Rectangle, HorizontalLine | VerticalLine | Rectangle) => {
            true
        }
        _ => false,
    };
    let orders = [(upper, lower), (lower, upper)];
    if let Some((overlay, _)) = orders.into_iter().find(|&(layer, other)| is_overlay(layer, other))
    {
        return Some((overlay.component.id, Adjustment::Overlay));
    }
    let is_custom_around = |&(layer, other): &(Layer, Layer)| {
        layer.control.class == WindowClass::Custom && is_surrounding(layer, other)
    };
    if let Some((container, _)) = orders.into_iter().find(is_custom_around) {
        return Some((container.component.id, Adjustment::Surrounding));
    }
    let is_panel = match lower.role {
        Rectangle | Bitmap => true,
        Label => lower.component.label.is_none() && has_border(lower.control),
        Opaque(_) => lower.control.class == WindowClass::Static,
        _ => false,
    };
    (is_panel && is_surrounding(lower, upper))
        .then_some((lower.component.id, Adjustment::Background))
}

fn is_surrounding(outer: Layer, inner: Layer) -> bool {
    let [outer, inner] = [outer, inner].map(|layer| layer.component.rect().unwrap_or_default());
    outer != inner && outer.union(inner) == outer
}

/// Extends the insets of `child` over an overhang that hides nothing of it.
pub fn tolerate_overhang(child: &mut Component, parent_size: Size, has_caption_line: bool) {
    let (Some(rect), Some(insets)) = (child.rect(), child.insets.as_deref_mut()) else { return };
    let Rect { x, y, .. } = rect;
    // A banner, or a frame that is drawn for one of its edges, is clipped on purpose.
    let is_decoration =
        matches!(child.kind.as_str(), "group" | "frame" | "rectangle" | "separator" | "image");
    let is_clipped = is_decoration
        && child.label.is_none()
        && x <= Length::ZERO
        && rect.right() >= parent_size.w
        && y < parent_size.h;
    let Insets { left, top, right, bottom } = insets;
    let top_tolerance = if has_caption_line { CAPTION_TOLERANCE } else { OVERHANG_TOLERANCE };
    for (inset, overhang, tolerance) in [
        (left, -x, OVERHANG_TOLERANCE),
        (top, -y, top_tolerance),
        (right, rect.right() - parent_size.w, OVERHANG_TOLERANCE),
        (bottom, rect.bottom() - parent_size.h, OVERHANG_TOLERANCE),
    ] {
        if is_clipped || overhang <= *inset + tolerance {
            *inset = overhang.max(*inset);
        }
    }
}
