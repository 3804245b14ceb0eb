//! The design metrics of one screen, in its own units.

use reglet_layout::{Axis, Component, Kind, Length, Screen, Size, Units};
use reglet_suggest::Suggester;
use rustc_hash::FxHashMap;

use crate::geometry::scale_length;
use crate::role::Role;

/// The standard height of a Win32 push button.
const DIALOG_BUTTON_HEIGHT: Length = Length::from_units(14);

pub struct Style {
    /// Whether the units are a dashboard's cells, which have no gaps or margins.
    pub is_cell_grid: bool,
    /// The height of a button.
    pub control_height: Length,
    /// New lengths are multiples of it.
    pub step: Length,
    pub grid: Option<Length>,
    gaps: [Length; 2],
    known_sizes: FxHashMap<Kind, Size>,
}

impl Style {
    /// In order of precedence, from the screen's components, the catalogue, the library and the canvas.
    pub fn from_screen(screen: &Screen, suggester: &Suggester) -> Self {
        let (is_cell_grid, canvas) =
            (screen.units == Units::GridCells, screen.size.unwrap_or_default());
        let known_sizes = collect_known_sizes(screen, suggester);
        let controls = (known_sizes.iter())
            .filter(|(kind, _)| matches!(Role::from_kind(kind), Role::Button | Role::Field));
        let mut heights: Vec<Length> = controls.map(|(_, size)| size.h).collect();
        heights.sort_unstable();
        let median_height = heights.get(heights.len() / 2).copied().filter(|_| !is_cell_grid);
        let control_height =
            median_height.unwrap_or_else(|| estimate_control_height(canvas, screen.units));
        let default_step = match control_height.to_f64() {
            32.0.. => Length::from_units(4),
            _ if canvas.w.min(canvas.h) < Length::from_units(2) => Length::TOLERANCE,
            _ => Length::from_units(1),
        };
        let step = suggester.grid.unwrap_or(default_step);
        let gaps = Axis::BOTH.map(|axis| {
            let mut common_gaps = suggester.library.find_common_gaps(axis).into_iter();
            let gap = (common_gaps.find(|gap| (control_height / 4..=control_height).contains(gap)))
                .unwrap_or_else(|| scale_length(control_height, 0.4).round_to(step).max(step));
            if is_cell_grid { Length::ZERO } else { gap }
        });
        Self { is_cell_grid, control_height, step, grid: suggester.grid, gaps, known_sizes }
    }

    pub fn gap(&self, axis: Axis) -> Length {
        self.gaps[axis as usize]
    }

    /// The nearest positive multiple of `step`.
    pub fn round_extent(&self, length: Length) -> Length {
        length.round_to(self.step).max(self.step)
    }

    pub fn get_known_size(&self, kind: &Kind) -> Option<Size> {
        self.known_sizes.get(kind).copied()
    }

    /// A size for the component's role that holds its label, at most `max_width` wide.
    pub fn compute_default_size(&self, component: &Component, max_width: Length) -> Size {
        let role = Role::from_kind(&component.kind);
        let [mut width, mut height] = role.get_relative_size();
        if let Some(label) = &component.label {
            let padding = if matches!(role, Role::Button | Role::Toggle) { 1.0 } else { 0.2 };
            width = width.max(0.22 * label.chars().count() as f64 + padding);
        }
        if self.is_cell_grid && role.is_panel() {
            height = height * 4.0 / 3.0;
        }
        let to_length = |factor| self.round_extent(scale_length(self.control_height, factor));
        let thickness = self.step.min(Length::from_units(1));
        Size {
            w: to_length(width.min(1e3)).min(max_width),
            h: if role == Role::Divider { thickness } else { to_length(height) },
        }
    }

    /// Whether the component's size is on the scale of this screen's components of its type or role.
    pub fn has_plausible_size(&self, component: &Component) -> bool {
        let Some(size) = component.size else { return false };
        let expected = (self.get_known_size(&component.kind))
            .unwrap_or_else(|| self.compute_default_size(component, Length::MAX));
        let min_width = expected.w.min(self.control_height);
        let is_tall_enough = size.h * 3 >= expected.h * 2;
        match Role::from_kind(&component.kind) {
            Role::Divider => true,
            _ if size.w < min_width => false,
            role if role.is_panel() || role == Role::Sidebar || self.is_cell_grid => {
                is_tall_enough || size.h >= self.control_height * 2
            }
            Role::Text | Role::TextArea => is_tall_enough,
            _ => is_tall_enough && size.h <= expected.h * 2,
        }
    }
}

fn estimate_control_height(canvas: Size, units: Units) -> Length {
    let is_phone = canvas.h * 10 >= canvas.w * 16 && canvas.w <= Length::from_units(480);
    match units {
        Units::GridCells => canvas.w / 24,
        Units::DialogUnits => DIALOG_BUTTON_HEIGHT,
        Units::Pixels if is_phone => canvas.w / 9,
        Units::Pixels => (canvas.w.max(canvas.h) / 18).min(Length::from_units(40)),
    }
}

fn collect_known_sizes(screen: &Screen, suggester: &Suggester) -> FxHashMap<Kind, Size> {
    let canvas = screen.size.unwrap_or_default();
    // A library can mix pixels and cells.
    let is_in_scale = |size: &Size| size.w <= canvas.w && size.w.max(size.h) * 64 >= canvas.w;
    let learned = (suggester.library.list_kind_usage().into_iter())
        .filter_map(|usage| Some((usage.kind, usage.sizes.into_iter().find(is_in_scale)?)));
    let declared =
        suggester.catalogue.iter().filter_map(|(kind, entry)| Some((kind.clone(), entry.size?)));
    let leaves = screen.walk().skip(1).filter(|component| component.children.is_empty());
    let own = leaves.filter_map(|leaf| Some((leaf.kind.clone(), leaf.size?)));
    learned.chain(declared).chain(own).collect()
}
