//! A seeded search for good weights, by the noisy cross-entropy method.

use games::{Random, Seed};

use crate::Mean;
use crate::noise::bell;

/// A bell-shaped distribution of weights, which each generation moves towards its best draws.
///
/// Scaling all weights alike changes no choice, so every draw is scaled to the length of the
/// starting weights.
#[derive(Clone, Debug)]
pub struct WeightSearch<const N: usize> {
    centre: [f64; N],
    spread: [f64; N],
    length: f64,
    random: Random,
}

impl<const N: usize> WeightSearch<N> {
    /// The share of the draws that is kept, as one in so many.
    const KEPT: usize = 5;
    /// The first spread and the least, as shares of the length. The least keeps luck from ending
    /// the search early.
    const SPREADS: (f64, f64) = (0.2, 0.03);

    pub fn new(start: [f64; N], seed: Seed) -> Self {
        let length = length(&start);
        Self {
            centre: start,
            spread: [Self::SPREADS.0 * length; N],
            length,
            random: Random::new(seed, 0),
        }
    }

    pub fn centre(&self) -> [f64; N] {
        self.centre
    }

    /// Draws `count` sets of weights, at least one, and moves to the fittest. Returns the mean
    /// fitness of all.
    pub fn generation(&mut self, count: usize, mut fitness: impl FnMut([f64; N]) -> f64) -> f64 {
        let mut draws: Vec<_> = (0..count)
            .map(|_| self.draw())
            .map(|weights| (fitness(weights), weights))
            .collect();
        draws.sort_by(|a, b| b.0.total_cmp(&a.0));
        let kept = &draws[..count.div_ceil(Self::KEPT)];
        for index in 0..N {
            let weight = Mean::of(kept.iter().map(|(_, weights)| weights[index]));
            let deviation = weight.error.unwrap_or(0.0) * (kept.len() as f64).sqrt();
            self.centre[index] = weight.mean;
            self.spread[index] = deviation.max(Self::SPREADS.1 * self.length);
        }
        Mean::of(draws.iter().map(|draw| draw.0)).mean
    }

    fn draw(&mut self) -> [f64; N] {
        let drawn = std::array::from_fn(|index| {
            self.centre[index] + self.spread[index] * bell(&mut self.random)
        });
        let scale = self.length / length(&drawn);
        drawn.map(|weight: f64| weight * scale)
    }
}

fn length<const N: usize>(weights: &[f64; N]) -> f64 {
    weights
        .iter()
        .map(|weight| weight * weight)
        .sum::<f64>()
        .sqrt()
}
