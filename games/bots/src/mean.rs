//! The mean of many games' results.

/// A mean and its standard error.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mean {
    pub mean: f64,
    /// `None` for fewer than two values.
    pub error: Option<f64>,
    count: usize,
}

impl Mean {
    /// Of at least one value.
    pub fn of(values: impl IntoIterator<Item = impl Into<f64>>) -> Self {
        let values: Vec<f64> = values.into_iter().map(Into::into).collect();
        let count = values.len() as f64;
        let mean = values.iter().sum::<f64>() / count;
        let squares: f64 = values
            .iter()
            .map(|value| (value - mean) * (value - mean))
            .sum();
        Self {
            mean,
            error: (count > 1.0).then(|| (squares / (count - 1.0) / count).sqrt()),
            count: values.len(),
        }
    }

    /// The 95% interval by the normal approximation, which is not offered for fewer than 30 values.
    pub fn interval(&self) -> Option<[f64; 2]> {
        let error = self.error.filter(|_| self.count >= 30)?;
        Some([self.mean - 1.96 * error, self.mean + 1.96 * error])
    }
}
