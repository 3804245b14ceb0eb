//! Marks the overlaps and overhangs among siblings that hide nothing from a user.

use reglet_layout::naming::deduplicate_names;
use reglet_layout::{Axis, Component, Length, NodeId, Point, Rect, Region, Side, for_each_overlap};

use super::classes::Role;
use super::code::{Effect, FormCode};
use super::control::Control;
use super::form::Key;
use super::node::Node;
use crate::exemptions::{allow_overlap, clip_to_parent};

/// Bounds the search for the contents of a container.
const MAX_SCANNED_CONTROLS: usize = 256;

pub(super) struct Layering<'a> {
    pub code: FormCode<'a>,
}

impl Layering<'_> {
    /// `children` are in z-order, and `controls` are what they were built from.
    pub fn resolve(&self, parent: &Node, children: &mut [Node], controls: &[&Control]) {
        // A hidden container is not aligned until it is shown, so its stated size may be stale.
        let has_stale_size = parent.component.is_hidden
            && parent.data.is_placed_elsewhere
            && parent.data.role != Role::Page;
        let parent = &parent.component;
        let interior = parent.interior();
        let mut components = Vec::with_capacity(children.len());
        for (index, (child, control)) in (0..).zip(children.iter_mut().zip(controls)) {
            let mut component =
                Component { id: NodeId(index), ..std::mem::take(&mut child.component) };
            if component.painted_rect().is_some_and(|rect| overhangs(interior, rect))
                && (has_stale_size
                    || is_harmless_overhang(&component, child, control, parent)
                    || self.is_unused_label(&component, control)
                        && !component.rect().is_some_and(|rect| is_partly_inside(rect, parent))
                    || self.code.has_effect(control.name(), Effect::Moved))
            {
                clip_to_parent(&mut component, parent);
            }
            components.push(component);
        }
        deduplicate_names(&mut components);
        let mut pairs = Vec::new();
        for_each_overlap(&components, |later, covered| {
            pairs.extend(covered.iter().map(|earlier| (earlier.id.index(), later.id.index())));
        });
        children
            .iter_mut()
            .zip(components)
            .for_each(|(child, component)| child.component = component);
        for (earlier, later) in pairs {
            // A control without a window is below every sibling that has one.
            let is_windowed = |index: usize| children[index].data.tab_order.is_some();
            let (below, above) = if is_windowed(earlier) && !is_windowed(later) {
                (later, earlier)
            } else {
                (earlier, later)
            };
            if self.is_intended(
                [&children[below], &children[above]],
                [controls[below], controls[above]],
            ) {
                let name = children[below].component.name.clone();
                allow_overlap(&mut children[above].component, name);
            }
        }
    }

    fn is_intended(&self, [below, above]: [&Node; 2], [lower, upper]: [&Control; 2]) -> bool {
        let has_effect = |control: &Control, effect| self.code.has_effect(control.name(), effect);
        below.data.is_placed_elsewhere && above.data.is_placed_elsewhere
            || lower.has_value(Key::Associate, upper.name())
            || upper.has_value(Key::Associate, lower.name())
            || are_both_anchored(&below.component, &above.component)
            || is_background(below, above)
            || is_outline(above, upper)
            || are_composed_graphics(below, above)
            || is_fully_covered(below, above)
                && (self.is_unused_label(&below.component, lower)
                    || above.data.role.is_container() && self.code.is_unused(lower.name()))
            // If only the lower one is toggled, it is covered whenever it shows.
            || has_effect(upper, Effect::Toggled)
            || has_effect(lower, Effect::Moved)
            || has_effect(upper, Effect::Moved)
            || has_effect(lower, Effect::Aliased) && has_effect(upper, Effect::Aliased)
    }

    /// Whether it is a label with the designer's default caption, which the code never replaces.
    fn is_unused_label(&self, component: &Component, control: &Control) -> bool {
        component.kind.as_str() == "label"
            && component.label.as_deref() == Some(control.name())
            && self.code.is_unused(control.name())
    }
}

fn overhangs(region: Region, rect: Rect) -> bool {
    region.overhangs(rect).next().is_some()
}

