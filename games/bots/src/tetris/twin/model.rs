//! A conditional logit with lapses: the odds of an alternative grow with a weighted sum of its
//! aspects, but now and then one is taken at random.

/// The share of choices that are taken to be slips of the hand or of attention. Without it, a few
/// wild placements would make a careful player look careless.
const LAPSES: f64 = 0.1;
const MAX_STEPS: usize = 40;
/// A step that promises less gain in log probability than this is the last.
const CONVERGED: f64 = 0.005;

/// What could be chosen, and what was.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Alternatives<const N: usize> {
    pub(super) aspects: Vec<[f64; N]>,
    pub(super) chosen: usize,
}

/// What a model makes of one choice.
pub(super) struct Prediction {
    /// The chance of each alternative, lapses aside.
    pub(super) chances: Vec<f64>,
    /// The probability that the choice was no lapse, given what was chosen.
    pub(super) meant: f64,
    /// The chance of what was chosen, lapses included.
    likelihood: f64,
}

impl<const N: usize> Alternatives<N> {
    pub(super) fn predict(&self, weights: &[f64; N]) -> Prediction {
        let mut chances: Vec<_> = self.aspects.iter().map(|it| dot(it, weights)).collect();
        let highest = chances.iter().copied().fold(f64::MIN, f64::max);
        for chance in &mut chances {
            *chance = (*chance - highest).exp();
        }
        let total: f64 = chances.iter().sum();
        for chance in &mut chances {
            *chance /= total;
        }
        let on_purpose = (1.0 - LAPSES) * chances[self.chosen];
        let likelihood = on_purpose + LAPSES / chances.len() as f64;
        Prediction {
            chances,
            meant: on_purpose / likelihood,
            likelihood,
        }
    }

    /// The same choice, with each alternative's weighted sum as its only aspect.
    pub(super) fn valued(&self, weights: &[f64; N]) -> Alternatives<1> {
        Alternatives {
            aspects: self.aspects.iter().map(|it| [dot(it, weights)]).collect(),
            chosen: self.chosen,
        }
    }
}

/// The most probable weights, if each has a normal prior around `prior` with a variance of 1.
pub(super) fn fit<const N: usize>(choices: &[&Alternatives<N>], prior: f64) -> [f64; N] {
    let mut weights = [0.0; N];
    let mut here = Posterior::at(&weights, choices, prior);
    let mut step = here.newton_step();
    for _ in 0..MAX_STEPS {
        let tried = std::array::from_fn(|index| weights[index] + step[index]);
        if dot(&step, &here.slope) < 2.0 * CONVERGED {
            return tried;
        }
        let there = Posterior::at(&tried, choices, prior);
        if there.log_density > here.log_density {
            weights = tried;
            here = there;
            step = here.newton_step();
        } else {
            step = step.map(|it| it / 2.0);
        }
    }
    weights
}

/// The log posterior around some weights.
struct Posterior<const N: usize> {
    log_density: f64,
    slope: [f64; N],
    /// With each choice's chance of a lapse held fixed, which keeps it positive definite.
    curvature: [[f64; N]; N],
}

impl<const N: usize> Posterior<N> {
    fn at(weights: &[f64; N], choices: &[&Alternatives<N>], prior: f64) -> Self {
        let slope = weights.map(|weight| prior - weight);
        let mut posterior = Self {
            log_density: -dot(&slope, &slope) / 2.0,
            slope,
            curvature: std::array::from_fn(|row| {
                std::array::from_fn(|column| f64::from(row == column))
            }),
        };
        for choice in choices {
            posterior.add(choice, &choice.predict(weights));
        }
        posterior
    }

    fn add(&mut self, choice: &Alternatives<N>, prediction: &Prediction) {
        let alternatives = || choice.aspects.iter().zip(&prediction.chances);
        let mut expected = [0.0; N];
        for (aspects, &chance) in alternatives() {
            add_scaled(&mut expected, chance, aspects);
        }
        let surprise = |aspects: &[f64; N]| std::array::from_fn(|it| aspects[it] - expected[it]);
        self.log_density += prediction.likelihood.ln();
        let chosen = surprise(&choice.aspects[choice.chosen]);
        add_scaled(&mut self.slope, prediction.meant, &chosen);
        // Most places have next to no chance. Leaving them out changes the steps, not their goal.
        for (aspects, chance) in alternatives().filter(|(_, chance)| **chance > 1e-4) {
            let surprise = surprise(aspects);
            for (row, own) in self.curvature.iter_mut().zip(surprise) {
                add_scaled(row, prediction.meant * chance * own, &surprise);
            }
        }
    }

    /// By Gauss and Jordan's elimination, which needs no pivoting on a positive definite matrix.
    fn newton_step(&self) -> [f64; N] {
        let mut matrix = self.curvature;
        let mut right = self.slope;
        for pivot in 0..N {
            let pivot_row = matrix[pivot];
            for row in (0..N).filter(|&row| row != pivot) {
                let factor = -matrix[row][pivot] / pivot_row[pivot];
                add_scaled(&mut matrix[row], factor, &pivot_row);
                right[row] += factor * right[pivot];
            }
        }
        std::array::from_fn(|index| right[index] / matrix[index][index])
    }
}

fn dot<const N: usize>(a: &[f64; N], b: &[f64; N]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn add_scaled<const N: usize>(sum: &mut [f64; N], factor: f64, term: &[f64; N]) {
    for (sum, term) in sum.iter_mut().zip(term) {
        *sum += factor * term;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_choices_give_the_log_odds_that_are_left_after_lapses() {
        // 77% is 90% of 80%, and half of the 10% of lapses. 50% shows no liking.
        let choices = |aspects: [f64; 2], taken: usize| {
            (0..10_000).map(move |index| Alternatives {
                aspects: vec![[0.0; 2], aspects],
                chosen: usize::from(index < taken),
            })
        };
        let all: Vec<_> = choices([1.0, 0.0], 7700)
            .chain(choices([1.0, 1.0], 5000))
            .collect();
        let [first, second] = fit(&all.iter().collect::<Vec<_>>(), 0.0);
        assert!((first - 4_f64.ln()).abs() < 0.01, "{first}");
        assert!((first + second).abs() < 0.01, "{second}");
    }

    #[test]
    fn with_no_choices_the_prior_stands() {
        assert_eq!(fit::<1>(&[], 1.0), [1.0]);
    }
}
