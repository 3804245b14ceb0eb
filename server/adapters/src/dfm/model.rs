//! Converts a form's objects to a screen.

use std::borrow::Cow;

use reglet_layout::naming::{create_label, create_name};
use reglet_layout::{
    Component, ComputedFields, Flags, Kind, Name, Point, Rect, Size, Units, is_identifier,
};
use reglet_source::NodeSource;
use reglet_text::{Font, strip_access_key};
use rustc_hash::FxHashMap;

use super::ancestors::Ancestors;
use super::classes::{Class, Role, classify, has_suffix};
use super::control::Control;
use super::form::{Declaration, Key, Keyword};
use super::geometry::Bounds;
use super::layering::Layering;
use super::literals::{Library, parse_string};
use super::node::{Node, NodeData};
use super::paint::{DEFAULT_FONT, compute_group_interior, compute_insets, resolve_font};
use super::placement::{MISSING_ANCESTOR, Parent, Placement};

pub(super) struct ModelBuilder<'a> {
    pub library: Library,
    pub ancestors: &'a Ancestors,
    pub layering: Layering<'a>,
    /// The `Caption` literal of each action, which is the default of the controls that use it.
    pub action_captions: FxHashMap<&'a str, &'a str>,
}

impl<'a> ModelBuilder<'a> {
    /// `None` for a data module, and for a form of which nothing is known.
    pub fn build_screen(&self, root: Declaration<'a>) -> Option<Node> {
        let bases = self.ancestors.list_roots(root.class()).collect();
        let control = Control { declaration: root, is_local: true, bases };
        let bounds = Bounds::read(&control).unwrap_or_default();
        let mut node =
            self.create_node(&control, Class { kind: "screen", role: Role::Container }, bounds);
        node.component.name.get_or_insert(Name::new("form"));
        (node.component.units, node.component.size) = (Units::Pixels, bounds.find_client_size());
        if control.has_value(Key::AutoSize, "True") {
            (node.component.computed_fields, node.data.cause) =
                (ComputedFields::SIZE, "its `AutoSize`");
        }
        self.build_children(&control, &mut node, resolve_font(&control, DEFAULT_FONT));
        let is_visual = [Key::ClientWidth, Key::Caption, Key::TabOrder, Key::FontHeight]
            .map(|key| control.find_value(key));
        let is_empty_form = is_visual.iter().any(Option::is_some) && node.component.size.is_some();
        (is_empty_form || !node.children.is_empty()).then_some(node)
    }

    fn create_node(&self, control: &Control<'a>, class: Class, bounds: Bounds) -> Node {
        let (object, name) = (control.declaration.object(), control.name());
        let is_scroll_box = has_suffix(control.declaration.class(), "ScrollBox");
        let scrolls = |range_key| {
            control.find_boolean(Key::AutoScroll).unwrap_or(is_scroll_box)
                || control.find_value(range_key).is_some()
        };
        let component = Component {
            kind: Kind::new(class.kind),
            name: match is_identifier(name) && !Name::is_reserved(name) {
                true => Some(Name::new(name)),
                false => create_name(name, class.kind),
            },
            label: create_label(&self.read_label(control)),
            flags: Flags {
                overlay: class.role == Role::Divider,
                scroll: scrolls(Key::VerticalRange),
                scroll_x: scrolls(Key::HorizontalRange),
            },
            ..Component::default()
        };
        let head = if name.is_empty() { object.class } else { object.name };
        let data = NodeData {
            object_index: control.is_local.then_some(control.declaration.index),
            role: class.role,
            bounds,
            client_origin: Point::ORIGIN,
            cause: "",
            tab_order: control.find_integer(Key::TabOrder),
            is_placed_elsewhere: false,
        };
        Node {
            component,
            source: NodeSource { range: object.range, head },
            data,
            children: Vec::new(),
        }
    }

