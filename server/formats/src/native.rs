//! Converts a native format's screens to what the language and the JSON export can express.

use reglet_layout::naming::{create_name, deduplicate_names};
use reglet_layout::{
    Component, Length, Point, Rect, Region, Screen, Size, Target, Violation, find_violations,
};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::geometry::{clamp_rect, crop_rect, is_inside};
use crate::overlaps::{allow_overlaps, find_intersecting_pairs};
use crate::skipped::{Skipped, SkippedElements};

const MIN_EXTENT: Length = Length::from_hundredths(1);

/// Makes names kebab-case, and replaces hidden states and insets with `overlay` and `over`, so
/// that the result has no violation that `screens` lack. Their ids must be assigned.
pub fn convert_native_screens(screens: &mut [Screen]) -> Vec<Skipped> {
    let mut skipped = SkippedElements::default();
    convert_names(screens);
    for screen in screens {
        let mut converter =
            Converter { violations: find_violations(screen), skipped: &mut skipped };
        let screen_bounds = screen.interior();
        converter.convert_children(screen, screen_bounds);
    }
    skipped.into_list()
}

fn convert_names(siblings: &mut [Component]) {
    let old_names: Vec<_> = siblings.iter().map(|sibling| sibling.name.clone()).collect();
    for component in siblings.iter_mut() {
        if let Some(name) = &mut component.name
            && let Some(converted) = create_name(name.as_str(), component.kind.as_str())
        {
            *name = converted;
        }
    }
    deduplicate_names(siblings);
    let pairs = old_names.into_iter().zip(&*siblings);
    let new_names: FxHashMap<_, _> =
        pairs.filter_map(|(old, sibling)| old.zip(sibling.name.clone())).collect();
    for relation in siblings.iter_mut().flat_map(|sibling| &mut sibling.relations) {
        if let Target::Sibling(name) = &mut relation.target
            && let Some(new_name) = new_names.get(name)
        {
            *name = new_name.clone();
        }
    }
}

struct Converter<'a> {
    /// Those of the native screen.
    violations: FxHashSet<Violation>,
    skipped: &'a mut SkippedElements,
}

impl Converter<'_> {
    /// `screen_bounds` are in the coordinates of the children of `parent`.
    fn convert_children(&mut self, parent: &mut Component, screen_bounds: Region) {
        parent.content_origin = Point::ORIGIN;
        let (parent_bounds, children) = (parent.interior(), &mut parent.children);
        convert_names(children);
        for child in children.iter_mut() {
            child.size =
                child.size.map(|Size { w, h }| Size { w: w.max(MIN_EXTENT), h: h.max(MIN_EXTENT) });
            child.flags.overlay |= child.is_hidden;
            if let Some(rect) = child.rect()
                && !self.violations.contains(&Violation::Overhang(child.id))
            {
                child.flags.overlay |= !is_inside(rect, parent_bounds);
                if child.flags.overlay && !is_inside(rect, screen_bounds) {
                    self.move_inside(child, rect, screen_bounds);
                }
            }
            (child.is_hidden, child.insets) = (false, None);
            let bounds = child.rect().map_or(Region::UNBOUNDED, |rect| {
                child.flags.open_edges(screen_bounds.translate(Point::ORIGIN - rect.position()))
            });
            self.convert_children(child, bounds);
        }
        let rects: Vec<_> = children.iter().map(Component::solid_rect).collect();
        let mut pairs = find_intersecting_pairs(&rects);
        pairs.retain(|&(earlier, later)| {
            let (earlier, later) = (children[earlier].id, children[later].id);
            !self.violations.contains(&Violation::Overlap { earlier, later })
        });
        allow_overlaps(children, pairs);
    }

    /// Even an overlay must be inside its screen. A visible component loses its unpainted margin.
    fn move_inside(&mut self, component: &mut Component, rect: Rect, screen_bounds: Region) {
        self.skipped.record("invisible overhangs of the screen", component.title());
        let cropped = crop_rect(rect, screen_bounds).filter(|_| !component.is_hidden);
        if let Some(cropped) = cropped {
            let offset = rect.position() - cropped.position();
            for child in &mut component.children {
                child.position = child.position.map(|position| position + offset);
            }
        }
        component.set_rect(cropped.unwrap_or_else(|| clamp_rect(rect, screen_bounds)));
    }
}
