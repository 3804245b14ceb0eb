//! Random changes to a document.

use fastrand::Rng;
use reglet_layout::{
    Change, Component, ComputedFields, Insertion, Kind, Length, Name, Point, Rect, Screen, Size,
    Units,
};
use reglet_source::Document;

/// Has each character that some format escapes.
const LABEL: &str = r#"It's "A & B" <é> \n #1"#;

/// Up to `max_count` changes, of which no two concern one node and none is in a removed subtree.
pub fn generate_changes(document: &Document, rng: &mut Rng, max_count: usize) -> Vec<Change> {
    let mut changes: Vec<Change> = Vec::new();
    for _ in 0..rng.usize(1..=max_count) {
        let screen = &document.screens()[rng.usize(..document.screens().len())];
        let Some(change) = generate_change(screen, rng) else { continue };
        let is_compatible = |other| !is_conflict(document, &change, other);
        if changes.iter().all(is_compatible) {
            changes.push(change);
        }
    }
    changes
}

fn is_conflict(document: &Document, first: &Change, second: &Change) -> bool {
    let removes = |removal: &Change, other: &Change| {
        let Change::Remove(id) = removal else { return false };
        document.find_node(*id).unwrap().find(other.node().unwrap()).is_some()
    };
    let sets_twice =
        matches!((first, second), (Change::SetRect(a, _), Change::SetRect(b, _)) if a == b);
    sets_twice || removes(first, second) || removes(second, first)
}

fn generate_change(screen: &Screen, rng: &mut Rng) -> Option<Change> {
    let node = rng.choice(Vec::from_iter(screen.walk()))?;
    let parent = screen.find_ancestry(node.id)?.into_iter().rev().nth(1);
    match (parent, rng.u8(..4)) {
        (None, 0) => generate_insertion(screen, screen, None, rng),
        (None, _) => {
            let rect = Rect::new(Point::ORIGIN, screen.size?);
            let [w, h] = [rect.w, rect.h].map(|old| old + Length::from_units(rng.i64(1..40)));
            let resized = screen.computed_fields.restore(rect, Rect { w, h, ..rect });
            (resized != rect).then_some(Change::SetRect(screen.id, resized))
        }
        (Some(_), 0) => Some(Change::Remove(node.id)),
        (Some(parent), 1) => generate_insertion(screen, parent, Some(node), rng),
        (Some(parent), _) => {
            let rect = generate_rect(screen, parent, rng)?;
            let Some(old) = node.rect() else { return Some(Change::SetRect(node.id, rect)) };
            let [x, y, w, h] = [(); 4].map(|()| rng.u8(..3) == 0);
            // Some fields keep their values, and the box still fits its parent's width.
            let rect = ComputedFields { x, y, w, h }.restore(old, rect);
            let rect = node.computed_fields.restore(old, rect);
            let fits = screen.units != Units::GridCells || rect.right() <= parent.size?.w;
            (rect != old && fits).then_some(Change::SetRect(node.id, rect))
        }
    }
}

fn generate_insertion(
    screen: &Screen,
    parent: &Component,
    sibling: Option<&Component>,
    rng: &mut Rng,
) -> Option<Change> {
    let rect = generate_rect(screen, parent, rng)?;
    let is_duplicable = |node: &&Component| {
        node.children.is_empty() && node.computed_fields == ComputedFields::NONE && rng.bool()
    };
    let template = sibling.into_iter().find(is_duplicable);
    let default_kind = Kind::new(if screen.units == Units::GridCells { "stat" } else { "button" });
    let component = Component {
        name: rng.bool().then(|| Name::new("apply-all")),
        label: template.map_or(Some(LABEL.into()), |template| template.label.clone()),
        ..Component::from_rect(template.map_or(default_kind, |node| node.kind.clone()), rect)
    };
    let (index, template) = (rng.usize(..=parent.children.len()), template.map(|node| node.id));
    Some(Change::Insert(Box::new(Insertion { parent: parent.id, index, component, template })))
}

/// A box in whole units inside `parent`. Zero coordinates are common, since some formats omit them.
fn generate_rect(screen: &Screen, parent: &Component, rng: &mut Rng) -> Option<Rect> {
    let Size { w, h } = parent.size.or(screen.size)?;
    let origin = parent.content_origin;
    let [(x, w), (y, h)] = [w - origin.x, h - origin.y].map(|extent| {
        let extent = (extent.hundredths() / 100).max(1);
        let start = if rng.u8(..5) == 0 { 0 } else { rng.i64(0..extent) };
        (start, rng.i64(1..=(extent - start).min(120)))
    });
    Some(Rect::from_units(x, y, w, h).translate(origin))
}
