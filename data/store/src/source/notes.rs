//! Adding and removing notes, in whichever kind of file.

use games::Tick;
use recorder::qtr::MAX_NOTES;
use study::{Action, Change, Entry, Id, Note};

use super::{Content, Source};
use crate::{Error, Result, files};
use study::replay::{Replay, note_in_file};

impl Source {
    /// Pins `text` to a tick of a game. Returns the game's notes as they are now.
    pub fn add_note(&mut self, game: Id, tick: Tick, text: &str) -> Result<Vec<Note>> {
        let mut note = Note::new(game, tick, text)?;
        let mut replay = self.replay(game)?;
        let end = replay.recording.log.progress.tick;
        if tick > end {
            return Err(Error::NoSuchTick {
                tick: tick.0,
                end: end.0,
            });
        }
        if replay
            .notes
            .iter()
            .any(|known| (known.tick, &known.text) == (tick, &note.text))
        {
            return Ok(replay.notes);
        }
        if replay.notes.len() >= MAX_NOTES {
            return Err(Error::TooManyNotes(MAX_NOTES));
        }
        if matches!(self.content, Content::File(..)) {
            note = note_in_file(game, tick, text);
        }
        replay.notes.push(note.clone());
        replay
            .notes
            .sort_by(|a, b| (a.tick, &a.text).cmp(&(b.tick, &b.text)));
        self.keep(replay, Change::Pin(note), Action::Pin, tick)
    }

    /// Returns the game's notes as they are now.
    pub fn remove_note(&mut self, game: Id, note: Id) -> Result<Vec<Note>> {
        let mut replay = self.replay(game)?;
        let Some(place) = replay.notes.iter().position(|known| known.id == note) else {
            return Ok(replay.notes);
        };
        let tick = replay.notes.remove(place).tick;
        self.keep(replay, Change::Unpin(note), Action::Unpin, tick)
    }

    /// A store takes `change`, and a study logs it. A file is written anew, as `replay`.
    fn keep(
        &mut self,
        replay: Replay,
        change: Change,
        action: Action,
        tick: Tick,
    ) -> Result<Vec<Note>> {
        match &mut self.content {
            Content::Store(store, _) => {
                let session = store.find_game(&replay.game.to_string())?.session;
                let entry = |session| {
                    Entry::new(action, format!("tick {}", tick.0)).about(session, Some(replay.game))
                };
                store.apply(
                    &[change]
                        .into_iter()
                        .chain(session.map(entry).map(Change::Log))
                        .collect::<Vec<_>>(),
                )?;
            }
            Content::File(kept, _) => {
                files::replace(&files::resolved(&self.path), &replay.to_file()?)?;
                kept.notes.clone_from(&replay.notes);
            }
        }
        Ok(replay.notes)
    }
}
