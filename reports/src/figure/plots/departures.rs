//! How far each person was from their twin, with the mean against the margin.

use analysis::Dataset;
use analysis::strategy::{Departure, StrategyChanges};
use plotters::style::text_anchor::HPos;
use plotters::style::{RGBColor, WHITE};

use crate::Result;
use crate::figure::axis::Axis;
use crate::figure::canvas::{self, Canvas, GRID, INK, WEAK};
use crate::figure::rows::{Row, Rows};
use crate::figure::text::{LABEL, TITLE};
use crate::figure::{Figure, titled};

const BAND: RGBColor = RGBColor(0xd6, 0xe6, 0xf2);
const PERSON: RGBColor = RGBColor(0x7b, 0x82, 0x99);
/// More people than this would be one smear, so only the first are drawn.
const MAX_DRAWN: usize = 150;
/// Steps of this share of a row spread any number of points evenly over it.
const GOLDEN_RATIO: f64 = 0.618_034;

struct Plot<'a> {
    rows: Rows,
    low: f64,
    high: f64,
    /// Whether each person said that they changed strategy.
    changed: &'a [Option<bool>],
}

impl Figure {
    pub(crate) fn departures(dataset: &Dataset, changes: &StrategyChanges) -> Result<Self> {
        let departures = &changes.departures;
        let names = departures.iter().map(|it| it.test.tendency.label());
        let reach = departures.iter().map(reach).fold(0.0, f64::max);
        let plot = Plot {
            rows: Rows::new(names, dataset.simulated, 0.0, 12.0).with_height(52.0),
            low: -reach * 1.05,
            high: reach * 1.05,
            changed: changes.changed.as_ref().map_or(&[], |it| &it.said),
        };
        let height = (plot.rows.bottom + 36.0 + TITLE.line_height()).ceil();
        let svg = canvas::svg(Rows::WIDTH, height, |canvas| {
            plot.axis(canvas)?;
            plot.rows.draw(canvas)?;
            let mut rows = plot.rows.rows.iter().zip(departures);
            rows.try_for_each(|(row, departure)| plot.row(canvas, row, departure))
        })?;
        let mut caption = "Each small point is one participant".to_owned();
        if dataset.people.len() > MAX_DRAWN {
            caption += &format!(" among the first {MAX_DRAWN}");
        }
        if changes.changed.is_some() {
            caption += ", filled if they said that they changed strategy";
        }
        caption += ". Below them are the mean of everyone and its 95% interval. The band is the margin for the \
                    twin’s own error.";
        Ok(Self {
            id: "play-departures".to_owned(),
            title: titled(
                dataset,
                "Play in the quantum versions against each person’s twin",
            ),
            caption,
            svg,
            width: Rows::WIDTH,
            height,
            points: Vec::new(),
            regions: Vec::new(),
        })
    }
}

/// Each person who is drawn, with their departure.
fn drawn(departure: &Departure) -> impl Iterator<Item = (usize, f64)> {
    let people = departure.people.iter().take(MAX_DRAWN).enumerate();
    people.filter_map(|(person, values)| Some((person, values.as_ref()?.departure())))
}

/// How far from zero anything in its row is.
fn reach(departure: &Departure) -> f64 {
    let interval = departure.test.estimate.map(|it| it.interval());
    let ends = interval.into_iter().flat_map(|it| [it.low, it.high]);
    let values = drawn(departure).map(|(_, value)| value).chain(ends);
    values.fold(departure.test.tendency.margin(), |far, it| {
        far.max(it.abs())
    })
}

impl Plot<'_> {
    fn x(&self, points: f64) -> f64 {
        let share = (points - self.low) / (self.high - self.low);
        self.rows.left + share * (self.rows.right - self.rows.left)
    }

    fn axis(&self, canvas: &Canvas) -> Result<()> {
        let Rows {
            left,
            top,
            right,
            bottom,
            ..
        } = self.rows;
        let axis = Axis::of_numbers(self.low, self.high, 10.0, true);
        for (value, label) in axis.ticks().filter(|(value, _)| *value >= self.low) {
            let x = self.x(value);
            canvas.line(&[(x, top), (x, bottom)], GRID, 0.8)?;
            canvas.text(label, (x, bottom + 13.0), HPos::Center, LABEL, INK)?;
        }
        canvas.line(&[(left, bottom), (right, bottom)], WEAK, 1.0)?;
        let title = "The person less their twin (points)";
        canvas.text(
            title,
            (self.x(0.0), bottom + 34.0),
            HPos::Center,
            TITLE,
            INK,
        )
    }

    fn row(&self, canvas: &Canvas, row: &Row, departure: &Departure) -> Result<()> {
        let top = row.middle() - 22.0;
        let bottom = row.middle() + 22.0;
        let margin = departure.test.tendency.margin();
        canvas.rectangle([(self.x(-margin), top), (self.x(margin), bottom)], BAND)?;
        canvas.line(&[(self.x(0.0), top), (self.x(0.0), bottom)], WEAK, 1.0)?;
        for (person, value) in drawn(departure) {
            let at = (
                self.x(value),
                top + 4.0 + 22.0 * (person as f64 * GOLDEN_RATIO).fract(),
            );
            canvas.disc(at, 2.8, PERSON)?;
            if self.changed.get(person) != Some(&Some(true)) {
                canvas.disc(at, 1.8, WHITE)?;
            }
        }
        let Ok(mean) = departure.test.estimate else {
            return Ok(());
        };
        let y = bottom - 8.0;
        let interval = mean.interval();
        canvas.line(
            &[(self.x(interval.low), y), (self.x(interval.high), y)],
            INK,
            2.0,
        )?;
        canvas.disc((self.x(mean.value), y), 4.0, INK)
    }
}
