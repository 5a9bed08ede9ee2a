//! How the games of a task ended, as a bar for each condition.

use analysis::Dataset;
use study::task::Task;

use crate::Result;
use crate::figure::bars::Bars;
use crate::figure::rows::Rows;
use crate::figure::{Figure, canvas, titled};

impl Figure {
    /// `tallies` have a name, and a count for each of the task's results.
    pub(crate) fn task_results(
        dataset: &Dataset,
        task: Task,
        tallies: &[(String, &[usize])],
    ) -> Result<Self> {
        let plot = Rows::new(
            tallies.iter().map(|(name, _)| name.as_str()),
            dataset.simulated,
            4.0,
            64.0,
        );
        let bars = Bars::new(
            &plot,
            task.results()
                .iter()
                .map(|&result| result.to_owned())
                .collect(),
        );
        let rows = || plot.rows.iter().zip(tallies);
        let svg = canvas::svg(Rows::WIDTH, bars.height(), |canvas| {
            plot.draw(canvas)?;
            for (row, (_, counts)) in rows() {
                bars.draw(
                    canvas,
                    counts,
                    (plot.left, row.middle()),
                    plot.right - plot.left,
                )?;
            }
            bars.draw_key(canvas)
        })?;
        Ok(Self {
            id: format!("{}-results", task.id()),
            title: titled(dataset, &format!("{}: how the games ended", task.label())),
            caption: "Each bar is all counted games, as they ended for the participant. Darker is better.".to_owned(),
            svg,
            width: Rows::WIDTH,
            height: bars.height(),
            points: Vec::new(),
            regions: rows().map(|(row, (name, counts))| plot.region(row, name, bars.told(counts))).collect(),
        })
    }
}
