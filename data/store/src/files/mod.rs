//! Reading and making files so that nothing is left half written.

mod drives;
mod folder;
pub mod formula;
mod scratch;

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

pub use drives::sync_file;
pub use folder::{folder_warning, is_on_network};
pub use scratch::Scratch;

use crate::{Error, FileProblem, Result};

/// What the name of a file starts with until it is whole.
const DRAFT_PREFIX: &str = ".qtetris-";

/// Makes a file that appears whole or not at all and never replaces another. `fill` gets an empty draft to write.
pub(crate) fn create_new<E: From<Error>>(
    path: &Path,
    fill: impl FnOnce(&Path) -> Result<(), E>,
) -> Result<(), E> {
    if path.symlink_metadata().is_ok() {
        return Err(Error::file(path, FileProblem::Exists).into());
    }
    let (_scratch, draft) = draft_beside(path)?;
    fill(&draft)?;
    sync(&draft, path)?;
    drives::name_anew(draft, path).map_err(|error| Error::file(path, error))?;
    sync_folder(path);
    Ok(())
}

/// Writes `bytes` to a new file, which appears whole or not at all and never replaces another.
pub fn write_new(path: &Path, bytes: &[u8]) -> Result<()> {
    create_new(path, |draft| {
        fs::write(draft, bytes).map_err(|error| Error::file(path, error))
    })
}

/// Writes `bytes` to `path` in one step, replacing what is there.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let (_scratch, draft) = draft_beside(path)?;
    fs::write(&draft, bytes).map_err(|error| Error::file(path, error))?;
    sync(&draft, path)?;
    draft
        .persist(path)
        .map_err(|failure| Error::file(path, failure.error))?;
    sync_folder(path);
    Ok(())
}

/// The bytes of a file of at most `limit` bytes.
pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes));
    read.map_err(|error| match error.kind() {
        std::io::ErrorKind::PermissionDenied => {
            Error::file(path, FileProblem::Other("you may not read it".to_owned()))
        }
        _ => Error::file(path, error),
    })?;
    if bytes.len() > limit {
        return Err(Error::file(
            path,
            FileProblem::Other(format!("the file is over the limit of {} MiB", limit >> 20)),
        ));
    }
    Ok(bytes)
}

/// The text of a file of at most `limit` bytes: UTF-8, or UTF-16 with a byte order mark.
pub fn read_text(path: &Path, limit: usize) -> Result<String> {
    let bytes = read(path, limit)?;
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    if malformed {
        let line = text
            .split('\u{fffd}')
            .next()
            .unwrap_or_default()
            .matches('\n')
            .count()
            + 1;
        return Err(Error::file(
            path,
            FileProblem::Other(format!(
                "line {line} is not UTF-8 text. Save the file as UTF-8."
            )),
        ));
    }
    Ok(text.into_owned())
}

/// The absolute path of a file that need not exist, with links followed.
pub fn resolved(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    // On Windows the canonical form begins with `\\?\`, which people do not recognise.
    if cfg!(windows) {
        return absolute;
    }
    let through_folder = || {
        Some(
            absolute
                .parent()?
                .canonicalize()
                .ok()?
                .join(absolute.file_name()?),
        )
    };
    absolute
        .canonicalize()
        .ok()
        .or_else(through_folder)
        .unwrap_or(absolute)
}

/// The file that belongs to `path` and has its name, between `prefix` and `suffix`.
pub(crate) fn beside(path: &Path, prefix: &str, suffix: &str) -> PathBuf {
    let path = resolved(path);
    let mut name = std::ffi::OsString::from(prefix);
    name.extend([path.file_name().unwrap_or_default(), suffix.as_ref()]);
    path.with_file_name(name)
}

/// Where new backups of the study at `study` go.
pub fn backups_folder(study: &Path) -> PathBuf {
    beside(study, "", ".backups")
}

/// Whether `path` lies in some study's folder of backups.
pub(crate) fn is_a_backup(path: &Path) -> bool {
    resolved(path).parent().is_some_and(is_a_backups_folder)
}

pub(crate) fn is_a_backups_folder(folder: &Path) -> bool {
    folder.extension().is_some_and(|it| it == "backups")
}

/// Fails unless `bytes` more fit beside `path`. The file that tries it has no name, so not even a crash leaves it.
pub(crate) fn check_room(path: &Path, bytes: usize) -> Result<()> {
    let probe = tempfile::tempfile_in(resolved(path).parent().unwrap_or(Path::new(".")));
    probe
        .and_then(|mut probe| probe.write_all(&vec![1; bytes]))
        .map_err(|error| Error::file(path, error))
}

/// Makes `copy` as private as `original`, yet writable by its owner, on drives that have permissions.
#[cfg(unix)]
pub(crate) fn share_permissions(original: &Path, copy: &Path) {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    original
        .metadata()
        .and_then(|it| fs::set_permissions(copy, fs::Permissions::from_mode(it.mode() | 0o600)))
        .ok();
}

#[cfg(not(unix))]
pub(crate) fn share_permissions(_: &Path, _: &Path) {}

/// Deletes the drafts that a crash has left in a folder to which nobody is writing. Returns why any of them stays.
pub(crate) fn remove_drafts(folder: &Path) -> Vec<Error> {
    let files = fs::read_dir(folder).into_iter().flatten().flatten();
    let drafts = files.filter(|file| file.file_name().to_string_lossy().starts_with(DRAFT_PREFIX));
    let remove = |path: &Path| {
        if path.is_dir() {
            fs::remove_dir_all(path)
        } else {
            fs::remove_file(path)
        }
    };
    drafts
        .filter_map(|file| {
            remove(&file.path())
                .err()
                .map(|error| Error::file(file.path(), error))
        })
        .collect()
}

/// Tells a file from another that has taken its name. Windows lets nobody replace an open study, so there all are alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Identity(u64, u64);

impl Identity {
    pub(crate) fn of(path: &Path) -> Option<Self> {
        path.metadata().ok().as_ref().map(Self::new)
    }

    #[cfg(unix)]
    pub(crate) fn new(metadata: &fs::Metadata) -> Self {
        use std::os::unix::fs::MetadataExt;
        Self(metadata.dev(), metadata.ino())
    }

    #[cfg(not(unix))]
    pub(crate) fn new(_: &fs::Metadata) -> Self {
        Self(0, 0)
    }
}

/// An empty file on the same drive as `path`, and the folder that holds it.
pub(crate) fn draft_beside(path: &Path) -> Result<(Scratch, tempfile::TempPath)> {
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."));
    let draft = fs::create_dir_all(folder)
        .and_then(|()| Scratch::inside(folder))
        .and_then(|scratch| {
            // Made with `create_new` and not as a private temporary file, so that it gets the usual permissions.
            let file = tempfile::Builder::new()
                .make_in(scratch.path(), |draft| File::create_new(draft))?;
            Ok((scratch, file.into_temp_path()))
        });
    draft.map_err(|error| match error.kind() {
        std::io::ErrorKind::AlreadyExists => Error::file(
            folder,
            FileProblem::Other("this is not a folder".to_owned()),
        ),
        _ => Error::file(path, error),
    })
}

fn sync(draft: &Path, path: &Path) -> Result<()> {
    File::options()
        .write(true)
        .open(draft)
        .and_then(|file| sync_file(&file))
        .map_err(|error| Error::file(path, error))
}

/// Makes the name `path` outlast a power cut, where the system lets a folder be synced.
pub(crate) fn sync_folder(path: &Path) {
    resolved(path).parent().and_then(|folder| {
        File::open(folder)
            .and_then(|folder| sync_file(&folder))
            .ok()
    });
}
