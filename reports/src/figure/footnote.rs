//! A warning that is part of the picture, so that it goes wherever the file goes.

use plotters::style::text_anchor::HPos;

use super::Figure;
use super::canvas::{self, WARNING};
use super::text::STAMP;
use crate::{Error, Result};

const MARGIN: f64 = 12.0;

impl Figure {
    /// In a band below the figure, so that its points stay where they are.
    pub(crate) fn add_footnote(&mut self, text: &str) -> Result<()> {
        let lines = STAMP.wrap(text, self.width - 2.0 * MARGIN);
        let height = (self.height + STAMP.height(&lines) + MARGIN).ceil();
        let draw = |canvas: &canvas::Canvas| {
            canvas.lines(&lines, (MARGIN, self.height), HPos::Left, STAMP, WARNING)
        };
        let taller = canvas::svg(self.width, height, draw)?;
        let parts = taller.rsplit_once("</svg>").zip(self.svg.split_once('>'));
        let ((start, _), (_, drawing)) = parts.ok_or_else(|| Error::figure("it is no SVG"))?;
        self.svg = format!("{start}{drawing}");
        self.height = height;
        Ok(())
    }
}
