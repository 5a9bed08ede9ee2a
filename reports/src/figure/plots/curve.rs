//! A learning curve: means with their intervals, joined by a line.

use analysis::Dataset;
use analysis::models::CurvePoint;
use plotters::style::WHITE;
use plotters::style::text_anchor::HPos;

use crate::figure::axis::Axis;
use crate::figure::canvas::{self, INK, WEAK};
use crate::figure::layout::{COUNT_ROW, Layout, Words};
use crate::figure::text::SMALL;
use crate::figure::{Figure, Region, titled};
use crate::words::number;
use crate::{Result, apa};

impl Figure {
    /// `axes` has the titles across and up. `None` if there are too few points for a line.
    pub(crate) fn curve(
        dataset: &Dataset,
        id: &str,
        title: &str,
        caption: &str,
        [x_title, y_title]: [&str; 2],
        points: &[CurvePoint],
    ) -> Result<Option<Self>> {
        if points.len() < 2 {
            return Ok(None);
        }
        let labels: Vec<String> = points
            .iter()
            .map(|point| match point.span {
                (first, last) if first == last => first.to_string(),
                (first, last) => format!("{first} to {last}"),
            })
            .collect();
        let low = points
            .iter()
            .map(|it| it.interval.low)
            .fold(f64::MAX, f64::min);
        let high = points
            .iter()
            .map(|it| it.interval.high)
            .fold(f64::MIN, f64::max);
        let words = Words {
            panels: vec![""],
            categories: labels.iter().map(String::as_str).collect(),
            x_title,
            y_title,
            simulated: dataset.simulated,
        };
        let layout = Layout::new(&[Axis::of_numbers(low, high, 6.0, false)], &words);
        let panel = &layout.panels[0];
        let strip = |index| panel.frame.slot(index, points.len());
        let at = |index, value| (strip(index).centre(), panel.axis.y(panel.frame, value));
        let svg = canvas::svg(layout.width, layout.height, |canvas| {
            layout.draw(canvas)?;
            let path: Vec<_> = points
                .iter()
                .enumerate()
                .map(|(index, it)| at(index, it.value))
                .collect();
            canvas.line(&path, INK, 1.6)?;
            for (index, point) in points.iter().enumerate() {
                canvas.line(
                    &[
                        at(index, point.interval.low),
                        at(index, point.interval.high),
                    ],
                    INK,
                    1.2,
                )?;
                canvas.disc(path[index], 5.0, INK)?;
                canvas.disc(path[index], 3.2, WHITE)?;
                let below = (path[index].0, panel.frame.bottom + COUNT_ROW / 2.0 + 1.0);
                canvas.text(
                    &format!("n = {}", point.people),
                    below,
                    HPos::Center,
                    SMALL,
                    WEAK,
                )?;
            }
            Ok(())
        })?;
        let region = |(index, point): (usize, &CurvePoint)| Region {
            left: strip(index).left,
            top: panel.frame.top,
            right: strip(index).right,
            bottom: panel.frame.bottom,
            name: format!("{x_title}: {}", labels[index]),
            text: format!(
                "{}, 95% CI {}",
                number(point.value),
                apa::interval(Ok(point.interval), number)
            ),
        };
        Ok(Some(Self {
            id: id.to_owned(),
            title: titled(dataset, title),
            caption: caption.to_owned(),
            svg,
            width: layout.width,
            height: layout.height,
            points: Vec::new(),
            regions: points.iter().enumerate().map(region).collect(),
        }))
    }
}
