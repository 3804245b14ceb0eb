use reglet_layout::{Flags, Kind, Length, NodeId, Rect, Region};
use smol_str::SmolStr;

use crate::geometry::crop_rect;
use crate::outline::Outline;
use crate::skipped::{HIDDEN_LAYERS, SkippedElements};

/// The size of the largest icon, and the height of the tallest one-line control.
pub(super) const MAX_CONTROL_SIZE: Length = Length::from_units(64);
/// The width of a small phone.
pub(super) const MIN_SCREEN_WIDTH: Length = Length::from_units(320);

#[derive(Default)]
pub(crate) struct Layer {
    /// The provisional id that locates it in the file.
    pub id: NodeId,
    pub shape: Shape,
    /// As the tool's layer list shows it.
    pub name: SmolStr,
    pub text: Option<SmolStr>,
    /// In page coordinates, after clipping.
    pub rect: Rect,
    pub paint: Paint,
    /// The area that it paints before clipping. `None` stands for `rect`.
    pub outline: Option<Box<Outline>>,
    pub is_text_left_aligned: bool,
    pub flags: Flags,
    /// From back to front.
    pub children: Vec<Layer>,
    /// Former children that are painted, but are not components.
    pub merged_parts: Vec<Layer>,
}

/// What a layer paints itself, apart from its children.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Paint {
    None,
    StrokeOnly,
    Translucent,
    #[default]
    Opaque,
}

impl Paint {
    /// `fill_opacity` is from 0 to 1.
    pub fn from_style(fill_opacity: f64, has_stroke: bool) -> Self {
        match fill_opacity {
            1.0.. => Self::Opaque,
            opacity if opacity > 0.0 => Self::Translucent,
            _ if has_stroke => Self::StrokeOnly,
            _ => Self::None,
        }
    }
}

#[derive(Clone, Default, PartialEq)]
pub(crate) enum Shape {
    /// An artboard, a window or a device: a screen, unless it is inside one.
    Frame,
    #[default]
    Group,
    /// An area of a page that contains screens.
    Section,
    /// A symbol's master on a page.
    Definition,
    /// The masters of a symbol's variants, side by side.
    VariantSet,
    /// A symbol instance or a stencil, with its type and variant.
    Typed(Kind, Option<Kind>),
    Text,
    Rectangle,
    Ellipse,
    /// Horizontal or vertical.
    Line,
    /// Any other closed shape.
    Path,
    /// A diagonal or freehand line.
    Stroke,
    Image,
}

impl Shape {
    pub fn from_kind(kind: &str) -> Self {
        Self::Typed(Kind::new(kind), None)
    }

    /// A line if `rect` is thin, else itself.
    pub fn detect_line(self, rect: Rect) -> Self {
        let (short, long) = (rect.w.min(rect.h), rect.w.max(rect.h));
        let is_thin = short <= Length::from_units(2).max(long / 40) && short * 4 <= long;
        if is_thin { Self::Line } else { self }
    }
}

impl Layer {
    /// Its name, else its text.
    pub fn get_title(&self) -> &str {
        if self.name.is_empty() { self.text.as_deref().unwrap_or_default() } else { &self.name }
    }

    pub fn compute_union(layers: &[Self]) -> Option<Rect> {
        layers.iter().map(|layer| layer.rect).reduce(Rect::union)
    }

    /// Turns its children into parts of itself, and takes their first text.
    pub(super) fn merge_children(&mut self) {
        let first_text = self.iter_texts().next().cloned();
        self.text = first_text;
        self.merged_parts.append(&mut self.children);
    }

    /// Crops it to `region`, and returns whether any of it remains.
    pub fn clip(&mut self, region: Region, skipped: &mut SkippedElements) -> bool {
        let Some(rect) = crop_rect(self.rect, region) else { return false };
        self.rect = rect;
        clip_layers(&mut self.children, region, self.flags, skipped);
        true
    }

    /// Whether it has no text and no typed shape.
    pub fn is_artwork(&self) -> bool {
        self.walk().all(|layer| {
            layer.text.is_none() && !matches!(layer.shape, Shape::Text | Shape::Typed(..))
        })
    }

    /// Whether it has children, and would fill a small phone.
    pub fn is_screen_sized(&self) -> bool {
        self.rect.w >= MIN_SCREEN_WIDTH
            && self.rect.h >= Length::from_units(480)
            && !self.children.is_empty()
    }

    pub fn is_icon_sized(&self) -> bool {
        self.rect.w.max(self.rect.h) <= MAX_CONTROL_SIZE
    }

    /// Itself and its descendants, from back to front.
    pub(super) fn walk(&self) -> impl Iterator<Item = &Self> {
        let mut stack = vec![self];
        std::iter::from_fn(move || {
            let layer = stack.pop()?;
            stack.extend(layer.children.iter().rev());
            Some(layer)
        })
    }

    pub(super) fn iter_texts(&self) -> impl Iterator<Item = &SmolStr> {
        self.walk().filter_map(|layer| layer.text.as_ref())
    }

    pub(super) fn has_multiple_texts(&self) -> bool {
        self.iter_texts().nth(1).is_some()
    }
}

/// Crops `layers` to `region`, except at the edges that their parent scrolls past.
pub(crate) fn clip_layers(
    layers: &mut Vec<Layer>,
    region: Region,
    parent_flags: Flags,
    skipped: &mut SkippedElements,
) {
    let region = parent_flags.open_edges(region);
    layers.retain_mut(|layer| {
        let is_visible = layer.clip(region, skipped);
        if !is_visible {
            skipped.record(HIDDEN_LAYERS, layer.get_title());
        }
        is_visible
    });
}
