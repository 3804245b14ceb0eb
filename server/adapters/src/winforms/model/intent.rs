//! Recognizes the ways in which designers stack controls on purpose.

use reglet_layout::{Length, Point, Rect, Size};

use crate::tree::Node;
use crate::winforms::classes::Role;
use crate::winforms::code_behind::RuntimeChange;
use crate::winforms::form::{Control, NodeData};
use crate::winforms::properties::Dock;

/// A control that ends within this distance of a container's top is part of its caption.
const CAPTION_HEIGHT: Length = Length::from_units(24);
/// Two different user controls of at least this area, in one box, are alternative pages.
const MIN_PAGE_SIZE: Size = Size::from_units(200, 100);

#[derive(Clone, Copy)]
pub enum Intent {
    FrontIsOverlay,
    BackIsBackground,
    BackIsAlternative,
}

/// One of two overlapping siblings.
pub struct Layer<'a> {
    pub node: &'a Node<NodeData>,
    pub control: &'a Control,
    pub type_name: &'a str,
    pub rect: Rect,
}

/// From the two controls' classes and boxes.
pub fn infer_designed_intent(front: &Layer, back: &Layer) -> Option<Intent> {
    // Docking separates controls, whatever boxes were recorded, unless the back one fills.
    match (front.control.get_dock(), back.control.get_dock()) {
        (Dock::Fill, Dock::Fill) => return Some(Intent::BackIsAlternative),
        (Dock::Fill | Dock::Edge, Dock::Edge) => return Some(Intent::FrontIsOverlay),
        _ => {}
    }
    if are_pages(front, back) {
        return Some(Intent::BackIsAlternative);
    }
    if covers_child(front.rect, back.node, back.rect.position()) {
        return None;
    }
    let (front_area, back_area) = (front.rect.size().area(), back.rect.size().area());
    let shared_area = front.rect.intersection(back.rect)?.size().area();
    let is_inside = shared_area * 4 >= front_area * 3 && front_area < back_area;
    let is_small = shared_area * 2 > front_area && front_area * 4 <= back_area;
    let has_outline = back.control.properties.has_border || back.control.properties.has_background;
    let is_in_caption =
        front.rect.bottom() <= back.rect.y + CAPTION_HEIGHT && front_area * 4 <= back_area;
    let is_at_right_end = back.rect.right() - front.rect.right() < back.rect.h;
    let is_indicator =
        matches!(front.control.class.kind, "label" | "link" | "image" | "progress" | "custom");
    let text = back.control.properties.text.as_deref().unwrap_or_default().trim();
    let has_gap = text.contains("    ") || text.contains('\n');
    match (back.control.class.role, back.control.class.kind) {
        (Role::Panel | Role::LayoutPanel, _) if !has_outline && !back.node.children.is_empty() => {
            Some(Intent::BackIsBackground)
        }
        (Role::GroupBox | Role::TabControl, _) if is_in_caption => Some(Intent::FrontIsOverlay),
        (Role::Panel | Role::LayoutPanel | Role::GroupBox | Role::Picture, _) if is_inside => {
            Some(Intent::BackIsBackground)
        }
        (Role::Label, _) if is_inside && back.node.component.label.is_none() => {
            Some(Intent::BackIsBackground)
        }
        // A field inside a sentence, in a gap or beside a short line.
        (Role::Label | Role::Toggle, _)
            if has_gap && front.rect.x > back.rect.x && front.rect.w < back.rect.w =>
        {
            Some(Intent::FrontIsOverlay)
        }
        // A tool on a map or a viewer.
        (Role::Strip, _) | (_, "custom") if is_small => Some(Intent::FrontIsOverlay),
        // A button that clears a field, or an icon that marks it.
        (Role::SingleLine, _) if is_small && is_at_right_end && front.rect.w <= back.rect.h * 2 => {
            Some(Intent::FrontIsOverlay)
        }
        // A placeholder, or a busy indicator.
        (_, "list" | "table" | "tree" | "progress") if is_small && is_indicator => {
            Some(Intent::FrontIsOverlay)
        }
        _ => None,
    }
}

/// From what the hand-written code does with the two controls.
pub fn infer_runtime_intent(
    front: RuntimeChange,
    back: RuntimeChange,
    is_mostly_covered: bool,
) -> Option<Intent> {
    let is_moved = |change: RuntimeChange| change.position || change.width || change.height;
    let is_switched = front.visibility && back.visibility || back.z_order;
    if is_switched && is_mostly_covered {
        Some(Intent::BackIsAlternative)
    } else if front.visibility || front.z_order || is_moved(front) {
        Some(Intent::FrontIsOverlay)
    } else {
        // A control that is only shown behind one that stays is never seen whole.
        (back.z_order || back.position || is_moved(back) && !is_mostly_covered)
            .then_some(Intent::BackIsBackground)
    }
}

/// A wizard's steps, which a program can switch through a list that names none of them.
fn are_pages(front: &Layer, back: &Layer) -> bool {
    let is_page =
        |layer: &Layer| layer.control.class.kind == "custom" || !layer.node.children.is_empty();
    let is_copy = front.node.children.is_empty() && front.type_name == back.type_name;
    is_page(front)
        && is_page(back)
        && !is_copy
        && front.rect.iou(back.rect) > 0.8
        && front.rect.size().area() >= MIN_PAGE_SIZE.area()
}

/// Whether `rect` covers a control inside `container`, whose position is `origin`.
fn covers_child(rect: Rect, container: &Node<NodeData>, origin: Point) -> bool {
    container.children.iter().any(|child| {
        let Some((painted, position)) =
            child.component.painted_rect().zip(child.component.position)
        else {
            return false;
        };
        painted.translate(origin).overlaps(rect)
            && (child.children.is_empty() || covers_child(rect, child, origin + position))
    })
}
