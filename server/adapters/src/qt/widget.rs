//! A `<widget>` element, with its class and properties.

use std::borrow::Cow;
use std::iter;

use reglet_text::{Font, strip_access_key};
use rustc_hash::FxHashMap;

use super::widget_class::{Role, WidgetClass};
use crate::xml::widgets::Properties;
use crate::xml::{Element, ElementExt};

/// The smallest default of the desktop platforms: Qt 5's on Windows.
pub(super) const DEFAULT_FONT: Font = Font { size: 11.0, is_bold: false };
/// Also ends a cycle of `<extends>`.
const MAX_BASE_CLASSES: usize = 8;

/// The base class of each of a form's `<customwidgets>`.
pub(super) struct BaseClasses<'a>(FxHashMap<&'a str, &'a str>);

impl<'a> BaseClasses<'a> {
    pub fn new(ui: Element<'a>) -> Self {
        let declarations = ui.children_named("customwidgets").flat_map(Element::child_elements);
        let pairs = declarations.filter_map(|custom| {
            custom.find_child_text("class").zip(custom.find_child_text("extends"))
        });
        Self(pairs.collect())
    }

    /// The nearest known class of `widget`.
    pub fn resolve_class(&self, widget: Element) -> WidgetClass {
        let name = widget.attribute("class").unwrap_or_default();
        if let Some(class) = WidgetClass::find(name) {
            return class;
        }
        let bases = iter::successors(Some(name), |name| self.0.get(name).copied());
        let base = bases.take(MAX_BASE_CLASSES).find_map(WidgetClass::find);
        // A subclass of a plain widget paints its own content.
        let is_informative = |base: &WidgetClass| {
            base.role != Role::Container || widget.find_child("widget").is_some()
        };
        base.filter(is_informative).unwrap_or(WidgetClass::CUSTOM)
    }
}

pub(super) struct Widget<'a> {
    pub element: Element<'a>,
    pub class: WidgetClass,
    pub properties: Properties<'a>,
    pub font: Font,
    pub has_layout: bool,
}

impl<'a> Widget<'a> {
    pub fn new(element: Element<'a>, base_classes: &BaseClasses, parent_font: Font) -> Self {
        let mut has_layout = false;
        let properties = Properties::new(element.child_elements().filter_map(|child| {
            has_layout |= child.local_name() == "layout";
            let is_property = matches!(child.local_name(), "property" | "attribute");
            child.attribute("name").filter(|_| is_property).zip(child.first_element_child())
        }));
        let font = properties.find("font").map_or(parent_font, |font| read_font(font, parent_font));
        Self { element, class: base_classes.resolve_class(element), properties, font, has_layout }
    }

    pub fn name(&self) -> &'a str {
        self.element.attribute("name").unwrap_or_default()
    }

    /// The last part of an enumerator, such as `North` of `QTabWidget::TabPosition::North`.
    pub fn find_enumerator(&self, property: &str) -> Option<&'a str> {
        self.properties.find_text(property)?.rsplit(':').next()
    }

    /// The text as displayed, without markup or the access key's marker.
    pub fn read_text(&self) -> Cow<'a, str> {
        let Some(property) = self.class.get_text_property() else { return "".into() };
        // caQtDM's buttons have a `label`.
        let text = self.properties.find_text(property).or(self.properties.find_text("label"));
        let text = text.unwrap_or_default();
        let is_rich_text = self.class.role == Role::Label
            && self.find_enumerator("textFormat") != Some("PlainText")
            && text.contains("</");
        let has_buddy = self.properties.find_text("buddy").is_some_and(|buddy| !buddy.is_empty());
        match (is_rich_text, has_buddy || self.class.has_access_key()) {
            (true, _) => strip_html(text).into(),
            (false, true) => strip_access_key(text),
            (false, false) => text.into(),
        }
    }
}

fn read_font(font: Element, parent_font: Font) -> Font {
    let is_bold = font.find_child_text("bold").map_or(parent_font.is_bold, |bold| bold == "true");
    let points = font.find_child_text("pointsize").and_then(|points| points.parse::<u8>().ok());
    points
        .map_or(Font { is_bold, ..parent_font }, |points| Font::from_points(points.into(), is_bold))
}

/// The text of the HTML subset in Qt's labels, with a line for each paragraph.
fn strip_html(html: &str) -> String {
    let body = html.find("<body").map_or(html, |start| &html[start..]);
    let mut parts = body.split('<');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for (tag, after) in parts.filter_map(|part| part.split_once('>')) {
        if tag == "/p" || tag.starts_with("br") {
            text.push('\n');
        }
        text.extend(after.chars().filter(|&character| character != '\n'));
    }
    let text = text.trim().replace("&nbsp;", "\u{a0}");
    quick_xml::escape::unescape(&text).map_or_else(|_| text.clone(), Cow::into_owned)
}
