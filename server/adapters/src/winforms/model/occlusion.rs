//! Separates the overlaps and overhangs that a user sees from those that are harmless or intended.

use reglet_layout::{Axis, Component, Insets, Length, NodeId, Point, Rect, Size, for_each_overlap};

use super::intent::{Intent, Layer, infer_designed_intent, infer_runtime_intent};
use super::painting::{BORDER_INSET, compute_margins};
use crate::tree::Node;
use crate::winforms::classes::Role;
use crate::winforms::code_behind::{RuntimeChange, RuntimeChanges};
use crate::winforms::form::{Control, Form, NodeData};
use crate::winforms::properties::Dock;

/// A control that is cut off by no more than this loses only its border.
const MAX_CLIPPED_BORDER: Length = Length::from_units(2);

pub struct Siblings<'a, 'b> {
    pub text: &'a str,
    pub form: &'a Form,
    pub parent: usize,
    /// From front to back.
    pub nodes: &'b mut [Node<NodeData>],
    pub get_runtime_changes: &'a dyn Fn() -> &'a RuntimeChanges,
}

impl Siblings<'_, '_> {
    pub fn resolve_overlaps(&mut self) {
        for (front, back) in self.list_intersecting_pairs() {
            let Some((covered, intent)) = self.classify_overlap(front, back) else { continue };
            match intent {
                Some(Intent::FrontIsOverlay) => self.nodes[front].component.flags.overlay = true,
                Some(Intent::BackIsBackground) => self.nodes[back].component.flags.overlay = true,
                Some(Intent::BackIsAlternative) => self.nodes[back].component.is_hidden = true,
                None => {
                    // A label's empty part is opaque too.
                    let front = &mut self.nodes[front].component;
                    let painted = front.painted_rect().map_or(covered, |rect| rect.union(covered));
                    set_painted_rect(front, painted);
                }
            }
        }
    }

    /// Clips the controls that are not outside a parent of `size` when the program runs.
    pub fn resolve_overhangs(&mut self, size: Size) {
        let canvas = Rect::new(Point::ORIGIN, size);
        let parent = &self.form.controls[self.parent];
        for index in 0..self.nodes.len() {
            let node = &self.nodes[index];
            let Some(painted) = node.component.painted_rect() else { continue };
            if canvas.union(painted) == canvas || parent.properties.has_auto_scroll {
                continue;
            }
            // These boxes are computed again at run time, and the recorded ones can be stale.
            let control = self.get_control(node);
            let is_fitted = parent.class.role == Role::TabControl
                || parent.is_layout_panel()
                || control.get_dock() != Dock::None;
            let (own, outer) = (self.get_change(control), self.get_change(parent));
            let fits_on = |axis, is_resized, is_parent_resized| {
                let (start, limit) = (painted.start(axis), size.on(axis));
                start >= -MAX_CLIPPED_BORDER
                    && (painted.end(axis) <= limit + MAX_CLIPPED_BORDER
                        || is_parent_resized
                        || is_resized && start < limit)
            };
            if is_fitted
                || own.position
                || fits_on(Axis::X, own.width, outer.width)
                    && fits_on(Axis::Y, own.height, outer.height)
            {
                let clipped = painted.intersection(canvas).unwrap_or_default();
                set_painted_rect(&mut self.nodes[index].component, clipped);
            }
        }
    }

    fn get_control(&self, node: &Node<NodeData>) -> &Control {
        &self.form.controls[node.data.control]
    }

    fn get_change(&self, control: &Control) -> RuntimeChange {
        (self.get_runtime_changes)().get_change(&control.name)
    }

    /// The indexes of the front and the back control of each pair whose whole boxes intersect.
    fn list_intersecting_pairs(&mut self) -> Vec<(usize, usize)> {
        let mut insets = Vec::with_capacity(self.nodes.len());
        for (id, node) in (0..).zip(&mut *self.nodes) {
            node.component.id = NodeId(id);
            insets.push(node.component.insets.take());
        }
        let mut pairs = Vec::new();
        for_each_overlap(self.nodes.iter().map(|node| &node.component), |back, fronts| {
            pairs.extend(fronts.iter().map(|front| (front.id.index(), back.id.index())));
        });
        self.nodes.iter_mut().zip(insets).for_each(|(node, insets)| node.component.insets = insets);
        pairs
    }

    /// The part of the back control's content that the front one covers, and why, if on purpose.
    fn classify_overlap(&self, front: usize, back: usize) -> Option<(Rect, Option<Intent>)> {
        let (front, back) = (self.get_layer(front)?, self.get_layer(back)?);
        let opaque = match front.control.class.role {
            // It shrinks to its text when the program runs.
            Role::Label | Role::Toggle if front.node.component.computed_fields.w => {
                front.node.component.painted_rect()?
            }
            _ => Insets::uniform(BORDER_INSET).shrink(front.rect),
        };
        let content = back.node.component.painted_rect().filter(|rect| rect.overlaps(opaque))?;
        let covered = content.intersection(opaque)?;
        // A layout panel separates its children, whatever boxes were recorded.
        if self.form.controls[self.parent].is_layout_panel() {
            return Some((covered, Some(Intent::FrontIsOverlay)));
        }
        let intent = infer_designed_intent(&front, &back).or_else(|| {
            let is_mostly_covered = covered.size().area() * 2 >= content.size().area();
            infer_runtime_intent(
                self.get_change(front.control),
                self.get_change(back.control),
                is_mostly_covered,
            )
        });
        Some((covered, intent))
    }

    fn get_layer(&self, index: usize) -> Option<Layer<'_>> {
        let node = &self.nodes[index];
        let (control, rect) = (self.get_control(node), node.component.solid_rect()?);
        Some(Layer {
            node,
            control,
            type_name: control.type_name.unwrap_or_default().of(self.text),
            rect,
        })
    }
}

/// `painted` is in the parent's coordinates.
fn set_painted_rect(component: &mut Component, painted: Rect) {
    let Some(rect) = component.rect() else { return };
    let content = painted.translate(Point::ORIGIN - rect.position());
    component.insets = Some(Box::new(compute_margins(rect.size(), content)));
}
