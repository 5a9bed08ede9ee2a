//! Played sessions and imported records, as the rule for joining them needs them.

use std::collections::BTreeMap;

use rusqlite::{Connection, Result, Row};
use study::joining::Record;
use study::protocol::Answer;
use study::{Field, Id, ImportedRecord, Origin, ParticipantCode, Revision, Time};

use crate::columns::{RowValues, damaged, execute, named, params, select};

/// The names of two fields that no item can have.
const ARM: &str = "@arm";
const LANGUAGE: &str = "@language";

/// Whether the row of `sessions` is a second session of one person: `duplicate` holds until an `include`.
const DUPLICATE_OF: &str = "
    (SELECT iif(action = 'duplicate', detail, NULL) FROM log
     WHERE session = sessions.id AND game IS NULL AND action IN ('duplicate', 'include')
     ORDER BY sequence DESC, at DESC, log.uuid DESC LIMIT 1)";

/// A played session or an imported record, without its values.
#[derive(Clone, Debug)]
pub(super) struct Header {
    /// Its `id` in `sessions` or in `imported_records`.
    pub(super) number: i64,
    pub(super) id: Id,
    pub(super) code: ParticipantCode,
    pub(super) origin: Origin,
    pub(super) revision: Id,
    /// Of a played session, the one that counts in its place.
    pub(super) joined_to: Option<Id>,
    /// The row of `sessions` that it is part of.
    pub(super) person: Option<Id>,
    /// `None` for a played session.
    pub(super) imported: Option<Imported>,
}

#[derive(Clone, Debug)]
pub(super) struct Imported {
    pub(super) at: Time,
    pub(super) finished: bool,
    pub(super) former_id: Option<Id>,
}

/// The played sessions, and then the imported records. Each person's first is the one that the others are joined to.
pub(super) fn all(connection: &Connection) -> Result<Vec<Header>> {
    let sql = format!(
        "SELECT id, uuid, code, origin, revision, {DUPLICATE_OF}, uuid FROM sessions
         WHERE NOT from_import ORDER BY started_at, uuid"
    );
    let mut headers = select(connection, &sql, [], header)?;
    let sql = "SELECT id, uuid, code, origin, revision, joined_to, person, imported_at, finished, former_uuid
               FROM imported_records ORDER BY joined_to IS NOT NULL, started_at, uuid";
    headers.extend(select(connection, sql, [], |row| {
        let imported = Imported {
            at: row.value(7)?,
            finished: row.value(8)?,
            former_id: row.value(9)?,
        };
        Ok(Header {
            imported: Some(imported),
            ..header(row)?
        })
    })?);
    Ok(headers)
}

fn header(row: &Row<'_>) -> Result<Header> {
    Ok(Header {
        number: row.value(0)?,
        id: row.value(1)?,
        code: row.value(2)?,
        origin: named(&Origin::ALL, Origin::id, &row.value::<String>(3)?)?,
        revision: row.value(4)?,
        joined_to: row.value(5)?,
        person: row.value(6)?,
        imported: None,
    })
}

impl Header {
    pub(super) fn is_duplicate(&self) -> bool {
        self.imported.is_none() && self.joined_to.is_some()
    }

    pub(super) fn load(&self, connection: &Connection, revisions: &[Revision]) -> Result<Record> {
        let revision = revisions
            .iter()
            .find(|revision| revision.id == self.revision);
        let sql = match self.imported {
            None => {
                "SELECT item, 0, value FROM answers WHERE session = ?1 AND NOT from_import AND value IS NOT NULL
                 UNION ALL SELECT '@arm', 0, arm FROM sessions WHERE id = ?1 AND arm IS NOT NULL
                 UNION ALL SELECT '@language', 0, language FROM sessions WHERE id = ?1 AND language IS NOT NULL"
            }
            // A value comes back when the import that replaced it is undone.
            Some(_) => {
                "SELECT field, game_number, value FROM imported_values AS it WHERE record = ? AND NOT EXISTS (
                     SELECT 1 FROM replaced_values
                     WHERE (record, field, game_number) = (it.record, it.field, it.game_number)
                       AND replaced_by NOT IN (SELECT uuid FROM erased))"
            }
        };
        let values = select(connection, sql, [self.number], |row| {
            let name: String = row.value(0)?;
            let field = match row.value(1)? {
                0 if name == ARM => Field::Arm,
                0 if name == LANGUAGE => Field::Language,
                0 => Field::Answer(name.into()),
                game => Field::Score {
                    condition: name.into(),
                    game,
                },
            };
            Ok((field, row.value::<Answer>(2)?))
        })?;
        let sql = "SELECT condition, score FROM games
                   WHERE session = ? AND settings IS NOT NULL AND NOT practice AND end_reason IS NOT NULL";
        let scores = || select(connection, sql, [self.number], |row| row.try_into());
        Ok(Record {
            id: self.id,
            simulated: self.origin == Origin::Simulated,
            protocol: revision
                .ok_or_else(|| damaged("a participant's revision is gone"))?
                .protocol
                .clone(),
            joined_to: self.joined_to,
            values: BTreeMap::from_iter(values),
            played: self.imported.is_none().then(scores).transpose()?,
        })
    }
}

/// The columns `field` and `game_number`.
fn columns(field: &Field) -> (&str, u32) {
    match field {
        Field::Answer(item) => (item, 0),
        Field::Arm => (ARM, 0),
        Field::Language => (LANGUAGE, 0),
        Field::Score { condition, game } => (condition, *game),
    }
}

pub(crate) fn insert(connection: &Connection, record: &ImportedRecord) -> Result<()> {
    let ImportedRecord {
        id,
        import,
        code,
        origin,
        station,
        revision,
        at,
        finished,
        joined_to,
        values,
        replaces,
    } = record;
    let sql = "INSERT INTO imported_records (uuid, import, code, origin, station, revision, started_at, imported_at,
                                             finished, joined_to)
               VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?7, ?8, ?9) ON CONFLICT DO NOTHING";
    let origin = origin.id();
    let row = params![
        id, import, code, origin, station, revision, at, finished, joined_to
    ];
    if connection.prepare_cached(sql)?.execute(row)? == 0 {
        return Ok(());
    }
    let number = connection.last_insert_rowid();
    let mut insert =
        connection.prepare_cached("INSERT INTO imported_values VALUES (?, ?, ?, ?)")?;
    for (field, value) in values {
        let (name, game) = columns(field);
        insert.execute(params![number, name, game, value])?;
    }
    replaces
        .iter()
        .try_for_each(|(earlier, field)| replace(connection, *earlier, field, *id))
}

/// Sets aside a value of `record`, if it has one for `field`.
pub(super) fn replace(connection: &Connection, record: Id, field: &Field, by: Id) -> Result<()> {
    let (name, game) = columns(field);
    let sql = "INSERT OR IGNORE INTO replaced_values
               SELECT record, field, game_number, ? FROM imported_values JOIN imported_records ON id = record
               WHERE uuid = ? AND field = ? AND game_number = ?";
    execute(connection, sql, params![by, record, name, game])
}

pub(crate) fn has_records(connection: &Connection, session: Id) -> Result<bool> {
    connection
        .prepare_cached("SELECT 1 FROM imported_records WHERE person = ?")?
        .exists(params![session])
}
