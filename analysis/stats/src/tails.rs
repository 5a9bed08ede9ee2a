//! Tail areas and quantiles. Tails are computed directly, so that a tiny p keeps its digits.

use std::f64::consts::SQRT_2;

use statrs::function::{beta, erf, gamma};

/// Both tails of the standard normal.
pub(crate) fn normal(z: f64) -> f64 {
    erf::erfc(z.abs() / SQRT_2)
}

pub(crate) fn normal_quantile(share: f64) -> f64 {
    -SQRT_2 * erf::erfc_inv(2.0 * share)
}

pub(crate) fn chi_square(statistic: f64, df: usize) -> f64 {
    if statistic > 0.0 {
        gamma::gamma_ur(df as f64 / 2.0, statistic / 2.0)
    } else {
        1.0
    }
}

/// The upper tail of Student's t.
pub(crate) fn t_above(t: f64, df: usize) -> f64 {
    let df = df as f64;
    let tail = beta::beta_reg(df / 2.0, 0.5, df / (df + t * t)) / 2.0;
    if t > 0.0 { tail } else { 1.0 - tail }
}

/// The t that has the share `tail` above it.
pub(crate) fn t_quantile(tail: f64, df: usize) -> f64 {
    solve(0.0, 100.0, 50, |t| t_above(t, df) < tail)
}

/// The chance of at most `k` successes in `n` tries.
pub(crate) fn binomial(k: usize, n: usize, chance: f64) -> f64 {
    let mut log_term = n as f64 * (-chance).ln_1p();
    let log_odds = (chance / (1.0 - chance)).ln();
    let mut sum = log_term.exp();
    for successes in 1..=k {
        log_term += ((n + 1 - successes) as f64 / successes as f64).ln() + log_odds;
        sum += log_term.exp();
    }
    sum
}

/// Where `is_past` turns true between `low` and `high`, by bisection.
pub(crate) fn solve(
    mut low: f64,
    mut high: f64,
    steps: usize,
    is_past: impl Fn(f64) -> bool,
) -> f64 {
    for _ in 0..steps {
        let middle = low.midpoint(high);
        *(if is_past(middle) { &mut high } else { &mut low }) = middle;
    }
    low.midpoint(high)
}

/// The upper tail of Snedecor's F.
pub(crate) fn f_above(f: f64, df: f64, denominator_df: f64) -> f64 {
    let share = denominator_df / (denominator_df + df * f.max(0.0));
    beta::beta_reg(denominator_df / 2.0, df / 2.0, share)
}

/// The F that has the share `tail` above it.
pub(crate) fn f_quantile(tail: f64, df: f64, denominator_df: f64) -> f64 {
    solve(-20.0, 20.0, 50, |log| {
        f_above(log.exp(), df, denominator_df) < tail
    })
    .exp()
}
