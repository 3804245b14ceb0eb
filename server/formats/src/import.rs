use std::fs::File;
use std::io::Read;
use std::path::Path;

use reglet_layout::{Screen, assign_ids};
use reglet_source::NodeSource;

use crate::context::ImportContext;
use crate::detection::detect_format;
use crate::error::ImportError;
use crate::format::{Format, get_file_stem};
use crate::limits::{self, MAX_IMPORT_BYTES};
use crate::normalize::normalize_screens;
use crate::skipped::Skipped;
use crate::{coco, drawio, excalidraw, figma, json, rico, sketch};

#[derive(Debug)]
pub struct Imported {
    pub format: Format,
    /// They print as a valid `.layout` file, and their ids are assigned.
    pub screens: Vec<Screen>,
    pub skipped: Vec<Skipped>,
    /// `None` for an archive, which has no text.
    pub source: Option<ImportedSource>,
}

/// The text of an imported file, and the position of each node in it.
#[derive(Debug, Default)]
pub struct ImportedSource {
    /// Decoded, and without a byte-order mark.
    pub text: String,
    /// Indexed by `NodeId`.
    pub nodes: Vec<NodeSource>,
}

pub fn import_file(path: &Path) -> Result<Imported, ImportError> {
    let file = File::open(path)?;
    limits::check_file_size(file.metadata()?.len())?;
    let mut bytes = Vec::new();
    file.take(MAX_IMPORT_BYTES + 1).read_to_end(&mut bytes)?;
    import_bytes(path, &bytes)
}

/// Detects the format from `bytes`. `path` only supplies the name of unnamed screens.
pub fn import_bytes(path: &Path, bytes: &[u8]) -> Result<Imported, ImportError> {
    limits::check_file_size(bytes.len() as u64)?;
    crate::bounded_list::reset_item_count();
    let (format, text) = detect_format(bytes)?;
    let mut context = ImportContext::new(&text);
    let mut screens = match format {
        Format::Sketch => sketch::read_screens(bytes, &mut context.skipped),
        Format::Figma => figma::read_screens(&mut context),
        Format::Drawio => drawio::read_screens(&mut context),
        Format::Excalidraw => excalidraw::read_screens(&mut context),
        Format::Rico => rico::read_screens(&mut context),
        Format::Coco => coco::read_screens(&mut context),
        Format::Reglet => json::read_screens(&mut context),
    }?;
    if format != Format::Reglet {
        if screens.is_empty() {
            return Err(create_no_screen_error(format, &context.skipped.into_list()));
        }
        normalize_screens(&mut screens, get_file_stem(path), &mut context.skipped);
    }
    limits::check_screens(&screens)?;
    let nodes = context.list_node_sources(&screens);
    assign_ids(&mut screens);
    let skipped = context.skipped.into_list();
    let source = (!text.is_empty()).then(|| ImportedSource { text: text.into_owned(), nodes });
    Ok(Imported { format, screens, skipped, source })
}

fn create_no_screen_error(format: Format, skipped: &[Skipped]) -> ImportError {
    let details: String = skipped.iter().map(|skipped| format!("; left out {skipped}")).collect();
    ImportError::Invalid(format!("this {format} file contains no screen{details}"))
}
