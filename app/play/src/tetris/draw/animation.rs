//! How far the end of a round has played out. It follows from the view alone, so it scrubs and never holds up play.

use games::tetris::{ResolutionStep, RoundEnd, StepSnapshot, View};

use crate::Aids;

/// Ticks for which freed cells and cleared rows stay faintly visible, however short the rules' pauses are.
const AFTERGLOW_TICKS: f32 = 26.0;
const POINTS_TICKS: f32 = 48.0;
const LOCK_FLASH_TICKS: f32 = 10.0;
/// Ticks after a game's end in which its last round plays out.
pub(crate) const SETTLE_TICKS: f32 = 72.0;

/// A view, and where its animation stands.
#[derive(Clone)]
pub(crate) struct Moment {
    pub view: View,
    /// Ticks since the last round ended.
    pub since_round: f32,
    /// Whether it is drawn with both futures.
    pub futures: bool,
}

impl Moment {
    /// `extra` is the fraction of a tick since the view's, or all the ticks since the game ended.
    pub(crate) fn new(view: View, extra: f32) -> Self {
        let ended = view.last_round.as_ref().map_or(0, |round| round.tick.0);
        Self {
            since_round: (view.tick.0 - ended) as f32 + extra,
            view,
            futures: false,
        }
    }

    pub(crate) fn with_aids(self, aids: Aids) -> Self {
        Self {
            futures: aids.shows_futures(&self.view.rules),
            ..self
        }
    }

    pub(super) fn animation(&self) -> Option<Animation<'_>> {
        let round = self.view.last_round.as_deref()?;
        let rules = &self.view.rules;
        let pause = round.resolution.pause(rules) as f32;
        let has_ended = self.view.ending.is_some();
        if self.since_round
            >= if has_ended {
                SETTLE_TICKS
            } else {
                pause + POINTS_TICKS
            }
        {
            return None;
        }
        // No pause follows the last round, so a long one is squeezed into the time that the ending gets.
        let squeeze = if has_ended {
            (SETTLE_TICKS / (pause + 1.0)).min(1.0)
        } else {
            1.0
        };
        let steps = round
            .snapshots()
            .into_iter()
            .scan(self.since_round, |elapsed, snapshot| {
                let animated = AnimatedStep {
                    elapsed: *elapsed,
                    length: snapshot.step.pause(rules) as f32 * squeeze,
                    snapshot,
                };
                *elapsed -= animated.length;
                (animated.elapsed >= 0.0).then_some(animated)
            });
        Some(Animation {
            round,
            steps: steps.collect(),
            elapsed: self.since_round,
        })
    }
}

/// The end of a round under way.
pub(super) struct Animation<'a> {
    pub(super) round: &'a RoundEnd,
    /// The steps that have begun.
    pub(super) steps: Vec<AnimatedStep<'a>>,
    elapsed: f32,
}

impl Animation<'_> {
    /// The step that the field is in the middle of. There is none once the next piece is in play.
    pub(super) fn current(&self) -> Option<&AnimatedStep<'_>> {
        self.steps
            .last()
            .filter(|animated| animated.elapsed < animated.length)
    }

    /// How far the flash of a piece that locked is, while the piece is still there.
    pub(super) fn lock_flash(&self) -> Option<f32> {
        let is_in_place = self
            .steps
            .iter()
            .all(|animated| matches!(animated.snapshot.step, ResolutionStep::Collapse(_)));
        is_in_place.then_some((self.elapsed / LOCK_FLASH_TICKS).min(1.0))
    }
}

/// One step of a round's end. Each of its parts runs from 0 to 1; one for which the rules give no time is at 1.
pub(super) struct AnimatedStep<'a> {
    pub(super) snapshot: StepSnapshot<'a>,
    elapsed: f32,
    /// Its pause, in ticks.
    length: f32,
}

impl AnimatedStep<'_> {
    fn part(&self, start: f32, length: f32) -> f32 {
        if length > 0.0 {
            ((self.elapsed - start) / length).clamp(0.0, 1.0)
        } else {
            1.0
        }
    }

    pub(super) fn flash(&self) -> f32 {
        self.part(0.0, LOCK_FLASH_TICKS)
    }

    pub(super) fn dissolve(&self) -> f32 {
        self.part(0.0, AFTERGLOW_TICKS)
    }

    pub(super) fn slide(&self) -> f32 {
        self.part(self.length * 0.4, self.length * 0.6).powi(2)
    }

    pub(super) fn wipe(&self) -> f32 {
        self.part(0.0, self.length * 0.65)
    }

    pub(super) fn row_glow(&self) -> f32 {
        self.part(0.0, AFTERGLOW_TICKS.max(self.length))
    }

    pub(super) fn points(&self) -> f32 {
        self.part(0.0, POINTS_TICKS)
    }

    /// How many rows below its place in the snapshot a cell is now.
    pub(super) fn lowered(&self, cell: (i32, i32)) -> f32 {
        match self.snapshot.step {
            ResolutionStep::Collapse(collapses) => {
                let own = collapses
                    .iter()
                    .find(|it| it.slide > 0 && it.rest().cells().any(|own| own == cell));
                own.map_or(0.0, |collapse| collapse.slide as f32 * (self.slide() - 1.0))
            }
            // All fall equally fast, so that no body passes through another.
            ResolutionStep::Settle(falls) => {
                falls
                    .iter()
                    .find(|fall| fall.from == cell)
                    .map_or(0.0, |own| {
                        let longest = falls.iter().map(|fall| fall.rows).max().unwrap_or(0) as f32;
                        (longest * self.part(self.length * 0.15, self.length * 0.7).powi(2))
                            .min(own.rows as f32)
                    })
            }
            ResolutionStep::Clear(rows) => {
                let below = rows.iter().filter(|&&y| y > cell.1).count() as f32;
                below * self.part(self.length * 0.65, self.length * 0.35).powi(2)
            }
        }
    }
}
