//! Erasing a participant from the file's bytes and from its automatic backups.
//!
//! One transaction deletes the person and notes that cleaning is due. Only a cleaning that succeeds takes that note
//! away, so one that a kill or a full disk cuts short goes on when the study is next opened.

mod cleaning;

use study::{Erasure, Holding, ParticipantCode, Progress, Receipt, Session, ToldApart, code_hash};

use crate::tombstones::{self, Tombstones, Unfinished};
use crate::{Result, Store, StudyLock, backups, files, log, people};

impl Store {
    /// What withdrawing the person with this code or session id would erase. They may be only in a backup.
    pub fn erasure(&self, who: &ParticipantCode) -> Result<Erasure> {
        let mut study = self.study()?;
        let here = Some(study.station.id);
        let unlogged = self.unlogged_outputs()?;
        study
            .log
            .extend(unlogged.into_iter().map(|entry| study::Entry {
                station: here,
                ..entry
            }));
        Ok(study.erasure(who, self.in_backups()?)?)
    }

    /// The people whom a restore or an undone import took out of the study, and a backup still holds.
    pub fn only_in_backups(&self) -> Result<Vec<Holding>> {
        Ok(self.study()?.only_in_backups(self.in_backups()?))
    }

    fn in_backups(&self) -> Result<Vec<Holding>> {
        let tombstones = self.read(Tombstones::read)?;
        let mut in_backups = Vec::new();
        // The cleaning names any that cannot be read.
        for backup in backups::of_any_station(&self.path).unwrap_or_default() {
            let Ok(earlier) = Store::inspect(&backup.path).and_then(|backup| backup.study()) else {
                continue;
            };
            for mut holding in earlier.holdings() {
                holding.is_undone = holding.ids.is_subset(&tombstones.undone);
                if holding.ids.is_disjoint(&tombstones.withdrawn) {
                    in_backups.push(holding);
                }
            }
        }
        Ok(in_backups)
    }

    /// Erases the person with this code or session id. Repeating it cleans everything again.
    /// `progress` hears how many of how many files are clean, and cannot cancel it.
    pub fn withdraw(&mut self, who: &ParticipantCode, progress: &Progress) -> Result<Receipt> {
        let lock = StudyLock::take(&self.path)?;
        self.withdraw_holding(&lock, who, progress)
    }

    pub(crate) fn withdraw_holding(
        &mut self,
        _lock: &StudyLock,
        who: &ParticipantCode,
        progress: &Progress,
    ) -> Result<Receipt> {
        let erasure = self.erasure(who)?;
        let study = self.study()?;
        // Whoever counts under one of these codes has been told apart from the person before.
        let is_namesake = |it: &&Session| {
            it.held_back.is_none() && erasure.codes.iter().any(|code| code.key() == it.code.key())
        };
        let keeps = |it: &Session| ToldApart::entry(&it.code, &[], true).about(it.id, None);
        let keeping: Vec<_> = study.people().filter(is_namesake).map(keeps).collect();
        self.write(|connection| {
            let mut tombstones = Tombstones::read(connection)?;
            tombstones.add(Tombstones {
                withdrawals: vec![erasure.withdrawal.clone()],
                withdrawn: erasure.ids.clone(),
                codes: erasure
                    .codes
                    .iter()
                    .map(|code| (code_hash(study.id, code), true))
                    .collect(),
                ..Tombstones::default()
            });
            keeping
                .iter()
                .try_for_each(|entry| log::insert(connection, entry))?;
            tombstones.keep(connection)?;
            tombstones.log_withdrawals(connection)?;
            people::erase(connection, &tombstones)?;
            tombstones::set_unfinished_cleaning(connection, Some(Unfinished::Everything))
        })?;
        let cleaning = self.clean(progress)?;
        // The cleaned backups know of the withdrawal too, so this one is needed only if there were none.
        if cleaning.backups == 0 && cleaning.failures.is_empty() {
            self.back_up_change().ok();
        }
        Ok(Receipt {
            erasure,
            file: files::resolved(&self.path),
            cleaning,
        })
    }

    pub(crate) fn finish_withdrawals(&mut self) -> Result<()> {
        if self.read(tombstones::unfinished_cleaning)?.is_some() {
            let _lock = StudyLock::take(&self.path)?;
            self.check_writable()?;
            self.clean(&Progress::default())?;
        }
        Ok(())
    }
}
