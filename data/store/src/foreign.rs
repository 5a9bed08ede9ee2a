//! What another program may have added to a study: data, but no code that our queries would run.

use std::collections::BTreeMap;

use rusqlite::Connection;

use crate::FileProblem;
use crate::columns::select;

/// Of the SQL for one added table or index, or for the columns added to one of ours.
const MAX_ADDED_BYTES: usize = 20_000;

/// `ours` are the tables and indexes of the file's format.
pub(super) fn check(
    connection: &Connection,
    ours: &BTreeMap<String, String>,
) -> Result<(), FileProblem> {
    let mut missing = ours.clone();
    let mut added = objects(connection)?;
    added.retain(|(name, sql)| {
        !(ours.get(name).is_some_and(|ours| extends(sql, ours)) && missing.remove(name).is_some())
    });
    if let Some(name) = missing.keys().next() {
        return Err(FileProblem::Damaged(format!(
            "`{name}` is missing, or not as qtetris made it"
        )));
    }
    match added.iter().find(|(name, sql)| !is_harmless(name, sql)) {
        None => Ok(()),
        Some((name, _)) => Err(FileProblem::Other(format!(
            "another program has added `{name:.60}`, whose SQL qtetris will not run. Drop it with that program."
        ))),
    }
}

pub(super) fn objects(connection: &Connection) -> rusqlite::Result<Vec<(String, String)>> {
    select(
        connection,
        "SELECT name, sql FROM sqlite_schema WHERE sql <> ''",
        [],
        |row| row.try_into(),
    )
}

/// Whether `theirs` is `ours`, apart from comments, layout and plain added columns. Those may stand in several places,
/// as a migration adds its columns after any that a user has added.
fn extends(theirs: &str, ours: &str) -> bool {
    let mut ours = words(ours).into_iter().peekable();
    let added: String = words(theirs)
        .into_iter()
        .filter(|word| ours.next_if_eq(word).is_none())
        .collect();
    let is_plain = |c: char| c.is_alphanumeric() || c == '_' || c == ',';
    ours.next().is_none() && added.len() <= MAX_ADDED_BYTES && added.chars().all(is_plain)
}

fn words(sql: &str) -> Vec<String> {
    let code = sql
        .lines()
        .map(|line| line.split_once("--").map_or(line, |(code, _)| code));
    let spaced = code
        .collect::<Vec<_>>()
        .join(" ")
        .replace(',', " , ")
        .replace(')', " ) ");
    spaced.split_ascii_whitespace().map(str::to_owned).collect()
}

fn is_harmless(name: &str, sql: &str) -> bool {
    let sql = sql.to_ascii_lowercase();
    let has = |word| {
        sql.split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
            .any(|it| it == word)
    };
    let computes_nothing = match sql.split(' ').nth(1) {
        Some("view") => true,
        Some("table") => sql.len() <= MAX_ADDED_BYTES && !has("check") && !has("as"),
        Some("index" | "unique") => {
            sql.len() <= MAX_ADDED_BYTES && sql.matches('(').count() == 1 && !has("where")
        }
        _ => false,
    };
    // Such a name would take the place of one of SQLite's own tables, which we do read.
    computes_nothing
        && sql.starts_with("create ")
        && !name.to_ascii_lowercase().starts_with("pragma_")
}
