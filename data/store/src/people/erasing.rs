//! Deleting the sessions and records that tombstones name. It goes by id alone: another person may have the same code.

use std::collections::{BTreeMap, BTreeSet};

use rusqlite::{Connection, Result};
use study::Id;

use super::forks::Lineage;
use super::records;
use super::settling::settle;
use crate::columns::{execute, params};
use crate::links;
use crate::tombstones::Tombstones;

/// Adds to the withdrawn whatever any of `files` knows to be the same person, because an import or the facilitator
/// said so. What has only the same code is left, and will be held back.
pub(crate) fn follow_joins(files: &[&Connection], tombstones: &mut Tombstones) -> Result<()> {
    if tombstones.withdrawn.is_empty() {
        return Ok(());
    }
    let mut joins = Vec::new();
    let mut withdrawn = BTreeSet::new();
    for file in files {
        let headers = records::all(file)?;
        let person_of: BTreeMap<_, _> = headers
            .iter()
            .map(|header| (header.id, header.person))
            .collect();
        for header in &headers {
            let holds =
                |other: &Id| header.is_duplicate() || person_of.get(other) == Some(&header.person);
            joins.extend(
                header
                    .joined_to
                    .filter(holds)
                    .map(|other| [header.id, other]),
            );
        }
        withdrawn.extend(withdrawn_sessions(file, tombstones)?);
    }
    loop {
        let is_withdrawn = |id: &Id| withdrawn.contains(id) || tombstones.withdrawn.contains(id);
        let reached = joins
            .iter()
            .filter(|join| join.iter().any(is_withdrawn))
            .flatten();
        // Not a session that withdrew under the id of a fork: the other fork once had its id here too.
        let new: Vec<_> = reached.filter(|id| !is_withdrawn(id)).copied().collect();
        if new.is_empty() {
            return Ok(());
        }
        tombstones.withdrawn.extend(new);
    }
}

/// The played sessions in the file whose person withdrew.
pub(crate) fn withdrawn_sessions(
    connection: &Connection,
    tombstones: &Tombstones,
) -> Result<BTreeSet<Id>> {
    let mut withdrawn = BTreeSet::new();
    if tombstones.withdrawn.is_empty() {
        return Ok(withdrawn);
    }
    for session in Lineage::all(connection)? {
        // A fork that the facilitator has given another code is another person.
        let sql = "SELECT 1 FROM log WHERE session = ? AND action = 'rename' AND made_on_fork";
        let is_told_apart = || connection.prepare_cached(sql)?.exists([session.number]);
        if session
            .possible_ids()
            .any(|id| tombstones.withdrawn.contains(&id))
            || tombstones.withdrawn.contains(&session.root) && !is_told_apart()?
        {
            withdrawn.insert(session.id);
        }
    }
    Ok(withdrawn)
}

/// The rows of `sessions` that hold anything of someone who withdrew.
pub(crate) fn withdrawn_people(
    connection: &Connection,
    tombstones: &Tombstones,
) -> Result<BTreeSet<Id>> {
    let mut people = withdrawn_sessions(connection, tombstones)?;
    let records = records::all(connection)?
        .into_iter()
        .filter(|header| tombstones.withdrawn.contains(&header.id));
    people.extend(records.filter_map(|header| header.person));
    Ok(people)
}

/// Deletes all that `tombstones` name, with every row that belongs to it. Returns how many
/// people had withdrawn.
pub(crate) fn erase(connection: &Connection, tombstones: &Tombstones) -> Result<usize> {
    let people = withdrawn_people(connection, tombstones)?;
    for session in withdrawn_sessions(connection, tombstones)? {
        // Entries that belong to a record go only if the record does.
        let sql = "UPDATE log SET session = NULL, game = NULL
                   WHERE record IS NOT NULL AND session = (SELECT id FROM sessions WHERE uuid = ?)";
        execute(connection, sql, params![session])?;
        execute(
            connection,
            "DELETE FROM sessions WHERE uuid = ?",
            params![session],
        )?;
    }
    links::erase_unused(connection, tombstones)?;
    let headers = records::all(connection)?;
    let (gone, staying): (Vec<_>, Vec<_>) = headers
        .iter()
        .filter(|header| header.imported.is_some())
        .partition(|header| tombstones.has(header.id));
    let heirs: BTreeMap<_, _> = staying
        .iter()
        .rev()
        .map(|header| (header.person, header.number))
        .collect();
    for record in gone {
        if !tombstones.withdrawn.contains(&record.id)
            && let Some(heir) = heirs.get(&record.person)
        {
            // The facilitator's marks are about the person, who outlasts one undone import.
            let sql = "UPDATE log SET record = ?1
                       WHERE record = ?2 AND action NOT IN ('import', 'replace')
                         AND at <> (SELECT imported_at FROM imported_records WHERE id = ?2)";
            execute(connection, sql, [*heir, record.number])?;
        }
        execute(
            connection,
            "DELETE FROM imported_records WHERE id = ?",
            [record.number],
        )?;
    }
    let sql = "DELETE FROM refusals WHERE import IN (SELECT uuid FROM erased)";
    execute(connection, sql, [])?;
    settle(connection)?;
    Ok(people.len())
}
