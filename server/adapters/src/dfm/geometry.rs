//! A control's stated bounds, and which of them its library computes.

use reglet_layout::{Axis, ComputedFields, Length, Point, Size};

use super::classes::has_suffix;
use super::control::Control;
use super::form::Key;
use super::literals::{Library, parse_integer};

/// In the order of [`Bounds`].
pub(super) const BOUNDS_KEYS: [Key; 6] =
    [Key::Left, Key::Top, Key::Width, Key::Height, Key::ClientWidth, Key::ClientHeight];

/// The values of [`BOUNDS_KEYS`], where they are stated. `ExplicitLeft` and its kin are not among
/// them: they hold the bounds that a control returns to when its `Align` is cleared.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Bounds(pub [Option<Length>; 6]);

impl Bounds {
    /// `None` if a value is not a number, or is too large.
    pub fn read(control: &Control) -> Option<Self> {
        let mut bounds = Self::default();
        for (value, key) in bounds.0.iter_mut().zip(BOUNDS_KEYS) {
            if let Some(literal) = control.find_value(key) {
                let integer = parse_integer(literal).map(|integer| integer as f64);
                *value = Some(Length::from_f64(integer.or_else(|| literal.parse().ok())?.round())?);
            }
        }
        Some(bounds)
    }

    pub fn has_position(self) -> bool {
        self.0[0].is_some() || self.0[1].is_some()
    }

    /// Lazarus may leave out a zero.
    pub fn get_position(self) -> Point {
        Point { x: self.0[0].unwrap_or_default(), y: self.0[1].unwrap_or_default() }
    }

    pub fn find_size(self) -> Option<Size> {
        Some(Size { w: self.0[2]?.max(Length::ZERO), h: self.0[3]?.max(Length::ZERO) })
    }

    /// Without a form's border and title bar, where the file says how large those are.
    pub fn find_client_size(self) -> Option<Size> {
        Self([None, None, self.0[4].or(self.0[2]), self.0[5].or(self.0[3]), None, None]).find_size()
    }

    /// Where the coordinates of a Lazarus group box's children start: below its caption.
    pub fn compute_client_origin(self) -> Point {
        let [_, _, Some(w), Some(h), Some(client_w), Some(client_h)] = self.0 else {
            return Point::ORIGIN;
        };
        let x = Length::from_units((w - client_w).hundredths() / 200);
        let y = h - client_h - x;
        // A client size can be stale.
        let is_plausible = |length| (Length::ZERO..=Length::from_units(48)).contains(&length);
        if is_plausible(x) && is_plausible(y) { Point { x, y } } else { Point::ORIGIN }
    }
}

/// Fields that no edit can change, and the end of the sentence "… is computed from".
#[derive(Clone, Copy, Default)]
pub(super) struct Constraint {
    pub fields: ComputedFields,
    pub cause: &'static str,
}

impl Constraint {
    pub fn fix_all(cause: &'static str) -> Self {
        Self { fields: ComputedFields::ALL, cause }
    }

    /// Keeps the first cause.
    pub fn add(&mut self, [x, y, w, h]: [bool; 4], cause: &'static str) {
        let old = self.fields;
        self.fields = ComputedFields { x: old.x | x, y: old.y | y, w: old.w | w, h: old.h | h };
        if old == ComputedFields::NONE {
            self.cause = cause;
        }
    }
}

/// The value of `Align`, unless it is `alNone`.
pub(super) fn find_alignment<'a>(control: &Control<'a>) -> Option<&'a str> {
    let class = control.declaration.class();
    let defaults = [
        ("PairSplitter", "alNone"),
        ("Splitter", "alLeft"),
        ("StatusBar", "alBottom"),
        ("TButtonPanel", "alBottom"),
        ("ToolBar", "alTop"),
        ("CoolBar", "alTop"),
        ("THeaderControl", "alTop"),
        ("Wizard", "alClient"),
    ];
    let find_default = || Some(defaults.into_iter().find(|row| has_suffix(class, row.0))?.1);
    let alignment = control.find_value(Key::Align).or_else(find_default);
    alignment.filter(|value| !value.eq_ignore_ascii_case("alNone"))
}

pub(super) fn compute_constraint(control: &Control, library: Library) -> Constraint {
    let mut constraint = Constraint::default();
    if let Some(alignment) = find_alignment(control) {
        // At the right or the bottom, a new size would change the position too.
        let [is_left, is_top] =
            ["alLeft", "alTop"].map(|name| alignment.eq_ignore_ascii_case(name));
        constraint.add([true, true, !is_left, !is_top], "its `Align`");
    }
    if library == Library::Lcl {
        let [(x, w), (y, h)] = Axis::BOTH.map(|axis| find_anchored_fields(control, axis));
        constraint.add([x, y, w, h], "its `AnchorSide` properties");
    }
    let class = control.declaration.class();
    if control.find_boolean(Key::AutoSize).unwrap_or(is_auto_sized_by_default(class, library)) {
        let keeps_width = has_suffix(class, "Edit") || control.has_value(Key::WordWrap, "True");
        constraint.add(
            [false, false, !keeps_width && !has_suffix(class, "ComboBox"), true],
            "its `AutoSize`",
        );
    }
    if library == Library::Vcl
        && control.is_class("TComboBox")
        && !control.has_value(Key::Style, "csSimple")
    {
        constraint.add([false, false, false, true], "its font");
    }
    constraint
}

/// Whether the class changes its size when it is loaded. A Delphi edit does not: it only follows a
/// later change of font.
pub(super) fn is_auto_sized_by_default(class: &str, library: Library) -> bool {
    let classes: &[&str] = match library {
        Library::Vcl => &["TLabel", "TLinkLabel", "TStaticText"],
        Library::Lcl => &[
            "TLabel",
            "TEdit",
            "TComboBox",
            "TCheckBox",
            "TRadioButton",
            "TSpinEdit",
            "TFloatSpinEdit",
        ],
    };
    classes.iter().any(|other| class.eq_ignore_ascii_case(other))
}

/// Whether anchors to other controls compute the position, and the size, on `axis`.
fn find_anchored_fields(control: &Control, axis: Axis) -> (bool, bool) {
    let (start, start_side, start_name, end, end_name) = match axis {
        Axis::X => (Key::AnchorLeft, Key::AnchorLeftSide, "akLeft", Key::AnchorRight, "akRight"),
        Axis::Y => (Key::AnchorTop, Key::AnchorTopSide, "akTop", Key::AnchorBottom, "akBottom"),
    };
    let is_anchored = |key, name, default| {
        control.find_value(key).is_some()
            && control.find_membership(Key::Anchors, name).unwrap_or(default)
    };
    let (has_start, has_end) =
        (is_anchored(start, start_name, true), is_anchored(end, end_name, false));
    (has_start || has_end, has_end || has_start && control.has_value(start_side, "asrCenter"))
}
