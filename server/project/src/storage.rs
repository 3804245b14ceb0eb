//! Reads with a size limit, and writes that lose nothing.

use std::fs::{self, File, Metadata};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

pub const MAX_FILE_BYTES: u64 = 64 << 20;

pub(crate) const MODIFIED_MESSAGE: &str = "not changed, because it was edited meanwhile";

pub(crate) fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    read_stream(file, length)
}

pub(crate) fn read_stream(stream: impl Read, expected_length: u64) -> io::Result<Vec<u8>> {
    if expected_length <= MAX_FILE_BYTES {
        let mut bytes = Vec::with_capacity(expected_length as usize + 1);
        if stream.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 <= MAX_FILE_BYTES {
            return Ok(bytes);
        }
    }
    Err(io::Error::new(
        io::ErrorKind::FileTooLarge,
        format!("larger than {} MiB", MAX_FILE_BYTES >> 20),
    ))
}

/// What a file must be, immediately before a write replaces it.
#[derive(Clone, Debug)]
pub enum Precondition {
    Absent,
    Contents(Vec<u8>),
    /// The user asked to overwrite whatever is there.
    Any,
}

/// Creates or replaces a file in one step. An existing one keeps its permissions, links and
/// extended attributes, and a read-only file is refused.
pub fn write_atomically(path: &Path, bytes: &[u8], precondition: Precondition) -> io::Result<()> {
    let staged = StagedWrite::new(path, bytes, precondition)?;
    staged.verify()?;
    staged.commit()
}

/// New contents, flushed to a temporary file beside their target. That is the slow part of a write.
pub(crate) struct StagedWrite {
    path: PathBuf,
    temporary: NamedTempFile,
    precondition: Precondition,
    /// Whether a rename would split a hard link or drop metadata.
    must_keep_inode: bool,
}

impl StagedWrite {
    pub fn new(path: &Path, bytes: &[u8], precondition: Precondition) -> io::Result<Self> {
        let path = dunce::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let existing = fs::metadata(&path).ok();
        if existing.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(io::Error::other("not a regular file"));
        }
        if existing.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        let directory = path.parent().unwrap_or(&path);
        // Unlike tempfile's default, `create_new` gives a new file the permissions of any other.
        let mut temporary = tempfile::Builder::new()
            .prefix(".reglet-")
            .make_in(directory, |path| File::create_new(path))?;
        let must_keep_inode =
            existing.is_some_and(|old| copy_metadata(&path, &old, temporary.as_file()).is_err());
        temporary.write_all(bytes)?;
        temporary.as_file().sync_all()?;
        Ok(Self { path, temporary, precondition, must_keep_inode })
    }

    /// Call it immediately before [`Self::commit`].
    pub fn verify(&self) -> io::Result<()> {
        let Precondition::Contents(expected) = &self.precondition else { return Ok(()) };
        let current = read_bytes(&self.path)?;
        // The same edit may have been written through another hard link.
        match current == *expected || current == read_bytes(self.temporary.path())? {
            true => Ok(()),
            false => Err(io::Error::other(MODIFIED_MESSAGE)),
        }
    }

    pub fn commit(self) -> io::Result<()> {
        match self.precondition {
            Precondition::Absent => drop(self.temporary.persist_noclobber(&self.path)?),
            _ if self.must_keep_inode => self.overwrite_in_place()?,
            _ => drop(self.temporary.persist(&self.path)?),
        }
        Ok(())
    }

    /// The temporary file outlives a failure, since the target is then incomplete.
    fn overwrite_in_place(mut self) -> io::Result<()> {
        let mut target = File::options().write(true).open(&self.path)?;
        let copied = io::copy(&mut self.temporary.reopen()?, &mut target);
        copied.and_then(|length| target.set_len(length)).and_then(|()| target.sync_all()).map_err(
            |error| {
                self.temporary.disable_cleanup(true);
                io::Error::other(format!(
                    "{}; its new text is in {}",
                    error.kind(),
                    self.temporary.path().display()
                ))
            },
        )
    }
}

/// Fails if `replacement` cannot be made equivalent to the file at `path`.
fn copy_metadata(path: &Path, old: &Metadata, replacement: &File) -> io::Result<()> {
    replacement.set_permissions(old.permissions())?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};

        use xattr::FileExt;

        if old.nlink() > 1 {
            return Err(io::ErrorKind::TooManyLinks.into());
        }
        fchown(replacement, Some(old.uid()), Some(old.gid()))?;
        // A file system without extended attributes has none to lose.
        for name in xattr::list(path).into_iter().flatten() {
            replacement.set_xattr(&name, &xattr::get(path, &name)?.unwrap_or_default())?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_created_during_a_write_is_kept() {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("a");
        let staged = StagedWrite::new(&path, b"ours", Precondition::Absent).unwrap();
        fs::write(&path, "theirs").unwrap();
        assert!(staged.verify().and_then(|()| staged.commit()).is_err());
        assert_eq!(fs::read(&path).unwrap(), b"theirs");
    }

    #[cfg(unix)]
    #[test]
    fn hard_links_and_extended_attributes_survive() {
        let directory = tempfile::tempdir().unwrap();
        let [path, link] = ["a", "b"].map(|name| directory.path().join(name));
        fs::write(&path, "the old text").unwrap();
        let has_attribute = xattr::set(&path, "user.origin", b"design").is_ok();
        write_atomically(&path, b"second", Precondition::Any).unwrap();
        assert_eq!(xattr::get(&path, "user.origin").ok().flatten().is_some(), has_attribute);
        fs::hard_link(&path, &link).unwrap();
        write_atomically(&path, b"3rd", Precondition::Any).unwrap();
        assert_eq!(fs::read(&link).unwrap(), b"3rd");
        assert_eq!(fs::read_dir(directory.path()).unwrap().count(), 2);
    }
}
