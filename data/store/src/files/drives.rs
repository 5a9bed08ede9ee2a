//! Naming and syncing a file on drives that lack the best way to do so.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;

use tempfile::{PathPersistError, TempPath};

/// Gives `draft` the name `path`, unless a file has it.
pub(super) fn name_anew(draft: TempPath, path: &Path) -> io::Result<()> {
    draft
        .persist_noclobber(path)
        .or_else(|failure| name_in_two_steps(failure, path))
}

/// exFAT and FAT have no hard links, nor on macOS a rename that refuses to replace, and each system refuses in its own
/// way. There an empty file takes the name first, so that still no other file is replaced.
fn name_in_two_steps(failure: PathPersistError, path: &Path) -> io::Result<()> {
    if failure.error.kind() == ErrorKind::AlreadyExists {
        return Err(failure.error);
    }
    File::create_new(path)?;
    failure.path.persist(path).map_err(|failure| {
        fs::remove_file(path).ok();
        failure.error
    })
}

/// Gets the file's contents onto its drive, as surely as that drive allows.
pub fn sync_file(file: &File) -> io::Result<()> {
    file.sync_all().or_else(|error| sync_plainly(file, error))
}

/// On macOS `sync_all` is `F_FULLFSYNC`, which SMB shares and some sticks do not know. A failure to write is not tried
/// again, since a second sync can report success for data that the first has lost.
#[cfg(unix)]
fn sync_plainly(file: &File, error: io::Error) -> io::Result<()> {
    use rustix::io::Errno;
    const UNKNOWN_REQUEST: [Errno; 4] =
        [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOTTY, Errno::INVAL];
    match Errno::from_io_error(&error) {
        Some(code) if UNKNOWN_REQUEST.contains(&code) => Ok(rustix::fs::fsync(file)?),
        _ => Err(error),
    }
}

#[cfg(not(unix))]
fn sync_plainly(_: &File, error: io::Error) -> io::Result<()> {
    Err(error)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refused_draft(folder: &Path) -> PathPersistError {
        let mut draft = tempfile::NamedTempFile::new_in(folder).unwrap();
        io::Write::write_all(&mut draft, b"new").unwrap();
        PathPersistError {
            error: ErrorKind::Unsupported.into(),
            path: draft.into_temp_path(),
        }
    }

    #[test]
    fn a_drive_without_hard_links_gets_the_file_and_loses_no_other() {
        let folder = tempfile::tempdir().unwrap();
        let free = folder.path().join("free");
        name_in_two_steps(refused_draft(folder.path()), &free).unwrap();
        assert_eq!(fs::read(&free).unwrap(), b"new");

        let taken = folder.path().join("taken");
        fs::write(&taken, "old").unwrap();
        let refusal = name_in_two_steps(refused_draft(folder.path()), &taken).unwrap_err();
        assert_eq!(refusal.kind(), ErrorKind::AlreadyExists);
        assert_eq!(fs::read(&taken).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }

    #[cfg(unix)]
    #[test]
    fn only_an_unknown_request_falls_back_on_a_plain_sync() {
        use rustix::io::Errno;
        let file = tempfile::tempfile().unwrap();
        assert!(sync_plainly(&file, Errno::NOTSUP.into()).is_ok());
        assert!(sync_plainly(&file, Errno::IO.into()).is_err());
        assert!(sync_plainly(&file, Errno::NOSPC.into()).is_err());
    }
}
