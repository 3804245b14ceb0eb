//! The markup of new widgets and forms.

use reglet_layout::{Component, Point, Screen, WidgetCategory, WidgetKind};
use rustc_hash::FxHashSet;

use super::widget_class::{Role, WidgetClass};
use crate::identifiers::{
    create_unique_identifier, join_camel_case, join_pascal_case, list_identifier_words,
};
use crate::xml::Fragment;
use crate::xml::widgets::{FIELD_NAMES, FieldValues, convert_fields};

/// An object's name becomes a member in C++ or Python, beside the two methods that `uic` writes.
const RESERVED_NAMES: &str = "alignas alignof and as asm assert async auto await bool break case \
    catch char class concept const continue def default del delete do double elif else emit enum \
    except explicit export extern false finally float for foreach forever friend from global goto \
    if import in inline int is lambda long mutable namespace new nonlocal not nullptr operator or \
    pass private protected public raise register requires retranslateUi return setupUi short \
    signals signed sizeof slots static struct switch template this throw true try typedef typeid \
    typename union unsigned using virtual void volatile while with xor yield";

/// The object names that a form uses.
pub(super) struct ObjectNames(FxHashSet<String>);

impl ObjectNames {
    pub fn new<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        Self(names.map(String::from).collect())
    }

    /// Reserves `base`, with a number if it is in use.
    pub fn reserve_name(&mut self, base: &str) -> String {
        create_unique_identifier(base, |name| self.0.insert(name.into()))
    }

    pub fn create_name(&mut self, component: &Component) -> String {
        let is_valid = |name: &&str| name.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_');
        let name = component.name.as_ref().map(|name| name.as_str()).filter(is_valid);
        let mut base =
            name.map_or_else(|| join_camel_case(&list_identifier_words(component)), String::from);
        if RESERVED_NAMES.split(' ').any(|reserved| reserved == base) {
            base += select_class(component).0.trim_start_matches('Q');
        }
        self.reserve_name(&base)
    }
}

pub(super) fn create_form(screen: &Screen) -> Fragment {
    let class_name = join_pascal_case(&list_identifier_words(screen));
    let mut names = ObjectNames::new([class_name.as_str()].into_iter());
    let title = screen.label.as_deref().unwrap_or(screen.title());
    let mut children = vec![
        create_geometry(convert_fields(screen, Point::ORIGIN)),
        create_property("windowTitle", "string", title),
    ];
    children.extend(create_children(screen, &mut names));
    let root =
        Fragment::from_children("widget", &[("class", "QWidget"), ("name", &class_name)], children);
    Fragment::from_children(
        "ui",
        &[("version", "4.0")],
        [Fragment::from_text("class", &class_name), root],
    )
}

pub(super) fn create_widget(
    component: &Component,
    name: &str,
    names: &mut ObjectNames,
) -> Fragment {
    let (class_name, class) = select_class(component);
    let mut children = Vec::new();
    if component.rect().is_some() {
        children.push(create_geometry(convert_fields(component, Point::ORIGIN)));
    }
    if let Some((property, label)) = class.get_text_property().zip(component.label.as_deref()) {
        children.push(create_property(property, "string", &escape_label(label, class)));
        // Otherwise Qt displays a label that looks like HTML as rich text.
        if class.role == Role::Label && label.contains(['<', '&']) {
            children.push(create_property("textFormat", "enum", "Qt::PlainText"));
        }
    }
    children.extend(component.is_hidden.then(|| create_property("visible", "bool", "false")));
    let is_vertical = component.size.is_some_and(|size| size.h > size.w);
    let orientation = if is_vertical { "Qt::Vertical" } else { "Qt::Horizontal" };
    match class_name {
        "Line" | "QSlider" | "QScrollBar" => {
            children.push(create_property("orientation", "enum", orientation))
        }
        "QFrame" => children.push(create_property("frameShape", "enum", "QFrame::StyledPanel")),
        _ => {}
    }
    children.extend(create_children(component, names));
    Fragment::from_children("widget", &[("class", class_name), ("name", name)], children)
}

fn create_children(parent: &Component, names: &mut ObjectNames) -> Vec<Fragment> {
    let create_child = |child| create_widget(child, &names.create_name(child), names);
    parent.children.iter().map(create_child).collect()
}

pub(super) fn escape_label(label: &str, class: WidgetClass) -> String {
    if class.has_access_key() { label.replace('&', "&&") } else { label.into() }
}

pub(super) fn create_property(name: &str, value_type: &str, value: &str) -> Fragment {
    Fragment::from_children("property", &[("name", name)], [Fragment::from_text(value_type, value)])
}

pub(super) fn create_geometry(fields: FieldValues) -> Fragment {
    let fields = FIELD_NAMES.into_iter().zip(fields);
    let fields = fields.map(|(name, value)| Fragment::from_text(name, value.unwrap_or(0)));
    let rect = Fragment::from_children("rect", &[], fields);
    Fragment::from_children("property", &[("name", "geometry")], [rect])
}

/// The class of Qt's own that best represents `component`, and its name.
pub(super) fn select_class(component: &Component) -> (&'static str, WidgetClass) {
    let container = if component.label.is_some() { "QGroupBox" } else { "QFrame" };
    let widget = WidgetKind::from_kind(&component.kind);
    let name = match widget.map(|widget| (widget, widget.category())) {
        Some((WidgetKind::Group, _)) => "QGroupBox",
        _ if !component.children.is_empty() => container,
        Some((WidgetKind::TextArea, _)) => "QPlainTextEdit",
        Some((WidgetKind::Select, _)) => "QComboBox",
        Some((WidgetKind::DatePicker, _)) => "QDateEdit",
        Some((WidgetKind::Spinner, _)) => "QSpinBox",
        Some((WidgetKind::Slider, _)) => "QSlider",
        Some((WidgetKind::Scrollbar, _)) => "QScrollBar",
        Some((WidgetKind::Radio, _)) => "QRadioButton",
        Some((WidgetKind::Tree, _)) => "QTreeWidget",
        Some((WidgetKind::Table, _)) => "QTableWidget",
        Some((WidgetKind::Calendar, _)) => "QCalendarWidget",
        Some((WidgetKind::Tabs, _)) => "QTabWidget",
        Some((WidgetKind::Progress, _)) => "QProgressBar",
        Some((WidgetKind::Divider, _)) => "Line",
        Some((WidgetKind::Badge, _) | (_, WidgetCategory::Text | WidgetCategory::Indicator)) => {
            "QLabel"
        }
        Some((_, WidgetCategory::Input)) => "QLineEdit",
        Some((_, WidgetCategory::Button)) => "QPushButton",
        Some((_, WidgetCategory::Toggle)) => "QCheckBox",
        Some((_, WidgetCategory::Collection)) => "QListWidget",
        Some((_, WidgetCategory::Media | WidgetCategory::Chart)) => "QGraphicsView",
        _ => container,
    };
    (name, WidgetClass::find(name).expect("each of these names is in the table of classes"))
}
