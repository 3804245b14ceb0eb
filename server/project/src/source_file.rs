use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::Encoding;
use reglet_formats::{import_bytes, import_file, may_import};
use reglet_layout::Change;
use reglet_source::{Document, ParseContext, SourceFormat};

use crate::config::Settings;
use crate::discovery::DiscoveredFile;
use crate::error::FileError;
use crate::formats::{self, DiskReader, ParsedBytes};
use crate::project::Project;
use crate::storage::{self, MODIFIED_MESSAGE, Precondition, StagedWrite};

/// How much of a file past the size limit is read, to tell whether it is in a native format.
const PROBE_BYTES: u64 = 1 << 20;

/// A file with screens, in any format, that has been read and parsed.
pub struct SourceFile {
    /// As the user named it, for messages.
    pub name: PathBuf,
    /// Absolute: its identity in a library.
    pub path: Arc<Path>,
    pub project: Arc<Project>,
    pub settings: Settings,
    pub document: Document,
    /// `None` for a format that Reglet only reads.
    encoding: Option<&'static Encoding>,
}

impl SourceFile {
    /// `None` for another program's file that the user did not name, such as `package.json`.
    pub fn read(file: &DiscoveredFile) -> Result<Option<Self>, FileError> {
        match storage::read_bytes(&file.path) {
            Ok(bytes) => Self::parse(file, &bytes),
            Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
                Self::read_oversized(file, &error)
            }
            Err(error) => Err(FileError::from_io(&file.name, &error)),
        }
    }

    /// Reads a stream, such as standard input, as if it were `file`.
    pub fn read_stream(
        file: &DiscoveredFile,
        stream: impl Read,
    ) -> Result<Option<Self>, FileError> {
        let bytes = storage::read_stream(stream, 0);
        Self::parse(file, &bytes.map_err(|error| FileError::from_io(&file.name, &error))?)
    }

    fn parse(file: &DiscoveredFile, bytes: &[u8]) -> Result<Option<Self>, FileError> {
        let settings = file.project.resolve_settings(&file.path);
        let create_context = || {
            ParseContext::new(
                Some(file.path.clone()),
                settings.catalogue.clone(),
                Some(Arc::new(DiskReader)),
            )
        };
        // A link's extension counts if its target has none that is known.
        let path = if formats::may_contain_screens(&file.path) { &*file.path } else { &file.name };
        let mut parsed = formats::parse_by_extension(path, bytes, &create_context);
        if parsed.is_none()
            && file.is_explicit
            && !formats::may_contain_screens(path)
            && !may_import(path)
        {
            parsed = formats::parse_by_contents(bytes, &create_context);
        }
        if parsed.is_none() && allows_import(file) {
            let imported = formats::import_read_only(import_bytes(path, bytes));
            parsed = imported.map_err(|error| FileError::new(&file.name, error))?;
        }
        Self::from_parsed(file, settings, parsed)
    }

    /// Designs have a higher size limit, and other programs' files have none.
    fn read_oversized(file: &DiscoveredFile, error: &io::Error) -> Result<Option<Self>, FileError> {
        let mut prefix = Vec::new();
        let probed =
            File::open(&file.path).and_then(|open| open.take(PROBE_BYTES).read_to_end(&mut prefix));
        let is_native = || {
            formats::iter_formats_for(&file.path).any(|format| format.may_contain_screens(&prefix))
        };
        let may_skip = !file.is_explicit || may_import(&file.path);
        if probed.is_err() || !may_skip || formats::is_layout(&file.path) || is_native() {
            return Err(FileError::from_io(&file.name, error));
        }
        let imported =
            allows_import(file).then(|| formats::import_read_only(import_file(&file.path)));
        let parsed = imported.transpose().map_err(|error| FileError::new(&file.name, error))?;
        Self::from_parsed(file, file.project.resolve_settings(&file.path), parsed.flatten())
    }

    fn from_parsed(
        file: &DiscoveredFile,
        settings: Settings,
        parsed: Option<ParsedBytes>,
    ) -> Result<Option<Self>, FileError> {
        let Some(ParsedBytes { document, encoding }) = parsed else {
            let cause =
                "this is not a layout, a native file with a screen, or a design that Reglet reads";
            return if file.is_explicit {
                Err(FileError::new(&file.name, cause))
            } else {
                Ok(None)
            };
        };
        let DiscoveredFile { name, path, project, .. } = file.clone();
        Ok(Some(Self { name, path, project, settings, document, encoding }))
    }

    /// Whether it is in a format that Reglet only reads, such as Figma's.
    pub fn is_read_only(&self) -> bool {
        self.encoding.is_none()
    }

    /// `text` in this file's encoding.
    pub fn encode(&self, text: &str) -> Result<Vec<u8>, FileError> {
        let encoded = self.document.format().encode(text, self.get_encoding()?);
        encoded.map_err(|error| FileError::new(&self.name, error))
    }

    /// Refuses a file that was not wholly parsed, since an edit to it would rest on a guess.
    pub fn ensure_editable(&self) -> Result<(), FileError> {
        self.get_encoding()?;
        if let Some(error) = self.document.errors().first() {
            let line = self.document.line_index().line_of(error.span.start) + 1;
            let cause = format!("not changed, because of line {line}: {}", error.message);
            return Err(FileError::new(&self.name, cause));
        }
        if !self.project.problems.is_empty() {
            return Err(FileError::new(&self.name, "not changed, because reglet.toml has errors"));
        }
        Ok(())
    }

    /// The document with `changes` made, and what is left for the user to do. Nothing is written.
    pub fn apply_changes(&self, changes: &[Change]) -> Result<(Document, Vec<String>), FileError> {
        self.ensure_editable()?;
        let change = self.document.compute_edits(changes);
        let change =
            change.map_err(|error| FileError::new(&self.name, format!("not changed: {error}")))?;
        Ok((self.document.apply(&change), change.notes))
    }

    /// Writes `edited` and the companions that it changed. If any of those files has changed on
    /// disk since it was read, none is written.
    pub fn save(&self, edited: &Document) -> Result<(), FileError> {
        commit_all(self.stage(edited)?)
    }

    fn stage(&self, edited: &Document) -> Result<Vec<(PathBuf, StagedWrite)>, FileError> {
        self.ensure_editable()?;
        let companions = edited.context().list_companions();
        let companions = companions
            .iter()
            .map(|file| (&*file.path, &*file.path, &*file.original_text, &*file.text));
        let own = (&*self.name, &*self.path, self.document.text(), edited.text());
        let changed = companions.chain([own]).filter(|(_, _, old, new)| old != new);
        changed
            .map(|(name, path, old, new)| match stage_text(edited.format(), path, old, new) {
                Ok(staged) => Ok((name.into(), staged)),
                Err(error) => Err(FileError::from_io(name, &error)),
            })
            .collect()
    }

    fn get_encoding(&self) -> Result<&'static Encoding, FileError> {
        self.encoding.ok_or_else(|| {
            let format = self.document.format().name();
            FileError::new(
                &self.name,
                format!(
                    "the `{format}` format is read-only; convert the file with `reglet import`"
                ),
            )
        })
    }
}

