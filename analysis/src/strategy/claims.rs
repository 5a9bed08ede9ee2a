//! What people said that they changed, against what their games show.

use data::protocol::{CHANGED_STRATEGY, STRATEGY_DETAILS};
use stats::{ALPHA, Defined, Interval, MIN_GROUP, Trend};

use super::Measure;
use crate::{Dataset, Descriptives, Outcome};

/// Only the commonest themes are tested, since each one weakens the others' tests.
const MAX_THEMES: usize = 4;

/// Something that some people said and others did not.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Claim {
    /// The theme of their own words, or `None` for saying that they changed strategy at all.
    pub theme: Option<String>,
    /// How many said it.
    pub people: usize,
    /// How many were asked.
    pub asked: usize,
    pub contrasts: Vec<Contrast>,
}

/// How one measure changed in those who said it and in the others.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contrast {
    pub measure: Measure,
    pub said: Option<Descriptives>,
    pub others: Option<Descriptives>,
    /// Kendall's tau-b, which is positive if it rose more in those who said it.
    pub tau: Defined<f64>,
    pub interval: Defined<Interval>,
    /// Holm's, across the contrasts of all claims.
    pub p: Option<f64>,
}

impl Contrast {
    /// As with a trend, a group of one or two establishes nothing.
    pub fn is_established(&self) -> bool {
        let is_group =
            |group: &Option<Descriptives>| group.as_ref().is_some_and(|it| it.n >= MIN_GROUP);
        self.p.is_some_and(|p| p < ALPHA) && is_group(&self.said) && is_group(&self.others)
    }

    fn new(dataset: &Dataset, outcome: &Outcome, measure: Measure, said: &[Option<bool>]) -> Self {
        let row = |(person, said): (usize, &Option<bool>)| {
            Some((
                usize::from((*said)?),
                change(dataset, outcome, measure, person)?,
            ))
        };
        let rows: Vec<_> = said.iter().enumerate().filter_map(row).collect();
        let group =
            |group| Descriptives::of(rows.iter().filter(|row| row.0 == group).map(|row| row.1));
        let trend = Trend::of(&rows);
        Self {
            measure,
            said: group(1),
            others: group(0),
            tau: trend.map(|trend| trend.test.effect),
            interval: trend.and_then(|trend| trend.interval(1.0 - ALPHA)),
            p: trend.ok().map(|trend| trend.test.p),
        }
    }
}

impl Claim {
    /// Empty unless someone answered the templates' question on strategy.
    pub fn all(dataset: &Dataset) -> Vec<Self> {
        let mut claims: Vec<_> = statements(dataset)
            .into_iter()
            .map(|it| Self::new(dataset, it))
            .collect();
        let family: Vec<_> = claims
            .iter_mut()
            .flat_map(|claim| &mut claim.contrasts)
            .collect();
        let adjusted = stats::holm(&family.iter().map(|contrast| contrast.p).collect::<Vec<_>>());
        family
            .into_iter()
            .zip(adjusted)
            .for_each(|(contrast, p)| contrast.p = p);
        claims
    }

    fn new(dataset: &Dataset, (theme, said): Statement) -> Self {
        let measures = Measure::STRATEGIES.into_iter().chain([Measure::RISK]);
        let contrast = |measure: Measure| {
            Some(Contrast::new(
                dataset,
                dataset.outcome(&measure.id())?,
                measure,
                &said,
            ))
        };
        Self {
            theme,
            people: said.iter().filter(|&&said| said == Some(true)).count(),
            asked: said.iter().flatten().count(),
            contrasts: measures.filter_map(contrast).collect(),
        }
    }
}

/// A theme, and whether each person said it, if they were asked.
type Statement = (Option<String>, Vec<Option<bool>>);

fn statements(dataset: &Dataset) -> Vec<Statement> {
    let Some(question) = dataset
        .groupings
        .iter()
        .find(|grouping| grouping.id == CHANGED_STRATEGY)
    else {
        return Vec::new();
    };
    let answer = |member: &Option<usize>| match question.groups[(*member)?].code {
        code @ (0 | 1) if question.groups.len() == 2 => Some(code == 1),
        _ => None,
    };
    // With other codes, it is not known which is yes.
    let is_known = question
        .groups
        .iter()
        .all(|group| matches!(group.code, 0 | 1));
    let changed: Vec<_> = question.members.iter().map(answer).collect();
    if !is_known || changed.iter().all(Option::is_none) {
        return Vec::new();
    }
    let mut statements = vec![(None, changed.clone())];
    for details in dataset
        .free_text
        .iter()
        .filter(|question| question.id == STRATEGY_DETAILS)
    {
        for share in details
            .shares()
            .into_iter()
            .filter(|share| share.count >= MIN_GROUP)
            .take(MAX_THEMES)
        {
            let tagged = details
                .answers
                .iter()
                .filter(|answer| answer.themes.contains(&share.theme));
            let tagged: std::collections::BTreeSet<_> =
                tagged.map(|answer| answer.session).collect();
            let said = dataset
                .people
                .iter()
                .zip(&changed)
                .map(|(it, asked)| asked.map(|_| tagged.contains(&it.session)));
            statements.push((Some(share.theme.to_string()), said.collect()));
        }
    }
    statements
}

/// A person's mean over the quantum versions, less their classical value if that game has the measure.
///
/// The evaluator's values cannot be pooled across versions, so each is first made a percentile among the people.
fn change(dataset: &Dataset, outcome: &Outcome, measure: Measure, person: usize) -> Option<f64> {
    let is_applicable =
        |sample: &&crate::Sample| sample.condition.applies_to(&dataset.people[person]);
    let mean = |classical: bool| {
        let samples = outcome.samples.iter().filter(is_applicable);
        let samples = samples.filter(|it| it.condition.is_classical() == classical);
        let values = samples.filter_map(|sample| {
            let own = sample.of(person)?.value;
            let halves = || {
                sample
                    .values
                    .iter()
                    .map(|it| usize::from(it.value < own) + usize::from(it.value <= own))
            };
            Some(if measure.is_value {
                50.0 * halves().sum::<usize>() as f64 / sample.values.len() as f64
            } else {
                own
            })
        });
        let values: Vec<_> = values.collect();
        (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
    };
    let needs_superpositions = measure == Measure::SIDES || measure == Measure::RISK;
    Some(
        mean(false)?
            - if needs_superpositions {
                0.0
            } else {
                mean(true)?
            },
    )
}
