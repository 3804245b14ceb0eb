//! Groups component types by their layout behaviour.

use reglet_layout::{Kind, WidgetCategory, WidgetKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Spans the top of its parent, from edge to edge.
    Header,
    Footer,
    Sidebar,
    /// Takes a row of its own.
    Bar,
    Divider,
    Heading,
    Label,
    Text,
    Link,
    Field,
    TextArea,
    Toggle,
    Button,
    Icon,
    /// One number on a dashboard.
    Stat,
    Table,
    /// An image, a chart, a container, or an unknown type.
    Tile,
}

impl Role {
    pub fn from_kind(kind: &Kind) -> Self {
        use WidgetKind as W;
        let Some(widget) = W::from_kind(kind) else { return Self::Tile };
        match (widget, widget.category()) {
            (W::Navbar | W::Header, _) => Self::Header,
            (W::Footer | W::StatusBar, _) => Self::Footer,
            (W::Tabs, _) if kind.as_str().ends_with("bar") => Self::Footer,
            (W::Sidebar, _) => Self::Sidebar,
            (W::Row | W::Progress, _) | (_, WidgetCategory::Bar) => Self::Bar,
            // A `line` is as often a line chart.
            (W::Divider, _) if kind.as_str() != "line" => Self::Divider,
            (W::Title | W::Subtitle, _) => Self::Heading,
            (W::Label | W::Caption, _) => Self::Label,
            (W::Text | W::Note | W::Readout, _) => Self::Text,
            (W::Link | W::Logo, _) => Self::Link,
            (W::TextArea, _) => Self::TextArea,
            (W::Menu, _) | (_, WidgetCategory::Input) => Self::Field,
            (_, WidgetCategory::Toggle) => Self::Toggle,
            (_, WidgetCategory::Button) => Self::Button,
            (W::Icon | W::Avatar | W::Badge | W::Led, _) => Self::Icon,
            (W::Stat | W::Gauge, _) => Self::Stat,
            (W::Table | W::List | W::Tree | W::Tabs | W::Form | W::Hero, _) => Self::Table,
            _ => Self::Tile,
        }
    }

    /// The default width and height, in control heights. An infinite width fills the parent.
    pub fn get_relative_size(self) -> [f64; 2] {
        match self {
            Self::Header | Self::Footer => [f64::INFINITY, 1.6],
            Self::Sidebar => [6.0, 12.0],
            Self::Bar => [f64::INFINITY, 1.0],
            Self::Divider => [f64::INFINITY, 0.0],
            Self::Heading => [12.0, 1.0],
            Self::Label => [3.0, 0.6],
            Self::Text => [12.0, 0.6],
            Self::Link => [3.0, 0.6],
            Self::Field => [12.0, 1.0],
            Self::TextArea => [12.0, 3.0],
            Self::Toggle => [6.0, 0.6],
            Self::Button => [3.0, 1.0],
            Self::Icon => [1.0, 1.0],
            Self::Stat => [5.0, 3.0],
            Self::Table => [f64::INFINITY, 7.0],
            Self::Tile => [8.0, 6.0],
        }
    }

    /// Whether it expands to fill the available space.
    pub fn is_panel(self) -> bool {
        matches!(self, Self::Stat | Self::Table | Self::Tile)
    }

    pub fn has_label(self) -> bool {
        matches!(self, Self::Field | Self::TextArea)
    }

    pub fn is_full_width(self) -> bool {
        matches!(self, Self::Header | Self::Footer | Self::Bar | Self::Divider)
    }
}