/// Designs are read only if the user names them, or `include` does.
fn allows_import(file: &DiscoveredFile) -> bool {
    file.is_explicit || file.project.includes_design(&file.path)
}

fn stage_text(
    format: &dyn SourceFormat,
    path: &Path,
    old: &str,
    new: &str,
) -> io::Result<StagedWrite> {
    let bytes = storage::read_bytes(path)?;
    let decoded = format.decode(&bytes);
    if decoded.text != old {
        return Err(io::Error::other(MODIFIED_MESSAGE));
    }
    if format.encode(old, decoded.encoding).ok().is_none_or(|encoded| encoded != bytes) {
        let encoding = decoded.encoding.name();
        return Err(io::Error::other(format!(
            "not changed, because decoding and encoding it as {encoding} would alter other bytes"
        )));
    }
    let encoded = format.encode(new, decoded.encoding).map_err(io::Error::other)?;
    StagedWrite::new(path, &encoded, Precondition::Contents(bytes))
}

fn commit_all(writes: Vec<(PathBuf, StagedWrite)>) -> Result<(), FileError> {
    for (name, write) in &writes {
        write.verify().map_err(|error| FileError::from_io(name, &error))?;
    }
    writes.into_iter().try_for_each(|(name, write)| {
        write.commit().map_err(|error| FileError::from_io(name, &error))
    })
}

#[cfg(test)]
mod tests {
    use std::fs;

    use reglet_layout::{NodeId, Rect};

    use super::*;
    use crate::Projects;

    #[test]
    fn a_save_by_another_program_during_a_slow_write_is_kept() {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("a.layout");
        fs::write(&path, "screen s 99x99 {\n  box\n}\n").unwrap();
        let file = SourceFile::read(&Projects::default().scan(&path).files[0]).unwrap().unwrap();
        let change = Change::SetRect(NodeId(1), Rect::from_units(0, 0, 9, 9));
        let staged = file.stage(&file.apply_changes(&[change]).unwrap().0).unwrap();

        fs::write(&path, "// the editor's text\n").unwrap();
        assert_eq!(commit_all(staged).unwrap_err().cause, MODIFIED_MESSAGE);
        assert_eq!(fs::read_to_string(&path).unwrap(), "// the editor's text\n");
        assert_eq!(fs::read_dir(directory.path()).unwrap().count(), 1);
    }
}
