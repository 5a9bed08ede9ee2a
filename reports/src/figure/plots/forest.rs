//! Each condition's trend with its intervals, against the smallest effect of interest.

use analysis::{ByGroup, Dataset, GroupEffect, Grouping, Outcome};
use plotters::style::text_anchor::HPos;
use plotters::style::{RGBColor, WHITE};

use crate::figure::canvas::{self, Canvas, GRID, INK, WEAK};
use crate::figure::rows::{Row, Rows};
use crate::figure::text::{LABEL, SMALL, TITLE};
use crate::figure::{Figure, Region, titled};
use crate::verdicts::verdict;

use crate::{Result, apa};

const BAND: RGBColor = RGBColor(0xd6, 0xe6, 0xf2);
/// Beside the plot, for each conclusion.
const VERDICTS: f64 = 110.0;

impl Figure {
    /// `None` if no trend is defined.
    pub(crate) fn forest(
        dataset: &Dataset,
        outcome: &Outcome,
        by: &Grouping,
        found: &ByGroup,
    ) -> Result<Option<Self>> {
        if found
            .conditions
            .iter()
            .all(|effect| effect.trend.test.is_err())
        {
            return Ok(None);
        }
        let names = found
            .conditions
            .iter()
            .map(|effect| effect.condition.heading());
        let plot = Rows::new(
            names,
            dataset.simulated,
            SMALL.line_height() + 4.0,
            VERDICTS,
        );
        let title = format!("Trend of {} with {}", outcome.noun, by.noun);
        let x_title = TITLE.wrap(&format!("{title} (Kendall’s τ)"), plot.right - plot.left);
        let height = (plot.bottom + 36.0 + TITLE.height(&x_title)).ceil();
        let svg = canvas::svg(Rows::WIDTH, height, |canvas| {
            axis(canvas, &plot, found.smallest_effect.ok())?;
            canvas.lines(
                &x_title,
                (x(&plot, 0.0), plot.bottom + 26.0),
                HPos::Center,
                TITLE,
                INK,
            )?;
            plot.draw(canvas)?;
            plot.rows
                .iter()
                .zip(&found.conditions)
                .try_for_each(|(row, effect)| draw(canvas, &plot, row, effect))
        })?;
        let caption = match found.smallest_effect {
            Ok(bound) => format!(
                "The band holds trends smaller than the smallest effect of interest, τ = ±{}. Equivalence needs the \
                 thick 90% interval inside the band. The thin line is the 95% interval. Conclusions have Holm’s \
                 correction and intervals do not, so an interval that only just clears a line can be inconclusive.",
                apa::bounded(bound)
            ),
            Err(why) => format!(
                "The thick line is the 90% interval, and the thin one the 95% interval. Equivalence is not tested, \
                 because {why}."
            ),
        };
        let regions = plot
            .rows
            .iter()
            .zip(&found.conditions)
            .map(|(row, effect)| region(&plot, row, effect))
            .collect();
        let id = format!("{}-by-{}-trend", outcome.id, by.id);
        let title = titled(dataset, &title);
        Ok(Some(Self {
            id,
            title,
            caption,
            svg,
            width: Rows::WIDTH,
            height,
            points: Vec::new(),
            regions,
        }))
    }
}

fn x(plot: &Rows, tau: f64) -> f64 {
    plot.left + (tau + 1.0) / 2.0 * (plot.right - plot.left)
}

fn axis(canvas: &Canvas, plot: &Rows, bound: Option<f64>) -> Result<()> {
    let upright = |tau, colour, width| {
        canvas.line(
            &[(x(plot, tau), plot.top), (x(plot, tau), plot.bottom)],
            colour,
            width,
        )
    };
    for tau in [-1.0, -0.5, 0.0, 0.5, 1.0] {
        upright(tau, GRID, 0.8)?;
        let label = if tau == 0.0 {
            "0".to_owned()
        } else {
            apa::bounded(tau)
        };
        canvas.text(
            &label,
            (x(plot, tau), plot.bottom + 13.0),
            HPos::Center,
            LABEL,
            INK,
        )?;
    }
    if let Some(bound) = bound {
        canvas.rectangle(
            [(x(plot, -bound), plot.top), (x(plot, bound), plot.bottom)],
            BAND,
        )?;
        upright(-bound, WEAK, 0.5)?;
        upright(bound, WEAK, 0.5)?;
        canvas.text(
            "Below the smallest effect of interest",
            (x(plot, 0.0), plot.top - 9.0),
            HPos::Center,
            SMALL,
            WEAK,
        )?;
    }
    upright(0.0, WEAK, 1.0)?;
    canvas.line(
        &[(plot.left, plot.bottom), (plot.right, plot.bottom)],
        WEAK,
        1.0,
    )
}

fn draw(canvas: &Canvas, plot: &Rows, row: &Row, effect: &GroupEffect) -> Result<()> {
    let y = row.middle();
    for (interval, width) in [
        (effect.trend.interval, 1.2),
        (effect.equivalence_interval, 4.0),
    ] {
        if let Ok(interval) = interval {
            canvas.line(
                &[(x(plot, interval.low), y), (x(plot, interval.high), y)],
                INK,
                width,
            )?;
        }
    }
    if let Ok(test) = effect.trend.test {
        canvas.disc((x(plot, test.effect), y), 5.5, INK)?;
        canvas.disc((x(plot, test.effect), y), 3.5, WHITE)?;
    }
    canvas.text(
        verdict(effect),
        (plot.right + 18.0, y + 1.0),
        HPos::Left,
        LABEL,
        INK,
    )
}

fn region(plot: &Rows, row: &Row, effect: &GroupEffect) -> Region {
    let numbers = match effect.trend.test {
        Err(why) => format!("because {why}"),
        Ok(_) => format!("n = {}\n{}", effect.trend.n, apa::result(&effect.trend)),
    };
    plot.region(
        row,
        &effect.condition.name,
        format!("{}\n{numbers}", verdict(effect)),
    )
}
