//! The vertical axis: round numbers, or the points of a rating scale with their words.

use analysis::{Form, Outcome, Sample, Source};
use plotters::style::text_anchor::HPos;
use study::protocol::{Domain, Level};

use super::canvas::{Canvas, GRID, INK, WEAK};
use super::frame::Frame;
use super::text::{LABEL, SMALL};
use crate::Result;
use crate::words::fixed;

/// Room inside the frame for a point at either end of the axis.
const PADDING: f64 = 11.0;
const WORDS_WIDTH: f64 = 92.0;
const GAP: f64 = 7.0;
const MAX_HEIGHT: f64 = 640.0;

#[derive(Clone, PartialEq)]
struct Tick {
    value: f64,
    number: String,
    words: Vec<String>,
}

impl Tick {
    fn height(&self) -> f64 {
        SMALL.height(&self.words).max(LABEL.line_height())
    }
}

#[derive(Clone, PartialEq)]
pub(super) struct Axis {
    /// Ascending, from the bottom of the axis. There are at least two.
    ticks: Vec<Tick>,
    span: f64,
}

impl Axis {
    /// One for each condition. Classical games would flatten the others, so they share an axis of their own.
    pub(super) fn of_panels(outcome: &Outcome) -> Vec<Self> {
        if !outcome.compares_conditions() {
            return outcome
                .samples
                .iter()
                .map(|own| {
                    Self::new(outcome, 4.0, |sample| {
                        sample.condition.index == own.condition.index
                    })
                })
                .collect();
        }
        let is_apart =
            |sample: &Sample| outcome.source == Source::Games && sample.condition.is_classical();
        let axes =
            [false, true].map(|apart| Self::new(outcome, 4.0, |sample| is_apart(sample) == apart));
        outcome
            .samples
            .iter()
            .map(|sample| axes[usize::from(is_apart(sample))].clone())
            .collect()
    }

    /// For the values of the samples that it `covers`, in at most this many `steps` if they are numbers.
    pub(super) fn new(outcome: &Outcome, steps: f64, covers: impl Fn(&Sample) -> bool) -> Self {
        let samples = || outcome.samples.iter().filter(|sample| covers(sample));
        let values = || {
            samples()
                .flat_map(|sample| &sample.values)
                .map(|value| value.value)
        };
        let low = values().reduce(f64::min).unwrap_or(0.0);
        let high = values().reduce(f64::max).unwrap_or(0.0);
        // Questions that share an id may have a different scale for each condition.
        let holds_all = |levels: &[Level]| {
            let codes = || levels.iter().map(|level| f64::from(level.code));
            levels.len() > 1 && codes().any(|code| code <= low) && codes().any(|code| code >= high)
        };
        match &outcome.source {
            Source::Question { domain, .. } if holds_all(domain.levels()) => {
                Self::of_levels(domain.levels())
            }
            Source::Question {
                domain: Domain::Number { min, max, .. },
                form: form @ (Form::Slider(_) | Form::Score),
                ..
            } => {
                let axis = Self::of_numbers(
                    low.min(*min),
                    high.max(*max),
                    steps.max(5.0),
                    max - min > 2.0,
                );
                match form {
                    Form::Slider(ends) => axis.with_words([*min, *max].into_iter().zip(ends)),
                    _ => axis,
                }
            }
            Source::Question { .. } => {
                Self::of_numbers(low, high, steps, values().all(|value| value.fract() == 0.0))
            }
            Source::Measure(_) => Self::of_numbers(low, high, steps, false),
            Source::Games if outcome.is_share => Self::of_numbers(0.0, 1.0, steps.max(5.0), false),
            Source::Games => Self::of_numbers(low.min(0.0), high, steps, true),
        }
    }

