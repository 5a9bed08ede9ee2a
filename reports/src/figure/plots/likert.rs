//! Ratings as stacked bars that line up at the scale's midpoint.

use analysis::{Dataset, Outcome, Sample, Source};
use plotters::style::text_anchor::HPos;
use study::protocol::Domain;

use crate::Result;
use crate::figure::bars::Bars;
use crate::figure::canvas::{self, INK, WEAK};
use crate::figure::rows::Rows;
use crate::figure::text::{LABEL, SMALL};
use crate::figure::{Figure, titled};
use crate::words::number;

/// More shades than this cannot be told apart.
const MAX_STEPS: usize = 13;

/// A point of the scale, or a median of several answers that lies between two.
struct ScalePoint {
    value: f64,
    label: String,
}

impl Figure {
    /// `None` unless the outcome is a rating on a short scale.
    pub(crate) fn likert(dataset: &Dataset, outcome: &Outcome) -> Result<Option<Self>> {
        let Some((steps, midpoint)) = steps(outcome) else {
            return Ok(None);
        };
        let names = outcome
            .samples
            .iter()
            .map(|sample| sample.condition.name.as_str());
        let plot = Rows::new(names, dataset.simulated, SMALL.line_height() + 4.0, 64.0);
        let below = |sample| {
            steps
                .iter()
                .map(|step| share(sample, step) * side(step, midpoint))
                .sum::<f64>()
        };
        let filled = || {
            outcome
                .samples
                .iter()
                .filter(|sample| !sample.values.is_empty())
                .map(below)
        };
        // Some room on each side keeps the midpoint's label inside the figure.
        let left = filled().fold(0.1, f64::max);
        let right = filled().map(|below| 1.0 - below).fold(0.1, f64::max);
        let scale = (plot.right - plot.left) / (left + right);
        let centre = plot.left + left * scale;
        let bars = Bars::new(&plot, steps.iter().map(|step| step.label.clone()).collect());
        let counts = |sample| {
            steps
                .iter()
                .map(|step| count(sample, step))
                .collect::<Vec<_>>()
        };
        let svg = canvas::svg(Rows::WIDTH, bars.height(), |canvas| {
            plot.draw(canvas)?;
            canvas.line(
                &[(centre, plot.top - 2.0), (centre, plot.bottom + 2.0)],
                INK,
                1.0,
            )?;
            let label = format!("Midpoint, {}", number(midpoint));
            canvas.text(&label, (centre, plot.top - 10.0), HPos::Center, SMALL, WEAK)?;
            for (row, sample) in plot.rows.iter().zip(&outcome.samples) {
                bars.draw(
                    canvas,
                    &counts(sample),
                    (centre - below(sample) * scale, row.middle()),
                    scale,
                )?;
            }
            bars.draw_key(canvas)
        })?;
        let regions = plot.rows.iter().zip(&outcome.samples);
        let regions =
            regions.map(|(row, it)| plot.region(row, &it.condition.name, bars.told(&counts(it))));
        Ok(Some(Self {
            id: format!("{}-ratings", outcome.id),
            title: titled(dataset, &format!("{}: the ratings of each condition", outcome.label)),
            caption:
                "Each bar is everyone who rated the condition, with the share who gave each rating where it fits. \
                      Darker is higher."
                    .to_owned(),
            svg,
            width: Rows::WIDTH,
            height: bars.height(),
            points: Vec::new(),
            regions: regions.collect(),
        }))
    }
}

/// Ascending, with the scale's midpoint.
fn steps(outcome: &Outcome) -> Option<(Vec<ScalePoint>, f64)> {
    let Source::Question {
        domain: Domain::Levels {
            levels,
            ordered: true,
        },
        ..
    } = &outcome.source
    else {
        return None;
    };
    let codes = || levels.iter().map(|level| f64::from(level.code));
    let given = outcome
        .samples
        .iter()
        .flat_map(|sample| &sample.values)
        .map(|value| value.value);
    let mut values: Vec<_> = codes().chain(given).collect();
    values.sort_by(f64::total_cmp);
    values.dedup();
    let step = |&value: &f64| {
        let words = levels
            .iter()
            .find(|level| f64::from(level.code) == value)
            .map_or("", |level| &level.label);
        let lines = LABEL.wrap(&format!("{} {words}", number(value)), 400.0);
        let label = lines[0].clone() + if lines.len() > 1 { "…" } else { "" };
        ScalePoint { value, label }
    };
    let midpoint = codes()
        .reduce(f64::min)?
        .midpoint(codes().reduce(f64::max)?);
    (2..=MAX_STEPS)
        .contains(&values.len())
        .then(|| (values.iter().map(step).collect(), midpoint))
}

fn count(sample: &Sample, step: &ScalePoint) -> usize {
    sample
        .values
        .iter()
        .filter(|value| value.value == step.value)
        .count()
}

fn share(sample: &Sample, step: &ScalePoint) -> f64 {
    count(sample, step) as f64 / sample.values.len().max(1) as f64
}

/// How much of a step lies left of the midpoint.
fn side(step: &ScalePoint, midpoint: f64) -> f64 {
    f64::from(1 - step.value.total_cmp(&midpoint) as i8) / 2.0
}
