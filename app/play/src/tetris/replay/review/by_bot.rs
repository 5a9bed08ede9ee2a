//! The bot's review of a game, in a player's words. Every value is given in holes, by [`in_holes`].

use bots::tetris::Evaluator;
use bots::tetris::review::{Review, RoundReview, Summary, in_holes};
use games::Tick;
use games::tetris::{Input, Tetris};
use recorder::Recording;
use study::Progress;

use super::Suggestion;
use crate::tetris::replay::marks::decision_tick;
use crate::tetris::replay::series::{Series, signed};
use crate::widgets::Tone;

const COSTLIEST: usize = 5;
/// The regret, in holes, from which a decision is called costly.
const COSTLY: f64 = 0.5;

/// A review, with all that depends on the whole game worked out once.
pub(in crate::tetris::replay) struct ByBot {
    rounds: Vec<RoundReview>,
    pub(super) summary: Summary,
    /// The greatest regret first.
    pub(super) costliest: Vec<RoundReview>,
    /// The running total.
    pub(super) luck: Series,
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
        let is_costly = |round: &&RoundReview| in_holes(round.decision.regret) >= COSTLY;
        Ok(Self {
            luck: Series::new(std::iter::once(0.0).chain(totals), 1.0),
            summary: review.summary(),
            costliest: review
                .costliest(COSTLIEST)
                .into_iter()
                .filter(is_costly)
                .cloned()
                .collect(),
            rounds: review.rounds,
        })
    }

    /// The greatest regret first.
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
            agrees: decision.rank == 1,
            by: "Bot",
        })
    }
}

/// How a decision compares with the bot's.
pub(super) fn verdict(round: &RoundReview) -> (Tone, &'static str) {
    match in_holes(round.decision.regret) {
        _ if round.decision.choices == 1 => (Tone::Info, "Forced"),
        _ if round.decision.rank == 1 => (Tone::Good, "Best"),
        ..COSTLY => (Tone::Info, "Close"),
        ..1.5 => (Tone::Warning, "Costly"),
        _ => (Tone::Danger, "Very costly"),
    }
}

/// Whether the round ended the game, and the bot's placement was likely not to.
pub(super) fn lost_the_game(round: &RoundReview) -> bool {
    round.topped_out && round.decision.regret > Evaluator::TOP_OUT / 2.0
}

/// The size of one of the evaluator's values, such as `1.5 holes`.
pub(super) fn holes(value: f64) -> String {
    match in_holes(value).abs() {
        ..0.05 => "under 0.1 holes".to_owned(),
        holes => format!("{holes:.1} holes"),
    }
}
