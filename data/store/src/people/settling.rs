//! Working out which records are one person, whenever records have come, gone or changed their code.

use std::collections::{BTreeMap, BTreeSet};

use rusqlite::{Connection, Result};
use study::joining::people_among;
use study::{Id, ParticipantCode, Revision};

use super::filling;
use super::records::{self, Header};
use crate::columns::{RowValues, select};
use crate::{protocols, tombstones};

/// Brings the imported rows of `sessions`, `answers` and `games` in line with the records. It writes only what differs.
pub(crate) fn settle(connection: &Connection) -> Result<()> {
    let headers = records::all(connection)?;
    if headers.iter().any(|header| header.imported.is_some()) {
        let revisions = protocols::all(connection)?;
        let people = people(connection, &headers, &revisions)?;
        for (person, id) in people.iter().zip(ids(connection, &people)?) {
            filling::fill(connection, id, person, &revisions)?;
        }
    }
    filling::finish(connection)
}

/// Those who have an imported record.
fn people<'a>(
    connection: &Connection,
    headers: &'a [Header],
    revisions: &[Revision],
) -> Result<Vec<Vec<&'a Header>>> {
    let mut by_code = BTreeMap::<_, Vec<_>>::new();
    for header in headers.iter().filter(|header| !header.is_duplicate()) {
        by_code.entry(header.code.key()).or_default().push(header);
    }
    let retired = tombstones::retired_codes(connection)?;
    let given_up = given_up_codes(connection)?;
    let mut people = Vec::new();
    for (key, namesakes) in by_code {
        if namesakes.len() == 1 {
            people.push(namesakes);
            continue;
        }
        let records = namesakes
            .iter()
            .map(|header| header.load(connection, revisions));
        let is_contested = given_up.contains(&key) || retired.is_withdrawn(&namesakes[0].code);
        for person in people_among(&records.collect::<Result<Vec<_>>>()?, is_contested) {
            people.push(person.into_iter().map(|index| namesakes[index]).collect());
        }
    }
    people.retain(|person| person.iter().any(|header| header.imported.is_some()));
    // So that new rows of `sessions` are numbered in the order of the records.
    people.sort_by_key(|person| person[0].number);
    Ok(people)
}

/// The keys of the codes that someone has been renamed from, and not back to.
fn given_up_codes(connection: &Connection) -> Result<BTreeSet<String>> {
    let sql = "SELECT detail, coalesce(imported_records.code, sessions.code) FROM log
               LEFT JOIN imported_records ON imported_records.id = record LEFT JOIN sessions ON sessions.id = session
               WHERE action = 'rename'";
    let renames = select(connection, sql, [], |row| {
        Ok((
            row.value::<String>(0)?,
            row.value::<Option<ParticipantCode>>(1)?,
        ))
    })?;
    let given_up = renames.into_iter().filter_map(|(former, now)| {
        let former = former.parse::<ParticipantCode>().ok()?.key();
        (former != now?.key()).then_some(former)
    });
    Ok(given_up.collect())
}

/// A person has the id of their first record, or the one that they had in format 1 if that is theirs alone.
fn ids(connection: &Connection, people: &[Vec<&Header>]) -> Result<Vec<Id>> {
    let former_id = |person: &Vec<&Header>| person[0].imported.as_ref()?.former_id;
    let mut uses = BTreeMap::<_, usize>::new();
    let withdrawn = tombstones::withdrawals(connection)?
        .into_iter()
        .map(|withdrawal| withdrawal.session);
    for id in people.iter().filter_map(former_id).chain(withdrawn) {
        *uses.entry(id).or_default() += 1;
    }
    let id = |person| {
        former_id(person)
            .filter(|id| uses[id] == 1)
            .unwrap_or(person[0].id)
    };
    Ok(people.iter().map(id).collect())
}
