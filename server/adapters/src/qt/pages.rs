//! The pages of tab widgets, stacked widgets, tool boxes and scroll areas.

use reglet_layout::naming::create_label;
use reglet_layout::{Component, ComputedFields, Insets, Length, Point, Rect, Size};
use reglet_text::strip_access_key;

use super::geometry::{read_limits, read_saved_rect};
use super::widget::Widget;
use super::widget_class::Role;

/// It depends on the style. This is the least of Qt's own, so that no page is too small.
const TAB_BAR_THICKNESS: Length = Length::from_units(20);

/// Sets the box, label and visibility of the `page` at `index` in `parent`, which has `size`.
pub(super) fn set_page_properties(
    component: &mut Component,
    page: &Widget,
    index: usize,
    parent: &Widget,
    size: Size,
) {
    let (mut insets, whole) = (Insets::default(), Rect::new(Point::ORIGIN, size));
    if parent.class.role == Role::Tabs {
        *match parent.find_enumerator("tabPosition") {
            Some("South") => &mut insets.bottom,
            Some("West") => &mut insets.left,
            Some("East") => &mut insets.right,
            _ => &mut insets.top,
        } = TAB_BAR_THICKNESS;
    }
    let mut rect = insets.shrink(whole);
    if parent.class.role == Role::ScrollArea {
        // Designer saves a stale size for a page that is resized to fill its viewport.
        let is_resized = parent.class.kind == "accordion"
            || parent.properties.find_bool("widgetResizable") == Some(true);
        let [.., [min_w, _], [min_h, _]] = read_limits(page);
        let resized = rect.union(Rect::from_units(0, 0, min_w, min_h));
        rect = read_saved_rect(page).filter(|_| !is_resized).unwrap_or(resized);
    }
    component.set_rect(rect);
    component.computed_fields = ComputedFields::ALL;
    let title = page.properties.find_text("title").or(page.properties.find_text("label"));
    component.label = title.and_then(|title| create_label(&strip_access_key(title)));
    component.is_hidden =
        index != usize::from(parent.properties.find_number("currentIndex").unwrap_or(0));
}
