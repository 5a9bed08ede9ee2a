//! What a facilitator decides about who is who: a rename, a join, and undoing an import.

use rusqlite::Connection;
use study::joining::conflicts;
use study::{
    Action, Entry, Hold, Id, Origin, ParticipantCode, Session, Study, ToldApart, shortened,
};

use super::erasing::erase;
use super::records;
use super::settling::settle;
use crate::columns::{RowValues, execute, params, select};
use crate::tombstones::Tombstones;
use crate::{Result, Store, StudyLock, log};

impl Store {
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
            give_code(connection, &study, session, code, session.first_record())?;
            if session.code.key() == code.key() {
                keep_code(connection, &study, session, code)?;
            } else {
                leave_code_to_namesakes(connection, &study, session)?;
            }
            // Only a rename that answers the hold lifts it, and not one that mends a slip or tells two records apart.
            let is_answered =
                |id: &Id| *id == session.id && session.held_back == Some(Hold::RefusedCode);
            for (id, refused) in study.refused_codes().filter(|(id, _)| is_answered(id)) {
                log::insert(
                    connection,
                    &ToldApart::from_refusal(&refused).about(id, None),
                )?;
            }
            settle(connection)
        })?;
        self.back_up_change()?;
        Ok(session.code.clone())
    }

    /// Makes one person of two, under the code of the first. Returns a sentence for each thing that was set aside.
    ///
    /// Where they differ, what was played holds, and else the first's value. If both played, the second's session is
    /// kept and excluded.
    pub fn join(
        &mut self,
        first: &ParticipantCode,
        second: &ParticipantCode,
    ) -> Result<Vec<String>> {
        let _lock = StudyLock::take(&self.path)?;
        let study = self.study()?;
        let first = study.find(first)?;
        let second = study.find(second)?;
        if first.id == second.id || first.duplicate_of.is_some() || second.duplicate_of.is_some() {
            return Err(study::Error::JoinedAlready.into());
        }
        if (first.origin == Origin::Simulated) != (second.origin == Origin::Simulated) {
            return Err(study::Error::JoinOfSimulated.into());
        }
        let set_aside = self.write(|connection| join(connection, &study, first, second))?;
        self.back_up_change()?;
        Ok(set_aside)
    }

    /// Takes out all that an import brought, and puts back what it replaced. `import` is the start of its id, or else
    /// it is this station's latest. Returns what the log said of it.
    pub fn undo_import(&mut self, import: Option<&str>) -> Result<String> {
        let _lock = StudyLock::take(&self.path)?;
        let study = self.study()?;
        let import = study.find_import(import)?;
        self.write(|connection| {
            let sql = "SELECT uuid FROM imported_records WHERE import = ?";
            let undone = select(connection, sql, params![import.id], |row| row.value(0))?;
            let tombstones = Tombstones {
                undone: undone.into_iter().chain([import.id]).collect(),
                ..Tombstones::default()
            };
            tombstones.keep(connection)?;
            erase(connection, &tombstones)?;
            log::insert(connection, &Entry::new(Action::UndoImport, &import.detail))
        })?;
        self.back_up_change()?;
        Ok(import.detail.clone())
    }
}

fn join(
    connection: &Connection,
    study: &Study,
    first: &Session,
    second: &Session,
) -> rusqlite::Result<Vec<String>> {
    let (leader, follower) = if first.is_imported() && !second.is_imported() {
        (second, first)
    } else {
        (first, second)
    };
    let entry = Entry::new(
        Action::Join,
        format!("{}, session {}", follower.code, follower.described()),
    )
    .about(leader.id, None);
    log::insert(connection, &entry)?;
    let headers = records::all(connection)?;
    let played = (!leader.is_imported()).then_some(&leader.id);
    let ids = played
        .into_iter()
        .chain(&first.records)
        .chain(&second.records);
    let in_order = ids.filter_map(|id| headers.iter().find(|header| header.id == *id));
    let loaded = in_order
        .map(|header| header.load(connection, &study.revisions))
        .collect::<rusqlite::Result<Vec<_>>>()?;
    let mut set_aside = Vec::new();
    for (record, field, value) in conflicts(&loaded.iter().collect::<Vec<_>>()) {
        records::replace(connection, record, field, entry.id)?;
        let detail = format!("{field} “{}” was set aside", shortened(&value.to_string()));
        log::insert(
            connection,
            &Entry::new(Action::Replace, &detail).about(leader.id, None),
        )?;
        set_aside.push(format!("The imported {detail}."));
    }
    for session in [first, second] {
        give_code(
            connection,
            study,
            session,
            &first.code,
            leader.first_record(),
        )?;
    }
    if !follower.is_imported() {
        let earlier = study
            .sessions
            .iter()
            .filter(|it| it.duplicate_of == Some(follower.id));
        for session in earlier.chain([follower]) {
            log::insert(
                connection,
                &Entry::new(Action::Duplicate, leader.id.to_string()).about(session.id, None),
            )?;
        }
        set_aside.push(format!(
            "Both played, so session {} is kept but excluded.",
            follower.id.short()
        ));
    }
    keep_code(connection, study, leader, &first.code)?;
    if second.code.key() != first.code.key() {
        leave_code_to_namesakes(connection, study, second)?;
    }
    settle(connection)?;
    Ok(set_aside)
}

