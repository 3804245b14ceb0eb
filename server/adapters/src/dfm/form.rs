//! The syntax tree of a form file: its objects and their properties, as spans.

use std::ops::Range;

use reglet_source::Span;

macro_rules! define_keys {
    ($($key:ident = $name:literal,)*) => {
        /// A property that affects the model.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Key { $($key,)* }

        impl Key {
            /// Property names are case-insensitive.
            pub fn from_name(name: &str) -> Option<Self> {
                $(if name.eq_ignore_ascii_case($name) { return Some(Self::$key); })*
                None
            }

            pub fn name(self) -> &'static str {
                match self { $(Self::$key => $name,)* }
            }
        }
    };
}

define_keys! {
    Left = "Left", Top = "Top", Width = "Width", Height = "Height",
    ClientWidth = "ClientWidth", ClientHeight = "ClientHeight",
    Caption = "Caption", TextHint = "TextHint", Action = "Action", ShowAccelChar = "ShowAccelChar",
    TabOrder = "TabOrder", Visible = "Visible", Style = "Style", Associate = "Associate",
    Align = "Align", Anchors = "Anchors", AutoSize = "AutoSize", ChildLayout = "ChildSizing.Layout",
    AnchorLeft = "AnchorSideLeft.Control", AnchorRight = "AnchorSideRight.Control",
    AnchorTop = "AnchorSideTop.Control", AnchorBottom = "AnchorSideBottom.Control",
    AnchorLeftSide = "AnchorSideLeft.Side", AnchorTopSide = "AnchorSideTop.Side",
    AutoScroll = "AutoScroll",
    HorizontalRange = "HorzScrollBar.Range", VerticalRange = "VertScrollBar.Range",
    ActivePage = "ActivePage", ActiveCard = "ActiveCard", PageIndex = "PageIndex",
    TabVisible = "TabVisible", ShowTabs = "ShowTabs", TabPosition = "TabPosition",
    FontHeight = "Font.Height", FontStyle = "Font.Style",
    Alignment = "Alignment", Layout = "Layout", WordWrap = "WordWrap",
    BevelOuter = "BevelOuter", BrushStyle = "Brush.Style",
    LclVersion = "LCLVersion",
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Keyword {
    Object,
    /// Overrides the object of that name in an ancestor form or frame.
    Inherited,
    /// An instance of a frame.
    Inline,
}

#[derive(Default)]
pub(super) struct Form {
    /// In preorder. The first is the root.
    pub objects: Vec<Object>,
    pub properties: Vec<Property>,
}

pub(super) struct Object {
    pub keyword: Keyword,
    /// Empty if it has none.
    pub name: Span,
    pub class: Span,
    /// From the keyword to the class, or to the child index after it.
    pub header: Span,
    /// From the keyword to `end`.
    pub range: Span,
    pub properties: Range<usize>,
    /// Bit `key as u8` is set if it has that property.
    pub key_bits: u64,
    /// The index after its last descendant.
    pub subtree_end: usize,
}

pub(super) struct Property {
    pub key: Option<Key>,
    pub name: Span,
    pub value: Span,
}

impl Property {
    pub fn range(&self) -> Span {
        self.name.cover(self.value)
    }
}

/// An object, with the file that declares it.
#[derive(Clone, Copy)]
pub(super) struct Declaration<'a> {
    pub text: &'a str,
    pub form: &'a Form,
    pub index: usize,
}

impl<'a> Declaration<'a> {
    pub fn object(self) -> &'a Object {
        &self.form.objects[self.index]
    }

    pub fn name(self) -> &'a str {
        self.object().name.of(self.text)
    }

    /// As the file spells it.
    pub fn get_keyword(self) -> &'a str {
        self.object().header.of(self.text).split_ascii_whitespace().next().unwrap_or_default()
    }

    pub fn class(self) -> &'a str {
        self.object().class.of(self.text)
    }

    pub fn properties(self) -> &'a [Property] {
        &self.form.properties[self.object().properties.clone()]
    }

    /// The last assignment, which is the one that takes effect.
    pub fn find_property(self, key: Key) -> Option<&'a Property> {
        if self.object().key_bits & 1 << key as u8 == 0 {
            return None;
        }
        self.properties().iter().rfind(|property| property.key == Some(key))
    }

    pub fn find_value(self, key: Key) -> Option<&'a str> {
        Some(self.find_property(key)?.value.of(self.text))
    }

    pub fn iter_children(self) -> impl Iterator<Item = Self> {
        let first = Self { index: self.index + 1, ..self };
        let is_inside = move |child: &Self| child.index < self.object().subtree_end;
        std::iter::successors(Some(first).filter(is_inside), move |child| {
            Some(Self { index: child.object().subtree_end, ..self }).filter(is_inside)
        })
    }

    /// Itself and its descendants.
    pub fn iter_subtree(self) -> impl Iterator<Item = Self> {
        (self.index..self.object().subtree_end).map(move |index| Self { index, ..self })
    }
}
