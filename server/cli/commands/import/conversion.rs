//! Reads one input, with an importer or with a native format's adapter.

use std::io::Read;
use std::path::Path;

use anyhow::{bail, ensure};
use reglet_formats::{
    ImportError, MAX_IMPORT_BYTES, Skipped, convert_native_screens, import_bytes, import_file,
    may_import, summarize_omissions,
};
use reglet_layout::Screen;
use reglet_project::{
    DiscoveredFile, Projects, SourceFile, find_native_format, may_contain_screens, resolve_path,
};
use reglet_source::Document;

pub struct Conversion {
    pub format_name: String,
    pub screens: Vec<Screen>,
    pub skipped: Vec<Skipped>,
}

pub fn convert_file(path: &Path, projects: &Projects) -> anyhow::Result<Conversion> {
    ensure!(!path.is_dir(), "this is a directory; name the files in it");
    let piped_bytes = read_pipe(path)?;
    let imported =
        piped_bytes.as_ref().map_or_else(|| import_file(path), |bytes| import_bytes(path, bytes));
    let import_error = match imported {
        Ok(imported) => {
            let format_name = imported.format.to_string();
            return Ok(Conversion {
                format_name,
                screens: imported.screens,
                skipped: imported.skipped,
            });
        }
        Err(error) => error,
    };
    let resolved = resolve_path(path);
    let project = projects.find_for_file(&resolved, None);
    let file =
        DiscoveredFile { name: path.into(), path: resolved.into(), project, is_explicit: true };
    let source = match &piped_bytes {
        Some(bytes) => SourceFile::read_stream(&file, &bytes[..]),
        None => SourceFile::read(&file),
    };
    match source {
        Ok(Some(source)) if find_native_format(source.document.format().name()).is_some() => {
            convert_native(source.document)
        }
        // Its extension is a native format's, so the adapter's cause is the more precise.
        Err(error)
            if import_error.is_foreign() && may_contain_screens(path) && !may_import(path) =>
        {
            bail!(error.cause)
        }
        _ => Err(import_error.into()),
    }
}

/// The contents of standard input or a pipe, which cannot be read twice. `None` for a regular file.
fn read_pipe(path: &Path) -> Result<Option<Vec<u8>>, ImportError> {
    let stream: Box<dyn Read> = match path.to_str() {
        Some("-") => Box::new(std::io::stdin().lock()),
        _ if path.is_file() => return Ok(None),
        _ => Box::new(std::fs::File::open(path)?),
    };
    let mut bytes = Vec::new();
    stream.take(MAX_IMPORT_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(Some(bytes))
}

fn convert_native(document: Document) -> anyhow::Result<Conversion> {
    if let Some(error) = document.errors().first() {
        bail!("line {}: {}", document.line_index().line_of(error.span.start) + 1, error.message);
    }
    let (format_name, mut skipped) =
        (document.format().name().into(), summarize_omissions(document.omissions()));
    let mut screens = document.into_screens();
    skipped.extend(convert_native_screens(&mut screens));
    Ok(Conversion { format_name, screens, skipped })
}
