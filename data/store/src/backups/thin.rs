//! Which automatic backups are no longer needed.

use std::collections::BTreeSet;

use chrono::Datelike;

use super::{Backup, Occasion};

pub(super) const LATEST: usize = 10;
const DAYS: usize = 14;

/// The rule, for people.
pub const RULE: &str = "A backup is made after each session, merge, import, mark and revision. Of those after sessions and of the others, \
    the latest 10 are kept, with the last of each of the latest 14 days that have one, and the last of every month.";

/// Those of `backups`, which are newest first, that [`RULE`] does not keep. What a restore or an upgrade set aside stays.
pub fn surplus(backups: &[Backup]) -> Vec<&Backup> {
    // Apart, so that an afternoon of marking does not push out the backups of the sessions.
    [Occasion::Session, Occasion::Change]
        .into_iter()
        .flat_map(|occasion| surplus_of(backups, occasion))
        .collect()
}

fn surplus_of(backups: &[Backup], occasion: Occasion) -> Vec<&Backup> {
    let mut days = BTreeSet::new();
    let mut months = BTreeSet::new();
    let automatic = backups.iter().filter(|backup| backup.occasion == occasion);
    let surplus = automatic.enumerate().filter(|(place, backup)| {
        let day = backup.at.0.date_naive();
        let ends_a_day = days.insert(day) && days.len() <= DAYS;
        let ends_a_month = months.insert((day.year(), day.month()));
        *place >= LATEST && !ends_a_day && !ends_a_month
    });
    surplus.map(|(_, backup)| backup).collect()
}
