//! One block to lay out: its given values, its unknowns and the relations between them.

use reglet_layout::{
    Axis, Block, Component, Interval, Length, Point, Rect, Relation, Size, Target,
};
use reglet_suggest::IndexedBlock;

use crate::Conflict;
use crate::context::Context;
use crate::geometry::scale_length;
use crate::role::Role;
use crate::style::Style;

/// The maximum number of unplaced components in one block.
pub const MAX_UNPLACED: usize = 500;

#[derive(Clone)]
pub struct Problem<'a> {
    pub context: &'a Context<'a>,
    pub block: Block<'a>,
    pub canvas: Size,
    pub margin: Length,
    /// One for each child.
    pub items: Vec<Item>,
    pub constraints: Vec<Constraint<'a>>,
    /// The most similar library blocks.
    pub templates: Vec<&'a IndexedBlock>,
}

#[derive(Clone)]
pub struct Item {
    pub role: Role,
    pub is_unplaced: bool,
    /// Its given size, if it has one.
    pub preferred_size: Size,
    /// Whether `preferred_size` comes from its role alone.
    pub has_default_size: bool,
    /// Only a relation makes it smaller than this.
    pub min_size: Size,
    /// The valid widths and heights.
    pub size_limits: [Interval; 2],
}

/// A relation that involves an unplaced child, with child indices. A `None` target is the canvas.
#[derive(Clone, Copy)]
pub struct Constraint<'a> {
    pub subject: usize,
    pub relation: &'a Relation,
    pub target: Option<usize>,
}

impl<'a> Problem<'a> {
    /// The block's parent must have a size.
    pub fn new(context: &'a Context<'a>, block: Block<'a>) -> Result<Self, Conflict> {
        let parent = block.parent;
        let unplaced_count = block.children().iter().filter(|child| child.is_unplaced()).count();
        if unplaced_count > MAX_UNPLACED {
            let message = format!(
                "{parent} has {unplaced_count} unplaced components, and the limit is {MAX_UNPLACED}"
            );
            return Err(Conflict { node: parent.id, message });
        }
        let canvas = parent.size.expect("a parent is sized before its children");
        let templates = context.find_templates(&block);
        let margin = compute_margin(&context.style, &block, canvas, &templates);
        let create_item = |child| Item::new(context, child, canvas.w - margin * 2);
        let items = block.children().iter().map(create_item).collect();
        let constraints = resolve_constraints(&block)?;
        Ok(Self { context, block, canvas, margin, items, constraints, templates })
    }

    pub fn style(&self) -> &'a Style {
        &self.context.style
    }

    pub fn children(&self) -> &'a [Component] {
        self.block.children()
    }

    /// The indices of the unplaced children.
    pub fn iter_unplaced(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.items.len()).filter(|&index| self.items[index].is_unplaced)
    }

    /// Each child at its preferred size, at its given position or else at the top-left margin.
    pub fn create_initial_rects(&self) -> Vec<Rect> {
        let top_left = Point { x: self.margin, y: self.margin };
        let create_rect = |(child, item): (&Component, &Item)| {
            Rect::new(child.position.unwrap_or(top_left), item.preferred_size)
        };
        self.children().iter().zip(&self.items).map(create_rect).collect()
    }
}

impl Item {
    fn new(context: &Context, child: &Component, available_width: Length) -> Self {
        let style = &context.style;
        let min_extent = style.step.min(Length::from_units(1));
        let max_width = available_width.max(min_extent);
        let mut item = Self {
            role: Role::from_kind(&child.kind),
            is_unplaced: child.is_unplaced(),
            preferred_size: style.compute_default_size(child, max_width),
            has_default_size: false,
            min_size: Size { w: min_extent, h: min_extent },
            size_limits: [Interval::new(Length::TOLERANCE, Length::MAX); 2],
        };
        if let Some(size) = child.size {
            (item.preferred_size, item.min_size) = (size, size);
            item.size_limits = Axis::BOTH.map(|axis| Interval::from_value(size.on(axis)));
        } else if let Some(measured) = context.measurements.get(&child.id) {
            (item.preferred_size, item.min_size) = (measured.preferred_size, measured.min_size);
            item.size_limits = measured.size_limits;
        } else if let Some(size) = style.get_known_size(&child.kind) {
            item.preferred_size = Size { w: size.w.min(max_width), ..size };
        } else {
            item.has_default_size = true;
        }
        item
    }
}

pub fn resolve_constraints<'a>(block: &Block<'a>) -> Result<Vec<Constraint<'a>>, Conflict> {
    let (children, indices_by_name) = (block.children(), block.index_names());
    let mut constraints = Vec::new();
    for (subject, child) in children.iter().enumerate().filter(|(_, c)| !c.has_syntax_error) {
        for relation in &child.relations {
            let target = match &relation.target {
                Target::Canvas => None,
                Target::Sibling(name) => match indices_by_name.get(name) {
                    Some(&target) if children[target].has_syntax_error => continue,
                    Some(&target) if target != subject => Some(target),
                    _ if !child.is_unplaced() => continue,
                    _ => {
                        let title = child.title();
                        let message = format!(
                            "cannot satisfy `{title} {relation}`: no sibling is named `{name}`"
                        );
                        return Err(Conflict { node: child.id, message });
                    }
                },
            };
            if child.is_unplaced() || target.is_some_and(|target| children[target].is_unplaced()) {
                constraints.push(Constraint { subject, relation, target });
            }
        }
    }
    Ok(constraints)
}

/// The left margin of the placed children, else of a template, reduced until the given sizes fit.
fn compute_margin(
    style: &Style,
    block: &Block,
    canvas: Size,
    templates: &[&IndexedBlock],
) -> Length {
    let is_margin = |x: &Length| *x > Length::ZERO && *x <= style.control_height * 2;
    let is_root = block.parent.is_screen();
    let own_lefts = block.children().iter().filter_map(Component::solid_rect).map(|rect| rect.x);
    let template = templates.iter().find(|t| is_root || Some(t.canvas) != block.screen.size);
    let template_lefts = template.into_iter().flat_map(|t| &t.components).map(|c| c.rect.x);
    let factor = if is_root && canvas.w > style.control_height * 18 { 0.8 } else { 0.4 };
    let margin = (own_lefts.filter(is_margin).min())
        .or_else(|| template_lefts.filter(is_margin).min())
        .unwrap_or_else(|| style.round_extent(scale_length(style.control_height, factor)));

    let margin = (block.children().iter())
        .filter(|child| !child.flags.overlay && !Role::from_kind(&child.kind).is_full_width())
        .filter_map(|child| Some((canvas.w - child.size?.w) / 2))
        .filter(|&max_margin| max_margin >= Length::ZERO)
        .fold(margin, Length::min);
    if style.is_cell_grid || margin * 4 > canvas.w { Length::ZERO } else { margin }
}
