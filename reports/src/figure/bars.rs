//! Stacked bars of ordered steps, with their key.

use plotters::style::text_anchor::HPos;
use plotters::style::{RGBColor, WHITE};

use super::canvas::{At, Canvas, INK, WEAK};
use super::layout::MARGIN;
use super::rows::Rows;
use super::text::{LABEL, SMALL};
use crate::Result;
use crate::words::percent;

const HALF_BAR: f64 = 11.0;
const SWATCH: f64 = 12.0;
const KEY_LINE: f64 = 19.0;

pub(super) struct Bars<'a> {
    plot: &'a Rows,
    /// Each step's label, lowest first, and where its entry in the key begins.
    steps: Vec<(String, At)>,
}

impl<'a> Bars<'a> {
    /// Of at least two steps.
    pub(super) fn new(plot: &'a Rows, labels: Vec<String>) -> Self {
        let (mut x, mut y) = (plot.left, plot.bottom + 20.0);
        let place = |label: String| {
            let width = SWATCH + 5.0 + LABEL.width(&label);
            if x > plot.left && x + width > Rows::WIDTH - MARGIN {
                (x, y) = (plot.left, y + KEY_LINE);
            }
            x += width + 18.0;
            (label, (x - width - 18.0, y))
        };
        Self {
            plot,
            steps: labels.into_iter().map(place).collect(),
        }
    }

    /// Of the whole figure.
    pub(super) fn height(&self) -> f64 {
        (self.steps.last().map_or(self.plot.bottom, |(_, (_, y))| *y) + 10.0 + MARGIN).ceil()
    }

    /// One bar of `length`, with a count for each step, and its total beside the plot.
    pub(super) fn draw(
        &self,
        canvas: &Canvas,
        counts: &[usize],
        (mut x, y): At,
        length: f64,
    ) -> Result<()> {
        let total = counts.iter().sum();
        let mut blocks = Vec::new();
        for (step, &count) in counts.iter().enumerate().filter(|(_, count)| **count > 0) {
            let width = count as f64 / total as f64 * length;
            let label = percent(count, total);
            blocks.push((step, [(x, y - HALF_BAR), (x + width, y + HALF_BAR)]));
            if SMALL.width(&label) + 4.0 < width {
                let colour = if self.depth(step) > 0.6 { WHITE } else { INK };
                canvas.text(
                    &label,
                    (x + width / 2.0, y + 1.0),
                    HPos::Center,
                    SMALL,
                    colour,
                )?;
            }
            x += width;
        }
        self.draw_blocks(canvas, &blocks)?;
        canvas.text(
            &format!("n = {total}"),
            (self.plot.right + 10.0, y + 1.0),
            HPos::Left,
            SMALL,
            WEAK,
        )
    }

    pub(super) fn draw_key(&self, canvas: &Canvas) -> Result<()> {
        let mut blocks = Vec::new();
        for (step, &(ref label, (x, y))) in self.steps.iter().enumerate() {
            blocks.push((
                step,
                [(x, y - SWATCH / 2.0), (x + SWATCH, y + SWATCH / 2.0)],
            ));
            canvas.text(label, (x + SWATCH + 5.0, y + 1.0), HPos::Left, LABEL, INK)?;
        }
        self.draw_blocks(canvas, &blocks)
    }

    /// One bar's numbers, a line each.
    pub(super) fn told(&self, counts: &[usize]) -> String {
        let total = counts.iter().sum();
        let lines = self.steps.iter().zip(counts);
        lines
            .map(|((label, _), &count)| format!("{label}: {count} ({})", percent(count, total)))
            .collect::<Vec<_>>()
            .join("\n")
    }

    /// From 0 for the lowest step to 1 for the highest.
    fn depth(&self, step: usize) -> f64 {
        step as f64 / (self.steps.len() - 1) as f64
    }

    /// One hue from light to dark, so that the order survives grey print and any kind of colour blindness.
    fn colour(&self, step: usize) -> RGBColor {
        let mix = |light: f64, dark: f64| (light + (dark - light) * self.depth(step)) as u8;
        RGBColor(mix(244.0, 8.0), mix(249.0, 58.0), mix(255.0, 120.0))
    }

    /// Each block is a step and two corners. The outlines come last, so that no neighbour covers half of one.
    fn draw_blocks(&self, canvas: &Canvas, blocks: &[(usize, [At; 2])]) -> Result<()> {
        for &(step, corners) in blocks {
            canvas.rectangle(corners, self.colour(step))?;
        }
        for &(_, [(left, top), (right, bottom)]) in blocks {
            let outline = [
                (left, top),
                (right, top),
                (right, bottom),
                (left, bottom),
                (left, top),
            ];
            canvas.line(&outline, WEAK, 0.6)?;
        }
        Ok(())
    }
}