    fn read_label(&self, control: &Control<'a>) -> Cow<'a, str> {
        let find_action = || self.action_captions.get(control.find_value(Key::Action)?).copied();
        let Some(literal) = control.find_value(Key::Caption).or_else(find_action) else {
            return parse_string(control.find_value(Key::TextHint).unwrap_or("''"), self.library);
        };
        let caption = parse_string(literal, self.library);
        // A title bar has no access key.
        let is_literal =
            control.declaration.index == 0 || control.has_value(Key::ShowAccelChar, "False");
        if is_literal || !caption.contains('&') {
            caption
        } else {
            strip_access_key(&caption).into_owned().into()
        }
    }

    fn build_children(&self, control: &Control<'a>, node: &mut Node, font: Font) {
        let mut controls = control.list_children();
        for frame in
            controls.iter_mut().filter(|c| c.declaration.object().keyword == Keyword::Inline)
        {
            frame.bases.extend(self.ancestors.list_roots(frame.declaration.class()));
        }
        let parent = Parent::new(control, node, &controls);
        let children = controls.iter().enumerate().filter_map(|(index, child)| {
            Some((self.build_control(index, child, &parent, font)?, child))
        });
        let (mut children, controls): (Vec<_>, Vec<_>) = children.unzip();
        if node.component.size.is_none() {
            // Its size is in a form that was not found, so nothing can leave it.
            let rects = children.iter().filter_map(|child| child.component.rect());
            let extent = rects.fold(Rect::default(), Rect::union);
            node.component.size =
                (!children.is_empty()).then_some(Size { w: extent.right(), h: extent.bottom() });
            (node.component.flags.scroll, node.component.flags.scroll_x) = (true, true);
            (node.component.computed_fields, node.data.cause) =
                (ComputedFields::ALL, MISSING_ANCESTOR);
        }
        self.layering.resolve(node, &mut children, &controls);
        sort_by_tab_order(&mut children);
        node.children = children;
    }

    fn build_control(
        &self,
        index: usize,
        control: &Control<'a>,
        parent: &Parent,
        parent_font: Font,
    ) -> Option<Node> {
        let (bounds, class) = (Bounds::read(control)?, classify(control.declaration.class()));
        let Placement { position, size, constraint, is_hidden, is_placed_elsewhere } =
            parent.place_child(index, control, class.role, bounds, self.library)?;
        let mut node = self.create_node(control, class, bounds);
        if position.is_none() {
            return Some(node);
        }
        let computed_fields = constraint.fields;
        node.component = Component { position, size, is_hidden, computed_fields, ..node.component };
        node.data = NodeData { cause: constraint.cause, is_placed_elsewhere, ..node.data };
        let font = resolve_font(control, parent_font);
        if class.kind == "group" {
            if self.library == Library::Lcl {
                node.data.client_origin = bounds.compute_client_origin();
            }
            let (frame, client) = (compute_group_interior(font), node.data.client_origin);
            node.component.content_origin =
                Point { x: frame.x.max(client.x), y: frame.y.max(client.y) };
        }
        if !control.is_local {
            // Its contents are checked in the ancestor's file.
            node.source = parent.node.source;
        } else if control.may_have_children() {
            self.build_children(control, &mut node, font);
        }
        if !control.is_resolved() && node.children.is_empty() {
            return None;
        }
        let text = if matches!(class.role, Role::Label | Role::Toggle) {
            self.read_label(control)
        } else {
            "".into()
        };
        let fits_text = computed_fields.w
            && !is_placed_elsewhere
            && control.find_value(Key::AnchorRight).is_none();
        let insets =
            compute_insets(control, class.role, node.component.size?, &text, font, fits_text);
        node.component.insets = Some(Box::new(insets));
        Some(node)
    }
}

/// Reorders the children that have a `TabOrder` among themselves.
fn sort_by_tab_order(children: &mut Vec<Node>) {
    let orders = Vec::from_iter(children.iter().map(|child| child.data.tab_order));
    if orders.iter().flatten().is_sorted() {
        return;
    }
    let mut stops: Vec<_> =
        children.extract_if(.., |child| child.data.tab_order.is_some()).collect();
    stops.sort_by_key(|stop| stop.data.tab_order);
    let (mut stops, mut others) = (stops.into_iter(), std::mem::take(children).into_iter());
    children.extend(
        orders
            .iter()
            .filter_map(|order| if order.is_some() { stops.next() } else { others.next() }),
    );
}
