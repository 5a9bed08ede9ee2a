//! Power against the number of participants.

use analysis::power::{Power, PowerCurve, Rate, TARGET};
use plotters::style::text_anchor::HPos;
use plotters::style::{RGBColor, WHITE};

use crate::Result;
use crate::figure::canvas::{self, At, Canvas, GRID, INK, WARNING, WEAK};
use crate::figure::text::{LABEL, SMALL, STAMP};
use crate::figure::{Figure, Region};
use crate::scenario::{goal, percent, scenario};

const WIDTH: f64 = 680.0;
const LEFT: f64 = 66.0;
const RIGHT: f64 = WIDTH - 22.0;
const TOP: f64 = 54.0;
const BOTTOM: f64 = 290.0;
const NOTE_TOP: f64 = BOTTOM + 50.0;
/// From Okabe and Ito's set. Each curve has a marker of its own as well, for print in grey.
const COLOURS: [RGBColor; 3] = [
    RGBColor(0x00, 0x72, 0xb2),
    RGBColor(0xd5, 0x5e, 0x00),
    RGBColor(0x00, 0x9e, 0x73),
];

/// Sizes are on a logarithmic axis, so that a planned 20 and a needed 300 can both be read.
struct PowerPlot<'a> {
    power: &'a Power,
    sizes: Vec<usize>,
}

impl Figure {
    pub(crate) fn power(power: &Power) -> Result<Self> {
        let plot = PowerPlot {
            power,
            sizes: power.curves[0].rates.iter().map(|rate| rate.n).collect(),
        };
        let note = SMALL.wrap(&scenario(power), RIGHT - LEFT);
        let height = (NOTE_TOP + SMALL.height(&note) + 10.0).ceil();
        let svg = canvas::svg(WIDTH, height, |canvas| {
            plot.axes(canvas)?;
            plot.legend(canvas)?;
            power
                .curves
                .iter()
                .enumerate()
                .rev()
                .try_for_each(|(index, curve)| plot.curve(canvas, index, curve))?;
            canvas.lines(&note, (LEFT, NOTE_TOP), HPos::Left, SMALL, WEAK)
        })?;
        Ok(Self {
            id: format!("power-{}", power.aim.id()),
            title: "Power by number of participants".to_owned(),
            caption: format!(
                "Bars are 95% Monte Carlo intervals. The dashed lines mark {} power and the planned number of \
                 participants.",
                percent(TARGET)
            ),
            svg,
            width: WIDTH,
            height,
            points: Vec::new(),
            regions: (0..plot.sizes.len())
                .map(|index| plot.region(index))
                .collect(),
        })
    }
}

fn y(power: f64) -> f64 {
    BOTTOM - 8.0 - power * (BOTTOM - TOP - 16.0)
}

