//! Merging copies of a study: a union by uuid, less the withdrawn.
//!
//! Where two copies differ in one thing, a total order on its content picks the survivor. So neither the order of
//! merges nor their number matters.

mod imports;
mod outcome;
mod play;
mod source;
mod union;

use std::path::{Path, PathBuf};

use rusqlite::{Connection, Result};

pub use imports::Conflict;
pub use outcome::{Merged, Taken};

use super::{Claim, Step, Store, bounds, log, withdraw};
use crate::backups::{self, Occasion};
use crate::study::{Action, Entry};
use crate::{Error, Progress, Study, files};
use source::Source;
use union::Pair;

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
            return Err(Error::refused(format!(
                "merge at most {} files at a time",
                Self::MAX_MERGED_FILES
            )));
        }
        let _claim = Claim::take(&self.path)?;
        let before = self.study()?;
        self.check_integrity()?;
        let sources = others
            .iter()
            .map(|other| Source::open(other.as_ref(), &before, &self.path, progress));
        let sources = sources.collect::<crate::Result<Vec<_>>>()?;
        let (files, erased) = match self.write_watched(progress, |ours, step| {
            merge_unless_lossy(ours, &sources, step)
        })? {
            Some(merged) => merged,
            None => {
                self.copy_to(&backups::name(&self.path, Occasion::Merge))?;
                self.write_watched(progress, |ours, step| merge(ours, &sources, step))?
            }
        };
        let after = self.study()?;
        let revision =
            (after.revision().id != before.revision().id).then(|| after.revision().label.clone());
        Ok(Merged {
            files,
            erased,
            revision,
            rivals: rivals(&before, &after),
            warnings: after.merge_warnings(),
            cleaning: self.clean(&after.withdrawals),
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

/// Does nothing if the merge would put another recording in place of one that is not its beginning, or another
/// imported value in place of ours.
fn merge_unless_lossy(
    ours: &Connection,
    sources: &[Source],
    step: Step<'_>,
) -> Result<Option<(Vec<Taken>, usize)>> {
    ours.execute_batch("SAVEPOINT trial")?;
    let (files, erased) = merge(ours, sources, step)?;
    if files.iter().any(|file| file.displaced) {
        return ours.execute_batch("ROLLBACK TO trial").map(|()| None);
    }
    Ok(Some((files, erased)))
}

/// Returns what each source gave, and how many of our own sessions they erased.
fn merge(ours: &Connection, sources: &[Source], step: Step<'_>) -> Result<(Vec<Taken>, usize)> {
    let snapshots = sources
        .iter()
        .map(|source| source.store.connection.unchecked_transaction());
    let snapshots = snapshots.collect::<Result<Vec<_>>>()?;
    let pairs: Vec<_> = snapshots
        .iter()
        .map(|theirs| Pair { ours, theirs })
        .collect();
    // Every withdrawal first, so that a withdrawn person's data never enters the file.
    pairs.iter().try_for_each(Pair::withdrawals)?;
    let erased = withdraw::erase(ours)?;
    let taken = (1..)
        .zip(pairs.iter().zip(sources))
        .map(|(done, (pair, source))| {
            let taken = take(pair, files::resolved(&source.store.path))?;
            step(done, sources.len()).map(|()| taken)
        });
    let taken = taken.collect::<Result<Vec<_>>>()?;
    bounds::check_growth(ours)?;
    for file in taken.iter().filter(|file| file.changed) {
        log::insert(
            ours,
            &Entry::new(Action::Merge, file.path.display().to_string()),
        )?;
    }
    Ok((taken, erased))
}

fn take(pair: &Pair<'_>, path: PathBuf) -> Result<Taken> {
    let (mut taken, before) = (
        Taken {
            path,
            ..Taken::default()
        },
        pair.ours.total_changes(),
    );
    pair.stations()?;
    taken.revisions = pair.revisions()?;
    pair.sessions(&mut taken)?;
    pair.notes()?;
    // After the sessions, whose codes depend on which log has the later rename.
    pair.log("action <> 'merge'")?;
    taken
        .conflicts
        .iter()
        .try_for_each(|conflict| log::insert(pair.ours, &conflict.entry()))?;
    taken.changed = pair.ours.total_changes() > before;
    // News of a merge is no reason to log one, or two stations would never agree.
    pair.log("action = 'merge'")?;
    Ok(taken)
}
