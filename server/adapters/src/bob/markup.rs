//! The markup of new widgets and displays.

use reglet_layout::{Component, Length, Point, Screen};
use reglet_source::UnsupportedChange;

use super::appearance::{DEFAULT_FONT, GroupStyle};
use super::geometry::MIN_VALUES;
use super::widget_type::{Paint, WidgetType};
use crate::xml::Fragment;
use crate::xml::widgets::{FIELD_NAMES, FieldValues, convert_fields};

pub(super) fn create_display(screen: &Screen) -> Result<Fragment, UnsupportedChange> {
    let title = screen.label.as_deref().unwrap_or(screen.title());
    let mut children = vec![Fragment::from_text("name", title)];
    let fields = FIELD_NAMES.into_iter().zip(convert_fields(screen, Point::ORIGIN));
    children.extend(fields.filter_map(|(name, value)| Some(Fragment::from_text(name, value?))));
    for child in &screen.children {
        children.push(create_widget(child, Point::ORIGIN)?);
    }
    Ok(Fragment::from_children("display", &[("version", "2.0.0")], children))
}

/// The `<widget>` for `component`, in a parent whose coordinates count from `origin`.
pub(super) fn create_widget(
    component: &Component,
    origin: Point,
) -> Result<Fragment, UnsupportedChange> {
    let widget_type = WidgetType::select(component);
    let style = (widget_type.paint == Paint::Group).then(|| select_group_style(component));
    let title = component.label.as_deref().filter(|_| style.is_some_and(GroupStyle::has_title));
    let mut children = vec![Fragment::from_text("name", title.unwrap_or(component.title()))];
    if let Some((property, _)) = widget_type.get_text_property().filter(|_| style.is_none()) {
        children
            .push(Fragment::from_text(property, component.label.as_deref().unwrap_or_default()));
    }
    let fields = convert_fields(component, origin);
    check_fields(component, fields)?;
    let [default_w, default_h] = widget_type.default_size;
    for ((name, value), default) in
        FIELD_NAMES.into_iter().zip(fields).zip([0, 0, default_w, default_h])
    {
        match value {
            Some(value) if value != default => children.push(Fragment::from_text(name, value)),
            None if default == 0 => children.push(Fragment::from_text(name, "")),
            _ => {}
        }
    }
    children.extend(component.is_hidden.then(|| Fragment::from_text("visible", false)));
    if widget_type.name == "polyline" {
        children.push(create_line_points(
            fields[2].unwrap_or(default_w),
            fields[3].unwrap_or(default_h),
        ));
    }
    if let Some(style) = style {
        children.push(Fragment::from_text("style", style as u8));
        for child in &component.children {
            children.push(create_widget(child, style.compute_origin(DEFAULT_FONT))?);
        }
    }
    // Phoebus converts a widget of an older version, which would change its properties.
    let version = match widget_type.name {
        "action_button" | "group" | "meter" | "textentry" | "xyplot" => "3.0.0",
        "stripchart" => "2.1.0",
        _ => "2.0.0",
    };
    Ok(Fragment::from_children(
        "widget",
        &[("type", widget_type.name), ("version", version)],
        children,
    ))
}

/// Refuses a value that Phoebus would not display.
pub(super) fn check_fields(
    component: &Component,
    fields: FieldValues,
) -> Result<(), UnsupportedChange> {
    for ((name, value), min_value) in FIELD_NAMES.into_iter().zip(fields).zip(MIN_VALUES) {
        if let Some(value) = value.filter(|&value| value < min_value) {
            return Err(UnsupportedChange(format!(
                "`{name}` of {component} would be {value}, and Phoebus's minimum is {min_value}"
            )));
        }
    }
    Ok(())
}

/// The most decorated style whose frame leaves room for the children.
fn select_group_style(group: &Component) -> GroupStyle {
    let has_room = |style: &GroupStyle| {
        let origin = style.compute_origin(DEFAULT_FONT);
        let mut offsets = group.children.iter().filter_map(|child| Some(child.position? - origin));
        offsets.all(|offset| offset.x.min(offset.y) >= Length::ZERO)
    };
    let styles = [GroupStyle::GroupBox, GroupStyle::TitleBar, GroupStyle::Line].into_iter();
    let mut styles = styles.filter(|style| group.label.is_some() || !style.has_title());
    styles.find(has_room).unwrap_or(GroupStyle::None)
}

/// A line along the longer side of a box of `width` by `height`.
fn create_line_points(width: i64, height: i64) -> Fragment {
    let end = if width >= height { [width, 0] } else { [0, height] };
    let points = [[0, 0], end].map(|[x, y]| {
        Fragment::from_children("point", &[("x", &x.to_string()), ("y", &y.to_string())], [])
    });
    Fragment::from_children("points", &[], points)
}
