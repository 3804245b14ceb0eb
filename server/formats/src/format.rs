use std::fmt;
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Sketch,
    Figma,
    Drawio,
    Excalidraw,
    Rico,
    Coco,
    /// Reglet's exported JSON.
    Reglet,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Sketch => "Sketch",
            Self::Figma => "Figma",
            Self::Drawio => "draw.io",
            Self::Excalidraw => "Excalidraw",
            Self::Rico => "Rico",
            Self::Coco => "COCO",
            Self::Reglet => "Reglet JSON",
        })
    }
}

const EXTENSIONS: [&str; 9] = [
    ".drawio.svg",
    ".drawio.xml",
    ".excalidraw.json",
    ".dio",
    ".drawio",
    ".excalidraw",
    ".json",
    ".sketch",
    ".xml",
];

/// Whether `path` has the extension of an importable format. The file may still be foreign.
pub fn may_import(path: &Path) -> bool {
    strip_extension(path).is_some()
}

/// The file name without its extension, which may have two parts.
pub fn get_file_stem(path: &Path) -> &str {
    strip_extension(path).or_else(|| path.file_stem()?.to_str()).unwrap_or_default()
}

fn strip_extension(path: &Path) -> Option<&str> {
    let name = path.file_name()?.to_str()?;
    EXTENSIONS.iter().find_map(|extension| {
        let (stem, suffix) = name.split_at_checked(name.len().checked_sub(extension.len())?)?;
        suffix.eq_ignore_ascii_case(extension).then_some(stem)
    })
}
