//! What no study may hold, checked before anything is built from it. `docs/limits.md` lists these bounds.

use crate::columns::RowValues;
use games::Tick;
use rusqlite::Connection;
use study::protocol::Answer;
use study::{Entry, Note, Station};

use crate::columns::damaged;

const MAX_STATIONS: usize = 1000;
const MAX_REVISIONS: usize = 1000;
/// Of all revisions together, since opening a study reads every one.
const MAX_PROTOCOL_BYTES: usize = 64 << 20;
const MAX_GAMES_OF_SESSION: usize = 1000;
/// Of a condition's or a question's id, or the version of a consent text.
const MAX_NAME_CHARS: usize = 1000;
const MAX_ORDER_CHARS: usize = 500_000;
const MAX_NUMBER: usize = 1_000_000_000;
/// SQLite counts a text's characters only up to a zero byte, so bytes are bounded too.
const BYTES_OF_CHAR: usize = 4;

/// What is bounded, the query for its largest value, and the bound.
type Bound = (&'static str, String, usize);

fn largest(what: &'static str, value: &str, table: &str, bound: usize) -> Bound {
    (what, format!("SELECT max({value}) FROM {table}"), bound)
}

fn longest(what: &'static str, column: &str, table: &str, chars: usize) -> Bound {
    let length = format!(
        "max(length({column}), (octet_length({column}) + {BYTES_OF_CHAR} - 1) / {BYTES_OF_CHAR})"
    );
    largest(what, &length, table, chars)
}

/// The bounds that a study could outgrow in use.
fn on_growth() -> [Bound; 3] {
    [
        (
            "the number of stations",
            "SELECT count(*) FROM stations".to_owned(),
            MAX_STATIONS,
        ),
        (
            "the number of revisions",
            "SELECT count(*) FROM revisions".to_owned(),
            MAX_REVISIONS,
        ),
        (
            "the size of all revisions in bytes",
            "SELECT total(octet_length(protocol)) FROM revisions".to_owned(),
            MAX_PROTOCOL_BYTES,
        ),
    ]
}

fn on_values() -> [Bound; 14] {
    let of_session =
        "(SELECT count(*) AS games FROM games WHERE session IS NOT NULL GROUP BY session)";
    [
        longest(
            "the length of a station's name",
            "name",
            "stations",
            Station::MAX_NAME_CHARS,
        ),
        longest(
            "the length of a station's prefix",
            "prefix",
            "stations",
            Station::MAX_PREFIX_CHARS,
        ),
        longest(
            "the length of a consent version",
            "consent_version",
            "sessions",
            MAX_NAME_CHARS,
        ),
        longest(
            "the length of a question's id",
            "item",
            "answers",
            MAX_NAME_CHARS,
        ),
        longest(
            "the length of an answer",
            "value",
            "answers",
            Answer::MAX_CHARS,
        ),
        largest(
            "a number in an answer",
            "abs(value + 0.0)",
            "answers WHERE typeof(value) <> 'text'",
            MAX_NUMBER,
        ),
        largest(
            "the number of one session's games",
            "games",
            of_session,
            MAX_GAMES_OF_SESSION,
        ),
        largest(
            "a game's position or attempt",
            "max(position, attempt)",
            "games",
            MAX_GAMES_OF_SESSION,
        ),
        largest(
            "a game's length in ticks",
            "ticks",
            "games",
            Tick::MAX.0 as usize,
        ),
        longest(
            "the length of a condition's id",
            "condition",
            "games",
            MAX_NAME_CHARS,
        ),
        longest(
            "the length of a puzzle's title",
            "title",
            "games",
            study::replay::MAX_NAME_CHARS,
        ),
        longest("the length of a note", "text", "notes", Note::MAX_CHARS),
        // With room for a path, or a word or two, beside what a person has typed.
        longest(
            "the length of a log entry",
            "detail",
            "log",
            5 * Entry::MAX_DETAIL_CHARS,
        ),
        largest("a log entry's sequence", "sequence", "log", MAX_NUMBER),
    ]
}

/// Those on the columns that format 2 added.
fn on_experiments() -> [Bound; 4] {
    [
        longest(
            "the length of an arm's id",
            "arm",
            "sessions",
            MAX_NAME_CHARS,
        ),
        longest(
            "the length of a language's tag",
            "language",
            "sessions",
            MAX_NAME_CHARS,
        ),
        longest(
            "the length of a page's order",
            "shown",
            "steps",
            MAX_ORDER_CHARS,
        ),
        largest("the end of a block", "block_end", "sessions", MAX_NUMBER),
    ]
}

fn broken(
    connection: &Connection,
    bounds: impl IntoIterator<Item = Bound>,
) -> rusqlite::Result<Option<String>> {
    for (what, sql, bound) in bounds {
        let value: Option<f64> = connection.query_row(&sql, [], |row| row.value(0))?;
        if value.is_some_and(|value| value > bound as f64) {
            return Ok(Some(format!("{what} is over the limit of {bound}")));
        }
    }
    Ok(None)
}

pub(super) fn check(connection: &Connection, format: usize) -> rusqlite::Result<()> {
    let newer = on_experiments().into_iter().filter(|_| format >= 2);
    broken(
        connection,
        on_growth().into_iter().chain(on_values()).chain(newer),
    )?
    .map_or(Ok(()), |problem| Err(damaged(problem)))
}

/// Refuses, before it is committed, a change after which the study would no longer open.
pub(super) fn check_growth(connection: &Connection) -> rusqlite::Result<()> {
    let code = rusqlite::ffi::Error::new(rusqlite::ffi::SQLITE_CONSTRAINT);
    broken(connection, on_growth())?.map_or(Ok(()), |problem| {
        Err(rusqlite::Error::SqliteFailure(code, Some(problem)))
    })
}
