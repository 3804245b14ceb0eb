use reglet_layout::{Component, WidgetKind};

/// The shape that a component is drawn as. Several widget kinds share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ShapeKind {
    Button,
    Input,
    Search,
    Textarea,
    Select,
    Spinner,
    Checkbox,
    Radio,
    Switch,
    Slider,
    Progress,
    Badge,
    Pager,
    Title,
    Label,
    Text,
    Link,
    Readout,
    Led,
    Icon,
    Avatar,
    Image,
    Video,
    Map,
    Divider,
    List,
    Tree,
    Table,
    Tabs,
    Card,
    Dialog,
    Group,
    Bar,
    Sidebar,
    Item,
    Section,
    Notice,
    LineChart,
    BarChart,
    BarGauge,
    Pie,
    Gauge,
    Stat,
    Heatmap,
    Unknown,
}

impl ShapeKind {
    /// The variant refines a generic type, as in `chart/pie` and `input/search`.
    pub fn from_component(component: &Component) -> Self {
        let classify = |kind| WidgetKind::from_kind(kind).map(Self::from_widget);
        let base = classify(&component.kind).unwrap_or(Self::Unknown);
        match (base, component.variant.as_ref().and_then(classify)) {
            (Self::LineChart, Some(chart @ (Self::BarChart | Self::Pie | Self::Gauge))) => chart,
            (Self::LineChart, Some(Self::Bar)) => Self::BarChart,
            (Self::Input, Some(field @ (Self::Search | Self::Textarea))) => field,
            (Self::Text, Some(Self::Title)) => Self::Title,
            _ => base,
        }
    }

    fn from_widget(widget: WidgetKind) -> Self {
        use WidgetKind as W;
        match widget {
            W::Button => Self::Button,
            W::Input => Self::Input,
            W::Search => Self::Search,
            W::TextArea => Self::Textarea,
            W::Select | W::DatePicker | W::Menu => Self::Select,
            W::Spinner => Self::Spinner,
            W::Checkbox => Self::Checkbox,
            W::Radio => Self::Radio,
            W::Switch => Self::Switch,
            W::Slider | W::Scrollbar => Self::Slider,
            W::Progress => Self::Progress,
            W::Badge | W::Chip => Self::Badge,
            W::Pagination | W::Rating => Self::Pager,
            W::Title => Self::Title,
            W::Label | W::Caption | W::Subtitle | W::Breadcrumbs => Self::Label,
            W::Text => Self::Text,
            W::Link => Self::Link,
            W::Readout => Self::Readout,
            W::Led => Self::Led,
            W::Icon | W::Logo => Self::Icon,
            W::Avatar | W::Ellipse => Self::Avatar,
            W::Image | W::Hero => Self::Image,
            W::Video => Self::Video,
            W::Map => Self::Map,
            W::Divider => Self::Divider,
            W::List => Self::List,
            W::Tree => Self::Tree,
            W::Table | W::Calendar | W::Keyboard => Self::Table,
            W::Tabs => Self::Tabs,
            W::Card => Self::Card,
            W::Dialog | W::Tooltip => Self::Dialog,
            W::Group | W::Panel | W::Form | W::Section | W::Rectangle | W::Polygon => Self::Group,
            W::Navbar | W::Header | W::Footer | W::Toolbar | W::StatusBar => Self::Bar,
            W::Sidebar => Self::Sidebar,
            W::Item | W::Tab => Self::Item,
            W::Row => Self::Section,
            W::Banner | W::Toast | W::Note => Self::Notice,
            W::Chart => Self::LineChart,
            W::BarChart => Self::BarChart,
            W::BarGauge => Self::BarGauge,
            W::PieChart => Self::Pie,
            W::Gauge => Self::Gauge,
            W::Stat => Self::Stat,
            W::Heatmap => Self::Heatmap,
        }
    }

    /// Disambiguates by the size in pixels: a tall `line` is a chart, not a divider.
    pub fn refine_by_size(self, component: &Component, w: f64, h: f64) -> Self {
        match self {
            Self::Divider if w.min(h) > 48.0 && component.kind.as_str() == "line" => {
                Self::LineChart
            }
            Self::Divider if w.min(h) > 48.0 => Self::Group,
            Self::Search if h > 96.0 => Self::Table,
            Self::Select if h > 96.0 => Self::List,
            Self::Input if h > 72.0 => Self::Textarea,
            Self::Section if h > 72.0 => Self::Group,
            _ => self,
        }
    }
}

/// The visual emphasis of a component's variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Emphasis {
    Plain,
    Primary,
    Danger,
    Quiet,
}

impl Emphasis {
    pub fn from_component(component: &Component) -> Self {
        match component.variant.as_ref().map_or("", |variant| variant.as_str()) {
            "primary" | "filled" | "accent" | "active" | "selected" | "checked" | "on" => {
                Self::Primary
            }
            "danger" | "destructive" | "error" | "delete" => Self::Danger,
            "ghost" | "text" | "link" | "quiet" | "muted" | "disabled" | "tertiary" => Self::Quiet,
            _ => Self::Plain,
        }
    }
}
