use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::read::DeflateDecoder;
use percent_encoding::percent_decode;

use crate::error::ImportError;
use crate::limits;

/// Over all the pages of a file.
const MAX_DECOMPRESSED_BYTES: u64 = 64 << 20;

#[derive(Default)]
pub(super) struct Decompressor {
    decompressed_bytes: u64,
}

impl Decompressor {
    /// A compressed page is percent-encoded, deflated, then in Base64.
    pub fn decompress_page(&mut self, base64_text: &str) -> Result<String, ImportError> {
        let create_error =
            || ImportError::Invalid("a compressed page is truncated or corrupt".into());
        let deflated = STANDARD.decode(base64_text).map_err(|_| create_error())?;
        let mut decoder = DeflateDecoder::new(&deflated[..])
            .take(MAX_DECOMPRESSED_BYTES - self.decompressed_bytes + 1);
        let mut encoded = Vec::new();
        self.decompressed_bytes +=
            decoder.read_to_end(&mut encoded).map_err(|_| create_error())? as u64;
        limits::check_decompressed_size(self.decompressed_bytes, MAX_DECOMPRESSED_BYTES)?;
        Ok(percent_decode(&encoded).decode_utf8_lossy().into_owned())
    }
}
