//! Compares the model that changes should give with the one that is parsed.

use reglet_layout::{
    Change, Component, ComputedFields, Kind, Length, NodeId, Point, Rect, Screen, Units,
    find_violations,
};

/// The id of components that are not in a parsed document.
const NEW_ID: NodeId = NodeId(u32::MAX);

/// A component without its nesting, which a move into or out of a frame changes.
#[derive(Debug)]
struct FlatComponent<'a> {
    /// `None` matches any value, here and in `fields`.
    kind: Option<&'a Kind>,
    label: Option<&'a str>,
    /// The absolute x and y, the width and the height.
    fields: [Option<Length>; 4],
}

impl FlatComponent<'_> {
    fn matches(&self, actual: &Self) -> bool {
        let mut fields = self.fields.iter().zip(&actual.fields);
        (self.kind.is_none() || self.kind == actual.kind)
            && self.label == actual.label
            && fields.all(|(own, actual)| own.is_none() || own == actual)
    }
}

/// A copy of `component` with `changes` made to it and its descendants.
pub fn apply_changes(component: &Component, changes: &[Change]) -> Component {
    let mut changed = Component { children: Vec::new(), ..component.clone() };
    for change in changes {
        match *change {
            Change::SetRect(id, rect) if id == component.id && component.is_screen() => {
                changed.size = Some(rect.size());
            }
            Change::SetRect(id, rect) if id == component.id => changed.set_rect(rect),
            _ => {}
        }
    }
    for index in 0..=component.children.len() {
        changed.children.extend(changes.iter().filter_map(|change| match change {
            Change::Insert(new) if (new.parent, new.index) == (component.id, index) => {
                Some(Component { id: NEW_ID, ..new.component.clone() })
            }
            _ => None,
        }));
        let child = component.children.get(index);
        let child = child.filter(|child| !changes.contains(&Change::Remove(child.id)));
        changed.children.extend(child.map(|child| apply_changes(child, changes)));
    }
    changed
}

/// Checks that both screens have the same types, labels and absolute boxes, except for fields that
/// the format's tool computes, and the types of new components.
pub fn compare_screens(expected: &Screen, actual: &Screen) -> Result<(), String> {
    // Grafana moves panels up and down unless they are compact.
    let y = expected.units == Units::GridCells && !is_compact(expected);
    let mut lists = [Vec::new(), Vec::new()];
    let unknown = ComputedFields { y, ..ComputedFields::NONE };
    flatten(expected, Point::ORIGIN, unknown, true, &mut lists[0]);
    flatten(actual, Point::ORIGIN, ComputedFields::NONE, false, &mut lists[1]);
    let [mut expected, mut actual] = lists;
    expected.sort_by_key(|flat| flat.fields.iter().filter(|field| field.is_none()).count());
    expected.retain(|flat| {
        let index = actual.iter().position(|candidate| flat.matches(candidate));
        index.map(|index| actual.remove(index)).is_none()
    });
    match expected.is_empty() && actual.is_empty() {
        true => Ok(()),
        false => Err(format!("expected {expected:?}, but parsed {actual:?}")),
    }
}

fn flatten<'a>(
    component: &'a Component,
    origin: Point,
    inherited: ComputedFields,
    skips_computed: bool,
    output: &mut Vec<FlatComponent<'a>>,
) {
    let own = if skips_computed { component.computed_fields } else { ComputedFields::NONE };
    let is_root = component.is_screen();
    let (x, y) = (inherited.x || own.x && !is_root, inherited.y || own.y && !is_root);
    let position = component.position.map(|position| origin + position);
    let fields = [
        position.map(|position| position.x).filter(|_| !x),
        position.map(|position| position.y).filter(|_| !y),
        component.size.map(|size| size.w).filter(|_| !own.w),
        component.size.map(|size| size.h).filter(|_| !own.h),
    ];
    let kind = (component.id != NEW_ID).then_some(&component.kind);
    output.push(FlatComponent { kind, label: component.label.as_deref(), fields });
    for child in &component.children {
        let inherited = ComputedFields { x, y, ..ComputedFields::NONE };
        flatten(child, position.unwrap_or(origin), inherited, skips_computed, output);
    }
}

/// Whether the screen is flat, has no overlap, and no panel has free space directly above it.
fn is_compact(screen: &Screen) -> bool {
    let rects = Vec::from_iter(screen.children.iter().filter_map(Component::rect));
    let is_supported = |rect: &Rect| {
        let mut above = rects.iter().filter(|other| other.bottom() == rect.y);
        rect.y == Length::ZERO
            || above.any(|other| other.x < rect.right() && rect.x < other.right())
    };
    let mut numbered = screen.clone();
    numbered.assign_ids(NodeId(0));
    screen.children.iter().all(|child| child.children.is_empty() && child.rect().is_some())
        && rects.iter().all(is_supported)
        && find_violations(&numbered).is_empty()
}
