//! What a withdrawal erases, and where the person's data may live on.

use std::collections::BTreeSet;
use std::fmt;
use std::path::PathBuf;

use super::{Action, Withdrawal};
use crate::{Id, ParticipantCode, Time};

/// What withdrawing one person comes to. Shown, it says so in advance.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Erasure {
    pub title: String,
    pub code: ParticipantCode,
    pub withdrawal: Withdrawal,
    /// The id by which the study knew the person.
    pub session: Id,
    /// Of every session and imported record that is theirs.
    pub ids: BTreeSet<Id>,
    /// Every code that they have had.
    pub codes: Vec<ParticipantCode>,
    /// Whether they are no longer in the study itself, as after a restore.
    pub only_in_backups: bool,
    /// The names of the files that their values were imported from.
    pub imported_from: Vec<String>,
    /// `None` if the person has been withdrawn before.
    pub held: Option<Held>,
    /// Those who have this code too, or had it until they were renamed, each with their session's id.
    pub namesakes: Vec<String>,
    /// The other stations' names. Any of them may have merged this file without a trace here.
    pub stations: Vec<String>,
    /// The files that were written, or merged from, since the person began.
    pub files: Vec<Trail>,
}

/// How much a study holds of one person.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Held {
    pub games: usize,
    pub answers: usize,
    pub log_entries: usize,
}

/// A file outside the study, as the log names it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trail {
    pub action: Action,
    pub path: String,
    pub station: String,
    pub at: Time,
}

/// How the cleaning of a file and its backups went.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cleaning {
    /// The backups that hold no withdrawn person now.
    pub backups: usize,
    /// Each names a file that may still hold one, and why.
    pub failures: Vec<String>,
}

/// A withdrawal that has been made. Shown, it is the text to keep.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Receipt {
    pub erasure: Erasure,
    pub file: PathBuf,
    pub cleaning: Cleaning,
}

impl Erasure {
    fn namesakes(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.namesakes.iter().try_for_each(|other| {
            write!(f, "\nAnother participant, {other}, has or had this code.")
        })
    }
}

impl fmt::Display for Held {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count =
            |number, one, many| format!("{number} {}", if number == 1 { one } else { many });
        let games = count(self.games, "game", "games");
        let answers = count(self.answers, "answer", "answers");
        write!(
            f,
            "{games}, {answers} and {}",
            count(self.log_entries, "log entry", "log entries")
        )
    }
}

impl fmt::Display for Erasure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let code = &self.code;
        let id = self.session.short();
        match self.held {
            Some(held) => write!(
                f,
                "This erases participant {code} (session {id}), with {held}, from the study and its automatic backups. \
                 It cannot be undone."
            )?,
            None => write!(
                f,
                "Participant {code} has withdrawn already. This cleans the study and its backups again."
            )?,
        }
        if self.only_in_backups {
            write!(f, "\nOnly backups still hold this participant.")?;
        }
        self.namesakes(f)
    }
}

impl fmt::Display for Receipt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            erasure,
            file,
            cleaning,
        } = self;
        writeln!(f, "Withdrawal from “{}”", erasure.title)?;
        writeln!(
            f,
            "Participant: {} (session {})",
            erasure.code,
            erasure.session.short()
        )?;
        writeln!(
            f,
            "Withdrawn: {}",
            erasure.withdrawal.at.0.format("%Y-%m-%d %H:%M UTC")
        )?;
        writeln!(f, "Study file: {}", file.display())?;
        writeln!(
            f,
            "Erased: {}",
            erasure
                .held
                .map_or("by an earlier withdrawal".to_owned(), |held| held
                    .to_string())
        )?;
        write!(f, "Automatic backups cleaned: {}", cleaning.backups)?;
        erasure.namesakes(f)?;
        if !cleaning.failures.is_empty() {
            write!(
                f,
                "\n\nNOT CLEANED. Put these right, or delete those that are backups, and withdraw again:"
            )?;
            cleaning
                .failures
                .iter()
                .try_for_each(|failure| write!(f, "\n- {failure}"))?;
        }
        if !erasure.stations.is_empty() {
            write!(
                f,
                "\n\nThese stations may still hold the data. Merge this file into each of them:"
            )?;
            erasure
                .stations
                .iter()
                .try_for_each(|name| write!(f, "\n- {name}"))?;
        }
        if !erasure.imported_from.is_empty() {
            write!(
                f,
                "\n\nThe data was imported from these, which qtetris does not change:"
            )?;
            erasure
                .imported_from
                .iter()
                .try_for_each(|name| write!(f, "\n- {name}"))?;
        }
        if erasure.files.is_empty() {
            write!(
                f,
                "\n\nThe log shows no copy, export or report since this person began."
            )?;
        } else {
            write!(
                f,
                "\n\nThese may still hold the data. Merge this file into each copy, and delete exports and reports:"
            )?;
        }
        for Trail {
            action,
            path,
            station,
            at,
        } in &erasure.files
        {
            write!(
                f,
                "\n- {path} ({}, {}, at station {station})",
                action.label().to_lowercase(),
                at.0.date_naive()
            )?;
        }
        write!(
            f,
            "\n\nCopies made outside qtetris, such as by a file manager or a synced folder, are not listed."
        )
    }
}