impl PowerPlot<'_> {
    fn ends(&self) -> (usize, usize) {
        (self.sizes[0], self.sizes[self.sizes.len() - 1])
    }

    fn x(&self, n: usize) -> f64 {
        let (first, last) = self.ends();
        let along = (n as f64 / first as f64).ln() / (last as f64 / first as f64).ln().max(0.1);
        LEFT + 12.0 + along * (RIGHT - LEFT - 24.0)
    }

    fn axes(&self, canvas: &Canvas) -> Result<()> {
        for share in (0..=5).map(|fifths| f64::from(fifths) / 5.0) {
            canvas.line(&[(LEFT, y(share)), (RIGHT, y(share))], GRID, 0.8)?;
            canvas.text(
                &percent(share),
                (LEFT - 7.0, y(share) + 1.0),
                HPos::Right,
                LABEL,
                INK,
            )?;
        }
        let (first, last) = self.ends();
        let round = [1, 10, 100, 1000]
            .into_iter()
            .flat_map(|power| [1, 2, 3, 5].map(|digit| digit * power));
        let is_clear = |&n: &usize| {
            n > first
                && n < last
                && self.x(n) > self.x(first) + 30.0
                && self.x(n) < self.x(last) - 30.0
        };
        for n in round.filter(is_clear).chain([first, last]) {
            canvas.line(&[(self.x(n), BOTTOM), (self.x(n), BOTTOM + 4.0)], WEAK, 1.0)?;
            canvas.text(
                &n.to_string(),
                (self.x(n), BOTTOM + 15.0),
                HPos::Center,
                LABEL,
                INK,
            )?;
        }
        let planned = self.x(self.power.participants);
        dashed(canvas, (LEFT, y(TARGET)), (RIGHT, y(TARGET)))?;
        dashed(canvas, (planned, BOTTOM), (planned, TOP))?;
        let label = format!("Planned: {}", self.power.participants);
        canvas.text(
            &label,
            (
                planned.min(WIDTH - 6.0 - SMALL.width(&label) / 2.0),
                TOP - 9.0,
            ),
            HPos::Center,
            SMALL,
            WEAK,
        )?;
        canvas.line(&[(LEFT, TOP), (LEFT, BOTTOM), (RIGHT, BOTTOM)], WEAK, 1.0)?;
        canvas.text(
            "Participants (logarithmic scale)",
            (LEFT.midpoint(RIGHT), BOTTOM + 35.0),
            HPos::Center,
            LABEL,
            INK,
        )?;
        if self
            .power
            .pilot
            .as_ref()
            .is_some_and(|pilot| pilot.simulated)
        {
            canvas.text(
                "SIMULATED PILOT DATA",
                (RIGHT, BOTTOM + 35.0),
                HPos::Right,
                STAMP,
                WARNING,
            )?;
        }
        canvas.upright(&["Power".to_owned()], (6.0, TOP.midpoint(BOTTOM)), LABEL)
    }

    fn legend(&self, canvas: &Canvas) -> Result<()> {
        let mut left = LEFT;
        for (index, curve) in self.power.curves.iter().enumerate() {
            let name = goal(self.power, curve.goal);
            canvas.line(&[(left, 20.0), (left + 22.0, 20.0)], COLOURS[index], 1.8)?;
            marker(canvas, index, (left + 11.0, 20.0))?;
            canvas.text(&name, (left + 28.0, 21.0), HPos::Left, LABEL, INK)?;
            left += LABEL.width(&name) + 46.0;
        }
        Ok(())
    }

    fn curve(&self, canvas: &Canvas, index: usize, curve: &PowerCurve) -> Result<()> {
        let at = |rate: &Rate| (self.x(rate.n), y(rate.power));
        canvas.line(
            &curve.rates.iter().map(at).collect::<Vec<_>>(),
            COLOURS[index],
            1.8,
        )?;
        curve.rates.iter().try_for_each(|rate| {
            let bar = [rate.interval.low, rate.interval.high].map(|end| (self.x(rate.n), y(end)));
            canvas.line(&bar, COLOURS[index], 1.0)?;
            marker(canvas, index, at(rate))
        })
    }

    fn region(&self, index: usize) -> Region {
        let n = self.sizes[index];
        let towards = |other: Option<&usize>| other.map(|&other| self.x(other).midpoint(self.x(n)));
        let line = |curve: &PowerCurve| {
            format!(
                "{}: {}",
                goal(self.power, curve.goal),
                percent(curve.rates[index].power)
            )
        };
        Region {
            left: towards(self.sizes[..index].last()).unwrap_or(LEFT),
            top: TOP,
            right: towards(self.sizes.get(index + 1)).unwrap_or(RIGHT),
            bottom: BOTTOM,
            name: format!("{n} participants"),
            text: self
                .power
                .curves
                .iter()
                .map(line)
                .collect::<Vec<_>>()
                .join("\n"),
        }
    }
}

fn marker(canvas: &Canvas, index: usize, at: At) -> Result<()> {
    match index {
        0 => canvas.disc(at, 3.0, COLOURS[index]),
        1 => canvas.triangle(at, 3.0, COLOURS[index]),
        _ => canvas
            .disc(at, 3.0, COLOURS[index])
            .and_then(|()| canvas.disc(at, 1.7, WHITE)),
    }
}

fn dashed(canvas: &Canvas, from: At, to: At) -> Result<()> {
    let dashes = ((to.0 - from.0).hypot(to.1 - from.1) / 8.0).round();
    let at = |along: f64| {
        (
            from.0 + (to.0 - from.0) * along / dashes,
            from.1 + (to.1 - from.1) * along / dashes,
        )
    };
    (0..dashes as u32)
        .map(f64::from)
        .try_for_each(|dash| canvas.line(&[at(dash), at(dash + 0.55)], WEAK, 1.0))
}