    /// Each at its value, if that is marked.
    fn with_words<'a>(mut self, words: impl Iterator<Item = (f64, &'a String)>) -> Self {
        for (value, words) in words {
            if let Some(tick) = self.ticks.iter_mut().find(|tick| tick.value == value) {
                tick.words = SMALL.wrap(words, WORDS_WIDTH);
            }
        }
        self
    }

    fn of_levels(levels: &[Level]) -> Self {
        let tick = |Level { code, label }: &Level| Tick {
            value: f64::from(*code),
            number: fixed(f64::from(*code), 0),
            words: SMALL.wrap(label, WORDS_WIDTH),
        };
        let mut ticks: Vec<_> = levels.iter().map(tick).collect();
        ticks.sort_by(|a, b| a.value.total_cmp(&b.value));
        Self {
            span: ticks[ticks.len() - 1].value - ticks[0].value,
            ticks,
        }
    }

    pub(super) fn of_numbers(low: f64, high: f64, steps: f64, whole: bool) -> Self {
        let rough = if high > low {
            high / steps - low / steps
        } else {
            1.0
        };
        let rough = rough
            .max(if whole { 1.0 } else { 1e-9 })
            .max(high.abs() * 1e-9);
        let power = 10_f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0]
            .into_iter()
            .map(|m| m * power)
            .find(|&step| step >= rough)
            .unwrap_or(10.0 * power);
        let decimals = (-step.log10().floor()).max(0.0) as usize;
        let first = (low / step).floor();
        let tick = |index: u8| {
            let value = (first + f64::from(index)) * step;
            let number = if step < 1e9 {
                fixed(value, decimals)
            } else {
                format!("{value:.2e}")
            };
            Tick {
                value,
                number,
                words: Vec::new(),
            }
        };
        let span = (high - first * step).max(step);
        Self {
            ticks: (0..=(span / step + 1e-6) as u8).map(tick).collect(),
            span,
        }
    }

    /// Each value that is marked, with its label.
    pub(super) fn ticks(&self) -> impl Iterator<Item = (f64, &str)> {
        self.ticks
            .iter()
            .map(|tick| (tick.value, tick.number.as_str()))
    }

    pub(super) fn y(&self, frame: Frame, value: f64) -> f64 {
        frame.bottom
            - PADDING
            - (value - self.ticks[0].value) / self.span * (frame.bottom - frame.top - 2.0 * PADDING)
    }

    /// The height of a frame in which no two labels touch.
    pub(super) fn least_height(&self) -> f64 {
        let needed = |pair: &[Tick]| {
            (pair[0].height().midpoint(pair[1].height()) + 4.0) / (pair[1].value - pair[0].value)
        };
        (self.ticks.windows(2).map(needed).fold(0.0, f64::max) * self.span + 2.0 * PADDING)
            .min(MAX_HEIGHT)
    }

    /// How far a label reaches above or below the frame.
    pub(super) fn overhang(&self) -> f64 {
        self.ticks
            .iter()
            .map(|tick| tick.height() / 2.0 - PADDING)
            .fold(0.0, f64::max)
    }

    fn numbers_width(&self) -> f64 {
        self.ticks
            .iter()
            .map(|tick| LABEL.width(&tick.number))
            .fold(0.0, f64::max)
            + GAP
    }

    /// The room that the labels take to the left of a frame.
    pub(super) fn width(&self) -> f64 {
        let words = self
            .ticks
            .iter()
            .flat_map(|tick| &tick.words)
            .map(|line| SMALL.width(line) + GAP);
        self.numbers_width() + words.fold(0.0, f64::max)
    }

    pub(super) fn draw(&self, canvas: &Canvas, frame: Frame, labelled: bool) -> Result<()> {
        for tick in &self.ticks {
            let y = self.y(frame, tick.value);
            canvas.line(&[(frame.left, y), (frame.right, y)], GRID, 0.8)?;
        }
        let mut free_below = f64::INFINITY;
        for tick in &self.ticks {
            let y = self.y(frame, tick.value);
            // Codes that are very unevenly spaced leave no room for every label.
            if labelled && y + tick.height() / 2.0 <= free_below {
                free_below = y - tick.height() / 2.0;
                canvas.line(&[(frame.left - 4.0, y), (frame.left, y)], WEAK, 1.0)?;
                canvas.text(
                    &tick.number,
                    (frame.left - GAP, y + 1.0),
                    HPos::Right,
                    LABEL,
                    INK,
                )?;
                let corner = (
                    frame.left - self.numbers_width() - GAP,
                    y + 1.0 - SMALL.height(&tick.words) / 2.0,
                );
                canvas.lines(&tick.words, corner, HPos::Right, SMALL, WEAK)?;
            }
        }
        canvas.line(
            &[
                (frame.left, frame.top),
                (frame.left, frame.bottom),
                (frame.right, frame.bottom),
            ],
            WEAK,
            1.0,
        )
    }
}
