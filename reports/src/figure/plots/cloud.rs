//! The parts of a raincloud plot (Allen and others, 2019), for crowds whose points cannot be counted.

/// A group of more people than this is a crowd.
pub(super) const CROWD: usize = 60;
/// The density of fewer values would show little but the kernel.
const MIN_FOR_CLOUD: usize = 10;
/// In pixels. It keeps a crowd of ties from being a hairline.
const MIN_BANDWIDTH: f64 = 2.5;
const STEPS: u32 = 120;

/// The sideways place of the point with this index, from 0 to 1. Steps of the golden ratio keep neighbours apart.
pub(super) fn jitter(index: usize) -> f64 {
    (0.5 + index as f64 * 0.618_033_988_75).fract()
}

/// Heights along the sorted `heights`, each with the density there as a share of the greatest.
pub(super) fn density(heights: &[f64]) -> Vec<(f64, f64)> {
    let n = heights.len();
    if n < MIN_FOR_CLOUD {
        return Vec::new();
    }
    // Silverman's rule, with the quartiles' measure of spread, which a long tail does not inflate.
    let spread = (heights[3 * n / 4] - heights[n / 4]).abs() / 1.34;
    let bandwidth = (0.9 * spread * (n as f64).powf(-0.2)).max(MIN_BANDWIDTH);
    let top = heights[0].min(heights[n - 1]) - 2.0 * MIN_BANDWIDTH;
    let bottom = heights[0].max(heights[n - 1]) + 2.0 * MIN_BANDWIDTH;
    let ties: Vec<_> = heights.chunk_by(|a, b| a == b).collect();
    let at = |step: u32| {
        let y = top + (bottom - top) * f64::from(step) / f64::from(STEPS);
        let kernel = |height: f64| (-0.5 * ((height - y) / bandwidth).powi(2)).exp();
        let weights = ties.iter().map(|tied| tied.len() as f64 * kernel(tied[0]));
        (y, weights.sum::<f64>())
    };
    let curve: Vec<_> = (0..=STEPS).map(at).collect();
    let greatest = curve
        .iter()
        .map(|(_, density)| *density)
        .fold(0.0, f64::max);
    curve
        .into_iter()
        .map(|(y, density)| (y, density / greatest))
        .collect()
}
