//! Whether people departed from their twins: on the whole, and by what they said.

use stats::{ALPHA, Defined, Estimate, MIN_GROUP, Undefined};

use super::statements::{self, WhoSaid};
use super::{PersonAndTwin, Tendency};
use crate::Dataset;

/// Every test of strategy.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct StrategyChanges {
    /// One for each tendency.
    pub departures: Vec<Departure>,
    /// Of saying that one changed strategy, if anyone was asked. Its tests and those of the
    /// departures are one family.
    pub changed: Option<SelfReport>,
    /// Of each common theme of people's own words. Their tests are a family of their own, so that
    /// tagging answers cannot change the conclusion.
    pub themes: Vec<(String, SelfReport)>,
}

/// How far people were from their twins in one tendency.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Departure {
    /// For each of the dataset's people.
    pub people: Vec<Option<PersonAndTwin>>,
    /// Of the mean departure, against the tendency's margin.
    pub test: TendencyTest,
}

/// Something that some people said and others did not.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SelfReport {
    /// Whether each of the dataset's people said it, if they were asked.
    pub said: WhoSaid,
    /// For each tendency, the mean departure of those who said it less that of the others. The
    /// twin's error is in both, so these tests have no margin.
    pub contrasts: Vec<TendencyTest>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TendencyTest {
    pub tendency: Tendency,
    pub n: usize,
    pub estimate: Defined<Estimate>,
    /// With Holm's correction.
    pub p: Option<f64>,
}

impl StrategyChanges {
    pub fn new(dataset: &Dataset) -> Self {
        let mut departures = Vec::from(Tendency::ALL.map(|it| Departure::new(dataset, it)));
        let mut changed = statements::changed(dataset).map(|it| SelfReport::new(&departures, it));
        let mut themes: Vec<_> = changed
            .iter()
            .flat_map(|changed| statements::themes(dataset, &changed.said))
            .map(|(theme, said)| (theme, SelfReport::new(&departures, said)))
            .collect();
        let overall = departures.iter_mut().map(|it| &mut it.test);
        adjust(overall.chain(changed.iter_mut().flat_map(|it| &mut it.contrasts)));
        adjust(themes.iter_mut().flat_map(|(_, it)| &mut it.contrasts));
        Self {
            departures,
            changed,
            themes,
        }
    }
}

impl Departure {
    fn new(dataset: &Dataset, tendency: Tendency) -> Self {
        let people = tendency.of_people(dataset);
        let values: Vec<_> = people.iter().flatten().map(|it| it.departure()).collect();
        let estimate = mean(&values);
        let test = TendencyTest {
            tendency,
            n: values.len(),
            estimate,
            p: estimate.ok().map(|it| it.p_beyond(tendency.margin())),
        };
        Self { people, test }
    }

    /// Whether the mean is shown to lie inside the margin.
    pub(crate) fn is_within_margin(&self) -> bool {
        let margin = self.test.tendency.margin();
        let estimate = self.test.estimate;
        estimate.is_ok_and(|it| it.p_within(margin) < ALPHA)
    }
}

impl SelfReport {
    fn new(departures: &[Departure], said: WhoSaid) -> Self {
        let contrast = |departure: &Departure| {
            let [yes, no] = [true, false].map(|answer| {
                let people = departure.people.iter().zip(&said);
                people
                    .filter(|(_, said)| **said == Some(answer))
                    .filter_map(|(values, _)| values.map(PersonAndTwin::departure))
                    .collect::<Vec<_>>()
            });
            let estimate = mean(&yes).and_then(|yes| Ok(yes.less(mean(&no)?)));
            TendencyTest {
                tendency: departure.test.tendency,
                n: yes.len() + no.len(),
                estimate,
                p: estimate.ok().map(Estimate::p),
            }
        };
        Self {
            contrasts: departures.iter().map(contrast).collect(),
            said,
        }
    }
}

impl TendencyTest {
    /// The estimate, if the test finds a difference.
    pub fn established(&self) -> Option<Estimate> {
        let is_found = self.p.is_some_and(|p| p < ALPHA);
        self.estimate.ok().filter(|_| is_found)
    }
}

/// Of a group that is large enough to establish something.
fn mean(values: &[f64]) -> Defined<Estimate> {
    if values.len() < MIN_GROUP {
        return Err(Undefined::TooFew(MIN_GROUP));
    }
    Estimate::mean(values)
}

fn adjust<'a>(family: impl Iterator<Item = &'a mut TendencyTest>) {
    let family: Vec<_> = family.collect();
    let adjusted = stats::holm(&family.iter().map(|test| test.p).collect::<Vec<_>>());
    for (test, p) in family.into_iter().zip(adjusted) {
        test.p = p;
    }
}
