use stats::{Method, Signs, Trend, friedman, holm, kruskal_wallis, wilcoxon};

use crate::{assert_near, each};

#[track_caller]
fn assert_same<const N: usize>(ours: [f64; N], expected: [f64; N]) {
    ours.into_iter()
        .zip(expected)
        .for_each(|(ours, expected)| assert_near(ours, expected, 1e-6 * expected.abs()));
}

fn g(i: u32) -> usize {
    i as usize * 7 % 5
}

fn x(i: u32) -> f64 {
    f64::from(i * i % 11 + u32::from(g(i) == 4 && i.is_multiple_of(3)))
}

fn y(i: u32) -> f64 {
    f64::from(i * 13 % 9)
}

#[test]
fn two_thousand_heavily_tied_people_give_the_numbers_of_r() {
    let people = each(2000, |i| (g(i), x(i)));
    let test = kruskal_wallis(&people).unwrap();
    assert_same([test.statistic, test.p], [6.88224852621, 0.142243243239]);
    let test = Trend::of(&people).unwrap().test;
    assert_same([test.effect, test.p], [0.0332240574685, 0.0590080176109]);
    let test = wilcoxon(&each(2000, |i| (x(i), y(i)))).unwrap();
    assert_same([test.statistic, test.p], [831828.0, 0.986762400728]);
    let test = friedman(&each(2000, |i| vec![x(i), y(i), g(i) as f64])).unwrap();
    assert_same(
        [test.statistic, test.p],
        [671.804178615, 1.31697082444e-146],
    );

    let signs = Signs::count(&each(2000, x), 3.0);
    let test = signs.test().unwrap();
    let interval = signs.interval().unwrap();
    assert_same(
        [test.p, interval.low, interval.high],
        [1.65851436728e-45, 0.649118669676, 0.694848824677],
    );
}

#[test]
fn the_exact_wilcoxon_test_equals_coins_near_its_largest_size() {
    let test = wilcoxon(&each(54, |i| (x(i), y(i)))).unwrap();
    assert_eq!(test.method, Method::Exact);
    assert_same([test.p], [0.919183780176]);
}

#[test]
fn hollander_and_wolfes_example_gives_their_j() {
    let groups = [
        [40, 35, 38, 43, 44, 41],
        [38, 40, 47, 44, 40, 42],
        [48, 40, 45, 43, 46, 44],
    ];
    // Every other group is empty, which must change nothing.
    let people =
        (0..3).flat_map(|group| groups[group].map(|value| (2 * group + 1, f64::from(value))));
    let test = Trend::of(&people.collect::<Vec<_>>()).unwrap().test;
    assert_same(
        [test.statistic, test.p, test.effect],
        [79.0, 0.04142079, 0.4037513],
    );
}

#[test]
fn differences_that_are_equal_in_decimals_tie() {
    let tenths = [
        (0.3, 0.2),
        (0.1, 0.2),
        (0.7, 0.5),
        (1.1, 1.3),
        (0.1 + 0.2, 0.3),
    ];
    let whole = [(3.0, 2.0), (1.0, 2.0), (7.0, 5.0), (11.0, 13.0), (3.0, 3.0)];
    assert_eq!(wilcoxon(&tenths), wilcoxon(&whole));
    assert_eq!(wilcoxon(&tenths).unwrap().statistic, 1.5 + 3.5);
}

#[test]
fn holm_skips_undefined_tests_and_never_falls() {
    let adjusted = holm(&[Some(0.25), None, Some(0.125), Some(0.0625), Some(0.0625)]);
    assert_eq!(
        adjusted,
        [Some(0.25), None, Some(0.25), Some(0.25), Some(0.25)]
    );
}
