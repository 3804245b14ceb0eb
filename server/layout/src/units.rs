use crate::{Length, Size};

/// What a screen's numbers count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Units {
    #[default]
    Pixels,
    /// Win32's: a quarter of the font's average character width, and an eighth of its height.
    DialogUnits,
    /// A dashboard's columns and rows.
    GridCells,
}

impl Units {
    pub const ALL: [Self; 3] = [Self::Pixels, Self::DialogUnits, Self::GridCells];

    /// In pixels. MS Shell Dlg at 8 points and 96 DPI has base units of 6 by 13 pixels.
    pub const DIALOG_UNIT_SIZE: [f64; 2] = [6.0 / 4.0, 13.0 / 8.0];

    const MAX_GRID_COLUMNS: Length = Length::from_units(64);

    /// The units of a screen whose format does not state them.
    pub fn infer_from_size(size: Size) -> Self {
        if size.w <= Self::MAX_GRID_COLUMNS { Self::GridCells } else { Self::Pixels }
    }
}
