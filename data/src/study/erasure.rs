//! What a withdrawal erases, and where the person's data may live on.

use std::fmt;
use std::path::PathBuf;

use super::{Action, Entry, Session, Study, Withdrawal};
use crate::store::Cleaning;
use crate::{Error, ParticipantCode, Result, Time};

/// What withdrawing one person comes to. Shown, it says so in advance.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Erasure {
    pub title: String,
    pub code: ParticipantCode,
    pub withdrawal: Withdrawal,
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

/// A withdrawal that has been made. Shown, it is the text to keep.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Receipt {
    pub erasure: Erasure,
    pub file: PathBuf,
    pub cleaning: Cleaning,
}

impl Study {
    /// What withdrawing the person with this code or session id would erase.
    pub fn erasure(&self, who: &ParticipantCode) -> Result<Erasure> {
        let hash = self.code_hash(who);
        let earlier = self
            .withdrawals
            .iter()
            .find(|it| it.code_hash == hash || it.session.is_named_by(who.as_str()));
        let (code, withdrawal, session) = match (self.find(who), earlier) {
            (Ok(session), Some(_)) => {
                let id = session.id.short();
                return Err(Error::refused(format!(
                    "someone with the code {who} has withdrawn, and another session has it too. To erase that one as \
                     well, give its id, {id}, in place of the code."
                )));
            }
            (Ok(session), None) => {
                let code_hash = self.code_hash(&session.code);
                (
                    &session.code,
                    Withdrawal {
                        session: session.id,
                        code_hash,
                        at: Time::now(),
                    },
                    Some(session),
                )
            }
            (Err(_), Some(earlier)) if self.sessions_named(who).is_empty() => {
                (who, earlier.clone(), None)
            }
            (Err(error), _) => return Err(error),
        };
        let held = session.map(|session| Held {
            games: session.games.len(),
            answers: session.answers.len(),
            log_entries: self
                .log
                .iter()
                .filter(|entry| entry.session == Some(session.id))
                .count(),
        });
        let others = self
            .sessions
            .iter()
            .filter(|other| other.id != withdrawal.session && self.ever_had(other, code));
        let stations = self
            .stations
            .iter()
            .filter(|station| station.id != self.station.id);
        Ok(Erasure {
            title: self.protocol().title.clone(),
            code: code.clone(),
            held,
            namesakes: others
                .map(|other| format!("{} (session {})", other.code, other.id.short()))
                .collect(),
            stations: stations.map(|station| station.name.clone()).collect(),
            files: self.trails(session),
            withdrawal,
        })
    }

    /// With no session left, nothing says when the person began, so every file is listed.
    fn trails(&self, session: Option<&Session>) -> Vec<Trail> {
        // By place in the log where there is one, which a wrong clock cannot upset.
        let is_start = |entry: &Entry| {
            entry.action == Action::Start && entry.session == session.map(|it| it.id)
        };
        let start = self.log.iter().position(is_start);
        let since = self.log[start.unwrap_or(0)..].iter();
        let since = since
            .filter(|entry| start.is_some() || session.is_none_or(|it| entry.at >= it.started_at));
        let mut trails: Vec<Trail> = Vec::new();
        for entry in since.filter(|entry| entry.action.names_a_file()) {
            let station = entry
                .station
                .map_or("", |id| self.station_name(id))
                .to_owned();
            trails.retain(|known| (&known.path, &known.station) != (&entry.detail, &station));
            trails.push(Trail {
                action: entry.action,
                path: entry.detail.clone(),
                station,
                at: entry.at,
            });
        }
        trails
    }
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
        let (games, answers) = (
            count(self.games, "game", "games"),
            count(self.answers, "answer", "answers"),
        );
        write!(
            f,
            "{games}, {answers} and {}",
            count(self.log_entries, "log entry", "log entries")
        )
    }
}

impl fmt::Display for Erasure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (code, id) = (&self.code, self.withdrawal.session.short());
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
            erasure.withdrawal.session.short()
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
