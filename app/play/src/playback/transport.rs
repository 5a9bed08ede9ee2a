//! Where a replay stands and how it moves. No drawing here.

use std::time::Duration;

use games::Tick;

use super::{Marks, Pace};

const SPEEDS: [f64; 8] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
const NORMAL_SPEED: usize = 3;
/// A longer gap between frames means that nobody was watching, so the replay does not skip over it.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Tick,
    Round,
    Collapse,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlaybackCommand {
    PlayOrPause,
    BackwardsOrPause,
    ToStart,
    ToEnd,
    Back(Unit),
    Forward(Unit),
    Slower,
    Faster,
    /// The timeline is held at this tick.
    Scrub(Tick),
}

pub struct Transport {
    /// In ticks. It runs a little past `end`, so that the last round plays out.
    position: f64,
    end: Tick,
    pace: Pace,
    playing: bool,
    backwards: bool,
    speed: usize,
    /// `None` when the time until the next frame does not count.
    last_frame: Option<Duration>,
}

impl Transport {
    pub fn new(end: Tick, pace: Pace) -> Self {
        Self {
            position: 0.0,
            end,
            pace,
            playing: true,
            backwards: false,
            speed: NORMAL_SPEED,
            last_frame: None,
        }
    }

    pub fn tick(&self) -> Tick {
        Tick(self.position as u32).min(self.end)
    }

    pub fn position(&self) -> f64 {
        self.position
    }

    pub fn pace(&self) -> Pace {
        self.pace
    }

    pub fn end(&self) -> Tick {
        self.end
    }

    /// Goes on from `position` along a timeline of another length.
    pub fn refit(&mut self, position: f64, end: Tick) {
        self.end = end;
        self.position = position.min(self.last_position());
    }

    pub fn pause(&mut self) {
        self.playing = false;
    }

    pub fn is_going_backwards(&self) -> bool {
        self.playing && self.backwards
    }

    pub fn is_playing(&self) -> bool {
        self.playing
    }

    pub fn speed(&self) -> f64 {
        SPEEDS[self.speed]
    }

    pub fn has_played_out(&self) -> bool {
        self.position >= self.last_position()
    }

    fn last_position(&self) -> f64 {
        f64::from(self.end.0) + self.pace.ticks_to_settle()
    }

    pub fn advance(&mut self, now: Duration) {
        if let Some(last) = self.last_frame.replace(now).filter(|_| self.playing) {
            let ticks = now.saturating_sub(last).min(LONGEST_FRAME).as_secs_f64()
                * self.pace.ticks_per_second();
            let step = ticks
                * if self.backwards {
                    -self.speed()
                } else {
                    self.speed()
                };
            self.position = (self.position + step).clamp(0.0, self.last_position());
            self.playing = if self.backwards {
                self.position > 0.0
            } else {
                !self.has_played_out()
            };
        }
    }

    pub fn apply(&mut self, command: PlaybackCommand, marks: &Marks) {
        let here = self.tick();
        let before = |ticks: &[Tick]| {
            ticks[..ticks.partition_point(|&tick| tick < here)]
                .last()
                .copied()
        };
        let after = |ticks: &[Tick]| {
            ticks
                .get(ticks.partition_point(|&tick| tick <= here))
                .copied()
        };
        match command {
            PlaybackCommand::PlayOrPause => {
                if !self.playing && here == self.end {
                    self.position = 0.0;
                }
                self.playing = !self.playing;
                self.backwards = false;
                self.last_frame = None;
            }
            PlaybackCommand::BackwardsOrPause => {
                self.playing = !self.is_going_backwards();
                self.backwards = true;
                self.last_frame = None;
            }
            PlaybackCommand::ToStart => self.position = 0.0,
            PlaybackCommand::ToEnd => {
                self.position = self.last_position();
                self.playing = false;
            }
            PlaybackCommand::Slower => self.speed = self.speed.saturating_sub(1),
            PlaybackCommand::Faster => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            PlaybackCommand::Scrub(tick) if tick >= self.end => {
                self.apply(PlaybackCommand::ToEnd, marks)
            }
            PlaybackCommand::Scrub(tick) => {
                self.position = tick.0.into();
                self.last_frame = None;
            }
            PlaybackCommand::Back(Unit::Tick) => self.stop_at(Tick(here.0.saturating_sub(1))),
            PlaybackCommand::Back(Unit::Round) => {
                self.stop_at(before(&marks.decisions).unwrap_or_default())
            }
            PlaybackCommand::Back(Unit::Collapse) => {
                self.stop_at(before(&marks.collapses).unwrap_or(here))
            }
            PlaybackCommand::Forward(_) if here == self.end => {
                self.apply(PlaybackCommand::ToEnd, marks)
            }
            PlaybackCommand::Forward(Unit::Tick) => self.stop_at(here.plus(1)),
            PlaybackCommand::Forward(Unit::Round) => {
                self.stop_at(after(&marks.decisions).unwrap_or(self.end))
            }
            PlaybackCommand::Forward(Unit::Collapse) => {
                self.stop_at(after(&marks.collapses).unwrap_or(here))
            }
        }
    }

    pub fn stop_at(&mut self, tick: Tick) {
        self.position = tick.0.into();
        self.playing = false;
    }
}
