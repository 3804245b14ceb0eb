use std::io::{Cursor, Read};

use zip::ZipArchive;

use crate::detection::FIG_HINT;
use crate::error::ImportError;
use crate::limits;

/// Of the JSON. Images are never decompressed.
const MAX_DECOMPRESSED_BYTES: u64 = 256 << 20;

pub(super) struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    decompressed_bytes: u64,
}

impl<'a> Archive<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, ImportError> {
        let zip = ZipArchive::new(Cursor::new(bytes)).map_err(|error| {
            ImportError::Invalid(format!("the archive is truncated or corrupt: {error}"))
        })?;
        if zip.index_for_name("canvas.fig").is_some() {
            return Err(ImportError::Foreign(Some(FIG_HINT)));
        }
        zip.index_for_name("document.json").ok_or(ImportError::Foreign(None))?;
        Ok(Self { zip, decompressed_bytes: 0 })
    }

    pub fn read_text(&mut self, path: &str) -> Result<String, ImportError> {
        let create_error = |cause: &dyn std::fmt::Display| {
            ImportError::from_untrusted(format_args!(
                "{path:?} in the archive cannot be read: {cause}"
            ))
        };
        let mut file = self.zip.by_name(path).map_err(|error| create_error(&error))?;
        let declared_size = file.size();
        self.decompressed_bytes = self.decompressed_bytes.saturating_add(declared_size);
        limits::check_decompressed_size(self.decompressed_bytes, MAX_DECOMPRESSED_BYTES)?;
        let mut text = String::with_capacity(declared_size as usize);
        // The reader fails as soon as it exceeds the declared size.
        file.read_to_string(&mut text).map_err(|error| create_error(&error))?;
        Ok(text)
    }
}
