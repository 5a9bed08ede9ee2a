//! One game, made ready to be shown at any moment.

use std::sync::Arc;

use bots::tetris::review::StackMeasures;
use egui::{Context, Ui};
use games::tetris::{Rules, Tetris};
use games::{Game, Tick};
use recorder::{Recording, Timeline};
use study::protocol::Words;

use super::review::Review;
use super::series::Series;
use crate::background::{self, Background};
use crate::playback::Marks;
use crate::tetris::draw::{Moment, SETTLE_TICKS};
use crate::tetris::words::ending_word;
use crate::widgets;

/// A position in a replay is in ticks, with a fraction, and runs on past the end while the last round plays out.
pub struct LoadedReplay {
    timeline: Timeline<Tetris>,
    pub(super) rules: Rules,
    pub(super) caption: String,
    pub(super) marks: Marks,
    /// The word for how the game ended, if it did.
    pub(super) ending: Option<&'static str>,
    pub(super) height: Series,
    /// The score, or in a puzzle the rows.
    pub(super) gains: Series,
    pub(super) review: Option<Review>,
    reviewing: Option<Background<anyhow::Result<Review>>>,
    /// Why the review has come to nothing.
    failure: Option<anyhow::Error>,
    recording: Arc<Recording<Tetris>>,
}

impl LoadedReplay {
    pub(super) fn new(recording: &Recording<Tetris>) -> Self {
        let timeline = Timeline::new(recording);
        let rules = *recording.settings.rules();
        let start = recording.settings.start();
        let rounds = timeline.events();
        let positions = std::iter::once(&start).chain(rounds.iter().map(|round| &round.position));
        let is_puzzle = recording.settings.challenge().is_some();
        let gains = rounds.iter().map(|round| {
            if is_puzzle {
                round.outcome.rows
            } else {
                round.outcome.score
            }
        });
        Self {
            height: Series::new(
                positions.map(|it| StackMeasures::of(it.field()).height.into()),
                rules.height.into(),
            ),
            gains: Series::new(std::iter::once(0).chain(gains).map(f64::from), 1.0),
            marks: Marks::of_tetris(&timeline, &rules, &recording.log.interruptions),
            ending: ending_word(recording),
            timeline,
            rules,
            caption: String::new(),
            review: None,
            reviewing: None,
            failure: None,
            recording: Arc::new(recording.clone()),
        }
    }

    /// A replay whose review follows from another thread.
    pub fn with_review(ctx: &Context, recording: &Recording<Tetris>, caption: String) -> Self {
        let mut loaded = Self {
            caption,
            ..Self::new(recording)
        };
        loaded.begin_review(ctx);
        loaded
    }

    fn begin_review(&mut self, ctx: &Context) {
        let recording = Arc::clone(&self.recording);
        self.reviewing = Some(Background::with_progress(ctx, move |progress| {
            let review = Review::of(&recording, progress);
            // So that a cancelled review gives the same error, whoever was making it.
            progress.check()?;
            review
        }));
    }

    pub(super) fn take_review(&mut self) {
        match Background::finish(&mut self.reviewing) {
            Some(Ok(review)) => self.review = Some(review),
            Some(Err(error)) => self.failure = Some(error),
            None => {}
        }
    }

    /// What stands in for a review that is not there.
    pub(super) fn show_progress(&mut self, ui: &mut Ui) {
        match (&self.reviewing, &self.failure) {
            (Some(task), _) => {
                widgets::note(
                    ui,
                    "The review is on its way. You can watch the game meanwhile.",
                );
                task.show(ui, "Reviewing…");
            }
            (None, Some(error)) if error.is::<study::Cancelled>() => {
                if background::start_again(ui) {
                    self.begin_review(ui.ctx());
                }
            }
            (None, Some(failure)) => _ = widgets::note(ui, widgets::sentence(&failure.to_string())),
            (None, None) => {}
        }
    }

    pub(super) fn is_puzzle(&self) -> bool {
        self.recording.settings.challenge().is_some()
    }

    /// Whether it has a review or will have one.
    pub(super) fn is_reviewed(&self) -> bool {
        self.review.is_some() || self.reviewing.is_some()
    }

    pub(super) fn end(&self) -> Tick {
        self.timeline.end()
    }

    pub(super) fn last_position(&self) -> f64 {
        f64::from(self.end().0) + f64::from(SETTLE_TICKS)
    }

    pub(super) fn tick_at(&self, position: f64) -> Tick {
        Tick(position as u32).min(self.end())
    }

    pub(super) fn moment(&self, position: f64) -> Moment {
        let tick = self.tick_at(position);
        Moment::new(
            self.timeline.at(tick).view(),
            (position.min(self.last_position()) - f64::from(tick.0)) as f32,
        )
    }

    pub(super) fn rounds(&self) -> usize {
        self.timeline.events().len()
    }

    /// How many rounds have ended by `position`.
    pub(super) fn rounds_by(&self, position: f64) -> usize {
        self.timeline
            .events()
            .partition_point(|round| f64::from(round.tick.0) <= position)
    }

    /// The position at which `count` rounds have ended.
    pub(super) fn after_rounds(&self, count: usize) -> f64 {
        self.timeline.events()[..count]
            .last()
            .map_or(0.0, |round| round.tick.0.into())
    }

    /// What the last round to end by `position` did.
    pub(super) fn round_summary(&self, position: f64, words: &Words) -> Option<String> {
        let round = self.timeline.events()[..self.rounds_by(position)].last()?;
        let became = round
            .resolution
            .collapses
            .chunk_by(|a, b| a.was.round == b.was.round)
            .map(|copies| {
                let superposition = copies[0].was.placement.deal.to_string();
                let pieces: Vec<_> = copies.iter().map(|copy| copy.piece.name()).collect();
                words.fill(
                    "became",
                    &[
                        ("superposition", &superposition),
                        ("piece", &pieces.join(" | ")),
                    ],
                )
            });
        let mut events: Vec<_> = became.collect();
        if events.len() > 2 {
            events = vec![words.fill("collapse_count", &[("count", &events.len().to_string())])];
        }
        if round
            .resolution
            .collapses
            .iter()
            .all(|collapse| collapse.was.round != round.outcome.rounds)
        {
            events.insert(0, round.placed[0].deal.to_string());
        }
        if let points @ 1.. = round.resolution.points() {
            events.push(format!("+{points}"));
        }
        let number = round.outcome.rounds.to_string();
        Some(words.fill(
            "round_summary",
            &[("round", &number), ("events", &events.join(", "))],
        ))
    }
}
