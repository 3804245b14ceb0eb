//! Decides whether a user can see that Grafana pushed a panel off another.

use reglet_layout::{Length, MAX_OVERLAPS, Rect, RectIndex, Size};
use rustc_hash::FxHashMap;

use super::placement::{COLUMN_COUNT, get_columns};

/// One bit for each column.
type ColumnMask = u32;

const ALL_COLUMNS: ColumnMask = (1 << COLUMN_COUNT) - 1;
const CELL: Length = Length::from_units(1);

/// Each of `candidates` whose displacement is visible, with the earlier boxes that it overlaps.
/// `stated` and `displayed` are parallel, in compaction order.
pub fn find_visible_displacements(
    stated: &[Rect],
    displayed: &[Rect],
    candidates: impl Iterator<Item = usize>,
    is_row_header: impl Fn(usize) -> bool,
) -> Vec<(usize, Vec<usize>)> {
    let [stated_index, displayed_index] =
        [stated, displayed].map(|rects| RectIndex::new(rects.iter().copied().enumerate()));
    // The columns of the panels that are written at one `y`, and of those that also stay level.
    let (mut stated_lines, mut displayed_lines) = (FxHashMap::default(), FxHashMap::default());
    for index in (0..stated.len()).filter(|&index| !is_row_header(index)) {
        let columns = to_column_mask(stated[index]);
        *stated_lines.entry(stated[index].y).or_insert(0) |= columns;
        *displayed_lines.entry((stated[index].y, displayed[index].y)).or_insert(0) |= columns;
    }
    let sections = Sections::new(displayed);
    let is_visible = |(index, overlapped): &(usize, Vec<usize>)| {
        let (from, to) = (stated[*index], displayed[*index]);
        let splits_line = !is_row_header(*index)
            && stated_lines[&from.y] != displayed_lines[&(from.y, to.y)]
            && !sections.is_filled(to.y);
        let opened_columns = find_occupied_columns(&stated_index, from.y - CELL)
            & !find_occupied_columns(&displayed_index, to.y - CELL);
        let leaves_hole_above = opened_columns & to_column_mask(from) != 0;
        // A small overlap is an outdated height. A panel mostly inside another is misplaced.
        let is_covered_by = |&other: &usize| {
            !is_row_header(other) && (stated[other].bottom() - from.y) * 2 > from.h
        };
        let leaves_hole_beside = overlapped.iter().any(is_covered_by)
            && find_occupied_columns(&displayed_index, to.y) != ALL_COLUMNS;
        splits_line || leaves_hole_above || leaves_hole_beside
    };
    let overlaps =
        candidates.map(|index| (index, list_overlaps(&stated_index, stated[index], index)));
    overlaps.filter(|(_, overlapped)| !overlapped.is_empty()).filter(is_visible).collect()
}

/// The ranges of `y` that the tops of full-width boxes delimit. A push leaves its holes in one.
struct Sections {
    tops: Vec<Length>,
    /// For each section, the area of its boxes and their maximum bottom edge.
    contents: Vec<(i64, Length)>,
}

impl Sections {
    fn new(displayed: &[Rect]) -> Self {
        let full_width = displayed.iter().filter(|&&rect| to_column_mask(rect) == ALL_COLUMNS);
        let mut tops = Vec::from_iter(full_width.map(|rect| rect.y).chain([Length::ZERO]));
        tops.sort_unstable();
        let mut sections = Self { contents: vec![Default::default(); tops.len()], tops };
        for rect in displayed {
            let index = sections.find_index(rect.y);
            let (area, bottom) = &mut sections.contents[index];
            (*area, *bottom) = (*area + rect.size().area(), rect.bottom().max(*bottom));
        }
        sections
    }

    fn find_index(&self, y: Length) -> usize {
        self.tops.partition_point(|&top| top <= y) - 1
    }

    /// Whether the section at `y` has no empty cell.
    fn is_filled(&self, y: Length) -> bool {
        let index = self.find_index(y);
        let (area, bottom) = self.contents[index];
        area == Size { w: Length::from_units(COLUMN_COUNT), h: bottom - self.tops[index] }.area()
    }
}

fn list_overlaps(rect_index: &RectIndex, rect: Rect, before: usize) -> Vec<usize> {
    let mut indices = Vec::new();
    rect_index.any_overlap(rect, before, |index, _| {
        indices.push(index);
        indices.len() == MAX_OVERLAPS
    });
    indices
}

/// The columns that hold a box in the line of cells at `y`.
fn find_occupied_columns(rect_index: &RectIndex, y: Length) -> ColumnMask {
    let (mut columns, mut visit_count) = (0, 0);
    let line = Rect { y, ..Rect::from_units(0, 0, COLUMN_COUNT, 1) };
    rect_index.any_overlap(line, usize::MAX, |_, rect| {
        columns |= to_column_mask(rect);
        visit_count += 1;
        visit_count == MAX_OVERLAPS
    });
    columns
}

fn to_column_mask(rect: Rect) -> ColumnMask {
    let columns = get_columns(rect);
    (1 << columns.end) - (1 << columns.start)
}
