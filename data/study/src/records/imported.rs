//! What an import stores of one person. It is kept as it came, and the study's tables are filled from it.

use std::sync::Arc;

use super::{Action, Entry, Origin, Study};
use crate::protocol::Answer;
use crate::{Error, Id, ParticipantCode, Result, Time};

/// What an imported value is of.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Field {
    /// The answer to the item with this id.
    Answer(Arc<str>),
    /// The score in one of a condition's games, from 1.
    Score { condition: Arc<str>, game: u32 },
    /// The id of the arm, as text.
    Arm,
    /// The tag of the language, as text.
    Language,
}

impl std::fmt::Display for Field {
    /// Its column in a table.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Answer(item) => f.write_str(item),
            Self::Arm => f.write_str("arm"),
            Self::Language => f.write_str("language"),
            Self::Score { condition, game: 1 } => write!(f, "score_{condition}"),
            Self::Score { condition, game } => write!(f, "score_{condition}_{game}"),
        }
    }
}

/// One person's values in one import.
#[derive(Clone, Debug, PartialEq)]
pub struct ImportedRecord {
    /// Random: two stations that import the same code may well mean two people.
    pub id: Id,
    /// The id of the import's own entry in the log.
    pub import: Id,
    pub code: ParticipantCode,
    pub origin: Origin,
    pub station: Id,
    pub revision: Id,
    pub at: Time,
    pub finished: bool,
    /// The record or played session that this one was imported as an addition to.
    pub joined_to: Option<Id>,
    pub values: Vec<(Field, Answer)>,
    /// The values of earlier records that it takes the place of.
    pub replaces: Vec<(Id, Field)>,
}

impl Study {
    /// The log's entries for the imports that can be undone, oldest first.
    pub fn undoable_imports(&self) -> impl Iterator<Item = &Entry> {
        self.log
            .iter()
            .filter(|entry| entry.action == Action::Import && self.imports.contains(&entry.id))
    }

    /// The import whose id starts with `id`, or else the latest that was made at this station.
    pub fn find_import(&self, id: Option<&str>) -> Result<&Entry> {
        let mut imports = self.undoable_imports();
        match id {
            Some(id) => imports
                .find(|entry| entry.id.is_named_by(id))
                .ok_or_else(|| Error::UnknownImport(id.to_owned())),
            None => imports
                .filter(|entry| entry.station == Some(self.station.id))
                .last()
                .ok_or(Error::NoImport),
        }
    }
}
