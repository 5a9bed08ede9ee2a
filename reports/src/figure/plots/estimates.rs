//! The mixed model's estimates with their intervals.

use analysis::models::{GroupModel, Term};
use analysis::{Dataset, Grouping};
use plotters::style::WHITE;
use plotters::style::text_anchor::HPos;

use crate::Result;
use crate::figure::axis::Axis;
use crate::figure::canvas::{self, GRID, INK, WEAK};
use crate::figure::rows::Rows;
use crate::figure::text::{LABEL, SMALL, TITLE};
use crate::figure::{Figure, titled};
use crate::words::change;

/// Beside the plot, for each estimate's numbers.
const NUMBERS: f64 = 160.0;

impl Figure {
    pub(crate) fn estimates(dataset: &Dataset, by: &Grouping, model: &GroupModel) -> Result<Self> {
        // The intercept is a level, and no change.
        let terms = &model.terms[1..];
        let intervals = || terms.iter().map(|term| term.estimate.interval());
        let low = intervals().map(|it| it.low).fold(-0.1, f64::min);
        let high = intervals().map(|it| it.high).fold(0.1, f64::max);
        let axis = Axis::of_numbers(low, high, 6.0, false);
        let start = axis.ticks().next().map_or(low, |(value, _)| value);
        let plot = Rows::new(
            terms.iter().map(|term| term.label.as_str()),
            dataset.simulated,
            0.0,
            NUMBERS,
        );
        let x =
            |value: f64| plot.left + (value - start) / (high - start) * (plot.right - plot.left);
        let upright = |value| [(x(value), plot.top), (x(value), plot.bottom)];
        let height = (plot.bottom + 54.0).ceil();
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
            let below = (plot.left.midpoint(plot.right), plot.bottom + 35.0);
            canvas.text(
                "Change in log(score + 100)",
                below,
                HPos::Center,
                TITLE,
                INK,
            )?;
            plot.draw(canvas)?;
            for (row, term) in plot.rows.iter().zip(terms) {
                let y = row.middle();
                let interval = term.estimate.interval();
                canvas.line(&[(x(interval.low), y), (x(interval.high), y)], INK, 1.6)?;
                canvas.disc((x(term.estimate.value), y), 4.0, INK)?;
                canvas.disc((x(term.estimate.value), y), 2.4, WHITE)?;
                canvas.text(
                    &in_percent(term),
                    (plot.right + 16.0, y + 1.0),
                    HPos::Left,
                    SMALL,
                    INK,
                )?;
            }
            Ok(())
        })?;
        let regions = plot
            .rows
            .iter()
            .zip(terms)
            .map(|(row, term)| plot.region(row, &term.label, in_percent(term)));
        Ok(Self {
            id: format!("score-by-{}-model", by.id),
            title: titled(dataset, &format!("The model of score by condition and {}", by.noun)),
            caption: "Lines are 95% intervals. Beside each is the same as a change in percent. Conditions are compared \
                      in the lowest group, and a term with × is how much more a step brings in that condition."
                .to_owned(),
            svg,
            width: Rows::WIDTH,
            height,
            points: Vec::new(),
            regions: regions.collect(),
        })
    }
}

fn in_percent(term: &Term) -> String {
    let interval = term.estimate.interval();
    format!(
        "{} [{}, {}]",
        change(term.estimate.value),
        change(interval.low),
        change(interval.high)
    )
}
