//! The chain of migrations that builds a study file.

use std::path::Path;

use rusqlite::Connection;

use super::columns::damaged;
use crate::FileProblem;

/// "QTET", in the file's header.
const APPLICATION_ID: u32 = 0x5154_4554;

/// A file's format is the number of these that it has had.
const MIGRATIONS: [&str; 1] = [include_str!("migrations/001.sql")];

pub(super) fn create(connection: &Connection) -> rusqlite::Result<()> {
    MIGRATIONS
        .iter()
        .try_for_each(|migration| connection.execute_batch(migration))?;
    connection.pragma_update(None, "application_id", APPLICATION_ID)?;
    connection.pragma_update(None, "user_version", MIGRATIONS.len() as u32)
}

/// Refuses a file that is not ours, or is newer than this program.
pub(super) fn check(connection: &Connection) -> Result<(), FileProblem> {
    let pragma = |name| connection.pragma_query_value(None, name, |row| row.get::<_, i64>(0));
    let format = pragma("user_version")?;
    if pragma("application_id")? != i64::from(APPLICATION_ID) || format < 1 {
        Err(FileProblem::NotAStudy)
    } else if format > MIGRATIONS.len() as i64 {
        Err(FileProblem::Newer(format as u32))
    } else {
        super::foreign::check(connection)
    }
}

/// Refuses a file whose last page is cut short, which SQLite would fill up with zeros.
pub(super) fn check_length(connection: &Connection, path: &Path) -> rusqlite::Result<()> {
    let sql = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
    let expected: i64 = connection.query_row(sql, [], |row| row.get(0))?;
    if path
        .metadata()
        .is_ok_and(|file| file.len() < expected as u64)
    {
        Err(damaged("its end is missing"))
    } else {
        Ok(())
    }
}
