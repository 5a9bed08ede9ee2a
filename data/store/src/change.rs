//! Writing each kind of [`Change`].

use std::borrow::Borrow;

use rusqlite::Connection;
use study::{Action, Change};

use super::{games, links, log, notes, people, recordings, revisions, sessions};
use crate::columns::{execute, params};
use crate::tombstones::KEEP_REFUSAL;

/// `step` hears how many are done, and may stop the work.
pub(crate) fn apply_all(
    connection: &Connection,
    changes: impl IntoIterator<Item = impl Borrow<Change>>,
    step: impl Fn(usize) -> rusqlite::Result<()>,
) -> rusqlite::Result<()> {
    let mut unsettles = false;
    for (change, done) in changes.into_iter().zip(1..) {
        let change = change.borrow();
        apply(connection, change)?;
        unsettles |= match change {
            Change::Import(_) => true,
            // What the person has now given may differ from what was imported for them.
            Change::Finish { session, .. } => people::has_records(connection, *session)?,
            // It may bring back a second session of one person.
            Change::Log(entry) => entry.action == Action::Include,
            _ => false,
        };
        step(done)?;
    }
    if unsettles {
        people::settle(connection)
    } else {
        Ok(())
    }
}

fn apply(connection: &Connection, change: &Change) -> rusqlite::Result<()> {
    match change {
        _ if crate::library::revives(connection, change)? => Ok(()),
        Change::Revision(revision) => revisions::keep(connection, revision),
        Change::Session(session) => sessions::insert(connection, session),
        Change::Assign {
            session,
            assignment,
            arm,
            language,
            consent_version,
        } => {
            let names = [arm, language, consent_version].map(Option::as_deref);
            sessions::assign(connection, *session, *assignment, names)
        }
        Change::Step {
            session,
            position,
            step,
        } => sessions::finish_step(connection, *session, *position, step),
        Change::TimeOnStep {
            session,
            position,
            ms,
        } => sessions::keep_time(connection, *session, *position, *ms),
        Change::Answer {
            session,
            item,
            answer,
            at,
        } => sessions::answer(connection, *session, item, answer.as_ref(), *at),
        Change::Finish { session, at } => sessions::finish(connection, *session, *at),
        Change::Link(link) => links::keep(connection, link),
        Change::PlatformId(session, id) => links::keep_platform_id(connection, *session, id),
        Change::Game(game) => games::insert(connection, game),
        Change::Play(cursor, stretch) => recordings::append(connection, cursor, stretch),
        Change::Delete(game) => crate::library::delete(connection, *game),
        Change::Pin(note) => notes::insert(connection, note),
        Change::Unpin(note) => notes::remove(connection, *note),
        Change::Log(entry) => log::insert(connection, entry),
        Change::Import(record) => people::insert(connection, record),
        Change::Refusal { import, code_hash } => {
            execute(connection, KEEP_REFUSAL, params![code_hash, import])
        }
    }
}
