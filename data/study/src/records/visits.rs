//! Who is to come back, and when.

use chrono::{Days, NaiveDate};

use super::done_step::END_OF_VISIT;
use super::{Session, SessionState, Study};
use crate::{Protocol, Time};

/// The visit that someone is waiting for. Its days are those of this computer's calendar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NextVisit {
    pub number: u32,
    pub opens: NaiveDate,
    pub closes: NaiveDate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Timing {
    Due,
    Early,
    Late,
}

impl Timing {
    pub fn label(self) -> &'static str {
        match self {
            Self::Due => "Due",
            Self::Early => "Not yet",
            Self::Late => "Overdue",
        }
    }
}

impl NextVisit {
    pub fn timing(self, now: Time) -> Timing {
        match now.local_date() {
            today if today < self.opens => Timing::Early,
            today if today > self.closes => Timing::Late,
            _ => Timing::Due,
        }
    }
}

impl Session {
    /// The visit that it is at, or has just finished, from 1.
    pub fn visit(&self) -> u32 {
        1 + self
            .steps
            .iter()
            .filter(|step| step.id.starts_with(END_OF_VISIT))
            .count() as u32
    }

    /// `None` unless it is between visits.
    pub fn next_visit(&self, protocol: &Protocol) -> Option<NextVisit> {
        let done = self.visit();
        let next = protocol
            .later_visits
            .get(done as usize - 1)
            .filter(|_| self.state == SessionState::Waiting)?;
        let ended = self
            .steps
            .last()
            .map_or(self.started_at, |step| step.at)
            .local_date();
        Some(NextVisit {
            number: done + 1,
            opens: ended.checked_add_days(Days::new(next.earliest_day.into()))?,
            closes: ended.checked_add_days(Days::new(next.latest_day.into()))?,
        })
    }
}

impl Study {
    /// Those who are between visits: first those who are due, and among those the one whose days run out first.
    pub fn expected_back(&self, now: Time) -> Vec<(&Session, NextVisit)> {
        let next = |session| {
            Some((
                session,
                Session::next_visit(session, &self.revision_of(session).protocol)?,
            ))
        };
        let mut expected: Vec<_> = self.people().filter_map(next).collect();
        expected.sort_by_key(|(_, visit)| (visit.timing(now), visit.closes));
        expected
    }
}
