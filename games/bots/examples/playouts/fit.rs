//! The weights of the scale, from play-outs.

use bots::tetris::review::Standing;

use crate::trial::Trial;

const TERMS: usize = Standing::TERMS;
/// Newton's method for a logistic regression has settled long before this.
const STEPS: usize = 25;
/// The terms are alike, and a little shrinkage keeps their weights from cancelling each other.
const RIDGE: f64 = 0.02;

/// The weight of each term in the log odds of lasting, and what a unit of loss takes from those.
pub(crate) fn scale(trials: &[Trial]) -> ([f64; TERMS], f64) {
    let weights = regression(trials);
    // The slope at which the costs add up to those that the play-outs found.
    let found: f64 = trials.iter().map(Trial::cost).sum();
    let mut low = 0.0;
    let mut high = 0.1;
    for _ in 0..STEPS {
        let slope = f64::midpoint(low, high);
        let cost = |trial: &Trial| {
            let odds = log_odds(&weights, trial);
            logistic(odds) - logistic(odds - slope * trial.decision.loss)
        };
        if trials.iter().map(cost).sum::<f64>() < found {
            low = slope;
        } else {
            high = slope;
        }
    }
    (weights, low)
}

fn regression(trials: &[Trial]) -> [f64; TERMS] {
    let mut weights = [0.0; TERMS];
    for _ in 0..STEPS {
        let mut gradient = weights.map(|weight| -RIDGE * weight);
        let mut curvature = [[0.0; TERMS]; TERMS];
        for trial in trials {
            let terms = trial.decision.standing.terms();
            let chance = logistic(log_odds(&weights, trial));
            for (row, term) in terms.into_iter().enumerate() {
                gradient[row] += (trial.best.lasted - chance) * term;
                for (sum, other) in curvature[row].iter_mut().zip(terms) {
                    *sum += chance * (1.0 - chance) * term * other;
                }
            }
        }
        (0..TERMS).for_each(|row| curvature[row][row] += RIDGE);
        for (weight, step) in weights.iter_mut().zip(solve(curvature, gradient)) {
            *weight += step;
        }
    }
    weights
}

/// Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting.
fn solve(mut matrix: [[f64; TERMS]; TERMS], mut vector: [f64; TERMS]) -> [f64; TERMS] {
    for pivot in 0..TERMS {
        let pivot_row = matrix[pivot];
        for row in (0..TERMS).filter(|&row| row != pivot) {
            let factor = matrix[row][pivot] / pivot_row[pivot];
            vector[row] -= factor * vector[pivot];
            for (cell, above) in matrix[row].iter_mut().zip(pivot_row) {
                *cell -= factor * above;
            }
        }
    }
    std::array::from_fn(|row| vector[row] / matrix[row][row])
}

fn log_odds(weights: &[f64; TERMS], trial: &Trial) -> f64 {
    let terms = trial.decision.standing.terms();
    weights
        .iter()
        .zip(terms)
        .map(|(weight, term)| weight * term)
        .sum()
}

fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds).exp())
}
