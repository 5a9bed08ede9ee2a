//! A [`Replay`] as a `.qtr` file.

use chrono::DateTime;
use games::Tick;
use recorder::qtr::{self, Contents, Damage, Identity, Label};

use super::Replay;
use crate::records::Note;
use crate::text::printable;
use crate::{Error, Id, Result, Time};

pub const EXTENSION: &str = "qtr";

/// Room for a participant's code and a condition's id, well within what file systems allow.
const MAX_PREFIX_CHARS: usize = 80;

impl Replay {
    /// A name that every system accepts: `about` or else the version or game, and then the start of the game's id.
    pub fn file_name(&self, about: Option<&str>) -> String {
        let about = about
            .unwrap_or(self.recording.settings.id())
            .chars()
            .take(MAX_PREFIX_CHARS);
        let about: String = about
            .map(|c| {
                if c.is_ascii_alphanumeric() || c == '-' {
                    c
                } else {
                    '_'
                }
            })
            .collect();
        let simulated = self
            .simulation_label()
            .map(|label| label.to_lowercase().replace(' ', "-") + "-");
        let simulated = simulated.unwrap_or_default();
        format!(
            "{simulated}{}-{}.{EXTENSION}",
            about.trim_start_matches('-'),
            self.game.short()
        )
    }

    /// The bytes of its `.qtr` file. They say who played and when only if `player` is set.
    pub fn to_file(&self) -> Result<Vec<u8>> {
        let refuse = |why: &str| Error::NotSaveable {
            game: self.game,
            why: why.to_owned(),
        };
        if let Some(fault) = &self.fault {
            return Err(refuse(fault));
        }
        let started = self
            .started_at
            .and_then(|time| time.0.timestamp().try_into().ok())
            .unwrap_or(0);
        let label = Label {
            game: self.game.to_bytes(),
            simulated: self.simulated,
            parent: self.parent.map(|parent| parent.map(Id::to_bytes)),
            title: self.title.clone(),
            identity: self
                .player
                .clone()
                .map(|player| Identity { player, started }),
            notes: self
                .notes
                .iter()
                .map(|note| (note.tick, note.text.clone()))
                .collect(),
        };
        qtr::write_any(&self.recording, &label).map_err(|error| refuse(&error.to_string()))
    }
}

/// The replay in the bytes of a `.qtr` file. Of a damaged one, the sound beginning and what is wrong after it.
pub fn from_file(bytes: &[u8]) -> Result<(Replay, Option<Damage>)> {
    let Contents {
        label,
        recording,
        damage,
    } = qtr::read_any(bytes).map_err(|error| Error::NotAReplay(error.to_string()))?;
    let game = Id::exactly(label.game);
    let identity = label.identity.as_ref();
    let started = identity
        .and_then(|it| i64::try_from(it.started).ok())
        .filter(|&seconds| seconds > 0);
    let replay = Replay {
        game,
        recording,
        fault: damage.as_ref().map(Damage::to_string),
        simulated: label.simulated,
        player: identity.and_then(|identity| one_line(&identity.player)),
        name: None,
        title: label.title.as_deref().and_then(one_line),
        started_at: started
            .and_then(|seconds| DateTime::from_timestamp(seconds, 0))
            .map(Time),
        parent: label.parent.map(|parent| parent.map(Id::exactly)),
        notes: label
            .notes
            .iter()
            .map(|(tick, text)| note_in_file(game, *tick, text))
            .collect(),
    };
    Ok((replay, damage))
}

fn one_line(text: &str) -> Option<String> {
    Some(printable(text).replace('\n', " ")).filter(|line| !line.is_empty())
}

/// A file has no room for ids, so there a note is known by what it says.
pub fn note_in_file(game: Id, tick: Tick, text: &str) -> Note {
    let text = printable(text);
    Note {
        id: Id::of_text(&format!("{} {text}", tick.0)),
        game,
        tick,
        text,
    }
}
