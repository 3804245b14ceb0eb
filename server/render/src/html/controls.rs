//! The components that HTML has an element for.

use reglet_layout::{Axis, Component, Length};

use crate::shape_kind::{Emphasis, ShapeKind};
use crate::text::Escaped;

/// How many siblings before and after a label are searched for its field.
const LABEL_SEARCH_RADIUS: usize = 64;

pub(super) struct Control<'a> {
    pub component: &'a Component,
    pub shape_kind: ShapeKind,
    pub parent: &'a Component,
    /// For a label, the field that it names.
    pub labelled_field: Option<&'a Component>,
    /// For a field, whether a label names it.
    pub is_labelled: bool,
}

impl Control<'_> {
    /// `None` if HTML has no element for its shape.
    pub fn render(&self, attributes: &str) -> Option<String> {
        let component = self.component;
        let text = Escaped(component.label.as_deref().unwrap_or(component.title()));
        let (class, checked) = match Emphasis::from_component(component) {
            Emphasis::Primary => (r#" class="primary""#, " checked"),
            Emphasis::Danger => (r#" class="danger""#, ""),
            Emphasis::Quiet => (r#" class="quiet""#, ""),
            Emphasis::Plain => ("", ""),
        };
        let common = format!("{attributes}{class}");
        let field = match self.is_labelled {
            true => format!(r#"{common} id="field-{}""#, component.id.0),
            false => format!(r#"{common} aria-label="{text}""#),
        };
        let render_input = |kind| format!(r#"<input type="{kind}" {field} placeholder="{text}">"#);
        let render_toggle = |kind: &str| {
            format!("<label {common}><input {kind}{checked}><span>{text}</span></label>")
        };
        Some(match self.shape_kind {
            ShapeKind::Button => format!(r#"<button type="button" {common}>{text}</button>"#),
            ShapeKind::Input if self.has_type_word(&["password"]) => render_input("password"),
            ShapeKind::Input => render_input("text"),
            ShapeKind::Search => render_input("search"),
            ShapeKind::Spinner => render_input("number"),
            ShapeKind::Slider => format!(r#"<input type="range" {field}>"#),
            ShapeKind::Textarea => format!(r#"<textarea {field} placeholder="{text}"></textarea>"#),
            ShapeKind::Select => format!("<select {field}><option>{text}</option></select>"),
            ShapeKind::Checkbox => render_toggle(r#"type="checkbox""#),
            ShapeKind::Switch => render_toggle(r#"type="checkbox" role="switch""#),
            ShapeKind::Radio => {
                render_toggle(&format!(r#"type="radio" name="group-{}""#, self.parent.id.0))
            }
            ShapeKind::Progress => format!(r#"<progress {field} value="0.5"></progress>"#),
            ShapeKind::Title if self.has_type_word(&["h3"]) => format!("<h3 {common}>{text}</h3>"),
            ShapeKind::Title if self.has_type_word(&["heading", "h2"]) => {
                format!("<h2 {common}>{text}</h2>")
            }
            ShapeKind::Title => format!("<h1 {common}>{text}</h1>"),
            ShapeKind::Label => {
                let target =
                    self.labelled_field.map(|field| format!(r#" for="field-{}""#, field.id.0));
                format!("<label {common}{}><span>{text}</span></label>", target.unwrap_or_default())
            }
            ShapeKind::Text => format!("<p {common}>{text}</p>"),
            ShapeKind::Link => format!(r##"<a href="#" {common}>{text}</a>"##),
            ShapeKind::Item => format!(r##"<a href="#" data-item {common}>{text}</a>"##),
            ShapeKind::Readout => format!("<output {common}>{text}</output>"),
            _ => return None,
        })
    }

    fn has_type_word(&self, words: &[&str]) -> bool {
        let kinds = self.component.variant.iter().chain([&self.component.kind]);
        kinds.flat_map(|kind| kind.as_str().split(['-', '_'])).any(|word| words.contains(&word))
    }
}

/// The field that `siblings[index]` names, if that is a label: of its nearest neighbours to the
/// right and below, the nearer one that is a field.
pub(super) fn find_labelled_field(siblings: &[Component], index: usize) -> Option<&Component> {
    use ShapeKind::{Input, Label, Progress, Search, Select, Slider, Spinner, Textarea};
    let label = &siblings[index];
    let rect = label.rect().filter(|_| ShapeKind::from_component(label) == Label)?;
    let candidates = siblings
        .iter()
        .skip(index.saturating_sub(LABEL_SEARCH_RADIUS))
        .take(2 * LABEL_SEARCH_RADIUS);
    let find_neighbour = |axis: Axis| {
        let neighbours = candidates.clone().filter_map(|sibling| {
            let other = sibling.solid_rect()?;
            let is_facing = other.compute_overlap_length(rect, axis.other()) > Length::ZERO;
            (is_facing && other.start(axis) > rect.start(axis))
                .then(|| (other.start(axis) - rect.end(axis), sibling))
        });
        neighbours.min_by_key(|&(gap, _)| gap)
    };
    let is_field = |component: &Component| {
        let shape_kind = ShapeKind::from_component(component);
        component.children.is_empty()
            && matches!(
                shape_kind,
                Input | Search | Spinner | Slider | Textarea | Select | Progress
            )
    };
    let fields = Axis::BOTH
        .into_iter()
        .filter_map(find_neighbour)
        .filter(|(_, neighbour)| is_field(neighbour));
    fields.min_by_key(|&(gap, _)| gap).map(|(_, field)| field)
}
