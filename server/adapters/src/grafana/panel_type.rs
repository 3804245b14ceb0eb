//! The plugin and title of a new panel.

use reglet_layout::{Component, WidgetCategory, WidgetKind};

/// The plugins that ship with Grafana, including retired ones that it migrates.
const CORE_PLUGINS: &str = "alertlist annolist barchart bargauge candlestick canvas dashlist \
    datagrid flamegraph gauge geomap graph heatmap histogram logs news piechart row singlestat \
    stat state-timeline status-history table table-old text timeseries traces trend xychart";

/// The component's type if that is a plugin id, else the core plugin that is closest to it.
pub fn select_plugin(component: &Component) -> &str {
    let kind = component.kind.as_str();
    // Third-party ids have the form `organization-name-panel`.
    let is_third_party = kind.strip_suffix("-panel").is_some_and(|rest| rest.contains('-'));
    if is_third_party || CORE_PLUGINS.split(' ').any(|plugin| plugin == kind) {
        return kind;
    }
    match WidgetKind::from_kind(&component.kind) {
        _ if kind == "node-graph" => "nodeGraph",
        Some(WidgetKind::BarChart) => "barchart",
        Some(WidgetKind::BarGauge | WidgetKind::Progress) => "bargauge",
        Some(WidgetKind::PieChart) => "piechart",
        Some(WidgetKind::Heatmap) => "heatmap",
        Some(WidgetKind::Gauge) => "gauge",
        Some(WidgetKind::Map) => "geomap",
        Some(WidgetKind::Chart | WidgetKind::Panel) => "timeseries",
        Some(WidgetKind::Table | WidgetKind::List | WidgetKind::Tree) => "table",
        Some(widget) if widget.category() == WidgetCategory::Indicator => "stat",
        _ => "text",
    }
}

/// Its label, else its name: a panel's name is derived from its title.
pub fn get_title(component: &Component) -> &str {
    let name = component.name.as_ref().map(|name| name.as_str());
    component.label.as_deref().or(name).unwrap_or_default()
}
