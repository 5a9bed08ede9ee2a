//! The games of a study or a library as `.qtr` files, one each.

use std::path::Path;

use store::Store;
use study::{Disclosure, GameRecord, Id, Progress, Replay, Sharing, Study};

use super::{Exported, simulated};
use crate::{Folder, Result};

/// What replay files say of their players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Replays {
    /// A participant's code is in the file's name only.
    Anonymous,
    /// The code and the date are inside each file too.
    Identified,
    /// De-identified by [`Study::share`].
    Shared,
}

struct ReplayFiles<'a> {
    folder: Folder,
    store: &'a Store,
    kind: Replays,
    warnings: Vec<String>,
}

impl Replays {
    /// Writes into the folder `out`, whole or not at all. `progress` hears how much of how much is done.
    pub fn write(self, store: &mut Store, out: &Path, progress: &Progress) -> Result<Exported> {
        store.write_out(study::Action::Export, out, |store| {
            self.write_noted(store, out, progress)
        })
    }

    fn write_noted(self, store: &Store, out: &Path, progress: &Progress) -> Result<Exported> {
        let mut files = ReplayFiles {
            folder: Folder::begin(out, "replays")?,
            store,
            kind: self,
            warnings: Vec::new(),
        };
        let mut study = if store.is_library()? {
            None
        } else {
            Some(store.study()?)
        };
        match &mut study {
            None => files.of_library(progress)?,
            Some(study) if self == Self::Shared => {
                let shared = study.share(&Sharing::default())?;
                files.of_study(&shared.study, &|game| shared.stored_game(game), progress)?;
                *study = shared.study;
            }
            Some(study) => files.of_study(study, &|game| game, progress)?,
        }
        let mut warnings = files.warnings;
        let files = files.folder.commit()?;
        warnings.extend(
            files
                .is_empty()
                .then(|| "There is no recorded game to export.".to_owned()),
        );
        let exported = Exported {
            tables: Vec::new(),
            files,
            participants: study.as_ref().map_or(0, |study| study.sessions.len()),
            simulated: study.as_ref().map_or(0, simulated),
            shared: self == Self::Shared,
            // A replay holds no answers.
            disclosure: study.filter(|study| study.shared).map(|study| Disclosure {
                people: study.disclosure.people,
                left_out: study.disclosure.left_out,
                ..Disclosure::default()
            }),
            warnings,
        };
        Ok(exported.checked(out))
    }
}

impl ReplayFiles<'_> {
    fn of_study(
        &mut self,
        study: &Study,
        stored: &dyn Fn(Id) -> Id,
        progress: &Progress,
    ) -> Result<()> {
        for (done, session) in (1..).zip(&study.sessions) {
            for (number, game) in recorded(&session.games) {
                let replay =
                    Replay::in_study(study, session, game, self.store.recording(stored(game.id))?);
                let practice = if game.practice { "-practice" } else { "" };
                self.add(
                    replay,
                    &format!("{}-{number}-{}{practice}", session.code, game.condition),
                )?;
            }
            progress.step(done, study.sessions.len())?;
        }
        Ok(())
    }

    fn of_library(&mut self, progress: &Progress) -> Result<()> {
        let games = self.store.games()?;
        for (number, game) in recorded(&games) {
            let mut replay = Replay::new(game, self.store.recording(game.id)?);
            // A library knows no name, so only the date can be added.
            replay.player = Some(String::new());
            replay.notes = self.store.notes(game.id)?;
            if self.kind == Replays::Shared {
                replay.game = Id::numbered(number);
                // It may have been played on from a participant's game, whose id leads to them.
                replay.parent = replay.parent.map(|parent| parent.map(|_| Id::numbered(0)));
            }
            self.add(replay, &format!("{number:04}-{}", game.condition))?;
            progress.step(number, games.len())?;
        }
        Ok(())
    }

    /// One game that cannot be written does not hold up the others.
    fn add(&mut self, replay: Replay, about: &str) -> Result<()> {
        let mut replay = if self.kind == Replays::Identified {
            replay
        } else {
            replay.anonymous()
        };
        replay.notes.retain(|_| self.kind != Replays::Shared);
        match replay.to_file() {
            Ok(bytes) => self.folder.write(&replay.file_name(Some(about)), &bytes)?,
            Err(error) => self.warnings.push(format!("Left out {about}, as {error}.")),
        }
        Ok(())
    }
}

/// Each with its place among all, from 1.
fn recorded(games: &[GameRecord]) -> impl Iterator<Item = (usize, &GameRecord)> {
    (1..).zip(games).filter(|(_, game)| game.played.is_some())
}
