//! Each person's line across the conditions.

use std::collections::BTreeMap;

use analysis::Sample;
use plotters::style::Color;

use crate::Result;
use crate::figure::canvas::{At, Canvas, WEAK};

/// From each sample and the places of its values. A line breaks where its person has no value.
pub(super) fn of_people<'a>(samples: impl Iterator<Item = (&'a Sample, &'a [At])>) -> Vec<Vec<At>> {
    let mut people = BTreeMap::<_, Vec<(usize, At)>>::new();
    for (column, (sample, places)) in samples.enumerate() {
        sample
            .values
            .iter()
            .zip(places)
            .for_each(|(value, &at)| people.entry(value.person).or_default().push((column, at)));
    }
    let runs = people
        .values()
        .flat_map(|places| places.chunk_by(|a, b| a.0 + 1 == b.0));
    runs.filter(|run| run.len() > 1)
        .map(|run| run.iter().map(|(_, at)| *at).collect())
        .collect()
}

/// The more there are, the fainter, so that a crowd shows its density and not a blot.
pub(super) fn draw(canvas: &Canvas, paths: &[Vec<At>]) -> Result<()> {
    let opacity = (7.0 / paths.len() as f64).clamp(0.015, 0.35);
    paths
        .iter()
        .try_for_each(|path| canvas.line(path, WEAK.mix((opacity * 1e3).round() / 1e3), 0.8))
}
