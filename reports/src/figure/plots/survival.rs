//! Kaplan–Meier curves, a panel for each condition.

use analysis::stats::survival::{SurvivalCurve, SurvivalPoint};
use analysis::{Condition, Dataset, Outcome};
use plotters::style::text_anchor::HPos;

use crate::Result;
use crate::figure::axis::Axis;
use crate::figure::canvas::{self, At, Canvas, INK, WEAK};
use crate::figure::frame::Frame;
use crate::figure::layout::{COUNT_ROW, Layout, Words};
use crate::figure::text::LABEL;
use crate::figure::{Figure, Region, titled};
use crate::words::number;

/// Room at the right of a panel for half of the last number.
const PADDING: f64 = 14.0;

/// One panel's scales.
struct SurvivalPanel<'a> {
    frame: Frame,
    shares: &'a Axis,
    /// The rounds at the right end, which are the same in every panel.
    longest: f64,
}

impl Figure {
    /// Of the rounds survived, which someone has a value for.
    pub(crate) fn survival(dataset: &Dataset, outcome: &Outcome) -> Result<Self> {
        let samples = outcome
            .samples
            .iter()
            .filter(|sample| !sample.values.is_empty());
        let curves: &Vec<_> = &samples
            .map(|sample| (&sample.condition, sample.curve()))
            .collect();
        let panels = curves
            .iter()
            .map(|(condition, _)| condition.name.as_str())
            .collect();
        // Three blank categories make the panels wide enough for two to a row.
        let categories = vec![""; 3];
        let simulated = dataset.simulated;
        let words = Words {
            panels,
            categories,
            x_title: "Rounds",
            y_title: "Still playing (%)",
            simulated,
        };
        let layout = Layout::new(
            &vec![Axis::of_numbers(0.0, 100.0, 6.0, true); curves.len()],
            &words,
        );
        let longest = curves
            .iter()
            .flat_map(|(_, curve)| &curve.0)
            .map(|step| step.time)
            .fold(1.0, f64::max);
        let plots: Vec<_> = layout
            .panels
            .iter()
            .map(|it| SurvivalPanel {
                frame: it.frame,
                shares: &it.axis,
                longest,
            })
            .collect();
        let svg = canvas::svg(layout.width, layout.height, |canvas| {
            plots
                .iter()
                .zip(curves)
                .try_for_each(|(plot, (condition, curve))| plot.band(canvas, condition, curve))?;
            layout.draw(canvas)?;
            plots
                .iter()
                .zip(curves)
                .try_for_each(|(plot, (_, curve))| plot.draw(canvas, curve))
        })?;
        let is_censored = curves
            .iter()
            .flat_map(|(_, curve)| &curve.0)
            .any(|step| step.censored > 0);
        Ok(Self {
            id: "play-survival".to_owned(),
            title: titled(dataset, "The share of people still playing, by round"),
            caption: format!(
                "The line is the Kaplan–Meier estimate, and the band its 95% interval at each round.{}",
                if is_censored {
                    " A triangle marks games that reached their limit."
                } else {
                    ""
                }
            ),
            svg,
            width: layout.width,
            height: layout.height,
            points: Vec::new(),
            regions: plots
                .iter()
                .zip(curves)
                .map(|(plot, (condition, curve))| plot.region(condition, curve))
                .collect(),
        })
    }
}

impl SurvivalPanel<'_> {
    fn at(&self, rounds: f64, share: f64) -> At {
        let Frame { left, right, .. } = self.frame;
        (
            left + rounds / self.longest * (right - left - PADDING),
            self.shares.y(self.frame, 100.0 * share),
        )
    }

    fn band(&self, canvas: &Canvas, condition: &Condition, curve: &SurvivalCurve) -> Result<()> {
        curve.0.windows(2).try_for_each(|pair| {
            let Some(interval) = pair[0].interval else {
                return Ok(());
            };
            // Each overlaps the next a little, or hairlines would show between them.
            let (right, bottom) = self.at(pair[1].time, interval.low);
            canvas.rectangle(
                [self.at(pair[0].time, interval.high), (right + 0.6, bottom)],
                canvas::tint(condition.index),
            )
        })
    }

    fn draw(&self, canvas: &Canvas, curve: &SurvivalCurve) -> Result<()> {
        let mut path = vec![self.at(0.0, 1.0)];
        let mut share = 1.0;
        for &SurvivalPoint { time, survival, .. } in &curve.0 {
            path.extend([self.at(time, share), self.at(time, survival)]);
            share = survival;
        }
        canvas.line(&path, INK, 1.6)?;
        for step in curve.0.iter().filter(|step| step.censored > 0) {
            canvas.triangle(self.at(step.time, step.survival), 3.6, INK)?;
        }
        Axis::of_numbers(0.0, self.longest, 6.0, true)
            .ticks()
            .try_for_each(|(rounds, label)| {
                let x = self.at(rounds, 0.0).0;
                let bottom = self.frame.bottom;
                canvas.line(&[(x, bottom), (x, bottom + 4.0)], WEAK, 1.0)?;
                canvas.text(
                    label,
                    (x, bottom + COUNT_ROW / 2.0 + 4.0),
                    HPos::Center,
                    LABEL,
                    INK,
                )
            })
    }

    fn region(&self, condition: &Condition, curve: &SurvivalCurve) -> Region {
        let Frame {
            left,
            top,
            right,
            bottom,
        } = self.frame;
        let median = curve.median().map_or("not reached".to_owned(), |rounds| {
            format!("{} rounds", number(rounds))
        });
        let text = format!("n = {}\nMedian {median}", curve.0[0].at_risk);
        Region {
            left,
            top,
            right,
            bottom,
            name: condition.name.clone(),
            text,
        }
    }
}
