//! Midranks and ties.

/// Midranks less their mean, in the order of `values`.
pub(crate) fn centred(values: &[f64]) -> Vec<f64> {
    let mut order: Vec<_> = values.iter().copied().zip(0..).collect();
    order.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let mut ranks = vec![0.0; values.len()];
    let mut below = 0;
    for tied in order.chunk_by(|a, b| a.0 == b.0) {
        for &(_, index) in tied {
            ranks[index] = (2 * below + tied.len()) as f64 / 2.0 - values.len() as f64 / 2.0;
        }
        below += tied.len();
    }
    ranks
}

/// For each of some ascending values, where the run of those equal to it starts and ends.
pub(crate) struct TiedRuns(Vec<(usize, usize)>);

impl TiedRuns {
    pub(crate) fn of(ascending: &[f64]) -> Self {
        let mut runs = Vec::with_capacity(ascending.len());
        for tied in ascending.chunk_by(|a, b| a == b) {
            runs.extend(std::iter::repeat_n(
                (runs.len(), runs.len() + tied.len()),
                tied.len(),
            ));
        }
        Self(runs)
    }

    /// Twice the midranks, which is whole, when each value occurs `counts` times.
    pub(crate) fn doubled_ranks(&self, counts: &[u8]) -> impl Iterator<Item = i64> {
        let mut below = vec![0; counts.len() + 1];
        let mut sum = 0;
        for (below, &count) in below[1..].iter_mut().zip(counts) {
            sum += u32::from(count);
            *below = sum;
        }
        self.0
            .iter()
            .map(move |&(start, end)| i64::from(below[start]) + i64::from(below[end]) + 1)
    }
}

/// How many values differ from the commonest one. A rank test learns from little else.
pub fn off_mode(values: impl IntoIterator<Item = f64>) -> usize {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_unstable_by(f64::total_cmp);
    values.len()
        - values
            .chunk_by(|a, b| a == b)
            .map(<[f64]>::len)
            .max()
            .unwrap_or(0)
}

pub(crate) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
