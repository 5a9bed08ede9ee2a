//! Opening a file to merge from, without changing a byte of it.

use std::fs;
use std::path::Path;

use rusqlite::OpenFlags;
use study::{Progress, Study};

use crate::{Error, Failure, FileProblem, Result, Scratch, Store, files};

/// A sound copy of the same study.
pub(super) struct Source {
    pub(super) store: Store,
    /// Where a file that a crash left half written has been put right.
    _scratch: Option<Scratch>,
}

impl Source {
    pub(super) fn open(
        path: &Path,
        study: &Study,
        study_path: &Path,
        progress: &Progress,
    ) -> Result<Self> {
        let journal = files::beside(path, "", "-journal");
        let source = match Store::inspect_as(path, path, OpenFlags::SQLITE_OPEN_READ_ONLY) {
            Err(Error::File {
                problem: FileProblem::ReadOnly,
                ..
            }) if journal.exists() => {
                let scratch = copy_beside(study_path, path, &journal)
                    .map_err(|error| Error::file(path, error))?;
                let store = Store::inspect_as(
                    &scratch.path().join("copy"),
                    path,
                    OpenFlags::SQLITE_OPEN_READ_WRITE,
                )?;
                Self {
                    store,
                    _scratch: Some(scratch),
                }
            }
            store => Self {
                store: store?,
                _scratch: None,
            },
        };
        source.check(study, progress).map(|()| source)
    }

    fn check(&self, ours: &Study, progress: &Progress) -> Result<()> {
        let theirs = self.store.study()?;
        let path = self.store.path.clone();
        if theirs.id != ours.id {
            return Err(Error::OtherStudy {
                path,
                title: theirs.protocol().title.clone(),
                theirs: theirs.id,
                ours: ours.id,
            });
        }
        // Otherwise one spoiled game would keep all of a station's data out for good.
        let games = || theirs.sessions.iter().flat_map(|session| &session.games);
        let is_set_aside = |failure: &Failure| {
            games().any(|it| it.id == failure.game && (it.superseded || it.excluded.is_some()))
        };
        match self
            .store
            .verify(progress)?
            .failures
            .iter()
            .find(|failure| !is_set_aside(failure))
        {
            None => Ok(()),
            Some(Failure { game, problem, .. }) => Err(Error::DamagedSource {
                path,
                game: *game,
                problem: problem.clone(),
            }),
        }
    }
}

/// Beside the study and not in the system's scratch folder, which is no place for people's data.
fn copy_beside(study: &Path, file: &Path, journal: &Path) -> std::io::Result<Scratch> {
    let scratch = Scratch::inside(&files::resolved(study).with_file_name(""))?;
    for (from, name) in [(journal, "copy-journal"), (file, "copy")] {
        // Not `fs::copy`, which would carry over that the original is read-only.
        std::io::copy(
            &mut fs::File::open(from)?,
            &mut fs::File::create_new(scratch.path().join(name))?,
        )?;
    }
    Ok(scratch)
}
