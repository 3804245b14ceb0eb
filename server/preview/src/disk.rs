//! The host of `reglet preview`: files on disk, with no editor in between.

use std::path::Path;
use std::sync::Arc;

use parking_lot::Mutex;
use reglet_project::{Buffer, DiscoveredFile, Event, FileError, OpenDocument, SourceFile};
use reglet_source::SourceChange;

use crate::file_list::FileList;
use crate::host::{FileChoice, Host, is_same_version};
use crate::previews::Previews;

/// The files at or under one path. A page can open only these, and only by their URIs.
pub struct Disk {
    previews: Arc<Previews>,
    /// Held while a file is read or written, so that an older text never replaces a newer one.
    file_list: Mutex<FileList>,
}

impl Disk {
    pub fn watch(previews: &Arc<Previews>, path: &Path) -> Arc<Self> {
        let (workspace, file_list) = (&previews.shared.workspace, FileList::new(path));
        if path.is_dir() {
            workspace.set_root_directories(vec![file_list.root.clone()]);
        }
        let disk = Arc::new(Self { previews: previews.clone(), file_list: file_list.into() });
        let listener = disk.clone();
        workspace.subscribe(move |event| {
            if matches!(event, Event::Scanned(_)) {
                listener.rescan();
            }
        });
        disk.rescan();
        disk
    }

    /// Lists the files again, and reloads the open ones.
    fn rescan(&self) {
        let (workspace, mut file_list) = (&self.previews.shared.workspace, self.file_list.lock());
        file_list.rescan(&workspace.projects());
        for buffer in workspace.list_buffers() {
            let uri = &buffer.open_document.uri;
            if file_list.find(uri).and_then(|file| self.load(uri, file)).is_err() {
                workspace.close(uri);
            }
        }
        self.previews.notify_changed();
    }

    /// Reads the file, and updates its buffer if the file or a companion has changed.
    fn load(
        &self,
        uri: &str,
        discovered: &DiscoveredFile,
    ) -> Result<(SourceFile, Arc<Buffer>), String> {
        let workspace = &self.previews.shared.workspace;
        let file = SourceFile::read(discovered).map_err(|error| error.to_string())?;
        let file = file.ok_or_else(|| format!("{uri} has no screen"))?;
        let cached = workspace.find_buffer(uri);
        let version = cached.as_ref().map_or(0, |cached| cached.open_document.version + 1);
        let buffer = cached.filter(|cached| is_same_version(cached.document(), &file.document));
        let buffer = buffer.unwrap_or_else(|| {
            let (path, text) = (Some(discovered.path.clone()), file.document.text().into());
            workspace.update(
                uri,
                OpenDocument { uri: uri.into(), path, version, text, edited_line: None },
            )
        });
        Ok((file, buffer))
    }
}

impl Host for Disk {
    fn files(&self) -> Arc<[FileChoice]> {
        self.file_list.lock().choices.clone()
    }

    fn open(&self, uri: &str) -> Result<Arc<Buffer>, String> {
        match self.previews.shared.workspace.find_buffer(uri) {
            Some(buffer) => Ok(buffer),
            None => Ok(self.load(uri, self.file_list.lock().find(uri)?)?.1),
        }
    }

    fn apply(&self, buffer: &Buffer, change: &SourceChange) -> Result<(), String> {
        let (file_list, uri) = (self.file_list.lock(), &buffer.open_document.uri);
        let discovered = file_list.find(uri)?;
        let (file, _) = self.load(uri, discovered)?;
        let saved = match is_same_version(&file.document, buffer.document()) {
            true => file.save(&buffer.document().apply(change)),
            false => {
                Err(FileError::new(&file.name, "not changed, because it was edited meanwhile"))
            }
        };
        saved.map_err(|error| error.to_string())?;
        self.load(uri, discovered).map(drop)
    }

    fn reveal(&self, _: &Buffer, _: usize) {}
}
