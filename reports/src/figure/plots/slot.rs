//! One group of a box plot: its box, and its people as a swarm or as a raincloud.

use analysis::{Descriptives, Sample, Value};
use plotters::style::WHITE;
use plotters::style::text_anchor::HPos;

use super::{cloud, swarm};
use crate::Result;
use crate::figure::Region;
use crate::figure::axis::Axis;
use crate::figure::canvas::{self, At, Canvas, INK, WEAK};
use crate::figure::frame::Frame;
use crate::figure::layout::COUNT_ROW;
use crate::figure::text::SMALL;
use crate::words::number;

/// The radius of a point in a raincloud.
const DROP: f64 = 1.4;
/// Half the width of a raincloud's box.
const HALF_BOX: f64 = 5.0;
/// Quartiles of fewer values than this would mislead.
const MIN_FOR_BOX: usize = 3;

/// The parts of a point, from the bottom up. Only an outlier has a hole.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layer {
    Halo,
    Point,
    Hole,
}

/// One group in its strip of a panel.
pub(super) struct Slot<'a> {
    pub name: String,
    /// From the lowest value up.
    pub sample: Sample,
    /// `None` if it is empty, or censored so that its observed quartiles would be too low.
    pub numbers: Option<Descriptives>,
    pub frame: Frame,
    pub axis: &'a Axis,
}

/// How all the groups of one figure show their people.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    /// Points of this radius, set apart so that each can be counted.
    Swarm(f64),
    Raincloud,
}

impl Style {
    /// The largest points that spread every group, if any do.
    pub(super) fn of(slots: &[Slot]) -> Self {
        if slots
            .iter()
            .any(|slot| slot.sample.values.len() > cloud::CROWD)
        {
            return Self::Raincloud;
        }
        let fits = |&radius: &f64| slots.iter().all(|slot| slot.spread(radius).is_some());
        swarm::RADII
            .into_iter()
            .find(fits)
            .map_or(Self::Raincloud, Self::Swarm)
    }
}

