use games::{Random, Seed};
use stats::mixed::{CellMeans, CellValue};
use stats::power::{Population, PowerGoal, PowerSimulation, TieCuts};
use stats::{Trend, wilcoxon};

use crate::{assert_near, each};

const UNEQUAL: [f64; 5] = [6.0, 6.0, 4.0, 2.0, 2.0];

fn simulation(population: Population, goals: &[PowerGoal]) -> PowerSimulation {
    PowerSimulation {
        population,
        goals: goals.to_vec(),
        smallest_effect: 0.3,
        studies: 4000,
        seed: Seed(1),
    }
}

fn power(population: Population, goals: &[PowerGoal], n: usize) -> Vec<f64> {
    simulation(population, goals)
        .at(n)
        .iter()
        .map(|rate| rate.power)
        .collect()
}

fn trend(versions: usize, ties: &TieCuts, tau: f64) -> Population {
    Population::trend(&UNEQUAL, vec![ties.clone(); versions], tau).unwrap()
}

#[test]
fn with_no_effect_the_tests_reject_about_one_time_in_twenty() {
    for ties in [TieCuts::default(), TieCuts::even(5)] {
        let alone = [
            power(
                trend(1, &ties, 0.0),
                &[PowerGoal::TrendInAny, PowerGoal::KruskalWallisInAny],
                60,
            ),
            power(
                Population::difference(4, &ties, 0.0),
                &[PowerGoal::Friedman],
                40,
            ),
            power(
                Population::difference(2, &ties, 0.0),
                &[PowerGoal::WilcoxonInAny],
                40,
            ),
        ];
        alone
            .concat()
            .into_iter()
            .for_each(|rate| assert_near(rate, 0.047, 0.012));
        // Holm's correction is a little strict for tests that are correlated.
        let corrected = [
            power(trend(4, &ties, 0.0), &[PowerGoal::TrendInAny], 20),
            power(
                Population::difference(4, &ties, 0.0),
                &[PowerGoal::WilcoxonInAny],
                20,
            ),
        ];
        corrected
            .concat()
            .into_iter()
            .for_each(|rate| assert_near(rate, 0.04, 0.018));
    }
}

#[test]
fn an_effect_just_large_enough_to_matter_is_called_equivalent_at_most_one_time_in_twenty() {
    for ties in [TieCuts::default(), TieCuts::even(2)] {
        assert_near(
            power(trend(1, &ties, 0.3), &[PowerGoal::EquivalentInAll], 100)[0],
            0.04,
            0.018,
        );
    }
}

#[test]
fn power_equals_that_of_a_simulation_in_r() {
    let goals = [
        PowerGoal::TrendInAny,
        PowerGoal::TrendInAll,
        PowerGoal::KruskalWallisInAny,
    ];
    let ours = [
        power(trend(4, &TieCuts::default(), 0.3), &goals, 30),
        power(
            Population::difference(4, &TieCuts::default(), 0.5),
            &[PowerGoal::Friedman, PowerGoal::WilcoxonInAny],
            30,
        ),
    ];
    // Three standard errors of the difference between two simulations.
    ours.concat()
        .into_iter()
        .zip([0.6545, 0.238, 0.26875, 0.6275, 0.67225])
        .for_each(|(ours, theirs)| assert_near(ours, theirs, 0.033));
}

#[test]
fn a_population_has_the_effect_that_was_asked_for() {
    let many = |population: Population| {
        let mut random = Random::new(Seed(2), 0);
        (0..100_000)
            .map(|_| population.draw(&mut random))
            .collect::<Vec<_>>()
    };
    let mostly_zero = TieCuts::like(each(20, |i| f64::from(i.saturating_sub(14))));
    for (ties, tau) in [
        (TieCuts::default(), 0.3),
        (TieCuts::even(5), -0.5),
        (mostly_zero, 0.2),
    ] {
        let people: Vec<_> = many(trend(1, &ties, tau))
            .iter()
            .map(|person| (person.group, person.values[0]))
            .collect();
        assert_near(Trend::of(&people).unwrap().test.effect, tau, 0.008);
    }
    let people = many(Population::difference(2, &TieCuts::default(), 0.4));
    let pairs: Vec<_> = people
        .iter()
        .map(|person| (person.values[0], person.values[1]))
        .collect();
    assert_near(wilcoxon(&pairs).unwrap().effect, 0.4, 0.01);
    // Two equal groups that do not overlap have a tau-b of the root of a half.
    assert_near(
        Population::trend(&[1.0, 1.0], vec![TieCuts::default()], 0.9).unwrap_err(),
        0.5_f64.sqrt(),
        1e-6,
    );
}

#[test]
fn the_number_needed_has_the_power_that_is_claimed() {
    let mut simulation = simulation(trend(1, &TieCuts::default(), 0.3), &[PowerGoal::TrendInAny]);
    let curve = simulation
        .curves(23, 500, |_, _| Ok::<_, ()>(()))
        .unwrap()
        .remove(0);
    let needed = curve.needed().unwrap();
    assert!(needed.low <= needed.n && Some(needed.n) <= needed.high && curve.at(23).is_some());
    assert_eq!(
        simulation.curves(10, 16, |_, _| Ok::<_, ()>(())).unwrap()[0].needed(),
        None
    );
    simulation.seed = Seed(2);
    assert_near(simulation.at(needed.n)[0].power, 0.8, 0.03);
}

#[test]
fn the_arms_are_tested_as_in_the_report_and_at_its_level() {
    let rows = [
        [1.0, 2.0],
        [2.0, 1.5],
        [4.0, 5.0],
        [3.0, 3.5],
        [0.5, 2.0],
        [2.5, 6.0],
        [1.0, 3.0],
    ];
    let arms = [&rows[..3], &rows[3..]].map(|arm| arm.iter().map(|row| &row[..]).collect());
    let value = |(person, condition): (usize, usize)| CellValue {
        person,
        cell: 2 * usize::from(person >= 3) + condition,
        stratum: 0,
        value: rows[person][condition],
    };
    let values: Vec<_> = (0..7)
        .flat_map(|person| [(person, 0), (person, 1)])
        .map(value)
        .collect();
    let contrasts = [vec![1.0, 0.0, -1.0, 0.0], vec![0.0, 1.0, 0.0, -1.0]];
    let [quick, fitted] = [
        CellMeans::of_complete(&arms),
        CellMeans::fit(&values, 2).unwrap(),
    ]
    .map(|means| means.test(&contrasts).unwrap().p);
    assert!((quick - fitted).abs() < 1e-9, "{quick} {fitted}");

    // A lead in every condition is an effect of the arm, and no interaction.
    let rates = |lead: f64| {
        let conditions = std::iter::repeat_n((TieCuts::default(), lead), 4);
        let simulation = PowerSimulation {
            population: Population::arms(&[1.0, 1.0], conditions),
            goals: vec![PowerGoal::Arms, PowerGoal::ArmsByCondition],
            smallest_effect: 0.3,
            studies: 2000,
            seed: Seed(1),
        };
        simulation
            .at(100)
            .iter()
            .map(|rate| rate.power)
            .collect::<Vec<_>>()
    };
    let [none, some] = [0.0, 0.5].map(rates);
    assert!(
        [none[0], none[1], some[1]]
            .iter()
            .all(|rate| (0.03..0.065).contains(rate)),
        "{none:?} {some:?}"
    );
    // R: 1 - pf(qf(.95, 4, 95), 4, 95, ncp = 25 * 0.5^2 / 0.625).
    assert!((some[0] - 0.691).abs() < 0.04, "{some:?}");
}
