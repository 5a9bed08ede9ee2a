//! A linear model with a random intercept for each person, as lmerTest fits and tests it.

mod cells;
mod reml;

use std::collections::{BTreeMap, BTreeSet};

pub use self::cells::{CellMeans, CellValue};
use self::reml::{Fit, Sums};
use crate::matrix::Matrix;
use crate::ranks::dot;
use crate::result::at_least;
use crate::{ALPHA, Defined, Estimate, Interval, MIN_GROUP, Undefined, tails};

/// One row of a model's data.
#[derive(Clone, Debug, PartialEq)]
pub struct Observation {
    pub person: usize,
    /// One for each term, the intercept's 1 included.
    pub predictors: Vec<f64>,
    pub value: f64,
}

/// Whether several terms are all zero.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct JointTest {
    pub f: f64,
    pub terms: usize,
    /// Of the denominator.
    pub df: f64,
    pub p: f64,
}

/// Fitted by REML. Terms are named by their index among the predictors.
#[derive(Clone, Debug, PartialEq)]
pub struct MixedModel {
    /// The terms that those before them do not determine. As in lme4, the others are dropped.
    kept: Vec<usize>,
    /// Each person's rows: the kept predictors, and then the value.
    people: Vec<Vec<Vec<f64>>>,
    sums: Sums,
    fit: Fit,
}

impl MixedModel {
    pub fn fit(observations: &[Observation]) -> Defined<Self> {
        let people: BTreeSet<_> = observations.iter().map(|it| it.person).collect();
        at_least(MIN_GROUP, people.len())?;
        if people.len() == observations.len() {
            return Err(Undefined::OneValueEach);
        }
        Self::fit_any(observations)
    }

    /// Where each person has one row, it is ordinary least squares.
    fn fit_any(observations: &[Observation]) -> Defined<Self> {
        let first = observations.first().ok_or(Undefined::Nobody)?;
        let mut products = Matrix::zero(first.predictors.len());
        for observation in observations {
            products.add_square(1.0, &observation.predictors);
        }
        let kept = products.independent_columns();
        let mut people = BTreeMap::<usize, Vec<Vec<f64>>>::new();
        for observation in observations {
            let predictors = kept.iter().map(|&term| observation.predictors[term]);
            let row = predictors.chain([observation.value]).collect();
            people.entry(observation.person).or_default().push(row);
        }
        let people: Vec<_> = people.into_values().collect();
        let sums = Sums::of(&people, kept.len() + 1);
        let fit = if people.len() == observations.len() {
            Fit::at(&sums, 0.0).ok_or(Undefined::NoSpread)?
        } else {
            Fit::best(&sums)?
        };
        Ok(Self {
            kept,
            people,
            sums,
            fit,
        })
    }

    pub fn people(&self) -> usize {
        self.people.len()
    }

    pub fn observations(&self) -> usize {
        self.people.iter().map(Vec::len).sum()
    }

    pub fn sd_person(&self) -> f64 {
        (self.fit.ratio * self.fit.residual_variance).sqrt()
    }

    pub fn sd_residual(&self) -> f64 {
        self.fit.residual_variance.sqrt()
    }

    /// With Satterthwaite's degrees of freedom.
    pub fn estimate(&self, term: usize) -> Defined<Estimate> {
        let place = self.places(&[term])?[0];
        let weights = self.weights(&[place], &[1.0]);
        Ok(Estimate {
            value: self.fit.coefficients[place],
            error: self.fit.variance(&weights).sqrt(),
            df: self.fit.df(&weights),
        })
    }

    /// The F test of those of `terms` that were kept, with the degrees of freedom of Fai and
    /// Cornelius (1996): it is split into independent t tests, whose own are then combined.
    pub fn test(&self, terms: &[usize]) -> Defined<JointTest> {
        let places = self.places(terms)?;
        let directions = self.fit.unscaled.select(&places).eigenvectors();
        let count = places.len() as f64;
        let mut squares = 0.0;
        let mut dfs = Vec::new();
        for direction in 0..places.len() {
            let weights = self.weights(&places, directions.row(direction));
            squares += dot(&weights, &self.fit.coefficients).powi(2) / self.fit.variance(&weights);
            dfs.push(self.fit.df(&weights));
        }
        let expected: f64 = dfs.iter().map(|df| df / (df - 2.0)).sum();
        let df = match dfs[..] {
            [only] => only,
            _ if dfs.iter().any(|&df| df <= 2.0) => 2.0,
            _ => 2.0 * expected / (expected - count),
        };
        Ok(JointTest::new(squares / count, places.len(), df))
    }

