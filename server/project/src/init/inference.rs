//! Infers a grid and a catalogue from screens.

use std::collections::{BTreeMap, BTreeSet};

use reglet_layout::{Kind, Length, Point, Size, Units};
use reglet_source::Document;
use reglet_syntax::LayoutDocument;

use crate::config::Settings;

/// The steps that designers use, coarsest first.
const GRIDS: [i64; 9] = [24, 20, 16, 12, 10, 8, 5, 4, 2];
/// The share of positions that a grid must hold. The rest become `off-grid` warnings.
const ON_GRID_PERCENT: usize = 95;
/// With fewer different coordinates, a common divisor is a coincidence.
const MIN_COORDINATES: usize = 5;

#[derive(Default)]
pub struct ConfigInference {
    screen_count: usize,
    positions: Vec<Point>,
    pub kinds: BTreeMap<Kind, KindUsage>,
}

#[derive(Default)]
pub struct KindUsage {
    pub variants: BTreeSet<Kind>,
    sizes: BTreeMap<Size, usize>,
    /// The size, or lack of one, of a component that has a position and leaves its size unwritten.
    implied_size: Option<Option<Size>>,
}

impl ConfigInference {
    /// The grid applies to every screen in pixels, and the catalogue to layouts only.
    pub fn add_document(&mut self, document: &Document) {
        let layout = LayoutDocument::new(document);
        let screens = document.screens().iter();
        let screens = screens.filter(|screen| layout.is_some() || screen.units == Units::Pixels);
        self.screen_count += screens.clone().count();
        let components = screens.flat_map(|screen| screen.walk().skip(1));
        for component in components.filter(|component| !component.has_syntax_error) {
            self.positions.extend(component.position);
            let Some(layout) = &layout else { continue };
            let usage = self.kinds.entry(component.kind.clone()).or_default();
            usage.variants.extend(component.variant.clone());
            if let Some(size) = component.size {
                *usage.sizes.entry(size).or_default() += 1;
            }
            if component.position.is_some() && layout.parse_node(component.id).size.is_none() {
                usage.implied_size = Some(component.size);
            }
        }
    }

    /// Leaves out what `inherited` already sets, since that is not written.
    pub fn summarize(&self, inherited: &Settings) -> String {
        let grid = match self.infer_grid().map(|grid| (grid, self.count_off_grid(grid))) {
            _ if inherited.grid.is_some() => "the inherited grid".into(),
            None => "no grid".into(),
            Some((grid, 0)) => format!("a grid of {grid}"),
            Some((grid, off)) => {
                format!("a grid of {grid} ({off} of {} positions off it)", self.positions.len())
            }
        };
        let plural = |count: usize| if count == 1 { "" } else { "s" };
        let kinds = match inherited.catalogue.is_empty() {
            true => format!("{} type{}", self.kinds.len(), plural(self.kinds.len())),
            false => "the inherited catalogue".into(),
        };
        format!(
            "{kinds} and {grid}, from {} screen{}",
            self.screen_count,
            plural(self.screen_count)
        )
    }

    pub fn infer_grid(&self) -> Option<Length> {
        let coordinates: BTreeSet<_> = self.positions.iter().flat_map(|at| [at.x, at.y]).collect();
        let fits = |&grid: &Length| {
            self.count_off_grid(grid) * 100 <= self.positions.len() * (100 - ON_GRID_PERCENT)
        };
        GRIDS
            .map(Length::from_units)
            .into_iter()
            .find(fits)
            .filter(|_| coordinates.len() >= MIN_COORDINATES)
    }

    fn count_off_grid(&self, grid: Length) -> usize {
        self.positions
            .iter()
            .filter(|at| !at.x.is_multiple_of(grid) || !at.y.is_multiple_of(grid))
            .count()
    }
}

impl KindUsage {
    /// The size that half or more have. A default never changes a box that is already written.
    pub fn infer_default_size(&self) -> Option<Size> {
        let total: usize = self.sizes.values().sum();
        let most_common = self.sizes.iter().max_by_key(|&(_, count)| count);
        let usual = most_common.filter(|&(_, &count)| count >= 2 && count * 2 >= total);
        self.implied_size.unwrap_or(usual.map(|(&size, _)| size))
    }
}
