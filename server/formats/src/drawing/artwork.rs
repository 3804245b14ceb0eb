//! Merges shapes that are parts of one component: the strokes of an icon, a switch and its knob.

use reglet_layout::{Axis, Length};

use super::layer::{Layer, MAX_CONTROL_SIZE, MIN_SCREEN_WIDTH, Shape};
use super::widget::Role;

/// A layer with more paths and ellipses than this is one illustration.
const MAX_ICONS: usize = 8;

/// Merges the children of `layer` if they are only its styling, and returns whether it did.
pub(super) fn merge_styling(layer: &mut Layer, role: Option<Role>) -> bool {
    let control_kind = detect_control(layer).filter(|_| role.is_none());
    if control_kind.is_none() && !is_single_component(layer, role) {
        return false;
    }
    layer.merge_children();
    if let Some(kind) = control_kind {
        layer.shape = Shape::from_kind(kind);
    } else if layer.text.is_none() && !matches!(layer.shape, Shape::Typed(..)) {
        layer.shape = Shape::Path;
    }
    true
}

fn is_single_component(layer: &Layer, role: Option<Role>) -> bool {
    match role {
        Some(Role::Control) => !layer.has_multiple_texts(),
        Some(Role::Graphic) if layer.is_icon_sized() => !layer.has_multiple_texts(),
        Some(Role::Graphic) => layer.is_artwork(),
        _ if layer.is_icon_sized() => layer.is_artwork(),
        Some(Role::Container | Role::Floating) => false,
        _ if !layer.is_artwork() => false,
        _ if layer.children.len() > MAX_ICONS => layer.children.iter().all(is_curved),
        // A few small paths on a large box are its icons.
        _ => layer.children.iter().all(is_path) && !layer.children.iter().all(Layer::is_icon_sized),
    }
}

fn is_path(layer: &Layer) -> bool {
    matches!(layer.shape, Shape::Path | Shape::Stroke)
}

fn is_curved(layer: &Layer) -> bool {
    is_path(layer) || layer.shape == Shape::Ellipse
}

/// A small square with a check mark, or a short track with a knob.
fn detect_control(layer: &Layer) -> Option<&'static str> {
    let (w, h) = (layer.rect.w, layer.rect.h);
    let is_knob = |part: &Layer| part.shape == Shape::Ellipse && part.rect.h * 2 > h;
    let is_box = matches!(layer.shape, Shape::Rectangle | Shape::Frame);
    if !is_box || h > MAX_CONTROL_SIZE / 2 || layer.children.iter().any(|part| part.text.is_some())
    {
        None
    } else if (h * 3..=h * 5).contains(&(w * 2)) && layer.children.iter().any(is_knob) {
        Some("switch")
    } else {
        let is_checked = layer.children.iter().all(|part| part.shape == Shape::Stroke);
        (is_checked && (w - h).abs() * 4 <= h).then_some("checkbox")
    }
}

/// Consecutive small strokes that are at most 4 units apart are one icon.
pub(super) fn merge_strokes(layers: &mut Vec<Layer>) {
    layers.dedup_by(|next, first| {
        let (union, min_overlap) = (first.rect.union(next.rect), Length::from_units(-4));
        let is_same_icon = [&*first, next].iter().all(|layer| layer.shape == Shape::Stroke)
            && Axis::BOTH
                .iter()
                .all(|&axis| first.rect.compute_overlap_length(next.rect, axis) >= min_overlap)
            && union.w.max(union.h) <= MAX_CONTROL_SIZE;
        if is_same_icon {
            (first.rect, first.outline) = (union, None);
        }
        is_same_icon
    });
}

/// Whether a layer on a page is an icon or an illustration, and so not a screen.
pub(super) fn is_graphic(layer: &Layer) -> bool {
    if layer.is_icon_sized() {
        return layer.iter_texts().next().is_none();
    }
    if !layer.is_artwork() {
        return false;
    }
    let leaves: Vec<_> = layer.walk().filter(|layer| layer.children.is_empty()).collect();
    let is_drawn = if leaves.len() > MAX_ICONS { is_curved } else { is_path };
    let curved_count = leaves.iter().filter(|leaf| is_drawn(leaf)).count();
    match layer.rect.w.max(layer.rect.h) < MIN_SCREEN_WIDTH {
        true => curved_count * 2 > leaves.len(),
        // An application icon is square, unlike a splash screen.
        false => curved_count == leaves.len() && layer.rect.w == layer.rect.h,
    }
}
