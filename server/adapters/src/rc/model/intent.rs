//! Exempts the violations that a user never sees, since the program hides or moves a control.

use reglet_layout::{Component, NodeId, Point, Rect, for_each_overlap};

use super::Location;
use super::alternatives::{are_alternative_views, is_copy, is_hidden_by_system};
use super::layers::Layer;
use super::roles::Role;
use crate::exemptions::{allow_overlap, clip_to_parent};
use crate::rc::code::{Effect, Program};
use crate::rc::styles::{SS_CENTERIMAGE, SS_REALSIZECONTROL, WS_CHILD};
use crate::rc::syntax::{Control, Dialog};
use crate::tree::Node;

pub struct Intent<'a, 'p> {
    pub dialog: &'a Dialog,
    pub program: &'p Program<'a>,
}

impl<'a> Intent<'a, '_> {
    /// `frame` is the statement of `parent`, unless that is the dialog.
    pub fn resolve(
        &self,
        parent: &Component,
        frame: Option<&'a Control>,
        children: &mut [Node<Location>],
    ) {
        for (index, child) in (0..).zip(children.iter_mut()) {
            let (control, component) = (self.get_control(child.data), &mut child.component);
            component.id = NodeId(index);
            if let Some(rect) = component.painted_rect()
                && parent.interior().overhangs(rect).next().is_some()
                && self.is_intended_overhang(control, rect, parent, frame)
            {
                clip_to_parent(component, parent);
            }
            if child.data.is_frame {
                self.resolve(component, Some(control), &mut child.children);
            }
        }
        let mut pairs = Vec::new();
        for_each_overlap(children.iter().map(|child| &child.component), |later, covered| {
            pairs.extend(covered.iter().map(|earlier| [earlier.id.index(), later.id.index()]));
        });
        let get_layer = |index: usize| {
            let control = self.get_control(children[index].data);
            Layer {
                component: &children[index].component,
                control,
                role: Role::from_control(control),
            }
        };
        let layers = Vec::from_iter(pairs.iter().map(|pair| pair.map(get_layer)));
        let verdicts = pairs.iter().zip(&layers).zip(are_alternative_views(&layers));
        let intended = verdicts.filter(|&((pair, &layers), is_alternative)| {
            let controls = pair.map(|index| self.get_control(children[index].data));
            is_alternative || self.is_intended_overlap(layers, controls)
        });
        for [earlier, later] in Vec::from_iter(intended.map(|((&pair, _), _)| pair)) {
            let has_name = children[earlier].component.name.is_some();
            let (owner, target) = if has_name { (later, earlier) } else { (earlier, later) };
            let name = children[target].component.name.clone();
            allow_overlap(&mut children[owner].component, name);
        }
    }

    fn get_control(&self, location: Location) -> &'a Control {
        &self.dialog.controls[location.control_index.expect("a dialog's descendant is a control")]
    }

    fn is_dynamic(&self, control: &'a Control) -> bool {
        let has_effect = |effect| self.program.has_effect(self.dialog, &control.identifier, effect);
        is_hidden_by_system(self.dialog, control)
            || has_effect(Effect::Toggled)
            || has_effect(Effect::Moved)
    }

    fn is_intended_overlap(&self, layers: [Layer; 2], controls: [&'a Control; 2]) -> bool {
        // Hiding the original does not explain a copy that is always shown.
        if is_copy(layers) {
            return controls.into_iter().all(|control| self.is_dynamic(control));
        }
        let is_blank = |layer: &Layer| layer.role == Role::Label && layer.component.label.is_none();
        layers.iter().all(is_blank)
            || layers.into_iter().any(has_runtime_size)
            || controls.into_iter().any(|control| self.is_dynamic(control))
    }

    fn is_intended_overhang(
        &self,
        control: &'a Control,
        rect: Rect,
        parent: &Component,
        frame: Option<&'a Control>,
    ) -> bool {
        let canvas = Rect::new(Point::ORIGIN, parent.size.unwrap_or_default());
        match frame {
            // A frame clips nothing: its border crosses the control only while both are shown.
            Some(frame) => {
                self.is_dynamic(frame) || rect.overlaps(canvas) && self.is_dynamic(control)
            }
            // Its host gives a page its size.
            None if self.dialog.style & WS_CHILD != 0 && starts_inside(rect, canvas) => true,
            None => self.program.has_effect(self.dialog, &control.identifier, Effect::Moved),
        }
    }
}

fn starts_inside(rect: Rect, canvas: Rect) -> bool {
    rect.overlaps(canvas) && canvas.union(rect).position() == canvas.position()
}

/// Whether it is a static control that takes the size of a bitmap which the program supplies.
fn has_runtime_size(layer: Layer) -> bool {
    layer.role == Role::Bitmap
        && layer.control.caption.as_deref() == Some("")
        && layer.control.style & (SS_CENTERIMAGE | SS_REALSIZECONTROL) == 0
        && !layer.control.identifier.is_placeholder()
}
