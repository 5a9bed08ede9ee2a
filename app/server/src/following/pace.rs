//! Whether a game keeps up with the server's clock. One that is slowed down gives its player time that others lack.

use games::Tick;
use recorder::Log;
use study::Time;

/// A game is slowed once it has taken this much longer than it should, and a fifth.
const SLACK_MS: u64 = 5000;

/// Sums the unbroken play only. A pause stops the game and not the clock, and a lost connection holds back the
/// stretch before the pause that it causes.
#[derive(Default)]
pub(super) struct Pace {
    on_the_clock: u64,
    in_the_game: u64,
    /// When the latest stretch came, unless it was interrupted.
    latest: Option<Time>,
    /// What that adds to the two sums, if the next is not interrupted either.
    held: (u32, u32),
}

impl Pace {
    /// `stretch` goes on from the tick `before`.
    pub(super) fn note(&mut self, before: Tick, stretch: &Log, now: Time) {
        if stretch.progress.tick == before && stretch.interruptions.is_empty() {
            return;
        }
        let (on_the_clock, in_the_game) = std::mem::take(&mut self.held);
        if !stretch.interruptions.is_empty() {
            self.latest = None;
            return;
        }
        self.on_the_clock += u64::from(on_the_clock);
        self.in_the_game += u64::from(in_the_game);
        if let Some(latest) = self.latest.replace(now) {
            self.held = (
                now.ms_since(latest),
                stretch.progress.tick.ms() - before.ms(),
            );
        }
    }

    pub(super) fn is_slowed(&self) -> bool {
        self.on_the_clock > self.in_the_game + self.in_the_game / 5 + SLACK_MS
    }
}
