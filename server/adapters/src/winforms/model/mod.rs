//! Builds the screens that a form displays.

mod caption;
mod intent;
mod occlusion;
mod painting;
mod placement;

use reglet_layout::naming::{create_label, create_name, deduplicate_names};
use reglet_layout::{
    Component, ComputedFields, Flags, Kind, Length, MAX_DEPTH, Name, Rect, Size, is_identifier,
};
use reglet_source::NodeSource;
use reglet_text::Font;

use self::caption::create_caption;
use self::occlusion::Siblings;
use self::painting::{FontScale, compute_content_origin, compute_insets, get_displayed_text};
use self::placement::{Placement, resolve_placement};
use super::classes::Role;
use super::code_behind::RuntimeChanges;
use super::form::{Control, Form, NodeData, ROOT};
use crate::tree::Node;

struct Builder<'a> {
    text: &'a str,
    form: &'a Form,
    form_index: usize,
    font_scale: FontScale,
    get_runtime_changes: &'a dyn Fn() -> &'a RuntimeChanges,
    /// The form, and each container whose box in the form is unknown, such as an inherited panel.
    roots: Vec<usize>,
    omitted_names: Vec<String>,
}

/// The screens, and the names of the controls that they leave out.
pub fn build_screens<'a>(
    text: &'a str,
    form: &'a Form,
    form_index: usize,
    get_runtime_changes: &'a dyn Fn() -> &'a RuntimeChanges,
) -> (Vec<Node<NodeData>>, Vec<String>) {
    let is_root = |control: &Control| control.parent.is_none() && !control.children.is_empty();
    let roots = (0..form.controls.len()).filter(|&i| i == ROOT || is_root(&form.controls[i]));
    let font_scale = FontScale::new(&form.controls[ROOT].properties);
    let mut builder = Builder {
        text,
        form,
        form_index,
        font_scale,
        get_runtime_changes,
        roots: roots.collect(),
        omitted_names: Vec::new(),
    };
    let (mut screens, mut built_count) = (Vec::new(), 0);
    while let Some(&root) = builder.roots.get(built_count) {
        screens.extend(builder.build_screen(root));
        built_count += 1;
    }
    (screens, builder.omitted_names)
}

impl Builder<'_> {
    fn build_screen(&mut self, index: usize) -> Option<Node<NodeData>> {
        let control = &self.form.controls[index];
        let size = control.properties.size.get_values().map(|[w, h]| Size { w, h });
        let size = size.filter(|size| size.w > Length::ZERO && size.h > Length::ZERO);
        let font = self.font_scale.resolve_font(&control.properties, self.font_scale.form_font);
        let mut node = self.build_node(index, Placement { size, ..Placement::default() }, font, 0);
        let screen = &mut node.component;
        if size.is_none() {
            // The base class sets the size, so nothing is known to be outside it.
            let rects = node.children.iter().filter_map(|child| child.component.rect());
            let bounds = rects.reduce(Rect::union)?.union(Rect::from_units(0, 0, 1, 1));
            screen.size = Some(Size { w: bounds.right(), h: bounds.bottom() });
            (screen.computed_fields, node.data.cause) = (ComputedFields::SIZE, "its base class");
            screen.flags = Flags { scroll: true, scroll_x: true, overlay: false };
        }
        let class_name = self.form.class.name.of(self.text);
        let name = match index {
            ROOT => class_name.into(),
            _ => format!("{class_name}-{}", control.name.replace('.', "-")),
        };
        (screen.kind, screen.name) = (
            Kind::new("screen"),
            convert_name(&name, "screen").or_else(|| Some(Name::new("form"))),
        );
        (screen.label, screen.insets, screen.is_hidden) = (None, None, false);
        if index == ROOT {
            node.source.range = self.form.class.name.cover(self.form.class.body);
        }
        Some(node)
    }

    fn build_node(
        &mut self,
        index: usize,
        placement: Placement,
        font: Font,
        depth: usize,
    ) -> Node<NodeData> {
        let control = &self.form.controls[index];
        let properties = &control.properties;
        // `build_parsed_file` reports the first node past the limit.
        let children = match depth > MAX_DEPTH || control.children.is_empty() {
            true => Vec::new(),
            false => self.build_children(index, placement.size, font, depth),
        };
        // An auto-sized container grows to hold its children.
        let is_open = properties.has_auto_scroll
            || properties.auto_size == Some(true) && (index == ROOT || !children.is_empty());
        let kind = match control.class.kind {
            "input" if properties.is_multiline => "textarea",
            kind => kind,
        };
        let text = get_displayed_text(control);
        let insets =
            placement.size.map(|size| compute_insets(control, &text, size, font, &children));
        let get_change = || (self.get_runtime_changes)().get_change(&control.name);
        let caption =
            placement.size.and_then(|size| create_caption(control, &text, size, font, get_change));
        let component = Component {
            kind: Kind::new(kind),
            name: convert_name(control.name.rsplit('.').next().unwrap_or_default(), kind),
            label: create_label(&text),
            size: placement.size,
            position: placement.position,
            flags: Flags { scroll: is_open, scroll_x: is_open, overlay: false },
            is_hidden: properties.is_invisible || placement.is_hidden,
            computed_fields: placement.computed_fields,
            insets: insets.map(Box::new),
            caption: caption.map(Box::new),
            content_origin: compute_content_origin(control, font),
            ..Component::default()
        };
        let range = control.section.or(control.construction).unwrap_or(control.head);
        let source = NodeSource { range: range.cover(control.head), head: control.head };
        let data = NodeData { form: self.form_index, control: index, cause: placement.cause };
        Node { component, source, data, children }
    }

    /// In tab order.
    fn build_children(
        &mut self,
        parent: usize,
        size: Option<Size>,
        font: Font,
        depth: usize,
    ) -> Vec<Node<NodeData>> {
        let form = self.form;
        let mut nodes = Vec::with_capacity(form.controls[parent].children.len());
        for (z_index, &child) in form.controls[parent].children.iter().enumerate() {
            let control = &form.controls[child];
            match resolve_placement(form, parent, size, z_index) {
                Some(placement) => {
                    let font = self.font_scale.resolve_font(&control.properties, font);
                    nodes.push(self.build_node(child, placement, font, depth + 1));
                }
                None if control.children.is_empty() => {
                    self.omitted_names.push(control.name.to_string())
                }
                None => self.roots.push(child),
            }
        }
        let get_runtime_changes = self.get_runtime_changes;
        let mut siblings =
            Siblings { text: self.text, form, parent, nodes: &mut nodes, get_runtime_changes };
        siblings.resolve_overlaps();
        size.into_iter().for_each(|size| siblings.resolve_overhangs(size));
        if !matches!(form.controls[parent].class.role, Role::TabControl | Role::SplitContainer) {
            nodes.sort_by_cached_key(|node| form.controls[node.data.control].tab_index);
        }
        nodes
    }
}

fn convert_name(identifier: &str, kind: &str) -> Option<Name> {
    match is_identifier(identifier) && !Name::is_reserved(identifier) {
        true => Some(Name::new(identifier)),
        false => create_name(identifier, kind),
    }
}

/// Classes in different namespaces can have one name.
pub fn deduplicate_screen_names(screens: &mut [Node<NodeData>]) {
    let mut components =
        Vec::from_iter(screens.iter_mut().map(|s| std::mem::take(&mut s.component)));
    deduplicate_names(&mut components);
    screens.iter_mut().zip(components).for_each(|(screen, component)| screen.component = component);
}
