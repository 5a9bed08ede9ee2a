//! Whether people's scores rise from one game of their session to the next.

use std::collections::BTreeMap;

use stats::mixed::MixedModel;
use stats::{Defined, Estimate, Interval, MIN_GROUP, Undefined, Verdict};

use super::by_group::off_largest_group;
use super::design::{CheckedEstimate, ScoredGame, conditions_of, scored_games, typical};
use crate::dataset::SCORE_OFFSET;
use crate::{Dataset, Grouping};

/// A longer session has its games gathered into this many points.
const MAX_POINTS: u32 = 8;

/// `lmer(log(score + 100) ~ condition + position + (1 | participant))`, of the recorded games.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Learning {
    pub people: usize,
    /// The gain with each game, on the scale of the logarithm.
    pub gain: CheckedEstimate,
    /// A typical score plus the offset.
    pub(crate) typical: f64,
    /// How that gain changes with each step of the protocol's grouping, if it has one.
    pub by_group: Option<Defined<CheckedEstimate>>,
    /// Score by position, with the differences between people and between conditions taken out.
    pub curve: Vec<CurvePoint>,
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CurvePoint {
    /// The first and the last game, or round, that it covers.
    pub span: (u32, u32),
    pub people: usize,
    pub value: f64,
    pub interval: Interval,
}

impl Learning {
    pub(crate) fn new(dataset: &Dataset) -> Defined<Self> {
        let mut games = scored_games(dataset);
        games.retain(|game| game.position.is_some());
        let conditions = conditions_of(dataset, &games);
        if conditions.is_empty() {
            return Err(Undefined::NoOrder);
        }
        let observe = |game: &ScoredGame| {
            game.observed(
                [
                    game.by_condition(&conditions, 1.0),
                    Vec::from_iter(game.position),
                ]
                .concat(),
            )
        };
        let model = MixedModel::fit(&games.iter().map(observe).collect::<Vec<_>>())?;
        Ok(Self {
            people: model.people(),
            gain: CheckedEstimate::of(&model, conditions.len())?,
            typical: typical(games.iter()),
            curve: curve(&games),
            by_group: dataset
                .planned_grouping()
                .map(|grouping| by_group(dataset, grouping, games)),
        })
    }

    pub(crate) fn verdict(&self) -> Verdict {
        if self.gain.is_significant() {
            Verdict::Effect
        } else {
            Verdict::Inconclusive
        }
    }
}

/// `position:by` in `(condition + position) * by`.
fn by_group(
    dataset: &Dataset,
    grouping: &Grouping,
    mut games: Vec<ScoredGame>,
) -> Defined<CheckedEstimate> {
    games.retain(|game| grouping.members[game.person].is_some());
    if !grouping.ordered {
        return Err(Undefined::Unordered);
    }
    if off_largest_group(grouping, &games) < MIN_GROUP {
        return Err(Undefined::NearlyOneGroup);
    }
    let conditions = conditions_of(dataset, &games);
    let observe = |game: &ScoredGame| {
        let level = grouping.level(game.person).unwrap_or(0.0);
        let position = game.position.unwrap_or(0.0);
        let order = vec![position, position * level];
        game.observed([game.crossed(&conditions, level), order].concat())
    };
    let model = MixedModel::fit(&games.iter().map(observe).collect::<Vec<_>>())?;
    CheckedEstimate::of(&model, 2 * conditions.len() + 1)
}

fn curve(games: &[ScoredGame]) -> Vec<CurvePoint> {
    let mut of_condition = BTreeMap::new();
    for game in games {
        let own = games
            .iter()
            .filter(|other| other.condition == game.condition);
        of_condition
            .entry(game.condition)
            .or_insert_with(|| typical(own).ln());
    }
    let position = |game: &ScoredGame| game.position.unwrap_or(1.0) as u32;
    let first = games.iter().map(position).min().unwrap_or(1);
    let last = games.iter().map(position).max().unwrap_or(1);
    let width = (last - first + 1).div_ceil(MAX_POINTS);
    let mut deviations = BTreeMap::<u32, Vec<f64>>::new();
    for own in games.chunk_by(|a, b| a.person == b.person) {
        let excess = |game: &ScoredGame| game.log_score - of_condition[&game.condition];
        let usual = own.iter().map(excess).sum::<f64>() / own.len() as f64;
        let mut spans = BTreeMap::<u32, Vec<f64>>::new();
        for game in own {
            let start = position(game) - (position(game) - first) % width;
            spans.entry(start).or_default().push(excess(game) - usual);
        }
        for (start, values) in spans {
            deviations
                .entry(start)
                .or_default()
                .push(values.iter().sum::<f64>() / values.len() as f64);
        }
    }
    let overall = typical(games.iter());
    let score = |deviation: f64| overall * deviation.exp() - SCORE_OFFSET;
    let point = |(start, values): (u32, Vec<f64>)| {
        let mean = Estimate::mean(&values)
            .ok()
            .filter(|_| values.len() >= MIN_GROUP)?;

        Some(CurvePoint {
            span: (start, last.min(start + width - 1)),
            people: values.len(),
            value: score(mean.value),
            interval: mean.interval().map(score),
        })
    };
    deviations.into_iter().filter_map(point).collect()
}
