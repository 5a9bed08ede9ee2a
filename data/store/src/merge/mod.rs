//! Merging copies of a study: a union by uuid, less the withdrawn. Nothing is ever chosen over something that it does
//! not contain, so neither the order of merges nor their number matters.

mod forks;
mod imported;
mod outcome;
mod play;
mod progress;
mod source;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub use outcome::{Merged, Taken};
use rusqlite::{Connection, Result};
use source::Source;
use study::{Action, Entry, Id, Progress, Study};

use crate::columns::{RowValues, select};
use crate::tombstones::{self, Tombstones, Unfinished};
use crate::union::Pair;
use crate::{Checkpoint, Error, Store, StudyLock, bounds, files, log, people};

impl Store {
    /// Each file is open until the end, and systems allow a process as few as 256.
    pub const MAX_MERGED_FILES: usize = 100;

    /// Adds what `others` hold, all or nothing, and changes none of them.
    pub fn merge(
        &mut self,
        others: &[impl AsRef<Path>],
        progress: &Progress,
    ) -> crate::Result<Merged> {
        if others.len() > Self::MAX_MERGED_FILES {
            return Err(Error::TooManyFiles(Self::MAX_MERGED_FILES));
        }
        let _lock = StudyLock::take(&self.path)?;
        let before = self.study()?;
        self.check_integrity()?;
        let sources = others
            .iter()
            .map(|other| Source::open(other.as_ref(), &before, &self.path, progress));
        let sources = sources.collect::<crate::Result<Vec<_>>>()?;
        let changes = self.connection.total_changes();
        let (mut files, erased) =
            self.write_watched(progress, |ours, step| merge(ours, &sources, step))?;
        let has_changed = self.connection.total_changes() > changes;
        let mut cleaning = self.clean(progress)?;
        let backup_failure = has_changed.then(|| self.back_up_change().err()).flatten();
        let after = self.study()?;
        if after.withdrawals.len() > before.withdrawals.len() {
            let namesakes = self
                .only_in_backups()?
                .into_iter()
                .filter(|it| after.is_withdrawn(it.code()));
            cleaning.failures.extend(namesakes.map(|it| {
                format!(
                    "a backup, as {}. Withdraw that session if it is the same person.",
                    it.name()
                )
            }));
        }
        for clash in after.clashes() {
            let gave = |file: &&mut Taken| {
                clash
                    .sessions
                    .iter()
                    .any(|it| it.records.iter().any(|id| file.records.contains(id)))
            };
            if let Some(file) = files.iter_mut().find(gave) {
                file.conflicts.extend(
                    clash
                        .differences()
                        .into_iter()
                        .map(|it| (clash.code.clone(), it)),
                );
            }
        }
        let revision =
            (after.revision().id != before.revision().id).then(|| after.revision().label.clone());
        Ok(Merged {
            files,
            erased,
            revision,
            rivals: rivals(&before, &after),
            warnings: after
                .unsettled()
                .into_iter()
                .map(|concern| concern.text)
                .collect(),
            cleaning,
            backup_failure: backup_failure.map(|error| error.to_string()),
        })
    }
}

fn rivals(before: &Study, after: &Study) -> Vec<String> {
    let latest: Vec<_> = after
        .revisions
        .iter()
        .filter(|it| it.number == after.revision().number)
        .collect();
    let is_news = latest
        .iter()
        .any(|it| before.revisions.iter().all(|known| known.id != it.id));
    if latest.len() > 1 && is_news {
        latest.iter().map(|it| it.label.clone()).collect()
    } else {
        Vec::new()
    }
}

