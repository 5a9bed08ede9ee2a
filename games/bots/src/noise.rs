//! Random quantities from the four basic operations alone, whose results every platform agrees on.

use games::Random;

/// Nearly a standard normal: the sum of four uniform numbers, so never beyond 3.5 either way.
pub(crate) fn bell(random: &mut Random) -> f64 {
    const SQRT_3: f64 = 1.732_050_807_568_877_2;
    let bits = random.bits();
    let sum: u64 = (0..4).map(|part| bits >> (16 * part) & 0xffff).sum();
    (sum as f64 / 65_535.0 - 2.0) * SQRT_3
}

/// Nearly `exp(x)` for `x` of a few units, as `(1 + x / 64)^64`. The real one differs between
/// platforms.
pub(crate) fn factor(x: f64) -> f64 {
    (0..6).fold(1.0 + x / 64.0, |power, _| power * power)
}

/// True with this probability.
pub(crate) fn chance(random: &mut Random, probability: f64) -> bool {
    (random.below(1_000_000) as f64) < probability * 1e6
}

#[cfg(test)]
mod tests {
    use games::Seed;

    use super::*;

    #[test]
    fn the_bell_has_mean_0_and_variance_1() {
        let mut random = Random::new(Seed(1), 0);
        let draws: Vec<f64> = (0..40_000).map(|_| bell(&mut random)).collect();
        assert!((draws.iter().sum::<f64>() / 40_000.0).abs() < 0.02);
        assert!((draws.iter().map(|x| x * x).sum::<f64>() / 40_000.0 - 1.0).abs() < 0.03);
    }

    #[test]
    fn the_factor_is_close_to_exp() {
        for x in [-1.5, -0.3, 0.0, 0.3, 1.5] {
            assert!((factor(x) / f64::exp(x) - 1.0).abs() < 0.02, "{x}");
        }
    }
}
