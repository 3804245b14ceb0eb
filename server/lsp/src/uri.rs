//! URIs are normalised on the way in, and answered in the client's own spelling.

use std::path::{Path, PathBuf};

use reglet_project::{Buffer, resolve_path};
use url::Url;

use crate::lsp::Uri;

pub(crate) fn decode_file_path(uri: &Uri) -> Option<PathBuf> {
    Url::parse(uri.as_ref()).ok().filter(|url| url.scheme() == "file")?.to_file_path().ok()
}

/// The same for every spelling of one URI.
pub(crate) fn compute_key(uri: &Uri) -> String {
    decode_file_path(uri).map_or_else(|| uri.to_string(), |path| path.to_string_lossy().into())
}

/// The file's real path. `None` for an untitled buffer, or any other scheme.
pub(crate) fn to_path(uri: &Uri) -> Option<PathBuf> {
    decode_file_path(uri).map(|path| resolve_path(&path))
}

pub(crate) fn from_buffer(buffer: &Buffer) -> Uri {
    Uri::from(&*buffer.open_document.uri)
}

pub(crate) fn from_path(path: &Path) -> Uri {
    Url::from_file_path(path)
        .map_or_else(|()| path.to_string_lossy().into(), |url| url.as_str().into())
}
