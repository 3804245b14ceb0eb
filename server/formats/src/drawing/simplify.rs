//! From layers as they were drawn to a tree of components.

use reglet_layout::{Length, Rect};

use super::artwork::{merge_strokes, merge_styling};
use super::layer::{Layer, MAX_CONTROL_SIZE, Shape};
use super::layer_names::{find_role, is_default_name};
use super::nesting::{conflicts_with, nest_layers};
use super::widget::Role;
use crate::skipped::{SYMBOL_DEFINITIONS, SkippedElements};

/// Shapes at this depth stay siblings, so that concentric ones do not exceed the nesting limit.
const MAX_INFERRED_DEPTH: usize = 24;

/// Simplifies the descendants of `parent`.
pub(super) fn simplify_children(parent: &mut Layer, depth: usize, skipped: &mut SkippedElements) {
    for set in parent.children.extract_if(.., |child| child.shape == Shape::VariantSet) {
        skipped.record(SYMBOL_DEFINITIONS, set.get_title());
    }
    // In any other group, the background becomes the parent of the other layers.
    if parent.shape != Shape::Group || find_role(parent) == Some(Role::Container) {
        extract_backgrounds(parent, skipped);
    }
    merge_strokes(&mut parent.children);
    if depth < MAX_INFERRED_DEPTH {
        nest_layers(&mut parent.children);
    }
    parent.children.retain_mut(|child| {
        simplify_layer(child, depth + 1, skipped);
        let category = match child.shape {
            Shape::Stroke if !child.is_icon_sized() => "diagonal and freehand lines",
            Shape::Text if child.text.is_none() => "empty texts",
            _ => return true,
        };
        skipped.record(category, child.get_title());
        false
    });
}

fn simplify_layer(layer: &mut Layer, depth: usize, skipped: &mut SkippedElements) {
    if layer.children.is_empty() {
        return;
    }
    let role = find_role(layer);
    if merge_styling(layer, role) {
        return;
    }
    simplify_children(layer, depth, skipped);
    if !matches!(role, Some(Role::Container | Role::Floating)) {
        unwrap_group(layer);
        extract_label(layer);
    }
}

/// A plain shape that fills `parent` is part of it. An image or a symbol there is an overlay.
fn extract_backgrounds(parent: &mut Layer, skipped: &mut SkippedElements) {
    let parent_rect = parent.rect;
    let is_background = |child: &&Layer| {
        let is_control = child.text.is_some() && child.rect.h <= MAX_CONTROL_SIZE;
        child.children.is_empty()
            && child.shape != Shape::Text
            && !is_control
            && fills(child.rect, parent_rect)
    };
    let count = parent.children.iter().take_while(is_background).count();
    let has_foreground = match &parent.children[..] {
        [.., back, front] => count < parent.children.len() || !conflicts_with(front, back),
        _ => false,
    };
    if !has_foreground {
        return;
    }
    let plain_backgrounds = parent.children.extract_if(..count, |child| {
        let is_plain = matches!(child.shape, Shape::Rectangle | Shape::Path)
            && child.text.is_none()
            && find_role(child).is_none();
        child.flags.overlay = !is_plain;
        is_plain
    });
    for background in plain_backgrounds {
        skipped.record("plain backgrounds", background.get_title());
        parent.merged_parts.push(background);
    }
}

fn fills(inner: Rect, outer: Rect) -> bool {
    let tolerance = Length::from_units(2);
    let common = inner.intersection(outer);
    common.is_some_and(|common| common.w + tolerance >= outer.w && common.h + tolerance >= outer.h)
}

/// Replaces a group of one layer with that layer, which takes the group's name.
fn unwrap_group(layer: &mut Layer) {
    let is_named = !is_default_name(&layer.name);
    let [child] = &layer.children[..] else { return };
    if layer.shape != Shape::Group
        || layer.flags != child.flags
        || is_named && !fills(child.rect, layer.rect)
    {
        return;
    }
    let mut child = layer.children.remove(0);
    if is_named {
        (child.id, child.name) = (layer.id, std::mem::take(&mut layer.name));
    }
    *layer = child;
}

/// The only text on a shape is its label, if its other children are icons.
fn extract_label(layer: &mut Layer) {
    let is_one_line = layer.rect.h <= MAX_CONTROL_SIZE;
    let accepts_label = match layer.shape {
        Shape::Group | Shape::Text => false,
        Shape::Frame => is_one_line,
        _ => true,
    };
    let accepts_icons = is_one_line && layer.rect.w <= MAX_CONTROL_SIZE * 8;
    let is_icon =
        |child: &&Layer| accepts_icons && child.shape != Shape::Text && child.is_icon_sized();
    let is_only_text = layer.iter_texts().take(2).count() == 1
        && layer.children.iter().filter(is_icon).count() + 1 == layer.children.len();
    let index = layer.children.iter().position(|child| child.shape == Shape::Text);
    let Some(index) = index.filter(|_| accepts_label && is_only_text) else { return };
    let mut label = layer.children.remove(index);
    let (left_margin, right_margin) =
        (label.rect.x - layer.rect.x, layer.rect.right() - label.rect.right());
    let is_full_width = label.rect.w * 4 > layer.rect.w * 3 && label.rect.w > MAX_CONTROL_SIZE * 2;
    layer.is_text_left_aligned =
        left_margin * 3 < right_margin || label.is_text_left_aligned && is_full_width;
    layer.text = label.text.take();
    layer.merged_parts.push(label);
}
