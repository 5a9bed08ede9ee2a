//! Adding a station, and renaming a participant whose code another copy gave out too.

use std::path::Path;

use rusqlite::params;

use super::columns::execute;
use super::{Store, bounds, log};
use crate::study::{Action, Entry, Station};
use crate::{ParticipantCode, Result, files};

impl Store {
    /// Writes the copy for another laptop to `file`. With no `prefix`, it gets one that no other station would choose.
    pub fn add_station(
        &mut self,
        file: &Path,
        name: &str,
        prefix: Option<&str>,
    ) -> Result<Station> {
        let station = self.study()?.new_station(name, prefix)?;
        let entry = Entry::new(Action::Station, files::resolved(file).display().to_string());
        let register = |connection: &rusqlite::Connection| {
            let sql = "INSERT INTO stations (uuid, name, prefix, first_row) VALUES (?, ?, ?, ?)";
            execute(
                connection,
                sql,
                params![station.id, station.name, station.prefix, station.first_row],
            )?;
            bounds::check_growth(connection)?;
            log::insert(connection, &entry)
        };
        let mut this = Self::open(&self.path)?;
        self.copy_with(file, |copy| {
            copy.write(|connection| {
                register(connection)?;
                execute(connection, "UPDATE study SET station = ?", [station.id])
            })?;
            // Before the copy appears, so that there is never one that this file does not know of.
            this.write(register)
        })?;
        Ok(station)
    }

    /// Gives the person with the code or session id `who` another code. Returns the one that they had.
    pub fn rename(
        &mut self,
        who: &ParticipantCode,
        code: &ParticipantCode,
    ) -> Result<ParticipantCode> {
        let study = self.study()?;
        let session = study.find(who)?;
        study.check_rename(session.id, code)?;
        self.write(|connection| {
            execute(
                connection,
                "UPDATE sessions SET code = ? WHERE uuid = ?",
                params![code, session.id],
            )?;
            log::insert(
                connection,
                &Entry::new(Action::Rename, session.code.as_str()).about(session.id, None),
            )
        })?;
        Ok(session.code.clone())
    }
}
