//! Adding a station.

use crate::columns::params;
use std::path::Path;

use study::{Action, Station};

use super::{Store, bounds};
use crate::Result;
use crate::columns::execute;

impl Store {
    /// Writes the copy for another laptop to `file`. With no `prefix`, it gets one that no other station would choose.
    pub fn add_station(
        &mut self,
        file: &Path,
        name: &str,
        prefix: Option<&str>,
    ) -> Result<Station> {
        let station = self.study()?.new_station(name, prefix)?;
        let register = |connection: &rusqlite::Connection| {
            let sql = "INSERT INTO stations (uuid, name, prefix, first_row) VALUES (?, ?, ?, ?)";
            execute(
                connection,
                sql,
                params![station.id, station.name, station.prefix, station.first_row],
            )?;
            bounds::check_growth(connection)
        };
        // Before the copy is begun, so that there is never one that this file does not know of.
        self.write_out(Action::Station, file, |store| {
            let mut snapshot = store.in_memory()?;
            snapshot.write(|connection| {
                register(connection)?;
                execute(
                    connection,
                    "UPDATE study SET station = ?",
                    params![station.id],
                )?;
                connection.execute_batch(
                    "DELETE FROM backup_folders; DELETE FROM invitations; DELETE FROM links",
                )
            })?;
            snapshot.copy_with(file, |_| store.write(register))
        })?;
        self.back_up_change()?;
        Ok(station)
    }
}
