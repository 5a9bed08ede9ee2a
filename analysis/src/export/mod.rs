//! A study as tidy tables with a codebook. `docs/export.md` is the reference.
//!
//! `tables` declares each column once, with its meaning and its values. They fill polars frames of a bounded size, a
//! person or a game at a time, and `formats` writes those. So neither memory nor a live session depends on the size of the study.

mod cells;
mod formats;
mod replays;
mod script;
mod table;
mod tables;

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, SyncSender};

pub use formats::Format;
use polars_core::prelude::DataFrame;
use recorder::Log;
pub use replays::Replays;
use store::Store;
use study::{Action, Disclosure, GameRecord, Id, Origin, Progress, Sharing, Study, counted};
use tables::{ExportedGame, ExportedPerson, Tables};

use crate::measures::{self, Measures};
use crate::{Dataset, Folder, Result};

/// The warning for shared files in a folder that [`holds_more`].
pub const OTHER_FILES: &str = "The folder also holds other files, which may identify people.";

/// What to export.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Export {
    pub format: Format,
    /// How to de-identify, by [`Study::share`], if at all.
    pub sharing: Option<Sharing>,
    /// The rows of a sheet, its heading included, after which a table goes on in another. At most what Excel allows.
    pub sheet_rows: usize,
}

/// What an export wrote.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exported {
    pub files: Vec<PathBuf>,
    /// Each table's name and number of rows. Replays come without tables.
    pub tables: Vec<(&'static str, usize)>,
    pub participants: usize,
    /// How many of them are simulated.
    pub simulated: usize,
    pub shared: bool,
    /// What a de-identified study holds and lacks.
    pub disclosure: Option<Disclosure>,
    /// What the reader must know, in sentences.
    pub warnings: Vec<String>,
}

impl Export {
    pub fn new(format: Format, sharing: Option<Sharing>) -> Self {
        Self {
            format,
            sharing,
            sheet_rows: formats::SHEET_ROWS,
        }
    }

    /// Writes into the folder `out`, whole or not at all. `progress` hears how many of how many people are done.
    pub fn write(&self, store: &mut Store, out: &Path, progress: &Progress) -> Result<Exported> {
        store.write_out(Action::Export, out, |store| {
            self.write_noted(store, out, progress)
        })
    }

    fn write_noted(&self, store: &mut Store, out: &Path, progress: &Progress) -> Result<Exported> {
        let study = store.verified_study(progress)?;
        let exported = if let Some(sharing) = &self.sharing {
            let shared = study.share(sharing)?;
            self.write_study(
                &shared.study,
                store,
                &|game| shared.stored_game(game),
                out,
                progress,
            )?
        } else {
            self.write_study(&study, store, &|game| game, out, progress)?
        };
        Ok(exported.checked(out))
    }

