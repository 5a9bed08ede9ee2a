//! Each measure once: its name, its entry in the codebook and where its value comes from.

use bots::tetris::review::{RoundReview, Summary};
use bots::tetris::{Habits, Strategies};
use games::Tick;

use super::Steps;

/// Raise this with any change to the lists below, to [`Habits`] or to the twins, so that no cached
/// value is used.
pub(super) const VERSION: u64 = 3;

/// A number that is not whole is kept to four decimals.
const STEPS_IN_ONE: f64 = 10_000.0;

const VALUE: &str = "the evaluator's units, which mean something else in each version";
const PERCENTILE: &str = "percentile";

/// A column of an export, read from an `A` and a `B`.
#[derive(Debug)]
pub struct MeasureColumn<A, B> {
    pub id: &'static str,
    pub(crate) units: &'static str,
    pub(crate) meaning: &'static str,
    pub(crate) is_whole: bool,
    read: fn(&A, &B) -> Option<f64>,
}

impl<A, B> MeasureColumn<A, B> {
    pub(super) fn steps(&self, a: &A, b: &B) -> Steps {
        (self.read)(a, b)
            .filter(|value| value.is_finite())
            .map(|value| (value * self.scale()).round() as i64)
    }

    pub(super) fn value(&self, steps: i64) -> f64 {
        steps as f64 / self.scale()
    }

    fn scale(&self) -> f64 {
        if self.is_whole { 1.0 } else { STEPS_IN_ONE }
    }
}

type Text = &'static str;

const fn real<A, B>(
    id: Text,
    units: Text,
    read: fn(&A, &B) -> Option<f64>,
    meaning: Text,
) -> MeasureColumn<A, B> {
    MeasureColumn {
        id,
        units,
        meaning,
        is_whole: false,
        read,
    }
}

const fn whole<A, B>(
    id: Text,
    units: Text,
    read: fn(&A, &B) -> Option<f64>,
    meaning: Text,
) -> MeasureColumn<A, B> {
    MeasureColumn {
        is_whole: true,
        ..real(id, units, read, meaning)
    }
}

fn seconds(ticks: u32) -> f64 {
    f64::from(ticks) / f64::from(Tick::PER_SECOND)
}

#[rustfmt::skip]
pub const OF_ROUND: [MeasureColumn<RoundReview, Habits>; 27] = [
    real("seconds_to_first_key", "seconds", |it, _| it.keys.ticks_to_first_key.map(seconds),
        "Play time from the piece's arrival to the first press; 0 if that came before it. Empty if there was none."),
    real("seconds_to_lock", "seconds", |it, _| Some(seconds(it.keys.ticks_to_lock)),
        "Play time from the piece's arrival until it locked."),
    whole("presses", "", |it, _| Some(it.keys.presses.into()),
        "Presses of the keys that shift and turn."),
    whole("extra_presses", "", |it, _| Some(it.keys.extra_presses.into()),
        "Those beyond the fewest that reach the same placement."),
    whole("soft_drop", "", |it, _| Some(it.keys.soft_drop.into()),
        "1 if the soft drop was pressed, else 0."),
    whole("hard_drop", "", |it, _| Some(it.keys.hard_drop.into()),
        "1 if the hard drop was pressed, else 0."),
    whole("height", "cells", |it, _| Some(it.stack.height.into()),
        "The tallest column after the round. Here and in the next three, uncollapsed cells count as taken."),
    whole("holes", "cells", |it, _| Some(it.stack.holes.into()),
        "Free cells with a taken cell somewhere above, after the round."),
    whole("bumpiness", "cells", |it, _| Some(it.stack.bumpiness.into()),
        "The differences in height between neighbouring columns, summed, after the round."),
    whole("wells", "cells", |it, _| Some(it.stack.wells.into()),
        "How far each column lies below the lower of its neighbours, summed, after the round. A wall is a tall neighbour."),
    whole("height_change", "cells", |it, _| Some(it.stack_change.height.into()),
        "The height after the round less that before it."),
    whole("holes_change", "cells", |it, _| Some(it.stack_change.holes.into()),
        "The holes after the round less those before it."),
    whole("bumpiness_change", "cells", |it, _| Some(it.stack_change.bumpiness.into()),
        "The bumpiness after the round less that before it."),
    whole("wells_change", "cells", |it, _| Some(it.stack_change.wells.into()),
        "The wells after the round less those before it."),
    real("regret", VALUE, |it, _| Some(it.decision.regret),
        "The highest expected value within reach less that of the placement chosen, without the preview: \
         disagreement with the evaluator, which favours survival over stacking for four rows."),
    whole("rank", "", |it, _| Some(it.decision.rank.into()),
        "1 plus the number of placements that the evaluator values above the one chosen."),
    whole("choices", "", |it, _| Some(it.decision.choices.into()),
        "The placements within reach at ten presses a second, the chosen one included."),
    real("accuracy", "percent", |it, _| it.decision.accuracy().map(|share| 100.0 * share),
        "100, halved for every 50 of the round's loss. Empty if there was no other choice."),
    real("risk", VALUE, |it, _| it.deal.is_superposition().then_some(it.decision.risk),
        "The gap in value between the two things that the placed superposition could become. Empty for a classical \
         piece."),
    real("luck", VALUE, |it, _| Some(it.luck.value),
        "What the collapses at the end of the round gave less what was expected; 0 if there were none. It does not \
         cover the deal."),
    real("luck_rows", "rows", |it, _| Some(it.luck.rows),
        "The rows that the round cleared less those expected over its collapses."),
    whole("took_single", "", |_, it| it.took_single.map(f64::from),
        "1 if the placement could complete a row, under some collapse, else 0. Empty unless a straight drop could \
         complete one row, and none more than one; and while superpositions wait for a full field."),
    real("outward", PERCENTILE, |_, it| it.outward,
        "The placement's distance from the middle of the field, among the places that a straight drop offered. \
         Chance gives 50. Empty if all were alike."),
    real("gap_filling", PERCENTILE, |_, it| it.gap_filling,
        "The placement's cells in gaps (runs of at most 3 free cells in a row), among the places that a straight \
         drop offered. Chance gives 50. Empty if all were alike."),
    real("loss", VALUE, |it, _| Some(it.decision.loss),
        "By how much a straight drop beat the placement chosen both for surviving, with the preview, and for \
         scoring: the lesser of its two leads. 0 if none did."),
    real("chance", "percent", |it, _| Some(100.0 * it.decision.chance),
        "The estimated chance that a typical simulated player lasts 15 to 60 more rounds, by version, after the \
         best placement."),
    real("cost", "percentage points", |it, _| Some(100.0 * it.decision.cost),
        "How much of that chance the placement chosen gave away. From 3 it is called a mistake."),
];

