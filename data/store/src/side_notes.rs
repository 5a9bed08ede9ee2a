//! What must be remembered although the study file cannot take it, or may not survive: where its data has been
//! copied to, and which codes have been given out.
//!
//! The notes are lines of JSON in a file among the backups, or in the user's own folder if that cannot be written.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use study::{Action, Change, Entry, Id, code_hash};

use crate::columns::{RowValues, params};
use crate::{Error, Result, Store, files, log};

const MAX_BYTES: usize = 64 << 20;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum SideNote {
    Output {
        id: String,
        at: String,
        action: String,
        path: String,
    },
    /// The id of an output that was not written after all.
    TakenBack(String),
    /// Its hash.
    Code(String),
}

/// The folder that `QTETRIS_HOME` names, or else the system's place for an application's data.
pub fn user_folder() -> PathBuf {
    let named = std::env::var_os("QTETRIS_HOME")
        .filter(|folder| !folder.is_empty())
        .map(PathBuf::from);
    let usual = || {
        Some(
            directories::ProjectDirs::from("", "", "qtetris")?
                .data_local_dir()
                .to_owned(),
        )
    };
    named.or_else(usual).unwrap_or_else(|| ".qtetris".into())
}

fn file_in(folder: &Path, study: Id) -> PathBuf {
    folder.join(format!("notes-{study}.jsonl"))
}

fn append(path: &Path, note: &SideNote) -> Result<()> {
    // The line end comes first, in case a crash cut the last line short.
    let line = format!("\n{}", serde_json::to_string(note).unwrap_or_default());
    let write = || {
        fs::create_dir_all(path.with_file_name(""))?;
        let mut file = File::options().append(true).create(true).open(path)?;
        file.write_all(line.as_bytes())?;
        file.sync_data()
    };
    write().map_err(|error| Error::file(path, error))
}

/// Those in any of the study's `folders` of backups, and in the user's folder.
fn read(study: Id, folders: &[PathBuf]) -> Vec<SideNote> {
    let mut notes = Vec::new();
    for folder in folders.iter().chain([&user_folder()]) {
        let bytes = files::read(&file_in(folder, study), MAX_BYTES).unwrap_or_default();
        notes.extend(
            bytes
                .split(|byte| *byte == b'\n')
                .filter_map(|line| serde_json::from_slice(line).ok()),
        );
    }
    notes
}

/// The hashes of the codes that sessions have begun under.
pub(crate) fn issued_codes(study: Id, folders: &[PathBuf]) -> Vec<String> {
    let hash = |note| {
        if let SideNote::Code(hash) = note {
            Some(hash)
        } else {
            None
        }
    };
    read(study, folders).into_iter().filter_map(hash).collect()
}

impl Store {
    pub(crate) fn study_id(&self) -> Result<Id> {
        self.read(|connection| {
            connection.query_row("SELECT uuid FROM study", [], |row| row.value(0))
        })
    }

    pub(crate) fn note_on_the_side(&self, entry: &Entry) -> Result<()> {
        let note = SideNote::Output {
            id: entry.id.to_string(),
            at: entry.at.to_string(),
            action: entry.action.id().to_owned(),
            path: entry.detail.clone(),
        };
        self.add_note(&note)
    }

    pub(crate) fn take_back_note(&self, entry: Id) -> Result<()> {
        self.add_note(&SideNote::TakenBack(entry.to_string()))
    }

    fn add_note(&self, note: &SideNote) -> Result<()> {
        let study = self.study_id()?;
        // What is read out of a backup is the concern of the study whose backup it is.
        let folder = if files::is_a_backup(&self.path) {
            files::resolved(&self.path).with_file_name("")
        } else {
            files::backups_folder(&self.path)
        };
        append(&file_in(&folder, study), note)
            .or_else(|_| append(&file_in(&user_folder(), study), note))
    }

    /// So that they are not given out again if the file is lost before its next backup. A session goes on without.
    pub(crate) fn note_issued_codes<'a>(&self, changes: impl Iterator<Item = &'a Change>) {
        for change in changes {
            if let Change::Session(session) = change
                && let Ok(study) = self.study_id()
            {
                let note = SideNote::Code(code_hash(study, &session.code));
                append(&file_in(&files::backups_folder(&self.path), study), &note).ok();
            }
        }
    }

    /// The noted copies that the log lacks.
    pub(crate) fn unlogged_outputs(&self) -> Result<Vec<Entry>> {
        let entry = |note| {
            let SideNote::Output {
                id,
                at,
                action,
                path,
            } = note
            else {
                return None;
            };
            let action = Action::ALL
                .iter()
                .find(|known| known.id() == action && known.names_a_file())?;
            let path: String = path.chars().take(Entry::MAX_DETAIL_CHARS).collect();
            Some(Entry {
                id: id.parse().ok()?,
                at: at.parse().ok()?,
                ..Entry::new(*action, path)
            })
        };
        let mut entries: Vec<Entry> = Vec::new();
        let study = self.study_id()?;
        let folders = self.backup_folders_where(|folder| file_in(folder, study).exists());
        for note in read(study, &folders) {
            match note {
                SideNote::TakenBack(id) => entries.retain(|entry| entry.id.to_string() != id),
                note => entries.extend(entry(note)),
            }
        }
        self.read(|connection| {
            let mut is_logged = connection.prepare("SELECT 1 FROM log WHERE uuid = ?")?;
            entries.retain(|entry| !is_logged.exists(params![entry.id]).unwrap_or(false));
            Ok(())
        })?;
        Ok(entries)
    }

    /// They come last in the log, so they are on the receipt of everyone who is in the study now.
    pub(crate) fn log_noted_outputs(&mut self) -> Result<()> {
        let entries = self.unlogged_outputs()?;
        if entries.is_empty() {
            return Ok(());
        }
        self.write_promptly(|connection| {
            entries
                .iter()
                .try_for_each(|entry| log::insert(connection, entry))
        })
    }
}
