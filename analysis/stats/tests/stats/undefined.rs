use games::{Random, Seed};
use stats::Undefined::*;
use stats::{Signs, Trend, Verdict, bootstrap, conclude, friedman, kruskal_wallis, wilcoxon};

use crate::each;

#[test]
fn each_undefined_test_gives_its_reason() {
    assert_eq!(friedman(&[]), Err(Nobody));
    assert_eq!(friedman(&[vec![1.0, 2.0]]), Err(TooFew(2)));
    assert_eq!(friedman(&[vec![1.0], vec![2.0]]), Err(OneCondition));
    assert_eq!(friedman(&[vec![1.0, 1.0], vec![2.0, 2.0]]), Err(AllTied));
    assert_eq!(wilcoxon(&[(0.0, 0.0), (2.0, 2.0)]), Err(NoDifference));
    assert_eq!(kruskal_wallis(&[(2, 1.0), (2, 5.0)]), Err(OneGroup));
    assert_eq!(Trend::of(&[(0, 0.0), (1, -0.0)]), Err(AllTied));
    assert_eq!(Signs::count(&[3.0, 3.0], 3.0).test(), Err(AllAtMidpoint));

    assert_eq!(bootstrap::median(&each(5, f64::from)), Err(TooFew(6)));
    assert_eq!(
        bootstrap::rank_biserial(&each(20, |i| (f64::from(i), 0.0))),
        Err(NoSpread)
    );
    assert_eq!(
        bootstrap::kendall_w(&each(20, |_| vec![1.0, 2.0, 3.0])),
        Err(NoSpread)
    );
}

#[test]
fn a_few_people_among_ties_never_show_equivalence() {
    for (n, scorers) in [(20, 1), (20, 2), (2000, 1), (2000, 4)] {
        // The scorers are all in the middle group, so that resampling would find a tau-b of nearly
        // 0 every time.
        let people = each(n, |i| {
            (
                i as usize % 5,
                f64::from(u8::from(i % 5 == 2 && i <= 5 * scorers)),
            )
        });
        let trend = Trend::of(&people).unwrap();
        assert_eq!(
            conclude(&[Some(trend), None], Some(0.3))
                .iter()
                .filter(|it| it.verdict == Verdict::Inconclusive)
                .count(),
            2
        );
        assert!(n > 20 || trend.interval(0.9).unwrap().high > 0.3);
    }
}

#[test]
fn whatever_is_defined_is_finite_and_in_range() {
    let mut random = Random::new(Seed(3), 0);
    for case in 0..3000 {
        let n = random.below(9);
        let groups = 1 + random.below(4);
        let levels = 1 + random.below(5);
        let scale = [1.0, 1e-9, -1e12][case % 3];
        let rows: Vec<Vec<_>> = (0..n)
            .map(|_| {
                (0..3)
                    .map(|_| scale * random.below(levels) as f64)
                    .collect()
            })
            .collect();
        let people: Vec<_> = rows
            .iter()
            .map(|row| (random.below(groups), row[0]))
            .collect();
        let pairs: Vec<_> = rows.iter().map(|row| (row[0], row[1])).collect();
        let third: Vec<_> = rows.iter().map(|row| row[2]).collect();
        let trend = Trend::of(&people);

        let signs = Signs::count(&third, scale);
        let tests = [
            friedman(&rows),
            wilcoxon(&pairs),
            kruskal_wallis(&people),
            signs.test(),
        ];
        for test in tests.into_iter().chain([trend.map(|it| it.test)]).flatten() {
            let is_sound = test.statistic.is_finite()
                && test.effect.abs() <= 1.0
                && (0.0..=1.0).contains(&test.p);
            assert!(is_sound, "{test:?} of {people:?} and {rows:?}");
        }
        let mut intervals = vec![trend.and_then(|it| it.interval(0.95)), signs.interval()];
        if case % 25 == 0 {
            intervals.extend([
                bootstrap::kendall_w(&rows),
                bootstrap::rank_biserial(&pairs),
                bootstrap::epsilon_squared(&people),
            ]);
        }
        for interval in intervals.into_iter().flatten() {
            assert!(
                -1.0 <= interval.low && interval.low < interval.high && interval.high <= 1.0,
                "{interval:?}"
            );
        }
    }
}
