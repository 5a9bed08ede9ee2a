//! Where the app keeps what belongs to this computer's user and not to a study.

use std::path::PathBuf;

use directories::UserDirs;

#[derive(Clone, Debug)]
pub struct Home {
    folder: PathBuf,
    /// Where new studies go unless the user says otherwise.
    documents: PathBuf,
    /// Where the library is for the rest of this run, if the usual file has failed.
    moved_library: Option<PathBuf>,
}

impl Home {
    /// The folder that `QTETRIS_HOME` names, or else the system's place for an application's data.
    pub(crate) fn standard() -> Self {
        let folder = store::user_folder();
        if std::env::var_os("QTETRIS_HOME").is_some_and(|named| !named.is_empty()) {
            return Self::at(folder);
        }
        let documents =
            UserDirs::new().map(|dirs| dirs.document_dir().unwrap_or(dirs.home_dir()).to_owned());
        Self {
            folder,
            documents: documents.unwrap_or_default(),
            moved_library: None,
        }
    }

    /// Everything in one folder.
    pub fn at(folder: PathBuf) -> Self {
        Self {
            documents: folder.clone(),
            folder,
            moved_library: None,
        }
    }

    /// The player's own games.
    pub fn library(&self) -> PathBuf {
        self.moved_library
            .clone()
            .unwrap_or_else(|| self.folder.join("library.sqlite"))
    }

    pub(crate) fn move_library(&mut self, path: PathBuf) {
        self.moved_library = Some(path);
    }

    pub(crate) fn settings(&self) -> PathBuf {
        self.folder.join("settings.json")
    }

    pub(crate) fn pin(&self) -> PathBuf {
        self.folder.join("pin")
    }

    /// Where each session that is running on this computer has a locked folder.
    pub(crate) fn live_sessions(&self) -> PathBuf {
        self.folder.join("live-sessions")
    }

    /// The solution that was watched last.
    pub(crate) fn solution(&self) -> PathBuf {
        self.folder.join("solution.qtr")
    }

    /// Where the start screen's demo is made.
    pub(crate) fn demo(&self) -> PathBuf {
        self.folder.join("demo-study")
    }

    pub(crate) fn documents(&self) -> PathBuf {
        self.documents.clone()
    }
}