    fn write_study(
        &self,
        study: &Study,
        store: &mut Store,
        stored: &dyn Fn(Id) -> Id,
        out: &Path,
        progress: &Progress,
    ) -> Result<Exported> {
        let mut tables = Tables::new(study);
        let table_specs = tables.table_specs();
        let mut folder = Folder::begin(out, "export")?;
        let mut writer = formats::begin(self, study, &table_specs, &mut folder, out)?;
        let mut rows = vec![0; table_specs.len()];
        let mut write = |table: usize, frame: DataFrame| {
            rows[table] += frame.height();
            writer.write(table, &frame)
        };

        let games = study.sessions.iter().flat_map(|session| &session.games);
        let games: Vec<_> = games.map(|game| (stored(game.id), game)).collect();
        std::thread::scope(|scope| -> Result<()> {
            let (sender, receiver) = mpsc::sync_channel(1);
            scope.spawn(|| read_ahead(store, &games, sender));
            let mut read = Vec::new().into_iter();
            for (done, person) in ExportedPerson::all(study).into_iter().enumerate() {
                progress.step(done, study.sessions.len())?;
                tables.add_person(&person, &mut write)?;
                for index in 0..person.session.games.len() {
                    if read.len() == 0 {
                        // The reader ends early only by a panic, which the scope passes on.
                        let Ok(batch) = receiver.recv() else {
                            return Ok(());
                        };
                        read = batch?.into_iter();
                    }
                    let (measures, log) = read.next().unwrap_or_default();
                    tables.add_game(
                        &ExportedGame::new(&person, index, log, measures),
                        &mut write,
                    )?;
                }
            }
            Ok(())
        })?;
        // While nobody counts there are no values, and nothing to reproduce.
        let dataset = Dataset::unmeasured(study).ok();
        tables.finish(study, dataset.as_ref(), &mut write)?;
        if let Some(dataset) = &dataset {
            folder.write("analysis.R", script::text(dataset, self.format).as_bytes())?;
        }

        let mut warnings = warnings(study);
        warnings.extend(writer.finish(&mut folder)?);
        progress.step(study.sessions.len(), study.sessions.len())?;
        Ok(Exported {
            files: folder.commit()?,
            tables: table_specs
                .iter()
                .map(|table_spec| table_spec.name)
                .zip(rows)
                .collect(),
            participants: study.sessions.len(),
            simulated: simulated(study),
            shared: study.shared,
            disclosure: study.shared.then(|| study.disclosure.clone()),
            warnings,
        })
    }
}

/// Some games' recordings and measures.
type LoadedGames = store::Result<Vec<(Option<Measures>, Log)>>;

/// Reads and measures the next games while the last are written, until the writer has all or has given up.
fn read_ahead(store: &mut Store, games: &[(Id, &GameRecord)], sender: SyncSender<LoadedGames>) {
    for batch in games.chunks(measures::BATCH) {
        if sender.send(measures::read_with_logs(store, batch)).is_err() {
            return;
        }
    }
}

impl Exported {
    fn checked(mut self, out: &Path) -> Self {
        if self.shared && holds_more(out, &self.files) {
            self.warnings.push(OTHER_FILES.to_owned());
        }

        self
    }

    /// One sentence on who went to the folder `out`.
    pub fn summary(&self, out: &Path) -> String {
        let shared = if self.shared { ", de-identified," } else { "" };
        let people = people(self.participants, self.simulated);
        let replays = counted(self.files.len(), "replay");
        let what = match self.participants {
            _ if !self.tables.is_empty() => people,
            0 => replays,
            _ => format!("{replays} of {people}"),
        };
        format!("Exported {what}{shared} to {}", out.display())
    }
}

fn people(all: usize, simulated: usize) -> String {
    match simulated {
        0 => counted(all, "participant"),
        _ if simulated == all => counted(all, "simulated participant"),
        _ => format!("{all} participants, {simulated} of them simulated"),
    }
}

fn simulated(study: &Study) -> usize {
    study
        .sessions
        .iter()
        .filter(|session| session.origin == Origin::Simulated)
        .count()
}

fn warnings(study: &Study) -> Vec<String> {
    let empty = match study.disclosure.left_out {
        0 => "The study has no participants yet, so the tables have only their headings.",
        _ => "Nobody in the study counts yet, so the shared tables have only their headings.",
    };
    study
        .sessions
        .is_empty()
        .then(|| empty.to_owned())
        .into_iter()
        .chain(study.hold_warning())
        .chain(study.fault_warning())
        .collect()
}

/// Whether anything in `folder` but its manifest is not among `files`.
pub fn holds_more(folder: &Path, files: &[PathBuf]) -> bool {
    folder
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .any(|entry| {
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                holds_more(&entry.path(), files)
            } else {
                ![".qtetris-export", ".qtetris-replays", ".qtetris-report"]
                    .iter()
                    .any(|name| entry.file_name() == *name)
                    && !files.contains(&entry.path())
            }
        })
}
