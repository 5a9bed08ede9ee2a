//! When a live game runs and when it stands still. Real time becomes ticks here, and nowhere else.

use std::time::Duration;

use games::Tick;
use games::tetris::{Input, Key, Tetris};
use recorder::{InterruptionKind, Log, Pacer, Recorder, Recording};

use super::head_start::{HeadStart, is_direction};
use crate::tetris::draw::{Moment, SETTLE_TICKS};

const COUNTDOWN: Duration = Duration::from_secs(3);
/// A frame later than this pauses the game: catching up would move the piece unseen.
const STALL: Duration = Duration::from_millis(500);
/// After the end, the player must have left the game's keys alone for this long before they press buttons.
const QUIET: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug)]
pub(super) enum Phase {
    /// It `hides` the field after a pause that the player can make at will, or each would buy time to plan.
    Countdown {
        until: Duration,
        hides: bool,
    },
    Playing(Pacer),
    Paused(InterruptionKind),
    Over {
        since: Duration,
        keys_free_at: Duration,
    },
}

pub(super) struct Play {
    recorder: Recorder<Tetris>,
    phase: Phase,
    blocked: Option<String>,
    /// A moment of the clock, and the game's real milliseconds at it. `None` until the first countdown ends.
    epoch: Option<(Duration, u32)>,
    last_frame: Duration,
    /// When the current stretch of play began.
    started: Duration,
    pub(super) gives_head_start: bool,
    head_start: Option<HeadStart>,
}

fn milliseconds(duration: Duration) -> u32 {
    duration.as_millis().try_into().unwrap_or(u32::MAX)
}

fn ticks(duration: Duration) -> f64 {
    duration.as_secs_f64() * f64::from(Tick::PER_SECOND)
}

fn settling() -> Duration {
    Duration::from_secs_f32(SETTLE_TICKS / Tick::PER_SECOND as f32)
}

impl Play {
    pub(super) fn new(recorder: Recorder<Tetris>, now: Duration) -> Self {
        let log = &recorder.recording().log;
        let resumed = log.progress.tick > Tick(0) || !log.inputs.is_empty();
        let epoch = (resumed || log.progress.ms > 0).then_some((now, log.progress.ms));
        let phase = Phase::Paused(InterruptionKind::Restart);
        let mut play = Self {
            recorder,
            phase,
            blocked: None,
            epoch,
            last_frame: now,
            started: now,
            gives_head_start: false,
            head_start: None,
        };
        if !resumed {
            play.count_in(COUNTDOWN, now);
        }
        play.notice_end(now);
        play
    }

    pub(super) fn phase(&self) -> Phase {
        self.phase
    }

    pub(super) fn recording(&self) -> &Recording<Tetris> {
        self.recorder.recording()
    }

    pub(super) fn take_unsaved(&mut self) -> Log {
        self.recorder.take_unsaved()
    }

    pub(super) fn blocked(&self) -> Option<&str> {
        self.blocked.as_deref()
    }

    pub(super) fn set_blocked(&mut self, message: Option<String>) {
        if message.is_some() {
            self.pause(InterruptionKind::SaveFailed, self.last_frame);
        }
        self.blocked = message;
    }

    /// Begins the frame at `now`. The keys in `held` count as pressed if the countdown ends.
    pub(super) fn frame(&mut self, now: Duration, held: &[(Key, Duration)]) {
        let interval = now.saturating_sub(std::mem::replace(&mut self.last_frame, now));
        match self.phase {
            Phase::Countdown { until, .. } if now >= until => {
                // From the countdown's own end, so that the frame rate shifts no tick.
                self.start(if interval > STALL { now } else { until }, held);
            }
            Phase::Playing(_) => {
                self.recorder.frame(milliseconds(interval));
                if interval > STALL {
                    self.pause(InterruptionKind::Stall, now);
                }
            }
            _ => {}
        }
    }

    /// Brings the game up to `now`, unless it is further.
    pub(super) fn run_until(&mut self, now: Duration) {
        if let Phase::Playing(pacer) = self.phase {
            let tick = pacer.tick_at(now).max(self.recorder.tick());
            self.tap_until(tick, now);
            self.recorder.advance_to(tick, self.ms(now));
            self.notice_end(now);
        }
    }

    fn tap_until(&mut self, tick: Tick, now: Duration) {
        while let Some(due) = self.head_start.filter(|it| it.next_tap <= tick) {
            self.recorder.advance_to(due.next_tap, self.ms(now));
            self.head_start = due.after_tap(&self.recorder.view());
            if self.head_start.is_some() {
                for input in [Input::release(due.key), Input::press(due.key)] {
                    // Refused only when the game has ended.
                    let _ = self.recorder.input(input, self.ms(now));
                }
            }
        }
    }