#[rustfmt::skip]
pub(crate) const OF_GAME: [MeasureColumn<Summary, Strategies>; 15] = [
    real("accuracy", "percent", |it, _| it.accuracy,
        "The mean of its rounds' accuracy: 100 if no placement was ever better both for surviving and for scoring."),
    real("best_choices", "percent", |it, _| it.best_share.map(|share| 100.0 * share),
        "The share of its rounds with a choice in which no placement was better on both counts."),
    real("regret", VALUE, |it, _| it.regret,
        "The mean of its rounds' regret."),
    real("risk", VALUE, |it, _| it.risk,
        "The mean risk of its superpositions. Empty if it had none."),
    whole("collapse_draws", "", |it, _| Some(it.collapses.into()),
        "The collapses that chance decided. An entangled pair has one between them."),
    real("luck", VALUE, |it, _| (it.collapses > 0).then_some(it.luck.value),
        "The sum of its rounds' luck. Empty if nothing collapsed."),
    real("luck_rows", "rows", |it, _| (it.collapses > 0).then_some(it.luck.rows),
        "The sum of its rounds' luck in rows. Empty if nothing collapsed."),
    real("seconds_to_first_key", "seconds", |it, _| it.seconds_to_first_key,
        "The mean time to the first press, over its rounds that had one."),
    real("seconds_to_lock", "seconds", |it, _| it.seconds_to_lock,
        "The mean time from a piece's arrival until it locked."),
    real("extra_presses", "", |it, _| it.extra_presses,
        "The mean number of presses in a round beyond the fewest needed."),
    real("drops", "percent", |it, _| it.drop_share.map(|share| 100.0 * share),
        "The share of its rounds with a soft or a hard drop."),
    real("single_rows", "percent", |_, it| it.single_rows,
        "The share of its chances to complete a single row that were taken: the mean of `took_single`."),
    real("stacking", "percent", |_, it| it.stacking,
        "The share of its cleared rows that went two or more at once; 0 is single rows only. Rows that go \
         when a full field collapses do not count. Empty if none cleared."),
    real("sides", "percentile points", |_, it| it.sides,
        "The mean `outward` of its superpositions less that of its classical pieces: positive if superpositions \
         went to the sides and classical pieces to the middle. Empty unless it had both."),
    real("gap_filling", PERCENTILE, |_, it| it.gap_filling,
        "The mean of its rounds' gap filling. Chance gives 50."),
];
