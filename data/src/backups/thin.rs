//! Which automatic backups are no longer needed.

use std::collections::BTreeSet;

use chrono::Datelike;

use super::{Backup, Occasion};

const LATEST: usize = 10;
const DAYS: usize = 14;

/// The rule, for people.
pub const RULE: &str = "A backup is made after each session. The latest 10 are kept, with the last of each of the \
                        latest 14 days that have one, and the last of every month.";

/// Those of `backups`, which are newest first, that [`RULE`] does not keep. What a restore or merge set aside stays.
pub fn surplus(backups: &[Backup]) -> Vec<&Backup> {
    let (mut days, mut months) = (BTreeSet::new(), BTreeSet::new());
    let automatic = backups
        .iter()
        .filter(|backup| backup.occasion == Occasion::Session);
    let surplus = automatic.enumerate().filter(|(place, backup)| {
        let day = backup.at.0.date_naive();
        let ends_a_day = days.insert(day) && days.len() <= DAYS;
        let ends_a_month = months.insert((day.year(), day.month()));
        *place >= LATEST && !ends_a_day && !ends_a_month
    });
    surplus.map(|(_, backup)| backup).collect()
}
