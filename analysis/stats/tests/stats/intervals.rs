use games::{Random, Seed};
use stats::power::{Population, TieCuts};
use stats::{Interval, Trend, bootstrap};

use crate::{assert_near, each};

/// For the median, r, W and epsilon squared of the people that `who` numbers.
fn intervals(who: fn(u32) -> u32) -> [Interval; 4] {
    let people = each(40, |i| {
        let i = who(i);
        let group = i * 7 % 4;
        (
            group as usize,
            [i * i % 23 + 6 * group, i * 13 % 29, i * 5 % 17].map(f64::from),
        )
    });
    let all = || people.iter();
    [
        bootstrap::median(&all().map(|(_, values)| values[0]).collect::<Vec<_>>()),
        bootstrap::rank_biserial(
            &all()
                .map(|(_, values)| (values[0], values[1]))
                .collect::<Vec<_>>(),
        ),
        bootstrap::kendall_w(&all().map(|(_, values)| values.to_vec()).collect::<Vec<_>>()),
        bootstrap::epsilon_squared(
            &all()
                .map(|(group, values)| (*group, values[0]))
                .collect::<Vec<_>>(),
        ),
    ]
    .map(Result::unwrap)
}

#[test]
fn bootstrap_intervals_equal_those_of_r_within_resampling_error() {
    let expected = [
        (13.5, 22.0, 0.5),
        (-0.0866, 0.5988, 0.03),
        (0.0619, 0.5303, 0.02),
        (0.1637, 1.0, 0.02),
    ];
    for (ours, (low, high, tolerance)) in intervals(|i| i).into_iter().zip(expected) {
        assert_near(ours.low, low, tolerance);
        assert_near(ours.high, high, tolerance);
    }
}

#[test]
fn bootstrap_intervals_depend_on_neither_threads_nor_who_came_first() {
    let pool = |threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
    };
    assert_eq!(
        pool(1).install(|| intervals(|i| i)),
        pool(5).install(|| intervals(|i| 41 - i))
    );
}

#[test]
fn an_interval_reaches_zero_if_its_test_finds_nothing() {
    // The two people of the last group have the two highest values, and so hardly vary when
    // resampled.
    let people = each(20, |i| {
        (if i > 18 { 4 } else { i as usize % 4 }, f64::from(i))
    });
    assert!(stats::kruskal_wallis(&people).unwrap().p > 0.05);
    assert_eq!(bootstrap::epsilon_squared(&people).unwrap().low, 0.0);
}

#[test]
fn the_equivalence_interval_keeps_its_level_with_twenty_tied_people() {
    let mostly_zero = TieCuts::like(each(20, |i| f64::from(i.saturating_sub(16))));
    for (ties, tau) in [TieCuts::even(5), mostly_zero]
        .into_iter()
        .flat_map(|ties| [(ties.clone(), 0.0), (ties, 0.3)])
    {
        let population = Population::trend(&[6.0, 6.0, 4.0, 2.0, 2.0], vec![ties], tau).unwrap();
        let mut random = Random::new(Seed(5), 0);
        let mut interval = || {
            let people = (0..20)
                .map(|_| population.draw(&mut random))
                .map(|person| (person.group, person.values[0]));
            Trend::of(&people.collect::<Vec<_>>())
                .and_then(|trend| trend.interval(0.9))
                .ok()
        };
        let intervals: Vec<_> = (0..2000).filter_map(|_| interval()).collect();
        let covered = intervals
            .iter()
            .filter(|interval| interval.contains(tau))
            .count() as f64;
        assert_near(covered / intervals.len() as f64, 0.93, 0.04);
    }
}
