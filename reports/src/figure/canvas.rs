//! Plotters' SVG backend, with fractions of a pixel.

use plotters::coord::Shift;
use plotters::prelude::{
    Circle, Color, DrawingArea, IntoDrawingArea, PathElement, Polygon, RGBColor, Rectangle,
    SVGBackend, Text, WHITE,
};
use plotters::style::FontTransform;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::compact;
use super::text::{FAMILY, Font};
use crate::{Error, Result};

/// Plotters has whole coordinates only, so it draws this much larger and the SVG scales that down.
const FINE: f64 = 10.0;

pub(super) const INK: RGBColor = RGBColor(0x1a, 0x1c, 0x2b);
pub(super) const WEAK: RGBColor = RGBColor(0x56, 0x5c, 0x70);
pub(super) const GRID: RGBColor = RGBColor(0xe4, 0xe6, 0xec);
pub(super) const WARNING: RGBColor = RGBColor(0x9a, 0x45, 0x00);

/// A light shade of a condition's colour, from Okabe and Ito's set. It repeats what the labels say.
pub(super) fn tint(condition: usize) -> RGBColor {
    let colours = [
        0x999999_u32,
        0x56b4e9,
        0xe69f00,
        0x009e73,
        0xcc79a7,
        0xf0e442,
        0x0072b2,
        0xd55e00,
    ];
    let [_, red, green, blue] = colours[condition % colours.len()]
        .to_be_bytes()
        .map(|part| part / 5 * 2 + 153);
    RGBColor(red, green, blue)
}

pub(super) type At = (f64, f64);

pub(super) struct Canvas<'a>(DrawingArea<SVGBackend<'a>, Shift>);

/// The SVG of what `draw` draws on white.
pub(super) fn svg(
    width: f64,
    height: f64,
    draw: impl FnOnce(&Canvas) -> Result<()>,
) -> Result<String> {
    let mut svg = String::new();
    let (wide, high) = fine((width, height));
    {
        let canvas = Canvas(
            SVGBackend::with_string(&mut svg, (wide as u32, high as u32)).into_drawing_area(),
        );
        canvas.0.fill(&WHITE).map_err(Error::figure)?;
        draw(&canvas)?;
        canvas.0.present().map_err(Error::figure)?;
    }
    let size = format!(r#"width="{width}" height="{height}" viewBox="0 0 {wide} {high}""#);
    let style = format!(r#"font-family="{FAMILY}" fill="none""#);
    let marks = compact::marks(&svg)?;
    Ok(format!(
        "<svg {size} xmlns=\"http://www.w3.org/2000/svg\" {style}>\n{marks}</svg>\n"
    ))
}

impl Canvas<'_> {
    pub(super) fn line(&self, path: &[At], colour: impl Color, width: f64) -> Result<()> {
        let path: Vec<_> = path.iter().copied().map(fine).collect();
        self.0
            .draw(&PathElement::new(
                path,
                colour.stroke_width((width * FINE) as u32),
            ))
            .map_err(Error::figure)
    }

    pub(super) fn rectangle(&self, corners: [At; 2], colour: RGBColor) -> Result<()> {
        self.0
            .draw(&Rectangle::new(corners.map(fine), colour.filled()))
            .map_err(Error::figure)
    }

    pub(super) fn disc(&self, centre: At, radius: f64, colour: RGBColor) -> Result<()> {
        self.0
            .draw(&Circle::new(
                fine(centre),
                (radius * FINE) as i32,
                colour.filled(),
            ))
            .map_err(Error::figure)
    }

    pub(super) fn polygon(&self, corners: &[At], colour: RGBColor) -> Result<()> {
        let corners: Vec<_> = corners.iter().copied().map(fine).collect();
        self.0
            .draw(&Polygon::new(corners, colour.filled()))
            .map_err(Error::figure)
    }

    pub(super) fn triangle(&self, (x, y): At, radius: f64, colour: RGBColor) -> Result<()> {
        let corners = [(0.0, -1.4), (1.2, 0.7), (-1.2, 0.7)]
            .map(|(dx, dy)| (x + dx * radius, y + dy * radius));
        self.polygon(&corners, colour)
    }

    /// One line, with its middle at the height of `at`.
    pub(super) fn text(
        &self,
        text: &str,
        at: At,
        align: HPos,
        font: Font,
        colour: RGBColor,
    ) -> Result<()> {
        let style = font
            .for_plotters(FINE)
            .color(&colour)
            .pos(Pos::new(align, VPos::Center));
        self.0
            .draw(&Text::new(text, fine(at), style))
            .map_err(Error::figure)
    }

    /// Lines that hang from `top`.
    pub(super) fn lines(
        &self,
        lines: &[String],
        (x, top): At,
        align: HPos,
        font: Font,
        colour: RGBColor,
    ) -> Result<()> {
        let middle = |index: usize| (x, top + (index as f64 + 0.5) * font.line_height());
        lines
            .iter()
            .enumerate()
            .try_for_each(|(index, line)| self.text(line, middle(index), align, font, colour))
    }

    /// Lines that read upwards, centred on `y`.
    pub(super) fn upright(&self, lines: &[String], (left, y): At, font: Font) -> Result<()> {
        let turned = font.for_plotters(FINE).transform(FontTransform::Rotate270);
        let style = turned.color(&INK).pos(Pos::new(HPos::Center, VPos::Center));
        lines.iter().enumerate().try_for_each(|(index, line)| {
            let at = fine((left + (index as f64 + 0.5) * font.line_height(), y));
            self.0
                .draw(&Text::new(line.as_str(), at, &style))
                .map_err(Error::figure)
        })
    }
}

fn fine((x, y): At) -> (i32, i32) {
    ((x * FINE).round() as i32, (y * FINE).round() as i32)
}
