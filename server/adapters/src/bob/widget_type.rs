//! Phoebus's widget types, with the defaults that its files leave out.

use reglet_layout::{Component, Kind, WidgetCategory, WidgetKind};

/// How a type is painted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Paint {
    Label,
    /// Text from a process variable.
    Value,
    Button,
    Toggle,
    Control,
    Table,
    /// A plot or indicator.
    Backdrop,
    Rectangle,
    Ellipse,
    /// A line, or a shape or picture whose filled part is not its box.
    Graphic,
    /// Another file, or a symbol that paints an unknown part of its box.
    External,
    Group,
}

pub(super) struct WidgetType {
    pub name: &'static str,
    pub default_size: [i64; 2],
    pub paint: Paint,
}

const fn define_type(name: &'static str, w: i64, h: i64, paint: Paint) -> WidgetType {
    WidgetType { name, default_size: [w, h], paint }
}

/// From the constructors in `org.csstudio.display.builder.model.widgets`. Common types are first.
static TYPES: &[WidgetType] = &[
    define_type("label", 100, 20, Paint::Label),
    define_type("textupdate", 100, 20, Paint::Value),
    define_type("rectangle", 100, 20, Paint::Rectangle),
    define_type("group", 300, 200, Paint::Group),
    define_type("action_button", 100, 30, Paint::Button),
    define_type("embedded", 400, 300, Paint::External),
    define_type("textentry", 100, 20, Paint::Control),
    define_type("polyline", 100, 20, Paint::Graphic),
    define_type("led", 20, 20, Paint::Backdrop),
    define_type("combo", 100, 30, Paint::Control),
    define_type("3dviewer", 600, 600, Paint::Backdrop),
    define_type("arc", 100, 100, Paint::Graphic),
    define_type("array", 100, 300, Paint::Control),
    define_type("bool_button", 100, 30, Paint::Control),
    define_type("byte_monitor", 160, 20, Paint::Backdrop),
    define_type("checkbox", 100, 20, Paint::Toggle),
    define_type("choice", 100, 43, Paint::Control),
    define_type("clock", 120, 120, Paint::External),
    define_type("databrowser", 400, 300, Paint::Backdrop),
    define_type("digital_clock", 170, 90, Paint::External),
    define_type("ellipse", 100, 50, Paint::Ellipse),
    define_type("fileselector", 40, 25, Paint::Control),
    define_type("image", 400, 300, Paint::Backdrop),
    define_type("linearmeter", 240, 120, Paint::Backdrop),
    define_type("meter", 240, 120, Paint::Backdrop),
    define_type("multi_state_led", 20, 20, Paint::Backdrop),
    define_type("navtabs", 500, 300, Paint::Backdrop),
    define_type("picture", 150, 100, Paint::Graphic),
    define_type("polygon", 100, 20, Paint::Graphic),
    define_type("progressbar", 100, 20, Paint::Backdrop),
    define_type("radio", 100, 60, Paint::External),
    define_type("scaledslider", 400, 55, Paint::External),
    define_type("scrollbar", 100, 20, Paint::Control),
    define_type("slide_button", 100, 30, Paint::Toggle),
    define_type("spinner", 100, 20, Paint::Control),
    define_type("stripchart", 400, 300, Paint::Backdrop),
    define_type("symbol", 100, 100, Paint::External),
    define_type("table", 500, 300, Paint::Table),
    define_type("tabs", 400, 300, Paint::Backdrop),
    define_type("tank", 150, 200, Paint::External),
    define_type("template", 400, 300, Paint::External),
    define_type("text-symbol", 32, 32, Paint::External),
    define_type("thermometer", 40, 160, Paint::External),
    define_type("thumbwheel", 400, 100, Paint::Control),
    define_type("waterfallplotwidget", 240, 120, Paint::Backdrop),
    define_type("webbrowser", 800, 600, Paint::Backdrop),
    define_type("xyplot", 400, 300, Paint::Backdrop),
];

impl WidgetType {
    pub fn find(name: &str) -> Option<&'static Self> {
        TYPES.iter().find(|known| known.name == name)
    }

    /// The type that best represents `component`.
    pub fn select(component: &Component) -> &'static Self {
        let exact = TYPES.iter().find(|known| known.to_kind() == component.kind);
        // A layout's `image` is a picture, and only a group holds arbitrary widgets.
        let name = match exact.map(|known| known.name) {
            _ if !component.children.is_empty() => "group",
            Some("image" | "tabs") | None => select_similar_type(&component.kind),
            Some(name) => name,
        };
        Self::find(name).expect("`select_similar_type` returns a name from `TYPES`")
    }

    pub fn to_kind(&self) -> Kind {
        match self.name {
            "textupdate" => Kind::new("text-update"),
            "textentry" => Kind::new("text-entry"),
            "polyline" => Kind::new("line"),
            "3dviewer" => Kind::new("viewer"),
            name if name.contains('_') => Kind::new(&name.replace('_', "-")),
            name => Kind::new(name),
        }
    }

    /// The property that holds the displayed text, and its default.
    pub fn get_text_property(&self) -> Option<(&'static str, &'static str)> {
        match self.paint {
            Paint::Label => Some(("text", "Label text")),
            Paint::Button => Some(("text", "")),
            Paint::Toggle => Some(("label", "Label")),
            Paint::Group => Some(("name", "")),
            _ => None,
        }
    }
}

fn select_similar_type(kind: &Kind) -> &'static str {
    let Some(widget) = WidgetKind::from_kind(kind) else { return "rectangle" };
    match (widget, widget.category()) {
        (WidgetKind::Select, _) => "combo",
        (WidgetKind::Spinner, _) => "spinner",
        (WidgetKind::Slider | WidgetKind::Scrollbar, _) => "scrollbar",
        (WidgetKind::Radio, _) => "radio",
        (WidgetKind::Switch, _) => "slide_button",
        (WidgetKind::Progress, _) => "progressbar",
        (WidgetKind::Led, _) => "led",
        (WidgetKind::Gauge, _) => "meter",
        (WidgetKind::Ellipse, _) => "ellipse",
        (WidgetKind::Badge, _) | (_, WidgetCategory::Text) => "label",
        (_, WidgetCategory::Input) => "textentry",
        (_, WidgetCategory::Button) => "action_button",
        (_, WidgetCategory::Toggle) => "checkbox",
        (_, WidgetCategory::Media) => "picture",
        (_, WidgetCategory::Collection) => "table",
        (_, WidgetCategory::Chart) => "xyplot",
        (_, WidgetCategory::Indicator) => "textupdate",
        (_, WidgetCategory::Shape) => "rectangle",
        (_, WidgetCategory::Container | WidgetCategory::Bar | WidgetCategory::Floating) => "group",
    }
}