fn is_partly_inside(rect: Rect, parent: &Component) -> bool {
    parent.size.is_none_or(|size| rect.overlaps(Rect::new(Point::ORIGIN, size)))
}

/// Whether the part of `component` that is outside `parent` shows nothing, or is not this file's
/// to place. `node` has its data and children.
fn is_harmless_overhang(
    component: &Component,
    node: &Node,
    control: &Control,
    parent: &Component,
) -> bool {
    let Some(rect) = component.rect() else { return true };
    // The stated value of a computed field is often stale.
    let is_computed = |(side, _): (Side, _)| match side.axis() {
        Axis::X => component.computed_fields.x,
        Axis::Y => component.computed_fields.y,
    };
    let is_stale =
        parent.interior().overhangs(component.painted_rect().unwrap_or(rect)).all(is_computed);
    match node.data.role {
        _ if is_stale || node.data.is_placed_elsewhere => true,
        Role::Divider => true,
        // No drag in a designer ends there: it is the idiom for an off-screen control.
        _ if rect.right() < Length::ZERO && rect.bottom() < Length::ZERO => true,
        // A backdrop, a cropped picture or a drawing buffer.
        Role::Graphic => is_partly_inside(rect, parent),
        Role::Container
            if control.has_value(Key::BevelOuter, "bvNone") && !node.children.is_empty() =>
        {
            !iter_contents(node, rect).any(|content| overhangs(parent.interior(), content))
        }
        _ => false,
    }
}

/// Whether `below` is a picture, a shape or a container, of which `above` covers no content.
fn is_background(below: &Node, above: &Node) -> bool {
    let (Some(background), Some(rect)) = (below.component.rect(), above.component.rect()) else {
        return false;
    };
    match below.data.role {
        Role::Graphic => rect.size().area() < background.size().area(),
        role if role.is_container() && rect != background => {
            let painted = above.component.painted_rect().unwrap_or(rect);
            !iter_contents(below, background).any(|content| content.overlaps(painted))
        }
        _ => false,
    }
}

/// What the controls in a container at `rect` paint, in the coordinates of `rect`.
fn iter_contents(container: &Node, rect: Rect) -> impl Iterator<Item = Rect> {
    let mut stack = vec![(container.children.iter(), rect.position())];
    let visit_next = move || {
        let (children, origin) = stack.last_mut()?;
        let (origin, Some(Node { component, data, children, .. })) = (*origin, children.next())
        else {
            return stack.pop().map(|_| None);
        };
        let painted = component.solid_rect().and(component.painted_rect());
        if painted.is_some()
            && data.role.is_container()
            && (component.label.is_none() || !children.is_empty())
        {
            stack.push((children.iter(), origin + component.position?));
            return Some(None);
        }
        Some(painted.map(|content| content.translate(origin)))
    };
    std::iter::from_fn(visit_next).take(MAX_SCANNED_CONTROLS).flatten()
}

/// Whether the library positions both, so that their stated positions may be stale. Equal boxes
/// mean equal anchors, as in a pasted copy.
fn are_both_anchored(first: &Component, second: &Component) -> bool {
    let is_anchored =
        |component: &Component| component.computed_fields.x || component.computed_fields.y;
    is_anchored(first) && is_anchored(second) && first.rect() != second.rect()
}

/// Whether `above` is larger than `below`, and leaves nothing of it visible.
fn is_fully_covered(below: &Node, above: &Node) -> bool {
    let rects = below.component.painted_rect().zip(above.component.rect());
    below.component.rect() != above.component.rect()
        && rects.is_some_and(|(painted, cover)| cover.union(painted) == cover)
}

/// Pictures and shapes combine into drawings. Equal boxes mean a pasted copy.
fn are_composed_graphics(below: &Node, above: &Node) -> bool {
    [below, above].iter().all(|node| node.data.role == Role::Graphic)
        && below.component.rect() != above.component.rect()
}

fn is_outline(node: &Node, control: &Control) -> bool {
    node.data.role == Role::Graphic && control.has_value(Key::BrushStyle, "bsClear")
}
