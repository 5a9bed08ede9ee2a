//! The formats that a study file has had, as the chain of migrations that builds it.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{LazyLock, OnceLock};

use crate::migrations::format_2;
use rusqlite::{Connection, Transaction};
use rusqlite_migration::{M, Migrations};

use crate::columns::damaged;
use crate::{FileProblem, foreign};

/// "QTET", in the file's header.
const APPLICATION_ID: u32 = 0x5154_4554;

/// A file's format is the number of these migrations that it has had.
pub(crate) struct Formats {
    migrations: Vec<M<'static>>,
    /// The SQL of each table and index in each format, once a file of it has been opened.
    models: Vec<OnceLock<Result<BTreeMap<String, String>, FileProblem>>>,
}

fn migrations() -> Vec<M<'static>> {
    vec![
        M::up(include_str!("migrations/001.sql")),
        M::up_with_hook(include_str!("migrations/002.sql"), |file: &Transaction| {
            Ok(format_2::fill(file)?)
        }),
    ]
}

impl Formats {
    pub(crate) fn all() -> &'static Self {
        static ALL: LazyLock<Formats> = LazyLock::new(|| Formats::new(migrations()));
        &ALL
    }

    fn new(migrations: Vec<M<'static>>) -> Self {
        Self {
            models: vec![OnceLock::new(); migrations.len()],
            migrations,
        }
    }

    /// With one that no release has.
    #[cfg(test)]
    pub(crate) fn and(&self, trial: M<'static>) -> Self {
        Self::new(self.migrations.iter().cloned().chain([trial]).collect())
    }

    pub(crate) fn latest(&self) -> usize {
        self.migrations.len()
    }

    /// Builds the latest format in an empty file.
    pub(crate) fn create(&self, connection: &mut Connection) -> Result<(), FileProblem> {
        connection.pragma_update(None, "application_id", APPLICATION_ID)?;
        self.migrate(connection, self.latest())
    }

    /// Runs the migrations up to `format` that the file lacks, and sets its `user_version`, in one transaction.
    pub(crate) fn migrate(
        &self,
        connection: &mut Connection,
        format: usize,
    ) -> Result<(), FileProblem> {
        let migrated = Migrations::from_slice(&self.migrations).to_version(connection, format);
        migrated.map_err(|error| match error {
            rusqlite_migration::Error::RusqliteError { err, .. } => err.into(),
            other => FileProblem::Damaged(other.to_string()),
        })
    }

    /// The file's format. Refuses a file that is not ours, is newer than this program, or lacks its format's tables.
    pub(crate) fn of(&self, connection: &Connection) -> Result<usize, FileProblem> {
        let pragma = |name| connection.pragma_query_value(None, name, |row| row.get::<_, i64>(0));
        let format = pragma("user_version")?;
        if pragma("application_id")? != i64::from(APPLICATION_ID) || format < 1 {
            return Err(FileProblem::NotAStudy);
        }
        if format > self.latest() as i64 {
            return Err(FileProblem::Newer(format as u32));
        }
        let model = self.models[format as usize - 1].get_or_init(|| {
            let mut empty = Connection::open_in_memory()?;
            self.migrate(&mut empty, format as usize)?;
            Ok(foreign::objects(&empty)?.into_iter().collect())
        });
        foreign::check(connection, model.as_ref().map_err(Clone::clone)?)?;
        Ok(format as usize)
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
