use reglet_layout::{Flags, naming};
use serde::Deserialize;
use smol_str::SmolStr;

use super::style::Style;
use crate::bounded_list::BoundedList;
use crate::drawing::Paint;
use crate::geometry::{Bounds, Transform};
use crate::lazy_value::LazyValue;

/// The bits of `resizing_constraint` that are set if no edge is pinned.
const UNPINNED_EDGES: u8 = 0b10_1101;

#[derive(Default, Deserialize)]
#[serde(default, bound = "'de: 'a", rename_all = "camelCase")]
pub(super) struct Node<'a> {
    #[serde(rename = "_class")]
    pub class: LazyValue<'a>,
    #[serde(rename = "do_objectID")]
    pub id: LazyValue<'a>,
    pub name: LazyValue<'a>,
    is_visible: LazyValue<'a>,
    /// In the parent's coordinates, before rotation.
    pub frame: Bounds,
    /// In degrees, anticlockwise.
    rotation: LazyValue<'a>,
    is_flipped_horizontal: LazyValue<'a>,
    is_flipped_vertical: LazyValue<'a>,
    pub fixed_radius: LazyValue<'a>,
    pub has_clipping_mask: LazyValue<'a>,
    pub should_break_mask_chain: LazyValue<'a>,
    /// Since Sketch 2025: 0 is a group, 1 a frame, 2 a graphic, 3 a variant set and 4 a section.
    pub group_behavior: LazyValue<'a>,
    /// 0 is the default, 1 clips and 2 does not.
    clipping_behavior: LazyValue<'a>,
    /// Bit 0 is horizontal, and bit 1 vertical.
    prototype_scrolling: LazyValue<'a>,
    is_fixed_to_viewport: LazyValue<'a>,
    resizing_constraint: LazyValue<'a>,
    group_layout: LazyValue<'a>,
    flex_item: Option<FlexItem<'a>>,
    style: Option<Style<'a>>,
    attributed_string: Option<AttributedString<'a>>,
    /// `{{x, y}, {width, height}}`
    glyph_bounds: LazyValue<'a>,
    #[serde(rename = "symbolID")]
    pub symbol_id: LazyValue<'a>,
    pub override_values: BoundedList<Override<'a>>,
    pub layers: BoundedList<Node<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound = "'de: 'a", rename_all = "camelCase")]
struct FlexItem<'a> {
    ignore_layout: LazyValue<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound = "'de: 'a")]
struct AttributedString<'a> {
    string: LazyValue<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound = "'de: 'a", rename_all = "camelCase")]
pub(super) struct Override<'a> {
    /// The ids down to a layer, then `_` and the property.
    pub override_name: LazyValue<'a>,
    pub value: LazyValue<'a>,
}

impl Node<'_> {
    pub fn is_hidden(&self) -> bool {
        matches!(self.is_visible.as_raw(), "false" | "0")
            || self.style.as_ref().is_some_and(|style| style.get_opacity() == 0.0)
    }

    /// Old files keep the text in a binary archive, but the layer is named after it.
    pub fn get_label(&self) -> Option<SmolStr> {
        let string = self.attributed_string.as_ref().map(|attributed| attributed.string);
        let string = string.filter(|string| !string.as_raw().is_empty()).unwrap_or(self.name);
        naming::create_label(&string.to_text())
    }

    /// Artboards and frames clip by default. Groups and symbol masters do not.
    pub fn clips_children(&self) -> bool {
        let is_frame =
            self.class.to_text() == "artboard" || matches!(self.group_behavior.as_raw(), "1" | "2");
        match self.clipping_behavior.as_raw() {
            "1" => is_frame || self.class.to_text() == "symbolMaster",
            "2" => false,
            _ => is_frame && self.class.to_text() != "symbolMaster",
        }
    }

    pub fn has_custom_constraints(&self) -> bool {
        self.resizing_constraint
            .parse::<u8>()
            .is_some_and(|bits| bits & UNPINNED_EDGES != UNPINNED_EDGES)
    }

    /// Whether it has a stack layout or a smart layout.
    pub fn has_auto_layout(&self) -> bool {
        self.group_layout.is_truthy() && !self.group_layout.as_raw().contains("FreeformGroupLayout")
    }

    pub fn get_flags(&self) -> Flags {
        let scrolling: u8 = self.prototype_scrolling.parse().unwrap_or_default();
        let ignores_layout =
            self.flex_item.as_ref().is_some_and(|item| item.ignore_layout.is_truthy());
        let overlay = ignores_layout || self.is_fixed_to_viewport.is_truthy();
        Flags { overlay, scroll: scrolling & 2 != 0, scroll_x: scrolling & 1 != 0 }
    }

    /// `None` if it has no style.
    pub fn compute_paint(&self) -> Option<Paint> {
        self.style.as_ref().map(Style::compute_paint)
    }

    /// From its own coordinates to its parent's.
    pub fn compute_transform(&self) -> Transform {
        let flips =
            [self.is_flipped_horizontal, self.is_flipped_vertical].map(LazyValue::is_truthy);
        let radians = -self.rotation.to_number().unwrap_or_default().to_radians();
        Transform::from_frame(self.frame, radians, flips)
    }

    pub fn parse_glyph_bounds(&self) -> Option<Bounds> {
        let text = self.glyph_bounds.to_text();
        let parse_number = |part: &str| part.trim_matches(['{', '}', ' ']).parse().ok();
        let numbers: Vec<f64> = text.split(',').map(parse_number).collect::<Option<_>>()?;
        Some(Bounds::from(*numbers.as_array::<4>()?)).filter(|bounds| bounds.to_rect().is_some())
    }
}
