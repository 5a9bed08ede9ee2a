//! The numbers that describe a sample and draw its box.

use polars_core::prelude::{ChunkAgg, ChunkQuantile, ChunkVar, Float64Chunked, QuantileMethod};

/// How many interquartile ranges a whisker may reach beyond its quartile.
const REACH: f64 = 1.5;

#[derive(Clone, Debug, PartialEq)]
pub struct Descriptives {
    pub n: usize,
    pub mean: f64,
    /// With divisor n - 1, so one value has none.
    pub sd: Option<f64>,
    pub min: f64,
    pub q1: f64,
    pub median: f64,
    pub q3: f64,
    pub max: f64,
    /// Always one of the values, so it can lie inside the box.
    pub whisker_low: f64,
    pub whisker_high: f64,
    /// Ascending, with repeats.
    pub outliers: Vec<f64>,
}

impl Descriptives {
    /// `None` if there are no values. Quartiles are interpolated linearly, as by R's `quantile(type = 7)`.
    pub fn of(values: impl IntoIterator<Item = f64>) -> Option<Self> {
        // Sorted first, so that the rounding of sums does not depend on who came first.
        let mut sorted: Vec<f64> = values.into_iter().collect();
        sorted.sort_by(f64::total_cmp);
        let &min = sorted.first()?;
        let &max = sorted.last()?;
        let n = sorted.len();
        let column = Float64Chunked::from_vec("value".into(), sorted.clone());
        let quantile = |share| {
            column
                .quantile(share, QuantileMethod::Linear)
                .ok()
                .flatten()
        };
        let q1 = quantile(0.25)?;
        let q3 = quantile(0.75)?;
        let fences = q1 - REACH * (q3 - q1)..=q3 + REACH * (q3 - q1);
        let (inside, outliers): (Vec<f64>, _) =
            sorted.into_iter().partition(|value| fences.contains(value));
        Some(Self {
            n,
            mean: column.mean()?,
            sd: column.std(1).filter(|_| n > 1),
            min,
            q1,
            median: quantile(0.5)?,
            q3,
            max,
            whisker_low: *inside.first()?,
            whisker_high: *inside.last()?,
            outliers,
        })
    }
}
