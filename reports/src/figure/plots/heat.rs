//! The field, shaded by how often pieces were put in each cell.

use analysis::Dataset;
use analysis::strategy::HeatMap;
use plotters::style::RGBColor;
use plotters::style::text_anchor::HPos;

use crate::Result;
use crate::figure::canvas::{self, At, Canvas, INK, WEAK};
use crate::figure::layout::{self, MARGIN, WIDTH};
use crate::figure::text::{SMALL, STAMP, TITLE};
use crate::figure::{Figure, Region, titled};
use crate::words::{counted, fixed};

const CONDITIONS_IN_A_ROW: usize = 4;
const CONDITION_GAP: f64 = 18.0;
const GAP: f64 = 6.0;
const TALLEST: f64 = 200.0;
/// From light to dark. Each is half of an even spread more than the one before.
const SHADES: [RGBColor; 7] = [
    RGBColor(0xec, 0xf3, 0xfa),
    RGBColor(0xc9, 0xde, 0xf0),
    RGBColor(0x9c, 0xc4, 0xe4),
    RGBColor(0x68, 0xa3, 0xd2),
    RGBColor(0x3c, 0x7f, 0xba),
    RGBColor(0x1c, 0x59, 0x99),
    RGBColor(0x0b, 0x33, 0x68),
];

/// One map, and where it is.
struct Placed<'a> {
    map: &'a HeatMap<'a>,
    corner: At,
    cell: f64,
}

impl Figure {
    /// Those of one condition must be next to each other. `None` if there are none.
    pub(crate) fn heat_maps(dataset: &Dataset, maps: &[HeatMap]) -> Result<Option<Self>> {
        let conditions: Vec<_> = maps
            .chunk_by(|a, b| a.condition.index == b.condition.index)
            .collect();
        let pitch = (WIDTH - 2.0 * MARGIN + CONDITION_GAP) / CONDITIONS_IN_A_ROW as f64;
        let room = (pitch - CONDITION_GAP - GAP) / 2.0;
        let mut y = MARGIN
            + if dataset.simulated {
                STAMP.line_height()
            } else {
                0.0
            };
        let mut titles = Vec::new();
        let mut placed = Vec::new();
        for row in conditions.chunks(CONDITIONS_IN_A_ROW) {
            let names: Vec<_> = row
                .iter()
                .map(|maps| TITLE.wrap(&maps[0].condition.name, 2.0 * room))
                .collect();
            let top = y
                + names
                    .iter()
                    .map(|lines| TITLE.height(lines))
                    .fold(0.0, f64::max)
                + GAP;
            for (column, (maps, name)) in row.iter().zip(names).enumerate() {
                let left = MARGIN + column as f64 * pitch;
                titles.push(((left, top - GAP - TITLE.height(&name)), name));
                for (index, map) in maps.iter().enumerate() {
                    let rules = map.rules;
                    let cell =
                        (room / f64::from(rules.width)).min(TALLEST / f64::from(rules.height));
                    placed.push(Placed {
                        map,
                        corner: (left + index as f64 * (room + GAP), top),
                        cell,
                    });
                }
            }
            y = placed
                .iter()
                .map(|it| it.far_corner().1)
                .fold(top, f64::max)
                + SMALL.line_height()
                + 3.0 * GAP;
        }
        let height = (y + 12.0 + SMALL.line_height() + MARGIN).ceil();
        let svg = canvas::svg(WIDTH, height, |canvas| {
            titles
                .iter()
                .try_for_each(|(at, lines)| canvas.lines(lines, *at, HPos::Left, TITLE, INK))?;
            placed.iter().try_for_each(|it| it.draw(canvas))?;
            legend(canvas, y)?;
            if dataset.simulated {
                layout::stamp(canvas, WIDTH)
            } else {
                Ok(())
            }
        })?;
        Ok((!maps.is_empty()).then(|| Self {
            id: "play-placements".to_owned(),
            title: titled(dataset, "Where pieces were put, by condition and kind of piece"),
            caption:
                "Each panel is the field. A cell is darker the more often a piece covered it as it locked, before \
                      any collapse; a white one was never covered. Every participant weighs the same."
                    .to_owned(),
            svg,
            width: WIDTH,
            height,
            points: Vec::new(),
            regions: placed.iter().map(Placed::region).collect(),
        }))
    }
}

impl Placed<'_> {
    fn width(&self) -> usize {
        self.map.rules.width.into()
    }

    fn at(&self, x: usize, y: usize) -> At {
        (
            self.corner.0 + x as f64 * self.cell,
            self.corner.1 + y as f64 * self.cell,
        )
    }

    fn far_corner(&self) -> At {
        self.at(self.width(), self.map.shares.len() / self.width())
    }

    fn kind(&self) -> &'static str {
        if self.map.superpositions {
            "Superposed"
        } else {
            "Classical"
        }
    }

    fn draw(&self, canvas: &Canvas) -> Result<()> {
        let cells = self.map.shares.len() as f64;
        let shade = |share: f64| {
            (share > 0.0).then(|| ((2.0 * share * cells) as usize).min(SHADES.len() - 1))
        };
        for (y, row) in self.map.shares.chunks(self.width()).enumerate() {
            let mut x = 0;
            for run in row.chunk_by(|&a, &b| shade(a) == shade(b)) {
                if let Some(shade) = shade(run[0]) {
                    canvas.rectangle(
                        [self.at(x, y), self.at(x + run.len(), y + 1)],
                        SHADES[shade],
                    )?;
                }
                x += run.len();
            }
        }
        let (left, top) = self.corner;
        let (right, bottom) = self.far_corner();
        canvas.line(
            &[
                (left, top),
                (right, top),
                (right, bottom),
                (left, bottom),
                (left, top),
            ],
            WEAK,
            0.8,
        )?;
        let below = (
            left.midpoint(right),
            bottom + GAP / 2.0 + SMALL.line_height() / 2.0,
        );
        canvas.text(self.kind(), below, HPos::Center, SMALL, INK)
    }

    fn region(&self) -> Region {
        let (left, top) = self.corner;
        let (right, bottom) = self.far_corner();
        let width = self.width();
        let column = |x| {
            fixed(
                100.0 * self.map.shares.iter().skip(x).step_by(width).sum::<f64>(),
                0,
            )
        };
        let columns = (0..width).map(column).collect::<Vec<_>>().join(", ");
        let text = format!(
            "{}\nPercent in each column: {columns}",
            counted(self.map.people, "participant")
        );
        let name = format!(
            "{}: {} pieces",
            self.map.condition.name,
            self.kind().to_lowercase()
        );
        Region {
            left,
            top,
            right,
            bottom,
            name,
            text,
        }
    }
}

fn legend(canvas: &Canvas, top: f64) -> Result<()> {
    const SWATCH: f64 = 34.0;
    let left = WIDTH / 2.0 - 20.0;
    canvas.text(
        "Times as often as in an even spread",
        (left - 2.0 * GAP, top + 6.0),
        HPos::Right,
        SMALL,
        INK,
    )?;
    SHADES
        .into_iter()
        .enumerate()
        .try_for_each(|(index, shade)| {
            let x = left + index as f64 * SWATCH;
            canvas.rectangle([(x, top), (x + SWATCH, top + 10.0)], shade)?;
            canvas.text(
                &(index as f64 / 2.0).to_string(),
                (x, top + 20.0),
                HPos::Center,
                SMALL,
                WEAK,
            )
        })
}
