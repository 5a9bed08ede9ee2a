//! `qtetris mark` and `qtetris log`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};
use serde_json::{Value, json};
use store::Store;
use study::{Change, Entry, Mark, ParticipantCode, Study};

use super::choices::one_of;
use super::output::Output;

/// Mark a session or a game, or add a note
///
/// Every mark goes into the log, and another can undo it. Nothing is deleted.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  qtetris mark pilot.sqlite pilot A001
  qtetris mark pilot.sqlite excluded A002 --reason 'had seen the study before'
  qtetris mark pilot.sqlite repeat --game 3f2a9c1b --reason 'fire alarm'
  qtetris mark pilot.sqlite note --text 'moved to room 2'")]
pub(super) struct PutMark {
    /// The study file
    study: PathBuf,
    /// The mark
    #[arg(value_parser = one_of(Mark::ALL, Mark::id))]
    mark: Mark,
    /// The participant's code. A note without one is about the whole study
    code: Option<ParticipantCode>,
    /// Mark this game and not the session; `status --games` lists the ids
    #[arg(long, value_name = "ID")]
    game: Option<String>,
    /// Why, or the text of a note
    #[arg(
        long,
        visible_alias = "text",
        value_name = "TEXT",
        default_value = "",
        hide_default_value = true
    )]
    reason: String,
}

impl PutMark {
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        if self.mark.needs_text() && self.reason.trim().is_empty() {
            bail!("`{}` needs a text. Give it with --reason.", self.mark.id());
        }
        let mut store = Store::open(&self.study)?;
        let (about, changes) = self.changes(&store, &store.study()?)?;
        store.apply(&changes)?;
        out.line(format!(
            "{about}: {}.",
            self.mark.action().label().to_lowercase()
        ))
    }

    /// What is marked, in words, and how.
    fn changes(&self, store: &Store, study: &Study) -> Result<(String, Vec<Change>)> {
        let game = self
            .game
            .as_ref()
            .map(|id| store.find_game(id))
            .transpose()?;
        let session = match (&self.code, &game) {
            (code, Some(game)) => {
                let session = game.session.and_then(|id| study.session(id));
                let session = session.filter(|session| {
                    code.as_ref().is_none_or(|code| {
                        code.key() == session.code.key()
                            || study.session_with_code(code) == Some(*session)
                    })
                });
                session
                    .ok_or_else(|| anyhow!("game {} is not this participant's", game.id.short()))?
            }
            (Some(code), None)
                if self.mark == Mark::NoShow && study.session_with_code(code).is_none() =>
            {
                return Ok((
                    format!("Participant {code}"),
                    study.no_show(code.clone(), &self.reason)?,
                ));
            }
            (Some(code), None) => study.find(code)?,
            (None, None) if self.mark == Mark::Note => {
                return Ok(("The study".to_owned(), Study::note(&self.reason)?));
            }
            (None, None) => bail!("say what to mark: give a participant's code, or --game"),
        };
        // The session's own copy of the game knows its marks.
        let game = game.and_then(|game| session.games.iter().find(|known| known.id == game.id));
        let which = game
            .map(|game| format!(", game {}", game.id.short()))
            .unwrap_or_default();
        Ok((
            format!("Participant {}{which}", session.code),
            self.mark.on(session, game, &self.reason)?,
        ))
    }
}

/// Print a study's log, oldest entry first
#[derive(clap::Args)]
#[command(after_help = "Example:
  qtetris log pilot.sqlite")]
pub(super) struct PrintLog {
    /// The study file
    study: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl PrintLog {
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        let study = Store::open(&self.study)?.study()?;
        let codes: BTreeMap<_, _> = study
            .sessions
            .iter()
            .map(|session| (session.id, session.code.as_str()))
            .collect();
        let code = |entry: &Entry| entry.session.and_then(|id| codes.get(&id).copied());
        let station = |entry: &Entry| entry.station.map_or("", |id| study.station_name(id));
        if self.json {
            let entry = |entry: &Entry| {
                json!({
                    "at": entry.at.to_string(),
                    "station": station(entry),
                    "action": entry.action.id(),
                    "participant": code(entry),
                    "game": entry.game.map(|game| game.to_string()),
                    "detail": entry.detail,
                    "id": entry.id.to_string(),
                })
            };
            return out.json(&study.log.iter().map(entry).collect::<Value>());
        }
        let row = |entry: &Entry| {
            let code = code(entry).unwrap_or_default();
            let game = entry.game.map(study::Id::short).unwrap_or_default();
            [
                &entry.at.local(),
                station(entry),
                code,
                &game,
                entry.action.label(),
                &detail(&study, entry),
            ]
            .map(str::to_owned)
        };
        out.table(
            ["When", "Station", "Participant", "Game", "What", "Detail"],
            study.log.iter().map(row),
        )
    }
}

/// With the id that `import --undo` takes.
fn detail(study: &study::Study, entry: &study::Entry) -> String {
    if study.imports.contains(&entry.id) {
        format!("{} (id {})", entry.detail, entry.id.short())
    } else {
        entry.detail.clone()
    }
}
