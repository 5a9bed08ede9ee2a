//! Moments, as they are stored and shown.

use std::cell::Cell;
use std::fmt;
use std::str::FromStr;

use chrono::{DateTime, SecondsFormat, SubsecRound, TimeDelta, Utc};

thread_local! {
    static CLOCK_ERROR: Cell<TimeDelta> = const { Cell::new(TimeDelta::zero()) };
}

/// A moment in UTC, to the millisecond.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time(pub DateTime<Utc>);

impl Time {
    pub fn now() -> Self {
        Self((Utc::now() + CLOCK_ERROR.get()).trunc_subsecs(3))
    }

    /// Makes this thread's clock wrong, for tests that nothing depends on its being right.
    #[doc(hidden)]
    pub fn set_clock_error(days: i64) {
        CLOCK_ERROR.set(TimeDelta::days(days));
    }

    #[must_use]
    pub fn plus_ms(self, ms: u32) -> Self {
        Self(
            self.0
                .checked_add_signed(TimeDelta::milliseconds(ms.into()))
                .unwrap_or(self.0),
        )
    }

    /// 0 if `earlier` is not.
    pub fn ms_since(self, earlier: Self) -> u32 {
        (self.0 - earlier.0)
            .num_milliseconds()
            .clamp(0, u32::MAX.into()) as u32
    }

    /// The day on this computer's calendar.
    pub fn local_date(self) -> chrono::NaiveDate {
        self.0.with_timezone(&chrono::Local).date_naive()
    }

    /// The date and minute on this computer's clock.
    pub fn local(self) -> String {
        self.0
            .with_timezone(&chrono::Local)
            .format("%Y-%m-%d %H:%M")
            .to_string()
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.to_rfc3339_opts(SecondsFormat::Millis, true))
    }
}

impl FromStr for Time {
    type Err = chrono::ParseError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(Self)
    }
}