    /// The share of the variance that is between people, once the terms are accounted for. The
    /// interval is Shrout and Fleiss's for ICC(3,1), at the mean number of rows for a person.
    pub fn icc(&self) -> Defined<(f64, Interval)> {
        let between_df = self.people() as f64 - 1.0;
        let within_df = self.fit.residual_df - between_df;
        if within_df < 1.0 {
            return Err(Undefined::OneValueEach);
        }
        let size = self.observations() as f64 / self.people() as f64;
        let f = 1.0 + size * self.fit.ratio;
        let share = |f: f64| ((f - 1.0) / (f + size - 1.0)).max(0.0);
        let interval = Interval {
            low: share(f / tails::f_quantile(ALPHA / 2.0, between_df, within_df)),
            high: share(f * tails::f_quantile(ALPHA / 2.0, within_df, between_df)),
        };
        Ok((share(f), interval))
    }

    /// Refits the coefficients without each person in turn, at the same ratio of the variances.
    pub fn jackknife(&self) -> Jackknife<'_> {
        let all = self.sums.weighted(self.fit.ratio);
        let people = self.people() as f64;
        let mut covariance = Matrix::zero(self.kept.len());
        for person in self.people.chunks(1) {
            let mut others = all.clone();
            others.add(-1.0, &Sums::of(person, all.size()).weighted(self.fit.ratio));
            // Someone who alone has a term is fitted exactly, and says nothing of its error.
            if let Some((coefficients, _)) = reml::least_squares(&others) {
                let shifts = coefficients.iter().zip(&self.fit.coefficients);
                let shifts: Vec<f64> = shifts.map(|(without, with)| without - with).collect();
                covariance.add_square((people - 1.0) / people, &shifts);
            }
        }
        Jackknife {
            model: self,
            covariance,
        }
    }

    /// Where those of `terms` that were kept are among the coefficients.
    fn places(&self, terms: &[usize]) -> Defined<Vec<usize>> {
        let places: Vec<_> = terms
            .iter()
            .filter_map(|term| self.kept.binary_search(term).ok())
            .collect();
        if places.is_empty() {
            Err(Undefined::Confounded)
        } else {
            Ok(places)
        }
    }

    fn weights(&self, places: &[usize], values: &[f64]) -> Vec<f64> {
        let mut weights = vec![0.0; self.kept.len()];
        for (&place, &value) in places.iter().zip(values) {
            weights[place] = value;
        }
        weights
    }
}

/// Errors that assume only that people are independent. The model's own also assume one variance
/// in every condition, and that a person's games of one condition are no more alike than others.
#[derive(Clone, Debug, PartialEq)]
pub struct Jackknife<'a> {
    model: &'a MixedModel,
    covariance: Matrix,
}

impl Jackknife<'_> {
    pub fn estimate(&self, term: usize) -> Defined<Estimate> {
        let place = self.model.places(&[term])?[0];
        Estimate::new(
            self.model.fit.coefficients[place],
            self.covariance[(place, place)].sqrt(),
            self.model.people() as f64 - 1.0,
        )
    }

    /// Hotelling's test of those of `terms` that were kept.
    pub fn test(&self, terms: &[usize]) -> Defined<JointTest> {
        let places = self.model.places(terms)?;
        at_least(places.len() + 2, self.model.people())?;
        let precision = self.covariance.select(&places).inverse();
        let coefficients = &self.model.fit.coefficients;
        let values: Vec<f64> = places.iter().map(|&place| coefficients[place]).collect();
        let distance = precision
            .ok_or(Undefined::NoSpread)?
            .quadratic_form(&values);
        let people = self.model.people() as f64;
        let count = places.len() as f64;
        let f = distance * (people - count) / (count * (people - 1.0));
        Ok(JointTest::new(f, places.len(), people - count))
    }
}

impl JointTest {
    fn new(f: f64, terms: usize, df: f64) -> Self {
        Self {
            f,
            terms,
            df,
            p: tails::f_above(f, terms as f64, df),
        }
    }
}