    fn start(&mut self, at: Duration, held: &[(Key, Duration)]) {
        self.epoch.get_or_insert((at, 0));
        self.phase = Phase::Playing(Pacer::new(self.recorder.tick(), at));
        self.started = at;
        // A saved game may have been cut off with keys down.
        self.release_all(at);
        for &(key, _) in held {
            self.input(Input::press(key), at);
        }
        self.head_start =
            HeadStart::earned(held, at, &self.recorder.view()).filter(|_| self.gives_head_start);
    }

    pub(super) fn input(&mut self, input: Input, now: Duration) {
        match &mut self.phase {
            Phase::Playing(_) => {
                self.head_start.take_if(|_| is_direction(input.key));
                // The rules refuse the release of a key that went down before play began. That is no input.
                let _ = self.recorder.input(input, self.ms(now));
                self.notice_end(now);
            }
            Phase::Over { keys_free_at, .. } if input.pressed && now < *keys_free_at => {
                *keys_free_at = (now + QUIET).max(*keys_free_at);
            }
            _ => {}
        }
    }

    /// Stops at the tick last shown, and lets go of every key.
    pub(super) fn pause(&mut self, kind: InterruptionKind, now: Duration) {
        match self.phase {
            Phase::Playing(_) => {
                self.release_all(now);
                self.recorder.advance_to(self.recorder.tick(), self.ms(now));
                self.recorder.interrupt(kind, self.ms(now));
            }
            Phase::Countdown { .. } => {}
            Phase::Paused(_) | Phase::Over { .. } => return,
        }
        self.phase = Phase::Paused(kind);
        self.notice_end(now);
    }

    pub(super) fn resume(&mut self, now: Duration) {
        if let (Phase::Paused(kind), None) = (self.phase, &self.blocked) {
            self.count_down(
                COUNTDOWN,
                now,
                matches!(kind, InterruptionKind::Pause | InterruptionKind::FocusLost),
            );
        }
    }

    pub(super) fn count_in(&mut self, countdown: Duration, now: Duration) {
        if matches!(self.phase, Phase::Paused(_) | Phase::Countdown { .. }) {
            self.count_down(countdown, now, false);
        }
    }

    fn count_down(&mut self, length: Duration, now: Duration, hides: bool) {
        // In a puzzle where nothing falls by itself, there is nothing to get ready for.
        let setup = &self.recording().settings;
        let is_still = setup.challenge().is_some() && setup.rules().speed == 0;
        self.phase = Phase::Countdown {
            until: if is_still { now } else { now + length },
            hides,
        };
    }

    pub(super) fn hides_the_field(&self) -> bool {
        matches!(
            self.phase,
            Phase::Paused(_) | Phase::Countdown { hides: true, .. }
        )
    }

    pub(super) fn stop(&mut self) {
        if self.recorder.end().is_none() {
            self.recorder.stop();
            // No last round plays out, so the card comes at once.
            let now = self.last_frame;
            self.phase = Phase::Over {
                since: now.saturating_sub(settling()),
                keys_free_at: now + QUIET,
            };
        }
    }

    fn release_all(&mut self, now: Duration) {
        for key in self.recorder.view().held.iter() {
            // Refused only when the game has ended.
            let _ = self.recorder.input(Input::release(key), self.ms(now));
        }
    }

    fn notice_end(&mut self, now: Duration) {
        if self.recorder.end().is_some() {
            self.phase = Phase::Over {
                since: now,
                keys_free_at: now + settling(),
            };
        }
    }

    /// Real milliseconds since the game began, pauses included. They never run backwards.
    fn ms(&self, now: Duration) -> u32 {
        let ms = self.epoch.map_or(0, |(at, ms)| {
            ms.saturating_add(milliseconds(now.saturating_sub(at)))
        });
        ms.max(self.recording().log.progress.ms)
    }

    pub(super) fn moment(&self, now: Duration) -> Moment {
        let extra = match self.phase {
            Phase::Playing(_) => ticks(now.saturating_sub(self.started)).fract(),
            Phase::Over { since, .. } => ticks(now.saturating_sub(since)),
            Phase::Countdown { .. } | Phase::Paused(_) => 0.0,
        };
        Moment::new(self.recorder.view(), extra as f32)
    }

    /// Whether the game is over and its last round has played out.
    pub(super) fn has_settled(&self, now: Duration) -> bool {
        matches!(self.phase, Phase::Over { since, .. } if now >= since + settling())
    }

    /// Whether keys are the game's, and so must not reach buttons.
    pub(super) fn owns_keys(&self, now: Duration) -> bool {
        match self.phase {
            Phase::Countdown { .. } | Phase::Playing(_) => true,
            Phase::Paused(_) => false,
            Phase::Over { keys_free_at, .. } => now < keys_free_at,
        }
    }

    pub(super) fn is_moving(&self, now: Duration) -> bool {
        self.owns_keys(now) || matches!(self.phase, Phase::Over { .. }) && !self.has_settled(now)
    }
}
