//! Knowing our own export, of which the table `participants` comes back.

use std::path::{Path, PathBuf};

use study::{Origin, SessionState};

use super::OrProblem;
use super::preview::Place;
use super::words::key;

pub(super) const PARTICIPANTS: &str = "participants";

/// Each other table, by columns that only it has together.
const OTHER_TABLES: [(&str, &[&str]); 9] = [
    ("games", &["game", "attempt", "end_reason"]),
    ("collapses", &["game", "round", "placed_round"]),
    ("rounds", &["game", "round", "cleared"]),
    ("moves", &["game", "move", "notation"]),
    ("inputs", &["game", "tick", "pressed"]),
    ("answers", &["participant", "item", "measure", "after_game"]),
    ("interruptions", &["game", "tick", "kind"]),
    ("pages", &["participant", "step", "visit", "page"]),
    ("codebook", &["table", "column", "meaning"]),
];

/// The file itself, or in the folder of an export the one that holds the participants.
pub(super) fn table_in(path: &Path) -> OrProblem<PathBuf> {
    if !path.is_dir() {
        return Ok(path.to_owned());
    }
    let listed = [path.to_owned(), path.join("data")]
        .into_iter()
        .flat_map(|folder| folder.read_dir())
        .flatten();
    let files: Vec<_> = listed.flatten().map(|entry| entry.path()).collect();
    let having = |part: &str, extension: &str| -> Vec<&PathBuf> {
        let fits = |name: &str| {
            name.contains(part) && name.ends_with(extension) && !name.starts_with(['.', '~'])
        };
        files
            .iter()
            .filter(|file| {
                file.file_name()
                    .is_some_and(|name| fits(&name.to_string_lossy()))
            })
            .collect()
    };
    let tables = having(PARTICIPANTS, ".csv");
    let workbooks = having("", ".xlsx");
    match (&tables[..], &workbooks[..]) {
        ([table], _) if !having("codebook", "").is_empty() => Ok((*table).clone()),
        ([], [workbook]) if having("", ".csv").is_empty() => Ok((*workbook).clone()),
        _ => {
            let advice = "this folder is not an export in CSV or xlsx. Name the files to import";
            Err(Place::file(&path.display().to_string()).says(advice).into())
        }
    }
}

/// What to do instead, if these are the headings of another table of an export.
pub(super) fn other_table<'a>(headings: impl Iterator<Item = &'a str> + Clone) -> Option<String> {
    let has = |name: &&str| headings.clone().any(|heading| heading == *name);
    let (name, _) = OTHER_TABLES
        .iter()
        .find(|(_, columns)| columns.iter().all(has))?;
    Some(format!(
        "this is the table `{name}` of an export. Only `{PARTICIPANTS}` is imported; `merge` carries games"
    ))
}

/// Whether the heading is such as `score_fixed_age@2a`.
pub(super) fn is_of_earlier_revision(heading: &str) -> bool {
    heading.split_once('@').is_some_and(|(id, label)| {
        !id.contains(' ') && label.starts_with(|c: char| c.is_ascii_digit())
    })
}

/// What a cell of the column `origin` says of someone who is imported.
pub(super) fn origin(text: &str) -> Option<Origin> {
    match key(text).as_str() {
        "simulated" | "synthetic" | "invented" => Some(Origin::Simulated),
        "played" | "imported" | "real" => Some(Origin::Imported),
        _ => None,
    }
}

pub(super) fn state(text: &str) -> Option<SessionState> {
    let text = key(text);
    SessionState::ALL
        .into_iter()
        .find(|it| key(it.id()) == text || key(it.label()) == text)
}
