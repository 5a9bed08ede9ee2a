//! Revising the protocol. A revision's uuid always names one text, because files merge as a union by uuid.

use crate::columns::params;
use rusqlite::{Connection, Result};
use study::{Action, Entry, Id, Protocol, Revision, Study, Time};

use super::{Store, bounds, log, snapshot};
use crate::columns::{damaged, execute};

/// What became of an edit to the protocol.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Revised {
    /// What happened, as a sentence.
    pub summary: String,
    /// What the edit means for the data that exists.
    pub warnings: Vec<String>,
}

impl Store {
    /// Makes `protocol` the one that new sessions run under. Every session keeps its own.
    pub fn revise(&mut self, protocol: &Protocol) -> crate::Result<Revised> {
        let before = self.study()?;
        before.check_language(protocol)?;
        let revised = self.write(|connection| {
            let study = snapshot::read(connection)?.ok_or_else(|| damaged("it has no protocol"))?;
            revise(connection, &study, protocol)
        })?;
        if before.protocol().text.trim_end() != protocol.text.trim_end() {
            self.back_up_change()?;
        }
        Ok(revised)
    }
}

fn revise(connection: &Connection, study: &Study, protocol: &Protocol) -> Result<Revised> {
    let current = study.revision();
    if current.protocol.text.trim_end() == protocol.text.trim_end() {
        let summary = format!(
            "Nothing changed: this is revision {} already.",
            current.label
        );
        return Ok(Revised {
            summary,
            warnings: Vec::new(),
        });
    }
    let (number, summary) = if study.revision_is_draft() {
        execute(
            connection,
            "DELETE FROM revisions WHERE uuid = ?",
            params![current.id],
        )?;
        (
            current.number,
            format!(
                "Updated revision {}, which nothing had used yet.",
                current.number
            ),
        )
    } else {
        let number = current.number.saturating_add(1);
        (
            number,
            format!(
                "Saved as revision {number}. Earlier sessions keep the revision that they ran under."
            ),
        )
    };
    let sql = "INSERT INTO revisions (uuid, number, created_at, protocol) VALUES (?, ?, ?, ?)";
    execute(
        connection,
        sql,
        params![Id::fresh(), number, Time::now(), protocol.text],
    )?;
    bounds::check_growth(connection)?;
    let warnings = study.revision_warnings(protocol);
    let detail = [format!("revision {number}")]
        .into_iter()
        .chain(warnings.clone())
        .collect::<Vec<_>>()
        .join("\n");
    log::insert(
        connection,
        &Entry::new(
            Action::Revise,
            detail
                .chars()
                .take(Entry::MAX_DETAIL_CHARS)
                .collect::<String>(),
        ),
    )?;
    Ok(Revised { summary, warnings })
}

/// Puts back a draft that was replaced while a session was about to start under it.
pub(super) fn keep(connection: &Connection, revision: &Revision) -> Result<()> {
    let sql = "INSERT INTO revisions (uuid, number, created_at, protocol) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING";
    execute(
        connection,
        sql,
        params![
            revision.id,
            revision.number,
            revision.created_at,
            revision.protocol.text
        ],
    )
}
