//! A model's estimates with their intervals.

use analysis::models::{ArmDifference, ArmModel, GroupModel, Term};
use analysis::words::signed_rough;
use analysis::{Arms, Dataset, Estimate, Grouping, Outcome};
use plotters::style::WHITE;
use plotters::style::text_anchor::HPos;

use crate::figure::axis::Axis;
use crate::figure::canvas::{self, GRID, INK, WEAK};
use crate::figure::rows::Rows;
use crate::figure::text::{LABEL, SMALL, TITLE};
use crate::figure::{Figure, titled};
use crate::words::change;
use crate::{Result, apa};

/// Beside the plot, for each estimate's numbers.
const NUMBERS: f64 = 160.0;

struct EstimateRow {
    label: String,
    estimate: Estimate,
    /// The same in units that a reader knows.
    text: String,
}

impl Figure {
    pub(crate) fn estimates(dataset: &Dataset, by: &Grouping, model: &GroupModel) -> Result<Self> {
        let row = |term: &Term| EstimateRow {
            label: term.label.clone(),
            estimate: term.estimate,
            text: format!(
                "{} {}",
                change(term.estimate.value),
                apa::interval(Ok(term.estimate.interval()), change)
            ),
        };
        // The intercept is a level, and no change.
        let rows: Vec<_> = model.terms[1..].iter().map(row).collect();
        Ok(Self {
            id: format!("score-by-{}-model", by.id),
            title: titled(dataset, &format!("The model of score by condition and {}", by.noun)),
            caption: "Lines are 95% intervals. Beside each is the same as a change in percent. Conditions are compared \
                      in the lowest group, and a term with × is how much more a step brings in that condition."
                .to_owned(),
            ..Self::of_estimates(dataset, &rows, "Change in log(score + 100)")?
        })
    }

    /// `None` if no difference has an interval.
    pub(crate) fn arm_differences(
        dataset: &Dataset,
        arms: &Arms,
        outcome: &Outcome,
        model: &ArmModel,
    ) -> Result<Option<Self>> {
        let Some(first) = model.differences.first() else {
            return Ok(None);
        };
        let pair = |it: &ArmDifference| it.arms.map(|arm| arms.name(arm)).join(" − ");
        let is_one_pair = model.differences.iter().all(|it| it.arms == first.arms);
        let row = |it: &ArmDifference| {
            let (size, interval) = it.size_among(1);
            EstimateRow {
                label: if outcome.is_personal() {
                    pair(it)
                } else if is_one_pair {
                    it.place.heading()
                } else {
                    format!("{}: {}", pair(it), it.place.heading())
                },
                estimate: it.estimate,
                text: format!(
                    "{} {}",
                    signed_rough(size),
                    apa::interval(Ok(interval), signed_rough)
                ),
            }
        };
        let rows: Vec<_> = model.differences.iter().map(row).collect();
        let which = if is_one_pair {
            pair(first)
        } else {
            "The first arm minus the second".to_owned()
        };
        let unit = Some(outcome.unit())
            .filter(|it| !it.is_empty())
            .unwrap_or(" numbers");
        Ok(Some(Self {
            id: format!("{}-arms-differences", outcome.id),
            title: titled(
                dataset,
                &format!("The differences between the arms in {}", outcome.noun),
            ),
            caption: format!(
                "Lines are 95% intervals, with no correction. Beside each is the same in{unit}."
            ),
            ..Self::of_estimates(
                dataset,
                &rows,
                &format!("{which}, in {}", outcome.modelled_noun()),
            )?
        }))
    }

    /// With no id, title or caption yet.
    fn of_estimates(dataset: &Dataset, rows: &[EstimateRow], x_title: &str) -> Result<Self> {
        let intervals = || rows.iter().map(|it| it.estimate.interval());
        let low = intervals().map(|it| it.low).fold(-0.1, f64::min);
        let high = intervals().map(|it| it.high).fold(0.1, f64::max);
        let axis = Axis::of_numbers(low, high, 6.0, false);
        let start = axis.ticks().next().map_or(low, |(value, _)| value);
        let plot = Rows::new(
            rows.iter().map(|it| it.label.as_str()),
            dataset.simulated,
            0.0,
            NUMBERS,
        );
        let x =
            |value: f64| plot.left + (value - start) / (high - start) * (plot.right - plot.left);
        let upright = |value| [(x(value), plot.top), (x(value), plot.bottom)];
        let x_title = TITLE.wrap(x_title, plot.right - plot.left);
        let height = (plot.bottom + 36.0 + TITLE.height(&x_title)).ceil();
        let svg = canvas::svg(Rows::WIDTH, height, |canvas| {
            for (value, label) in axis.ticks() {
                canvas.line(&upright(value), GRID, 0.8)?;
                canvas.text(
                    label,
                    (x(value), plot.bottom + 13.0),
                    HPos::Center,
                    LABEL,
                    INK,
                )?;
            }
            canvas.line(&upright(0.0), WEAK, 1.0)?;
            canvas.line(
                &[(plot.left, plot.bottom), (plot.right, plot.bottom)],
                WEAK,
                1.0,
            )?;
            let below = (plot.left.midpoint(plot.right), plot.bottom + 26.0);
            canvas.lines(&x_title, below, HPos::Center, TITLE, INK)?;
            plot.draw(canvas)?;
            for (row, term) in plot.rows.iter().zip(rows) {
                let y = row.middle();
                let interval = term.estimate.interval();
                canvas.line(&[(x(interval.low), y), (x(interval.high), y)], INK, 1.6)?;
                canvas.disc((x(term.estimate.value), y), 4.0, INK)?;
                canvas.disc((x(term.estimate.value), y), 2.4, WHITE)?;
                canvas.text(
                    &term.text,
                    (plot.right + 16.0, y + 1.0),
                    HPos::Left,
                    SMALL,
                    INK,
                )?;
            }
            Ok(())
        })?;

        let regions = plot.rows.iter().zip(rows);
        let regions = regions.map(|(row, it)| plot.region(row, &it.label, it.text.clone()));
        Ok(Self {
            id: String::new(),
            title: String::new(),
            caption: String::new(),
            svg,
            width: Rows::WIDTH,
            height,
            points: Vec::new(),
            regions: regions.collect(),
        })
    }
}
