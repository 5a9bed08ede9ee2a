//! Values that were imported into both files for one person, and differ. The merge can keep only one of each.

use std::collections::BTreeMap;

use rusqlite::{Connection, Result};

use crate::import::shortened;
use crate::store::columns::select;
use crate::study::{Action, Entry};
use crate::{Id, ParticipantCode};

/// A score has its game's id as a key, since a condition can have several.
const VALUES: &str = "
    SELECT * FROM (
        SELECT item, item, CAST(value AS TEXT) FROM answers WHERE session = ?1 AND value IS NOT NULL
        UNION ALL
        SELECT uuid, 'score_' || condition, CAST(score AS TEXT) FROM games WHERE session = ?1 AND settings IS NULL)
    WHERE EXISTS (SELECT 1 FROM log WHERE session = ?1 AND action = 'import')";

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conflict {
    pub session: Id,
    pub participant: ParticipantCode,
    /// Its column in the export.
    pub field: String,
    pub kept: String,
    pub dropped: String,
}

impl Conflict {
    /// Its id follows from what it says, so that merging again, or elsewhere, adds no second one.
    pub(super) fn entry(&self) -> Entry {
        let Self {
            session,
            field,
            dropped,
            ..
        } = self;
        let entry = Entry::new(
            Action::Conflict,
            format!("{field} “{}”", shortened(dropped)),
        );
        Entry {
            id: Id::of_text(&format!("{session} {field} {dropped}")),
            ..entry.about(*session, None)
        }
    }
}

/// The field and text of each of a session's values, if anything was imported for it.
pub(super) struct Imported(BTreeMap<String, (String, String)>);

impl Imported {
    pub(super) fn read(connection: &Connection, session: i64) -> Result<Self> {
        let values = select(connection, VALUES, [session], |row| {
            Ok((row.get(0)?, (row.get(1)?, row.get(2)?)))
        })?;
        Ok(Self(values.into_iter().collect()))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Those of these values for which `merged` has another.
    pub(super) fn dropped_from(
        &self,
        merged: &Self,
        (session, participant): (Id, &ParticipantCode),
    ) -> Vec<Conflict> {
        let conflict = |(key, (field, own)): (&String, &(String, String))| {
            let (_, kept) = merged.0.get(key).filter(|(_, kept)| kept != own)?;
            let (participant, field) = (participant.clone(), field.clone());
            Some(Conflict {
                session,
                participant,
                field,
                kept: kept.clone(),
                dropped: own.clone(),
            })
        };
        self.0.iter().filter_map(conflict).collect()
    }
}