/// Returns what each source gave, and how many of our own people they erased.
fn merge(
    ours: &Connection,
    sources: &[Source],
    step: Checkpoint<'_>,
) -> Result<(Vec<Taken>, usize)> {
    let snapshots = sources
        .iter()
        .map(|source| source.store.connection.unchecked_transaction());
    let snapshots = snapshots.collect::<Result<Vec<_>>>()?;
    let files: Vec<&Connection> = snapshots.iter().map(|theirs| &**theirs).collect();
    // Every withdrawal first, so that a withdrawn person's data never enters the file.
    let known = Tombstones::read(ours)?;
    let mut tombstones = known.clone();
    for file in &files {
        tombstones.add(Tombstones::read(file)?);
    }
    people::follow_joins(&[&files[..], &[ours]].concat(), &mut tombstones)?;
    tombstones.keep(ours)?;
    let erased = people::erase(ours, &tombstones)?;
    if erased > 0 || tombstones.withdrawn != known.withdrawn {
        tombstones::set_unfinished_cleaning(ours, Some(Unfinished::Everything))?;
    }
    let mut all = Vec::new();
    for (theirs, source) in files.into_iter().zip(sources) {
        all.push(take(
            &Pair { ours, theirs },
            files::resolved(&source.store.path),
            &tombstones,
        )?);
        step(all.len(), sources.len())?;
    }
    bounds::check_growth(ours)?;
    for (file, theirs) in all.iter().zip(&snapshots) {
        let path = file.path.display().to_string();
        if file.changed
            || !is_on_receipts(ours, theirs, &path)?
                && file.path != files::resolved(Path::new(ours.path().unwrap_or_default()))
        {
            log::insert(ours, &Entry::new(Action::Merge, path))?;
        }
    }
    Ok((all, erased))
}

/// Whether the log names the file at `path` later than anyone in it began.
fn is_on_receipts(ours: &Connection, theirs: &Connection, path: &str) -> Result<bool> {
    let sql = "SELECT max(began) FROM (SELECT min(sequence) AS began FROM log WHERE session IS NOT NULL GROUP BY session)";
    let Some(latest) = theirs.query_row(sql, [], |row| row.value::<Option<i64>>(0))? else {
        return Ok(true);
    };
    ours.prepare_cached("SELECT 1 FROM log WHERE session IS NULL AND detail = ? AND sequence > ?")?
        .exists((path, latest))
}

fn take(pair: &Pair<'_>, path: PathBuf, tombstones: &Tombstones) -> Result<Taken> {
    let ids = |sql| -> Result<BTreeSet<Id>> {
        Ok(select(pair.ours, sql, [], |row| row.value(0))?
            .into_iter()
            .collect())
    };
    let count = |sql| {
        pair.ours
            .query_row(sql, [], |row| row.value::<u32>(0))
            .map(|count| count as usize)
    };
    let mut taken = Taken {
        path,
        withdrawn: people::withdrawn_people(pair.theirs, tombstones)?.len(),
        ..Taken::default()
    };
    let changes = pair.ours.total_changes();
    let people = count("SELECT count(*) FROM sessions")?;
    let games = count("SELECT count(*) FROM games")?;
    let records = ids("SELECT uuid FROM imported_records")?;

    pair.add_missing("stations")?;
    taken.revisions = pair.add_missing("revisions")?;
    let mut gained = pair.played_sessions(
        &people::withdrawn_sessions(pair.theirs, tombstones)?,
        &mut taken,
    )?;
    pair.imported_records()?;
    pair.study_log("action <> 'merge'")?;
    people::settle(pair.ours)?;
    taken.changed = pair.ours.total_changes() > changes;
    // News of a merge is no reason to log one, or two stations would never agree.
    pair.study_log("action = 'merge'")?;

    let sql = "SELECT uuid, person FROM imported_records";
    for (record, person) in select(pair.ours, sql, [], |row| Ok((row.value(0)?, row.value(1)?)))? {
        if !records.contains(&record) {
            taken.records.insert(record);
            gained.insert(person);
        }
    }
    taken.added = count("SELECT count(*) FROM sessions")?.saturating_sub(people);
    taken.updated = gained.len().saturating_sub(taken.added);
    taken.games = count("SELECT count(*) FROM games")?.saturating_sub(games);
    Ok(taken)
}
