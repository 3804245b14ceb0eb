//! The cells of a page, and their hierarchy.

use reglet_source::Span;
use rustc_hash::FxHashMap;

use crate::error::ImportError;
use crate::geometry::{Bounds, Vector};
use crate::limits;

#[derive(Default)]
pub(super) struct Diagram {
    pub name: String,
    pub span: Span,
    pub cells: Vec<Cell>,
}

#[derive(Default)]
pub(super) struct Cell {
    /// Its start tag, or the tag that holds it in encoded form.
    pub span: Span,
    pub id: String,
    pub parent_id: String,
    pub value: String,
    pub style: String,
    /// The attributes of the `<object>` around it.
    pub properties: FxHashMap<String, String>,
    pub is_vertex: bool,
    pub is_edge: bool,
    pub is_hidden: bool,
    pub is_collapsed: bool,
    /// Relative to the parent's top-left corner.
    pub geometry: Bounds,
    /// `x` and `y` are fractions of the parent's size, and `offset` is added to them.
    pub is_relative: bool,
    pub offset: Vector,
    /// The end points and waypoints of an edge.
    pub points: Vec<Vector>,
    /// It is an edge that starts or ends on a shape.
    pub is_connected: bool,
}

impl Cell {
    /// Its box on the page, before rotation.
    pub fn compute_frame(&self, parent_frame: Bounds) -> Bounds {
        let Bounds { x, y, .. } = self.geometry;
        let [x, y] = match self.is_relative {
            true => {
                [x * parent_frame.width + self.offset[0], y * parent_frame.height + self.offset[1]]
            }
            false => [x, y],
        };
        Bounds { x: parent_frame.x + x, y: parent_frame.y + y, ..self.geometry }
    }
}

/// Indices into the cells of one page.
pub(super) struct CellTree {
    pub roots: Vec<usize>,
    pub parents: Vec<Option<usize>>,
    pub children: Vec<Vec<usize>>,
}

impl CellTree {
    pub fn from_cells(cells: &[Cell]) -> Result<Self, ImportError> {
        let mut indices: FxHashMap<_, _> = cells.iter().map(|cell| &*cell.id).zip(0..).collect();
        indices.remove("");
        let parents: Vec<Option<usize>> =
            cells.iter().map(|cell| indices.get(&*cell.parent_id).copied()).collect();
        let (mut roots, mut children) = (Vec::new(), vec![Vec::new(); cells.len()]);
        for (index, parent) in parents.iter().enumerate() {
            parent.map_or(&mut roots, |parent| &mut children[parent]).push(index);
        }
        let (mut level, mut visited_count, mut depth) = (roots.clone(), 0, 0);
        while !level.is_empty() {
            limits::check_depth(depth)?;
            (visited_count, depth) = (visited_count + level.len(), depth + 1);
            level = level.iter().flat_map(|&index| &children[index]).copied().collect();
        }
        match visited_count == cells.len() {
            true => Ok(Self { roots, parents, children }),
            false => {
                Err(ImportError::Invalid("the `parent` attributes of cells form a cycle".into()))
            }
        }
    }
}