impl Slot<'_> {
    fn y(&self, value: f64) -> f64 {
        self.axis.y(self.frame, value)
    }

    fn heights(&self) -> Vec<f64> {
        self.sample
            .values
            .iter()
            .map(|value| self.y(value.value))
            .collect()
    }

    fn spread(&self, radius: f64) -> Option<Vec<f64>> {
        swarm::spread(
            &self.heights(),
            radius,
            0.8 * (self.frame.right - self.frame.left),
        )
    }

    pub(super) fn boxed(&self) -> Option<&Descriptives> {
        self.numbers
            .as_ref()
            .filter(|numbers| numbers.n >= MIN_FOR_BOX)
    }

    pub(super) fn is_outlier(&self, value: &Value) -> bool {
        self.boxed().is_some_and(|numbers| {
            !(numbers.whisker_low..=numbers.whisker_high).contains(&value.value)
        })
    }

    /// How far a cloud, or its rain, reaches from the box.
    fn reach(&self) -> f64 {
        (0.44 * (self.frame.right - self.frame.left) - HALF_BOX - 4.0).min(60.0)
    }

    /// Where each value is.
    pub(super) fn places(&self, style: Style) -> Vec<At> {
        let offsets = match style {
            Style::Swarm(radius) => self.spread(radius).unwrap_or_default(),
            Style::Raincloud => (0..self.sample.values.len())
                .map(|index| -HALF_BOX - 5.0 - cloud::jitter(index) * (self.reach() - 3.0))
                .collect(),
        };
        offsets
            .into_iter()
            .map(|offset| self.frame.centre() + offset)
            .zip(self.heights())
            .collect()
    }

    /// Everything but the points.
    pub(super) fn draw(&self, canvas: &Canvas, style: Style) -> Result<()> {
        let count = format!("n = {}", self.sample.values.len());
        let below = (
            self.frame.centre(),
            self.frame.bottom + COUNT_ROW / 2.0 + 1.0,
        );
        canvas.text(&count, below, HPos::Center, SMALL, WEAK)?;
        let Some(numbers) = self.boxed() else {
            return Ok(());
        };
        if style == Style::Raincloud {
            self.draw_cloud(canvas)?;
            self.draw_box(canvas, numbers, HALF_BOX)
        } else {
            self.draw_box(
                canvas,
                numbers,
                (0.38 * (self.frame.right - self.frame.left)).min(64.0),
            )
        }
    }

    fn draw_cloud(&self, canvas: &Canvas) -> Result<()> {
        let left = self.frame.centre() + HALF_BOX + 4.0;
        let density = cloud::density(&self.heights());
        let Some((&(top, _), &(bottom, _))) = density.first().zip(density.last()) else {
            return Ok(());
        };
        let edge = density
            .iter()
            .map(|&(y, share)| (left + share * self.reach(), y));
        let outline: Vec<_> = [(left, top)]
            .into_iter()
            .chain(edge)
            .chain([(left, bottom)])
            .collect();
        canvas.polygon(&outline, canvas::tint(self.sample.condition.index))?;
        canvas.line(&outline, WEAK, 0.6)
    }

    pub(super) fn draw_points(
        &self,
        canvas: &Canvas,
        places: &[At],
        style: Style,
        layer: Layer,
    ) -> Result<()> {
        let (radius, colour) = match (style, layer) {
            (Style::Swarm(radius), Layer::Halo) => (radius + 0.7, WHITE),
            (Style::Swarm(radius), Layer::Point) => (radius, INK),
            (Style::Swarm(radius), Layer::Hole) => (0.62 * radius, WHITE),
            (_, Layer::Point) => (DROP, WEAK),
            _ => return Ok(()),
        };
        for (&at, value) in places.iter().zip(&self.sample.values) {
            if layer == Layer::Hole && !self.is_outlier(value) {
                continue;
            }
            if value.at_limit {
                canvas.triangle(at, radius, colour)?;
            } else {
                canvas.disc(at, radius, colour)?;
            }
        }
        Ok(())
    }

    fn draw_box(&self, canvas: &Canvas, numbers: &Descriptives, half: f64) -> Result<()> {
        let x = self.frame.centre();
        let left = x - half;
        let right = x + half;
        let top = self.y(numbers.q3);
        let bottom = self.y(numbers.q1);
        canvas.rectangle(
            [(left, top), (right, bottom)],
            canvas::tint(self.sample.condition.index),
        )?;
        canvas.line(
            &[
                (x, top),
                (right, top),
                (right, bottom),
                (left, bottom),
                (left, top),
                (x, top),
            ],
            WEAK,
            1.0,
        )?;
        for (edge, end) in [
            (top, self.y(numbers.whisker_high)),
            (bottom, self.y(numbers.whisker_low)),
        ] {
            canvas.line(&[(x, edge), (x, end)], WEAK, 1.0)?;
            canvas.line(&[(x - 0.4 * half, end), (x + 0.4 * half, end)], WEAK, 1.0)?;
        }
        // It sticks out, so that a row of points cannot hide it.
        canvas.line(
            &[
                (left - 2.0, self.y(numbers.median)),
                (right + 2.0, self.y(numbers.median)),
            ],
            INK,
            2.4,
        )
    }

    pub(super) fn region(&self) -> Region {
        let mut lines = vec![format!("n = {}", self.sample.values.len())];
        if self.sample.is_censored() {
            let median = self
                .sample
                .curve()
                .median()
                .map_or("not reached".to_owned(), number);
            lines.push(format!("Kaplan–Meier median {median}"));
        }
        if let Some(numbers) = &self.numbers {
            lines.push(format!("Median {}", number(numbers.median)));
            lines
                .extend(self.boxed().map(|_| {
                    format!("Quartiles {} to {}", number(numbers.q1), number(numbers.q3))
                }));
            lines.push(format!(
                "Range {} to {}",
                number(numbers.min),
                number(numbers.max)
            ));
            lines.extend(
                numbers
                    .sd
                    .map(|sd| format!("Mean {}, SD {}", number(numbers.mean), number(sd))),
            );
        }
        let Frame {
            left,
            top,
            right,
            bottom,
        } = self.frame;
        Region {
            left,
            top,
            right,
            bottom,
            name: self.name.clone(),
            text: lines.join("\n"),
        }
    }
}
