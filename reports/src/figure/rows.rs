//! The frame of a figure that has a named row for each condition.

use plotters::style::text_anchor::HPos;

use super::Region;
use super::canvas::{Canvas, INK};
use super::layout::{self, MARGIN};
use super::text::{LABEL, STAMP};
use crate::Result;

const NAME_WIDTH: f64 = 150.0;
const ROW_HEIGHT: f64 = 30.0;

pub(super) struct Row {
    name: Vec<String>,
    top: f64,
    bottom: f64,
}

impl Row {
    pub(super) fn middle(&self) -> f64 {
        self.top.midpoint(self.bottom)
    }
}

pub(super) struct Rows {
    pub rows: Vec<Row>,
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
    simulated: bool,
}

impl Rows {
    pub(super) const WIDTH: f64 = layout::WIDTH;

    /// Leaves room `above` the rows and `beside` them.
    pub(super) fn new<'a>(
        names: impl Iterator<Item = &'a str>,
        simulated: bool,
        above: f64,
        beside: f64,
    ) -> Self {
        let top = MARGIN + above + if simulated { STAMP.line_height() } else { 0.0 };
        let mut rows = Vec::new();
        let mut bottom = top;
        for name in names.map(|name| LABEL.wrap(name, NAME_WIDTH)) {
            let top = bottom;
            bottom += ROW_HEIGHT.max(LABEL.height(&name) + 8.0);
            rows.push(Row { name, top, bottom });
        }
        let widest = rows
            .iter()
            .flat_map(|row| &row.name)
            .map(|line| LABEL.width(line))
            .fold(0.0, f64::max);
        Self {
            rows,
            left: 2.0 * MARGIN + widest,
            top,
            right: Self::WIDTH - MARGIN - beside,
            bottom,
            simulated,
        }
    }

    /// The same rows, each this high.
    #[must_use]
    pub(super) fn with_height(mut self, height: f64) -> Self {
        self.bottom = self.top;
        for row in &mut self.rows {
            row.top = self.bottom;
            self.bottom += height;
            row.bottom = self.bottom;
        }
        self
    }

    pub(super) fn draw(&self, canvas: &Canvas) -> Result<()> {
        for row in &self.rows {
            let corner = (
                self.left - MARGIN,
                row.middle() + 1.0 - LABEL.height(&row.name) / 2.0,
            );
            canvas.lines(&row.name, corner, HPos::Right, LABEL, INK)?;
        }
        if self.simulated {
            layout::stamp(canvas, Self::WIDTH)
        } else {
            Ok(())
        }
    }

    pub(super) fn region(&self, row: &Row, name: &str, text: String) -> Region {
        Region {
            left: self.left,
            top: row.top,
            right: self.right,
            bottom: row.bottom,
            name: name.to_owned(),
            text,
        }
    }
}
