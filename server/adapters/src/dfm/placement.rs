//! Where a control is displayed, given its parent.

use reglet_layout::{Point, Size};

use super::classes::{Role, has_suffix, is_non_visual, is_standard_control};
use super::control::Control;
use super::form::Key;
use super::geometry::{BOUNDS_KEYS, Bounds, Constraint, compute_constraint, find_alignment};
use super::literals::Library;
use super::node::Node;

pub(super) const MISSING_ANCESTOR: &str = "an ancestor form that was not found";

/// What a control takes from the one that contains it.
pub(super) struct Parent<'a> {
    pub control: &'a Control<'a>,
    pub node: &'a Node,
    /// The index of the child that is shown, if the children are pages.
    active_page_index: Option<usize>,
    /// The space at the left of a page, and above it.
    page_margins: Size,
}

#[derive(Default)]
pub(super) struct Placement {
    /// `None` if the control was typed without bounds.
    pub position: Option<Point>,
    /// Also `None` if it is in an ancestor form that was not found.
    pub size: Option<Size>,
    pub constraint: Constraint,
    pub is_hidden: bool,
    pub is_placed_elsewhere: bool,
}

impl<'a> Parent<'a> {
    pub fn new(control: &'a Control<'a>, node: &'a Node, children: &[Control]) -> Self {
        let name = control.find_value(Key::ActivePage).or(control.find_value(Key::ActiveCard));
        let has_pages = name.is_some() || node.data.role == Role::PageControl;
        let active_page_index = has_pages.then(|| {
            let named = children
                .iter()
                .position(|child| name.is_some_and(|name| name.eq_ignore_ascii_case(child.name())));
            named
                .or_else(|| usize::try_from(control.find_integer(Key::PageIndex)?).ok())
                .unwrap_or(0)
        });
        Self { control, node, active_page_index, page_margins: compute_page_margins(control) }
    }

    /// `None` if the child at `index` is not a control, as with a timer, or if its box is unknown.
    pub fn place_child(
        &self,
        index: usize,
        child: &Control,
        role: Role,
        bounds: Bounds,
        library: Library,
    ) -> Option<Placement> {
        let (class, size) = (child.declaration.class(), bounds.find_size());
        let is_page = role == Role::Page && self.active_page_index.is_some();
        let is_managed = is_page
            || self.node.data.role == Role::LayoutManager
            || self
                .control
                .find_value(Key::ChildLayout)
                .is_some_and(|layout| !layout.eq_ignore_ascii_case("cclNone"));
        let states_bounds =
            || BOUNDS_KEYS.iter().any(|&key| child.declaration.find_value(key).is_some());
        let is_inherited = !child.is_local || !child.bases.is_empty() && !states_bounds();
        let is_placed_elsewhere = is_managed || is_inherited || find_alignment(child).is_some();
        if size.is_none() && !is_page && child.is_resolved() {
            let is_typed =
                !bounds.has_position() && !is_placed_elsewhere && is_standard_control(class);
            return is_typed.then(Placement::default);
        }
        if is_non_visual(class) {
            return None;
        }
        let (position, size) = match self.node.component.size {
            Some(parent_size) if is_page && size.is_none() => {
                self.compute_page_bounds(parent_size, bounds)
            }
            _ => (bounds.get_position() + self.node.data.client_origin, size),
        };
        let constraint = match (child.is_local, child.is_resolved(), is_managed) {
            (false, ..) => Constraint::fix_all("an ancestor form"),
            (_, false, _) => Constraint::fix_all(MISSING_ANCESTOR),
            (.., true) => Constraint::fix_all("its parent's layout"),
            _ => compute_constraint(child, library),
        };
        let is_hidden = match is_page {
            true => self.active_page_index != Some(index),
            false => child.has_value(Key::Visible, "False") || !child.is_resolved(),
        };
        Some(Placement {
            position: Some(position),
            size,
            constraint,
            is_hidden,
            is_placed_elsewhere,
        })
    }

    fn compute_page_bounds(&self, size: Size, page: Bounds) -> (Point, Option<Size>) {
        let margins = self.page_margins;
        // Lazarus states the size that the page had when its children were placed.
        let stated = page.find_client_size().unwrap_or_default();
        let (w, h) = (size.w - margins.w * 2, size.h - margins.h - margins.w);
        (
            Point { x: margins.w, y: margins.h },
            Some(Size { w: w.max(stated.w), h: h.max(stated.h) }),
        )
    }
}

/// The height of the tabs depends on the theme, so these are the smallest margins.
fn compute_page_margins(pages: &Control) -> Size {
    if !has_suffix(pages.declaration.class(), "PageControl") {
        return Size::default();
    }
    let shows_tabs = pages.find_boolean(Key::ShowTabs) != Some(false)
        && pages.find_value(Key::TabPosition).is_none()
        && pages.declaration.iter_children().any(|page| page.find_value(Key::TabVisible).is_none());
    Size::from_units(2, if shows_tabs { 20 } else { 2 })
}
