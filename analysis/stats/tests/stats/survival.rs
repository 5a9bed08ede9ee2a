//! Against `survfit(Surv(time, status) ~ 1)` of R's survival 3.5.3, and the median that its
//! `summary` gives.

use stats::survival::SurvivalCurve;

use crate::assert_near;

fn curve(events: &[u32], censored: &[u32]) -> SurvivalCurve {
    let times = events
        .iter()
        .map(|&time| (time.into(), false))
        .chain(censored.iter().map(|&time| (time.into(), true)));
    SurvivalCurve::of(&times.collect::<Vec<_>>())
}

#[test]
fn a_curve_with_ties_and_censoring_is_that_of_r() {
    let curve = curve(&[12, 20, 20, 31, 35, 35, 48, 60], &[35, 60, 60, 60]);
    let expected = [
        (12.0, 12, [0.916_666_667, 0.772_900_974, 1.0]),
        (20.0, 11, [0.75, 0.540_996_356, 1.0]),
        (31.0, 9, [0.666_666_667, 0.446_846_081, 0.994_625_360]),
        (35.0, 8, [0.5, 0.283_954_846, 0.880_421_672]),
        (48.0, 5, [0.4, 0.195_544_288, 0.818_228_964]),
        (60.0, 4, [0.3, 0.120_478_208, 0.747_023_064]),
    ];
    assert_eq!(curve.0.len(), expected.len());
    for (step, (time, at_risk, shares)) in curve.0.iter().zip(expected) {
        assert_eq!((step.time, step.at_risk), (time, at_risk));
        let interval = step.interval.unwrap();
        [step.survival, interval.low, interval.high]
            .into_iter()
            .zip(shares)
            .for_each(|(a, b)| assert_near(a, b, 1e-8));
    }
    assert_eq!(
        (curve.median(), curve.median_interval()),
        (Some(41.5), [Some(31.0), None])
    );
}

#[test]
fn medians_at_the_edges_are_those_of_r() {
    for (curve, median, low) in [
        (curve(&[5, 8, 13, 21], &[]), Some(10.5), Some(5.0)),
        (curve(&[9], &[40, 40, 40]), None, Some(9.0)),
        (curve(&[9, 14], &[40, 40]), Some(14.0), Some(9.0)),
    ] {
        assert_eq!(
            (curve.median(), curve.median_interval()),
            (median, [low, None])
        );
    }
}
