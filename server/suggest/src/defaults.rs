//! Default gaps and sizes, for a project with no library.

use reglet_layout::{Component, Condition, Length, Side, Size, Units};

use crate::block_context::BlockContext;
use crate::similarity::ComponentDescriptor;

/// The page width in pixels that the common sizes assume.
const PAGE_WIDTH: f32 = 960.0;
/// In pixels: 6 by 3 cells of a dashboard with 24 columns.
const MIN_PANEL_SIZE: [f32; 2] = [240.0, 120.0];
/// A standard button is 14 dialog units high, and its common height in pixels is 40.
const DIALOG_UNIT_SCALE: f32 = 14.0 / 40.0;

/// A power of two near two fifths of `height`, or zero on a coarse grid.
pub(crate) fn compute_gap(height: f32, canvas: Size, quantum: Length) -> Length {
    let target = (height * 0.4).min(canvas.w.to_f32() / 30.0) / quantum.to_f32().min(1.0);
    let quanta = if target < 2.0 { 0 } else { 1 << target.log2().round() as u32 };
    quantum.min(Length::from_units(1)) * quanta
}

/// The common size of the subject's category, scaled like its siblings; else a sibling's size.
pub(crate) fn estimate_size(context: &BlockContext, subject: &Component, step: Length) -> Size {
    let sibling = context.references[0]
        .or(context.references[1])
        .map(|reference_index| &context.anchors[reference_index]);
    let pixels =
        match (ComponentDescriptor::new(subject, Size::default()).get_common_size(), sibling) {
            (Some(pixels), _) => pixels,
            (None, Some(sibling)) => return sibling.rect.size(),
            (None, None) => [160.0, 40.0],
        };
    let controls = context
        .anchors
        .iter()
        .filter(|anchor| anchor.descriptor.encode_category()[1..].contains(&true));
    let control_scale = controls
        .filter_map(|a| Some(a.descriptor.extent[1] / a.descriptor.get_common_size()?[1]))
        .next();
    let is_bar = pixels[0] > PAGE_WIDTH;
    let pixels = match context.block.screen.units {
        Units::GridCells if !is_bar => [0, 1].map(|axis| pixels[axis].max(MIN_PANEL_SIZE[axis])),
        _ => pixels,
    };
    let width = context.block.screen.size.unwrap_or(context.canvas).w.to_f32();
    let scale = control_scale.filter(|_| context.block.screen.units != Units::GridCells).unwrap_or(
        match context.block.screen.units {
            Units::Pixels => 1.0,
            Units::DialogUnits => DIALOG_UNIT_SCALE,
            Units::GridCells => width / PAGE_WIDTH,
        },
    );
    let [w, h] = pixels
        .map(|extent| Length::from_hundredths((extent * scale * 100.0) as i64).round_to(step));
    Size { w: w.max(step), h: h.max(step) }
}

/// A provisional size in which to place the children of `container`, before it is fitted to them.
pub(crate) fn estimate_container_size(container: &Component) -> Option<Size> {
    let sizes: Vec<Size> =
        container.children.iter().map(|child| child.size).collect::<Option<_>>()?;
    let placed =
        container.children.iter().filter(|child| !child.is_hidden).filter_map(Component::rect);
    let (right, bottom) = placed.fold(Default::default(), |(x, y): (Length, Length), r| {
        (x.max(r.right()), y.max(r.bottom()))
    });
    let padding = sizes.iter().map(|size| size.h).min()? * 2;
    let mut relations = container.children.iter().flat_map(|child| &child.relations);
    let is_row =
        relations.any(|r| matches!(r.condition, Condition::Beside(Side::Left | Side::Right)));
    let widths = sizes.iter().map(|size| size.w + padding);
    let w = if is_row { widths.sum() } else { widths.max()? };
    Some(Size {
        w: w.max(right + padding / 2),
        h: bottom + sizes.iter().map(|size| size.h + padding).sum(),
    })
}
