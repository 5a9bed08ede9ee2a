//! How much anyone may ask. Rates are counted by link and never by address, so a class behind one address is as many
//! people as it has. `docs/browser.md` lists these.

use std::time::Duration;

use study::Time;

pub(crate) const BODY_BYTES: usize = 1 << 20;
/// Of a request's line and its headers together.
pub(crate) const HEAD_BYTES: usize = 32 << 10;
pub(crate) const FIELDS: usize = 10_000;
pub(crate) const CONNECTIONS: usize = 2000;
/// Of all the bodies that are being read or wait for an answer.
pub(crate) const BYTES_IN_FLIGHT: usize = 64 << 20;
/// For a request's head to arrive, and again for its body.
pub(crate) const PATIENCE: Duration = Duration::from_secs(20);
/// That one station begins by link, those who decline included.
pub(crate) const SESSIONS: usize = 50_000;

/// How many requests a link takes at once, and then each second.
#[derive(Clone, Copy)]
pub(crate) struct Rate {
    burst: f64,
    a_second: f64,
}

/// Joining takes three requests.
pub(crate) const OPEN_LINK: Rate = Rate {
    burst: 2000.0,
    a_second: 10.0,
};
/// A game sends two a second.
pub(crate) const PRIVATE_LINK: Rate = Rate {
    burst: 200.0,
    a_second: 10.0,
};

/// What has been used of a rate.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Allowance {
    used: f64,
    at: Option<Time>,
}

impl Allowance {
    /// Whether one more request is within it.
    pub(crate) fn take(&mut self, rate: Rate, now: Time) -> bool {
        let seconds = self
            .at
            .replace(now)
            .map_or(0.0, |at| f64::from(now.ms_since(at)) / 1000.0);
        self.used = (self.used - seconds * rate.a_second).max(0.0);
        let is_within = self.used + 1.0 <= rate.burst;
        self.used += f64::from(u8::from(is_within));
        is_within
    }
}
