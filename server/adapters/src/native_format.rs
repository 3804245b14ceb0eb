use reglet_layout::{Screen, Units};
use reglet_source::{SourceFormat, UnsupportedChange};

/// Another tool's format, in which Reglet can also write new files.
pub trait NativeFormat: SourceFormat {
    fn units(&self) -> Units {
        Units::Pixels
    }

    /// The files that the tool needs to load `screen`, whose components are all placed. The first
    /// holds the screen, and the others are its companions. Geometry is converted from
    /// `screen.units`.
    fn export(&self, screen: &Screen) -> Result<Vec<ExportedFile>, UnsupportedChange>;
}

pub struct ExportedFile {
    /// Without a directory.
    pub file_name: String,
    pub bytes: Vec<u8>,
}