/// Gives all of a person's records the code, and joins them to `leader`, so that they stay together from now on.
fn give_code(
    connection: &Connection,
    study: &Study,
    session: &Session,
    code: &ParticipantCode,
    leader: Id,
) -> rusqlite::Result<()> {
    let second_sessions = study
        .sessions
        .iter()
        .filter(|it| it.duplicate_of == Some(session.id));
    for renamed in second_sessions
        .chain([session])
        .filter(|it| it.code != *code)
    {
        execute(
            connection,
            "UPDATE sessions SET code = ? WHERE uuid = ?",
            params![code, renamed.id],
        )?;
        log::insert(
            connection,
            &Entry::new(Action::Rename, renamed.code.as_str()).about(renamed.id, None),
        )?;
    }

    let sql = "UPDATE imported_records SET code = ?, joined_to = nullif(?, uuid), sequence = max(sequence + 1, ?)
               WHERE person = ?";
    execute(
        connection,
        sql,
        params![code, leader, log::latest_sequence(connection)?, session.id],
    )
}

/// Says that `session` is nobody else who is known to have had `code`.
fn keep_code(
    connection: &Connection,
    study: &Study,
    session: &Session,
    code: &ParticipantCode,
) -> rusqlite::Result<()> {
    let renames: Vec<_> = renames_from(connection, code)?
        .into_iter()
        .filter(|(_, of)| *of != Some(session.id))
        .map(|(rename, _)| rename)
        .collect();
    let is_withdrawn = study.is_withdrawn(code);
    if renames.is_empty() && !is_withdrawn {
        return Ok(());
    }
    log::insert(
        connection,
        &ToldApart::entry(code, &renames, is_withdrawn).about(session.id, None),
    )
}

/// The ids of the entries that took `code` from someone, and of their sessions.
fn renames_from(
    connection: &Connection,
    code: &ParticipantCode,
) -> rusqlite::Result<Vec<(Id, Option<Id>)>> {
    let is_it = |entry: &Entry| {
        entry.action == Action::Rename
            && entry
                .detail
                .parse()
                .is_ok_and(|former: ParticipantCode| former.key() == code.key())
    };
    Ok(log::all(connection)?
        .into_iter()
        .filter(is_it)
        .map(|entry| (entry.id, entry.session))
        .collect())
}

/// Those who had the code beside `leaving` have been told apart from it, so they need not be held back for it.
fn leave_code_to_namesakes(
    connection: &Connection,
    study: &Study,
    leaving: &Session,
) -> rusqlite::Result<()> {
    let is_namesake = |it: &&Session| it.id != leaving.id && it.code.key() == leaving.code.key();
    let renames = renames_from(connection, &leaving.code)?.into_iter();
    let renames: Vec<_> = renames
        .filter(|(_, of)| *of == Some(leaving.id))
        .map(|(rename, _)| rename)
        .collect();
    for namesake in study.people().filter(is_namesake) {
        give_code(
            connection,
            study,
            namesake,
            &namesake.code,
            namesake.first_record(),
        )?;
        log::insert(
            connection,
            &ToldApart::entry(&namesake.code, &renames, false).about(namesake.id, None),
        )?;
    }
    Ok(())
}
