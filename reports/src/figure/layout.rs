//! Panels that share a row of categories, and all the words around them.

use plotters::style::text_anchor::HPos;

use super::axis::Axis;
use super::canvas::{Canvas, INK, WARNING};
use super::frame::Frame;
use super::text::{LABEL, STAMP, TITLE};
use crate::Result;

/// 7.5 inches. A figure grows wider only if its categories need it.
pub(super) const WIDTH: f64 = 720.0;
pub(super) const MARGIN: f64 = 12.0;
const GAP: f64 = 8.0;
const COLUMN_GAP: f64 = 20.0;
const MIN_SLOT: f64 = 76.0;
/// Panels go side by side if each category still gets this much.
const ROOMY_SLOT: f64 = 96.0;
/// The row under a panel for each group's n.
pub(super) const COUNT_ROW: f64 = 20.0;
/// Up to this many rows of panels share one row of labels.
const SHARING_ROWS: usize = 4;

/// The words of a figure. Each title may be empty.
pub(super) struct Words<'a> {
    pub panels: Vec<&'a str>,
    pub categories: Vec<&'a str>,
    pub x_title: &'a str,
    pub y_title: &'a str,
    pub simulated: bool,
}

pub(super) struct Panel {
    pub frame: Frame,
    pub axis: Axis,
    title: Vec<String>,
    has_axis_labels: bool,
    has_categories: bool,
}

pub(super) struct Layout {
    pub width: f64,
    pub height: f64,
    pub panels: Vec<Panel>,
    categories: Vec<Vec<String>>,
    x_title: Vec<String>,
    y_title: Vec<String>,
    simulated: bool,
}

impl Layout {
    /// There is an axis for each panel.
    pub(super) fn new(axes: &[Axis], words: &Words) -> Self {
        let most = |measure: fn(&Axis) -> f64| axes.iter().map(measure).fold(0.0, f64::max);
        let is_shared = axes.iter().all(|axis| *axis == axes[0]);
        let column_gap = COLUMN_GAP + if is_shared { 0.0 } else { most(Axis::width) };
        let count = words.panels.len();
        let slots = words.categories.len() as f64;
        let y_title = TITLE.wrap(words.y_title, 240.0);
        let left = MARGIN + TITLE.height(&y_title) + GAP + most(Axis::width);
        let width = WIDTH.max(left + slots * MIN_SLOT + MARGIN).ceil();
        let room = width - left - MARGIN + column_gap;
        let columns = ((room / (slots * ROOMY_SLOT + column_gap)) as usize).clamp(1, count);
        let rows = count.div_ceil(columns);
        let pitch = room / columns as f64;
        let wide = pitch - column_gap;
        let high = most(Axis::least_height).max(if rows == 1 { 280.0 } else { 110.0 });
        let categories: Vec<_> = words
            .categories
            .iter()
            .map(|label| LABEL.wrap(label, wide / slots - 1.5 * GAP))
            .collect();
        let categories_height = categories
            .iter()
            .map(|lines| LABEL.height(lines))
            .fold(0.0, f64::max);

        let mut y = MARGIN
            + if words.simulated {
                STAMP.line_height()
            } else {
                0.0
            };
        let mut panels = Vec::new();
        for (row, titles) in words.panels.chunks(columns).enumerate() {
            let titles: Vec<_> = titles.iter().map(|title| TITLE.wrap(title, wide)).collect();
            y += titles
                .iter()
                .map(|lines| TITLE.height(lines))
                .fold(most(Axis::overhang), f64::max)
                + GAP / 2.0;
            let has_categories =
                row + 1 == rows || rows > SHARING_ROWS || !count.is_multiple_of(columns);
            for (column, title) in titles.into_iter().enumerate() {
                let left = left + column as f64 * pitch;
                let frame = Frame {
                    left,
                    top: y,
                    right: left + wide,
                    bottom: y + high,
                };
                let axis = axes[panels.len()].clone();
                panels.push(Panel {
                    frame,
                    axis,
                    title,
                    has_axis_labels: column == 0 || !is_shared,
                    has_categories,
                });
            }
            y +=
                high + most(Axis::overhang).max(
                    COUNT_ROW
                        + if has_categories {
                            categories_height
                        } else {
                            0.0
                        },
                ) + GAP;
        }
        let x_title = TITLE.wrap(words.x_title, width - left - MARGIN);
        let height = (y + TITLE.height(&x_title) + MARGIN).ceil();
        Self {
            width,
            height,
            panels,
            categories,
            x_title,
            y_title,
            simulated: words.simulated,
        }
    }

    /// Everything but the data.
    pub(super) fn draw(&self, canvas: &Canvas) -> Result<()> {
        for Panel {
            frame,
            axis,
            title,
            has_axis_labels,
            has_categories,
        } in &self.panels
        {
            axis.draw(canvas, *frame, *has_axis_labels)?;
            canvas.lines(
                title,
                (frame.left, frame.top - GAP / 2.0 - TITLE.height(title)),
                HPos::Left,
                TITLE,
                INK,
            )?;
            for (index, lines) in self
                .categories
                .iter()
                .enumerate()
                .filter(|_| *has_categories)
            {
                let centre = frame.slot(index, self.categories.len()).centre();
                canvas.lines(
                    lines,
                    (centre, frame.bottom + COUNT_ROW),
                    HPos::Center,
                    LABEL,
                    INK,
                )?;
            }
        }
        let first = self.panels[0].frame;
        let last = self.panels[self.panels.len() - 1].frame;
        canvas.upright(
            &self.y_title,
            (MARGIN, first.top.midpoint(last.bottom)),
            TITLE,
        )?;
        let below = (
            first.left.midpoint(self.width - MARGIN),
            self.height - MARGIN - TITLE.height(&self.x_title),
        );
        canvas.lines(&self.x_title, below, HPos::Center, TITLE, INK)?;
        if self.simulated {
            stamp(canvas, self.width)
        } else {
            Ok(())
        }
    }
}

/// In the top right corner of a figure this wide.
pub(super) fn stamp(canvas: &Canvas, width: f64) -> Result<()> {
    canvas.text(
        "SIMULATED DATA",
        (width - MARGIN, MARGIN + 4.0),
        HPos::Right,
        STAMP,
        WARNING,
    )
}
