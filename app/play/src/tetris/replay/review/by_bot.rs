//! The bot's review of a game.

use bots::tetris::review::{Review, RoundReview, Summary, in_holes};
use games::tetris::{Input, Rules, Tetris, View};
use games::{Game, Tick};
use recorder::Recording;
use study::Progress;

use super::Suggestion;
use crate::tetris::replay::marks::decision_tick;
use crate::tetris::replay::series::{Series, signed};

/// How many mistakes are listed, marked on the timeline and practised.
const COSTLIEST: usize = 5;

/// A review, with all that depends on the whole game worked out once.
pub(in crate::tetris::replay) struct ByBot {
    pub(super) rules: Rules,
    rounds: Vec<RoundReview>,
    /// Each round as its piece came into play.
    openings: Vec<View>,
    pub(super) summary: Summary,
    /// The greatest cost first.
    pub(super) costliest: Vec<RoundReview>,
    pub(super) turning_point: Option<RoundReview>,
    /// The running total.
    pub(super) luck: Series,
    pub(super) chance: Series,
}

impl ByBot {
    pub(super) fn of(recording: &Recording<Tetris>, progress: &Progress) -> anyhow::Result<Self> {
        let inputs = recording
            .log
            .inputs
            .iter()
            .filter_map(|it| Some((it.tick, Input::try_from(it.code).ok()?)));
        let goes_on = |done, all| progress.step(done, all).is_ok();
        let review = Review::as_far_as(
            &recording.settings,
            recording.seed,
            inputs,
            recording.log.progress.tick,
            goes_on,
        );
        progress.check()?;
        let totals = review.rounds.iter().scan(0.0, |total, round| {
            *total += in_holes(round.luck.value);
            Some(*total)
        });
        Ok(Self {
            rules: *recording.settings.rules(),
            openings: openings(recording, &review.rounds)?,
            luck: Series::new(std::iter::once(0.0).chain(totals), 1.0),
            chance: Series::new(review.chances().into_iter(), 1.0),
            summary: review.summary(),
            costliest: review.costliest(COSTLIEST).into_iter().cloned().collect(),
            turning_point: review.turning_point().cloned(),
            rounds: review.rounds,
        })
    }

    /// What the player saw as the piece of `round` came into play.
    pub(super) fn opening(&self, round: &RoundReview) -> &View {
        &self.openings[round.round as usize - 1]
    }

    /// The greatest cost first.
    pub(super) fn costly_ticks(&self) -> impl Iterator<Item = Tick> + Clone {
        self.costliest
            .iter()
            .map(|round| decision_tick(round.spawned, round.locked))
    }

    /// The round in play at `tick`, or the one that has just ended.
    pub(super) fn round_at(&self, tick: Tick) -> Option<&RoundReview> {
        let (over, coming) = self
            .rounds
            .split_at(self.rounds.partition_point(|round| round.locked < tick));
        coming
            .first()
            .filter(|round| round.spawned <= tick)
            .or(over.last())
    }

    /// Such as `Accuracy 91%, luck +1.5`.
    pub(super) fn in_brief(&self) -> String {
        let Some(accuracy) = self.summary.accuracy else {
            return String::new();
        };
        let luck = (self.summary.collapses > 0)
            .then(|| format!(", luck {}", signed(in_holes(self.summary.luck.value))));
        format!("Accuracy {accuracy:.0}%{}", luck.unwrap_or_default())
    }

    pub(super) fn suggestion(&self, tick: Tick) -> Option<Suggestion<'_>> {
        let decision = &self
            .round_at(tick)
            .filter(|it| tick <= decision_tick(it.spawned, it.locked))?
            .decision;
        Some(Suggestion {
            played: &decision.chosen,
            best: &decision.best,
            agrees: decision.best == decision.chosen,
            by: "Bot",
        })
    }
}

/// The game is played again without a clock, since on the timeline a key that was pressed in the pause
/// has moved the piece by its first tick, or even dropped it.
fn openings(recording: &Recording<Tetris>, rounds: &[RoundReview]) -> anyhow::Result<Vec<View>> {
    let mut game = Tetris::new(&recording.settings, recording.seed);
    let mut openings = Vec::new();
    for round in rounds {
        let mut view = game.view();
        if let Some((falling, _)) = view.falling {
            game.place(&falling.moved_to_all(&round.decision.chosen))?;
        }
        view.tick = round.spawned;
        view.last_round = None;
        openings.push(view);
    }
    Ok(openings)
}
