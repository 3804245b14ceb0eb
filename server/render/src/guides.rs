//! The lines that show what a box lines up with, and the gaps to its neighbours.

use reglet_layout::{Alignment, Axis, Length, NodeId, Point, Rect};

use crate::svg_writer::{Font, Px, SvgWriter};
use crate::{Area, Scene, SceneNode, text};

/// In pixels. A longer gap is not measured.
const MAX_GAP: f64 = 100.0;

impl Scene<'_> {
    /// Guides for `rect` among the children of `parent`, ignoring the child `own`.
    pub fn render_guides(&self, parent: NodeId, own: Option<NodeId>, rect: Rect) -> String {
        let mut writer = SvgWriter::default();
        let Some(parent) = self.find(parent) else { return writer.0 };
        let origin = parent.rect.position();
        let others = parent.component.children.iter().filter(|child| Some(child.id) != own);
        let others: Vec<_> =
            others.filter_map(|c| Some(c.solid_rect()?.translate(origin))).collect();
        let rect = rect.translate(origin);
        for axis in Axis::BOTH {
            self.draw_alignments(&mut writer, axis, rect, &others, parent);
        }
        for axis in Axis::BOTH {
            self.draw_gap(&mut writer, axis, rect, &others, parent);
        }
        writer.0
    }

    /// A dashed outline of `rect`, which is in the coordinates of `parent`.
    pub fn render_outline(&self, parent: NodeId, rect: Rect) -> String {
        let mut writer = SvgWriter::default();
        if let Some(area) = self.compute_area_in(parent, rect) {
            writer.draw_rect("ring dashed in-guide", area, 0.0);
        }
        writer.0
    }

    fn compute_point(&self, axis: Axis, along: Length, across: Length) -> (f64, f64) {
        let point = Point::ORIGIN.with(axis, along).with(axis.other(), across);
        self.scale.point(point.x, point.y)
    }

    /// One line for each of the box's own, as far as the nearest sibling that shares it.
    fn draw_alignments(
        &self,
        writer: &mut SvgWriter,
        axis: Axis,
        rect: Rect,
        others: &[Rect],
        parent: &SceneNode,
    ) {
        let across = axis.other();
        for alignment in Alignment::ALL {
            let at = rect.compute_alignment_coordinate(axis, alignment);
            let is_centre = alignment == Alignment::Centre;
            let shares = |other: &&Rect| {
                let is_redundant = is_centre && other.start(axis) == rect.start(axis);
                (other.compute_alignment_coordinate(axis, alignment) - at).abs()
                    <= Length::TOLERANCE
                    && !is_redundant
            };
            let nearest =
                others.iter().filter(shares).max_by_key(|o| o.compute_overlap_length(rect, across));
            let nearest = nearest.or(Some(&parent.rect).filter(|it| is_centre && shares(it)));
            if let Some(both) = nearest.map(|nearest| nearest.union(rect)) {
                let ends = [both.start(across), both.end(across)];
                writer
                    .draw_line("ring in-guide", ends.map(|end| self.compute_point(axis, at, end)));
            }
        }
    }

    /// Measures the smallest gap on `axis`: to a sibling that the box faces, or to its parent.
    fn draw_gap(
        &self,
        writer: &mut SvgWriter,
        axis: Axis,
        rect: Rect,
        others: &[Rect],
        parent: &SceneNode,
    ) {
        let across = axis.other();
        let facing =
            others.iter().filter(|other| other.compute_overlap_length(rect, across) > Length::ZERO);
        let to_siblings = facing.map(|other| {
            let middle = other.start(across).max(rect.start(across))
                + other.compute_overlap_length(rect, across) / 2;
            (other.end(axis).min(rect.end(axis)), other.start(axis).max(rect.start(axis)), middle)
        });
        let (canvas, middle) =
            (parent.rect, rect.compute_alignment_coordinate(across, Alignment::Centre));
        let to_parent = [
            (canvas.start(axis), rect.start(axis), middle),
            (rect.end(axis), canvas.end(axis), middle),
        ];
        let gaps = to_siblings.chain(to_parent).filter(|(from, to, _)| to >= from);
        let nearest = gaps.min_by_key(|&(from, to, _)| to - from);
        let Some((from, to, middle)) = nearest.filter(|(from, to, _)| to > from) else { return };
        let ends = [from, to].map(|end| self.compute_point(axis, end, middle));
        if (ends[1].0 - ends[0].0).max(ends[1].1 - ends[0].1) > MAX_GAP {
            return;
        }
        writer.draw_line("ring in-guide", ends);
        let (gap_text, (x, y)) =
            ((to - from).to_string(), self.compute_point(axis, (from + to) / 2, middle));
        let w = text::measure_ems(&gap_text) * 11.0 + 8.0;
        let tag = match axis {
            Axis::X => Area::new(-w / 2.0, -18.0, w, 14.0),
            Axis::Y => Area::new(4.0, -7.0, w, 14.0),
        };
        // The preview scales what is `pinned` about its origin, to keep it legible at any zoom.
        write!(writer, r#"<g transform="translate({} {})"><g class="pinned">"#, Px(x), Px(y));
        writer.draw_rect("guide", tag, 3.0);
        writer.draw_text(tag, &gap_text, Font(10.0, "inverse bold centre"));
        write!(writer, "</g></g>");
    }
}
