//! A widget while its file is parsed.

use std::cell::Cell;

use reglet_layout::{
    Component, ComputedFields, MAX_DEPTH, Name, Point, Rect, Size, is_identifier, naming,
};
use reglet_source::{GeometryIssueKind, NodeSource, Span, SyntaxError};

use super::appearance::Appearance;
use super::edit_list::FieldValues;
use crate::tree::Node;
use crate::xml::{Element, ElementExt};

pub(crate) type WidgetNode = Node<WidgetData>;

pub(crate) struct WidgetData {
    pub source: WidgetSource,
    pub appearance: Appearance,
    /// Each with the span of the stated value.
    pub(super) issues: Vec<(Span, GeometryIssueKind)>,
    /// The bounding box, relative to its corner, of where it or a descendant hides content of a
    /// sibling, or a sibling hides theirs.
    pub(super) conflict: Cell<Option<Rect>>,
    /// It is a backdrop that shares its box with a smaller widget.
    pub(super) is_annotated: Cell<bool>,
}

/// What an edit needs to know about a widget.
pub(crate) struct WidgetSource {
    pub element_id: roxmltree::NodeId,
    /// The element that holds the children. `None` if no widget can be inserted.
    pub container_id: Option<roxmltree::NodeId>,
    /// Where the coordinates that its children state count from.
    pub origin: Point,
    /// The fields that the file already states validly, or leaves at their default.
    pub fields: FieldValues,
    /// Completes "the width of `ok` is computed from …".
    pub computed_cause: &'static str,
    pub name_span: Option<Span>,
    pub position_span: Option<Span>,
}

/// A node for `element`, whose head is the first line of its start tag.
pub(crate) fn create_node(element: Element, component: Component) -> WidgetNode {
    let tag = element.start_tag_span();
    let line_length = tag.of(element.document().input_text()).find(['\r', '\n']);
    let head = line_length.map_or(tag, |length| Span::new(tag.start, tag.start + length));
    let data = WidgetData {
        source: WidgetSource {
            element_id: element.id(),
            container_id: None,
            origin: Point::ORIGIN,

            fields: [None; 4],
            computed_cause: "the size of its parent",
            name_span: None,
            position_span: None,
        },
        appearance: Appearance::default(),
        issues: Vec::new(),
        conflict: Cell::default(),
        is_annotated: Cell::default(),
    };
    let source = NodeSource { range: element.span(), head };
    Node { component, source, data, children: Vec::new() }
}

fn get_value_span(element: Element) -> Span {
    element.content_span().unwrap_or(element.span())
}

/// `text` if it is a valid name, else a name made of its words.
pub(crate) fn convert_name(text: &str, kind: &str) -> Option<Name> {
    let is_valid = is_identifier(text) && !Name::is_reserved(text);
    if is_valid { Some(Name::new(text)) } else { naming::create_name(text, kind) }
}

/// Bounds the recursion of a reader that has reached `element` at `depth`.
pub(crate) fn check_depth(element: Element, depth: usize) -> Result<(), SyntaxError> {
    if depth <= MAX_DEPTH {
        return Ok(());
    }
    let message = format!("widgets are nested more than {MAX_DEPTH} deep");
    Err(SyntaxError { span: element.start_tag_span(), message })
}

/// The element that holds each property's value, by property name.
pub(crate) struct Properties<'a>(Vec<(&'a str, Element<'a>)>);

impl<'a> Properties<'a> {
    pub fn new(properties: impl Iterator<Item = (&'a str, Element<'a>)>) -> Self {
        let mut entries = Vec::with_capacity(16);
        entries.extend(properties);
        Self(entries)
    }

    /// Each child of `element` that is not a widget, by its tag name.
    pub fn from_children(element: Element<'a>) -> Self {
        let children = element.child_elements().map(|child| (child.local_name(), child));
        Self::new(children.filter(|&(name, _)| name != "widget"))
    }

    /// The last of several with one name wins.
    pub fn find(&self, name: &str) -> Option<Element<'a>> {
        self.0.iter().rfind(|entry| entry.0 == name).map(|entry| entry.1)
    }

    pub fn find_text(&self, name: &str) -> Option<&'a str> {
        self.find(name).map(Element::trimmed_text)
    }

    /// An integer, or the ordinal of an enumeration.
    pub fn find_number(&self, name: &str) -> Option<u16> {
        self.find_text(name)?.parse().ok()
    }

    pub fn find_bool(&self, name: &str) -> Option<bool> {
        let text = self.find_text(name)?;
        let is_any = |words: [&str; 3]| words.iter().any(|word| text.eq_ignore_ascii_case(word));
        let is_true = is_any(["true", "yes", "1"]);
        (is_true || is_any(["false", "no", "0"])).then_some(is_true)
    }
}

impl WidgetNode {
    /// `fields` has the elements that state `rect`. A screen takes only the size.
    pub fn set_rect(&mut self, rect: Rect, fields: &Properties) {
        self.component.size = Some(rect.size());
        if !self.component.is_screen() {
            let coordinates = ["x", "y"].into_iter().filter_map(|name| fields.find(name));
            self.data.source.position_span = coordinates.map(get_value_span).reduce(Span::cover);
            self.component.position = Some(rect.position());
        }
    }

    /// Records that the tool rejects or alters the value of `field` in `element`.
    pub fn add_invalid_value(&mut self, element: Element, field: &'static str, message: String) {
        let kind = GeometryIssueKind::InvalidValue { field, message };
        self.data.issues.push((get_value_span(element), kind));
    }

    /// Gives a screen whose size is computed from `cause` the extent of its children, and no right
    /// or bottom edge.
    pub fn fit_to_children(&mut self, cause: &'static str) {
        let rects = self.children.iter().filter_map(|child| child.component.rect());
        let extent = rects.fold(Rect::from_units(0, 0, 1, 1), Rect::union);
        let screen = &mut self.component;
        screen.size = Some(Size { w: extent.right(), h: extent.bottom() });
        (screen.flags.scroll, screen.flags.scroll_x) = (true, true);
        screen.computed_fields = ComputedFields::SIZE;
        self.data.source.computed_cause = cause;
    }
}
