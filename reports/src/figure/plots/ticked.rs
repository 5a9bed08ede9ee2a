//! A question of which several options can be ticked, as a bar for each option.

use analysis::Dataset;
use plotters::style::RGBColor;
use plotters::style::text_anchor::HPos;

use crate::Result;
use crate::figure::canvas::{self, GRID, INK};
use crate::figure::layout::MARGIN;
use crate::figure::rows::Rows;
use crate::figure::text::SMALL;
use crate::figure::{Figure, titled};
use crate::words::percent;

const BAR: RGBColor = RGBColor(0x00, 0x72, 0xb2);
const HALF_BAR: f64 = 9.0;

/// How many people ticked one option.
pub(crate) struct Ticked {
    pub label: String,
    pub count: usize,
    pub answered: usize,
}

impl Figure {
    pub(crate) fn ticked(
        dataset: &Dataset,
        id: &str,
        title: &str,
        options: &[Ticked],
    ) -> Result<Self> {
        let plot = Rows::new(
            options.iter().map(|it| it.label.as_str()),
            dataset.simulated,
            4.0,
            120.0,
        );
        let told = |it: &Ticked| {
            format!(
                "{} of {} ({})",
                it.count,
                it.answered,
                percent(it.count, it.answered)
            )
        };
        let rows = || plot.rows.iter().zip(options);
        let height = (plot.bottom + MARGIN).ceil();
        let svg = canvas::svg(Rows::WIDTH, height, |canvas| {
            plot.draw(canvas)?;
            for (row, option) in rows() {
                let y = row.middle();
                let share = option.count as f64 / option.answered.max(1) as f64;
                let bar = |share: f64| {
                    [
                        (plot.left, y - HALF_BAR),
                        (plot.left + share * (plot.right - plot.left), y + HALF_BAR),
                    ]
                };
                canvas.rectangle(bar(1.0), GRID)?;
                canvas.rectangle(bar(share), BAR)?;
                canvas.text(
                    &told(option),
                    (plot.right + 10.0, y + 1.0),
                    HPos::Left,
                    SMALL,
                    INK,
                )?;
            }
            Ok(())
        })?;
        Ok(Self {
            id: format!("{id}-options"),
            title: titled(dataset, title),
            caption: "Each bar is the share of those who answered that ticked the option. They could tick several.".to_owned(),
            svg,
            width: Rows::WIDTH,
            height,
            points: Vec::new(),
            regions: rows().map(|(row, it)| plot.region(row, &it.label, told(it))).collect(),
        })
    }
}
