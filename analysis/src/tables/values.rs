//! The tidy frame of people's values, and the descriptives that are grouped from it.

use polars_core::prelude::{Column, DataFrame, df};
use stats::survival::SurvivalCurve;

use super::{column, guarded, marked, number};
use crate::{Dataset, Descriptives, Grouping, Result};

/// A row for each described outcome, condition and person: the points of the figures.
#[derive(Clone, Debug)]
pub struct Values<'a> {
    dataset: &'a Dataset,
    frame: DataFrame,
}

impl<'a> Values<'a> {
    pub fn new(dataset: &'a Dataset, grouping: Option<&Grouping>) -> Result<Self> {
        let place = |person: usize| grouping?.members[person];
        let mut rows = Vec::new();
        for outcome in dataset.described() {
            for sample in &outcome.samples {
                rows.extend(sample.values.iter().map(|value| (outcome, sample, value)));
            }
        }
        let frame = df!(
            "person" => column(&rows, |(_, _, value)| value.person as u32),
            "participant" => column(&rows, |(_, _, value)| dataset.people[value.person].code.as_str()),
            "group" => column(&rows, |(_, _, value)| Some(grouping?.groups[place(value.person)?].code)),
            "group_place" => column(&rows, |(_, _, value)| Some(place(value.person)? as u32)),
            "outcome" => column(&rows, |(outcome, ..)| outcome.id.as_str()),
            "condition" => column(&rows, |(_, sample, _)| sample.condition.cell()),
            "value" => column(&rows, |(_, _, value)| value.value),
            "based_on" => column(&rows, |(_, _, value)| value.count as u32),
            "at_limit" => column(&rows, |(_, _, value)| value.at_limit),
            "censored" => column(&rows, |(_, _, value)| value.censored),
        )?;
        Ok(Self { dataset, frame })
    }

    /// With the codes as they were typed.
    pub(crate) fn into_frame(self) -> DataFrame {
        self.frame
    }

    /// For a CSV file, in which no code may be taken for a formula.
    pub fn table(&self) -> Result<DataFrame> {
        let columns = [
            "participant",
            "outcome",
            "condition",
            "group",
            "value",
            "based_on",
            "at_limit",
            "censored",
        ];
        marked(guarded(self.frame.select(columns)?)?, self.dataset)
    }

    /// A row for each outcome, condition and group that has a value.
    pub fn descriptives(&self) -> Result<DataFrame> {
        let mut rows = Vec::new();
        for sample in self
            .frame
            .partition_by_stable(["outcome", "condition"], true)?
        {
            rows.extend(Described::of(&sample, "all".to_owned())?);
            let grouped = sample
                .drop_nulls(Some(&["group"]))?
                .sort(["group_place"], Default::default())?;
            for part in grouped.partition_by_stable(["group"], true)? {
                if let Some(code) = part["group"].i32()?.iter().flatten().next() {
                    rows.extend(Described::of(&part, code.to_string())?);
                }
            }
        }
        let exact = |read: fn(&Descriptives) -> f64| column(&rows, |row| row.exact().map(read));
        let quantile = |share, read: fn(&Descriptives) -> f64| {
            column(&rows, |row| match &row.curve {
                Some(curve) => curve.quantile(share),
                None => Some(read(&row.observed)),
            })
        };
        let outliers = |row: &Described| {
            let outliers = column(&row.exact()?.outliers, |&value| number(value));
            (!outliers.is_empty()).then(|| outliers.join(" "))
        };
        let table = df!(
            "outcome" => column(&rows, |row| row.outcome.clone()),
            "condition" => column(&rows, |row| Some(row.condition.clone()).filter(|id| !id.is_empty())),
            "group" => column(&rows, |row| row.group.clone()),
            "n" => column(&rows, |row| row.observed.n as u32),
            "mean" => exact(|numbers| numbers.mean),
            "sd" => column(&rows, |row| row.exact()?.sd),
            "min" => column(&rows, |row| row.observed.min),
            "q1" => quantile(0.25, |numbers| numbers.q1),
            "median" => quantile(0.5, |numbers| numbers.median),
            "q3" => quantile(0.75, |numbers| numbers.q3),
            "max" => column(&rows, |row| row.observed.max),
            "whisker_low" => exact(|numbers| numbers.whisker_low),
            "whisker_high" => exact(|numbers| numbers.whisker_high),
            "outliers" => column(&rows, outliers),
        )?;
        marked(table, self.dataset)
    }
}

/// One group's numbers.
struct Described {
    outcome: String,
    condition: String,
    group: String,
    observed: Descriptives,
    /// If any value is censored. Then the observed mean and quartiles would be too low.
    curve: Option<SurvivalCurve>,
}

impl Described {
    /// `None` if `part` has no rows.
    fn of(part: &DataFrame, group: String) -> Result<Option<Self>> {
        let first = |column: &Column| -> Result<String> {
            Ok(column.str()?.get(0).unwrap_or_default().to_owned())
        };
        let values = part["value"].f64()?;
        let censored = part["censored"].bool()?;
        let Some(observed) = Descriptives::of(values.iter().flatten()) else {
            return Ok(None);
        };
        let times = values.iter().flatten().zip(censored.iter().flatten());
        Ok(Some(Self {
            outcome: first(&part["outcome"])?,
            condition: first(&part["condition"])?,
            group,
            observed,
            curve: censored
                .any()
                .then(|| SurvivalCurve::of(&times.collect::<Vec<_>>())),
        }))
    }

    fn exact(&self) -> Option<&Descriptives> {
        self.curve.is_none().then_some(&self.observed)
    }
}
