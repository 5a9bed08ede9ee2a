//! The mixed model, sizes and log-rank tests, against the calls in ../README.md.

use stats::log_rank::{self, Time};
use stats::mixed::{MixedModel, Observation};
use stats::survival::SurvivalCurve;
use stats::{Estimate, Undefined};

use crate::{assert_near, each};

#[track_caller]
fn assert_same(ours: &[f64], expected: &[f64]) {
    assert_eq!(ours.len(), expected.len());
    for (&ours, &expected) in ours.iter().zip(expected) {
        assert_near(ours, expected, 1e-5 * expected.abs());
    }
}

/// Thirty people with up to three games each.
fn observe(row: impl Fn(u32, u32) -> (Vec<u32>, f64)) -> Vec<Observation> {
    let games = (1..=30).flat_map(|person| (0..3).map(move |game| (person, game)));
    let observation = |(person, game)| {
        let (predictors, value) = row(person, game);
        Observation {
            person: person as usize,
            predictors: predictors.into_iter().map(f64::from).collect(),
            value,
        }
    };
    games
        .filter(|(person, game)| (person + game) % 7 != 0)
        .map(observation)
        .collect()
}

fn numbers(estimate: Estimate) -> [f64; 4] {
    [estimate.value, estimate.error, estimate.df, estimate.p()]
}

#[test]
fn an_unbalanced_model_with_order_is_that_of_lmer_test() {
    let rows = observe(|person, game| {
        let x = person % 4;
        let position = (game + person) % 3;
        let second = u32::from(game == 1);
        let third = u32::from(game == 2);
        let value = f64::from(person * person % 11) / 4.0
            + f64::from((person * 7 + game * 13).pow(2) % 17) / 5.0
            + f64::from(game * x) / 4.0
            + f64::from(position) / 3.0;
        // The last term is a sum of two others, so it is dropped.
        (
            vec![1, second, third, x, position, second * x, third * x, game],
            value,
        )
    });
    let model = MixedModel::fit(&rows).unwrap();
    assert_same(
        &numbers(model.estimate(3).unwrap()),
        &[0.259525575, 0.248082519, 69.2366397, 0.299141366],
    );
    assert_same(
        &numbers(model.estimate(4).unwrap()),
        &[0.259546883, 0.175224478, 45.6871832, 0.145410972],
    );
    assert_same(
        &[model.sd_person(), model.sd_residual()],
        &[0.571376691, 1.246319793],
    );
    let test = model.test(&[5, 6]).unwrap();
    assert_same(
        &[test.f, test.df, test.p],
        &[0.02097321, 46.53013, 0.9792544],
    );
    assert_eq!(model.estimate(7), Err(Undefined::Confounded));
    let jackknife = model.jackknife();
    assert_same(
        &[
            jackknife.estimate(4).unwrap().error,
            jackknife.test(&[5, 6]).unwrap().f,
        ],
        &[0.194535454, 0.0182499401],
    );
}

#[test]
fn people_who_do_not_differ_leave_ordinary_least_squares() {
    let rows =
        observe(|person, game| (vec![1, person % 4], f64::from((person * 7 + game * 13) % 5)));
    let model = MixedModel::fit(&rows).unwrap();
    assert_eq!(model.sd_person(), 0.0);
    assert_same(
        &numbers(model.estimate(1).unwrap()),
        &[-0.136612022, 0.148415544, 76.0, 0.360239865],
    );
}

#[test]
fn data_that_cannot_be_fitted_say_why() {
    assert_eq!(MixedModel::fit(&[]), Err(Undefined::Nobody));
    let constant = observe(|_, _| (vec![1], 4.6));
    assert_eq!(MixedModel::fit(&constant), Err(Undefined::NoSpread));
    let mut steady = observe(|person, _| (vec![1], person.into()));
    assert_eq!(MixedModel::fit(&steady), Err(Undefined::NoSpread));
    steady.dedup_by_key(|row| row.person);
    assert_eq!(MixedModel::fit(&steady), Err(Undefined::OneValueEach));
}

/// Table 2 of Shrout and Fleiss (1979), for which they give an ICC(3,1) of .71. McGraw and Wong's
/// interval for it is .34 to .95.
#[test]
fn the_icc_is_the_published_one() {
    let ratings = [
        [9, 2, 5, 8],
        [6, 1, 3, 2],
        [8, 4, 6, 8],
        [7, 1, 2, 6],
        [10, 5, 6, 9],
        [6, 2, 4, 7],
    ];
    let mut rows = Vec::new();
    for (person, ratings) in ratings.into_iter().enumerate() {
        rows.extend(
            ratings
                .into_iter()
                .enumerate()
                .map(|(judge, rating)| Observation {
                    person,
                    predictors: (0..4).map(|term| (term == judge).into()).collect(),
                    value: rating.into(),
                }),
        );
    }
    let (icc, interval) = MixedModel::fit(&rows).unwrap().icc().unwrap();
    assert_eq!(
        format!("{icc:.2} {:.2} {:.2}", interval.low, interval.high),
        "0.71 0.34 0.95"
    );
}

fn time(person: u32, condition: u32) -> Time {
    let time = (person * person + condition * person * 7) % 23 + 3 * condition + 2 * (person % 4);
    (time.min(22).into(), time >= 22)
}

#[test]
fn log_rank_tests_and_quartiles_are_those_of_survival() {
    let people = each(40, |person| (person as usize % 4, time(person, 0)));
    let rows = |conditions| {
        each(40, |person| {
            (0..conditions).map(|it| time(person, it)).collect()
        })
    };
    let statistics = [
        log_rank::between_groups(&people),
        log_rank::trend(&people).map(|it| it.0),
        log_rank::within_people(&rows(3)),
        log_rank::within_people(&rows(2)),
    ];
    assert_same(
        &statistics.map(|test| test.unwrap().statistic),
        &[6.489874726, 5.99175148, 15.44200781, 9.756756757],
    );
    let curve = SurvivalCurve::of(&each(40, |person| time(person, 2)));
    assert_eq!(
        [0.25, 0.5, 0.75].map(|share| curve.quantile(share)),
        [Some(12.5), Some(19.0), None]
    );
    assert_eq!(
        log_rank::within_people(&vec![vec![(9.0, true); 2]; 6]),
        Err(Undefined::NoEvents)
    );
}

#[test]
fn a_mean_and_a_slope_are_those_of_r() {
    let interval = Estimate::mean(&each(40, |person| time(person, 0).0))
        .unwrap()
        .interval();
    let slope =
        Estimate::slope(&each(40, |person| (person as usize % 4, time(person, 0).0))).unwrap();
    assert_same(
        &[interval.low, interval.high, slope.value, slope.error],
        &[9.395924836, 13.204075164, 2.08, 0.8761485292],
    );
}
