use analysis::power::{Aim, Pilot, Plan, Power};
use analysis::{ByGroup, Caution, Dataset, Omission, OrderEffect, Undefined, Verdict};
use recorder::EndReason;
use study::protocol::Answer;
use study::{Progress, Study};

use crate::studies::{add, case, empty, protocol};

/// People in five familiarity groups, whose minimal-age and fixed-age scores `scores` gives from their number.
fn study(n: u32, scores: fn(u32) -> [u32; 2]) -> Study {
    let mut study = empty(&protocol(&[]));
    for i in 0..n {
        let [minimal, fixed] = scores(i);
        let session = add(
            &mut study,
            &format!("P{i}"),
            &[("minimal_age", minimal), ("fixed_age", fixed)],
        );
        session.answers.insert(
            "quantum_familiarity".to_owned(),
            Answer::Number(f64::from(i % 5 + 1)),
        );
    }
    study
}

fn by_familiarity(dataset: &Dataset) -> ByGroup {
    analysis::Findings::in_full(
        dataset,
        dataset.score(),
        Some(dataset.grouping(None).unwrap().unwrap()),
    )
    .by_group
    .unwrap()
}

#[test]
fn no_trend_is_inconclusive_among_twenty_and_equivalent_among_four_hundred() {
    let verdicts = |n| {
        let by = by_familiarity(&Dataset::unmeasured(&study(n, |i| [i / 5, i % 5])).unwrap());
        assert!(by.primary);
        assert_eq!(by.conditions[0].trend.test, Err(Undefined::Nobody));
        [
            by.conditions[1].conclusion.verdict,
            by.conditions[2].conclusion.verdict,
            by.verdict(),
        ]
    };
    assert_eq!(
        verdicts(20),
        [Verdict::Inconclusive, Verdict::Effect, Verdict::Effect]
    );
    assert_eq!(
        verdicts(400),
        [Verdict::Equivalent, Verdict::Effect, Verdict::Effect]
    );
}

#[test]
fn a_result_says_whom_it_leaves_out_and_what_it_rests_on() {
    let mut study = study(9, |i| [i, 20 - i]);
    study.sessions[0].games[0].progress.end = Some(EndReason::Stopped);
    study.sessions[1].games.remove(0);
    study.sessions[2].answers.clear();
    study.sessions[3].games[0].progress.end = Some(EndReason::Limit);
    study.sessions[4].games[0].played = None;
    let dataset = Dataset::unmeasured(&study).unwrap();
    let reasons = |left_out: &[analysis::Omitted]| {
        left_out
            .iter()
            .map(|it| (it.person, it.reason))
            .collect::<Vec<_>>()
    };
    let trend = by_familiarity(&dataset).conditions.remove(1).trend;
    let no_game = [
        (0, Omission::GameLeftOut("Stopped early")),
        (1, Omission::NoGame),
    ];
    assert_eq!(
        reasons(&trend.left_out),
        [&no_game[..], &[(2, Omission::NoGroup)]].concat()
    );
    assert_eq!(
        trend.cautions,
        [
            Caution::FewPeople(6),
            Caution::AtLimit(1),
            Caution::TinyGroups {
                count: 5,
                smallest: 1
            }
        ]
    );
    // Nobody played the other two versions, which must not empty the comparison.
    let rounds =
        analysis::Findings::in_full(&dataset, dataset.outcome("rounds").unwrap(), None).comparison;
    assert_eq!((rounds.compared.len(), rounds.overall.n), (2, 6));
    assert_eq!(
        reasons(&rounds.overall.left_out),
        [&no_game[..], &[(4, Omission::Imported)]].concat()
    );
}

#[test]
fn order_is_tested_among_those_whose_order_is_known() {
    let mut study = study(7, |i| [[1, 2, 5, 3, 4, 6, 0][i as usize], i]);
    study.sessions[3..6]
        .iter_mut()
        .for_each(|session| session.games[0].position = 3);
    study.sessions[6].games[0].played = None;
    let dataset = Dataset::unmeasured(&study).unwrap();
    let order = OrderEffect::of_outcome(&dataset, dataset.score());
    // R: wilcox.test(c(3, 4, 6), c(1, 2, 5), exact = FALSE, correct = FALSE)
    let test = order[1].trend.test.unwrap();
    assert_eq!(
        (order[1].trend.n, test.statistic, format!("{:.4}", test.p)),
        (6, 7.0, "0.2752".to_owned())
    );
    assert_eq!(order[1].trend.left_out[0].reason, Omission::Imported);
    assert_eq!(order[2].trend.test, Err(Undefined::SamePosition));
}

fn power(study: &Study, aim: Aim, pilot: Pilot) -> analysis::Result<Power> {
    let plan = Plan {
        pilot: Some(pilot),
        simulations: 200,
        max_participants: 30,
        ..Plan::new(aim)
    };
    Power::of_study(study, &plan, &Progress::default())
}

#[test]
fn power_from_pilots_uses_only_them() {
    // The pilots' scores follow familiarity, and everyone else's do not.
    let mut study = study(60, |i| [if i < 10 { 100 * (i % 5) + i } else { i / 5 }, 0]);
    assert!(
        power(&study, Aim::Trend, Pilot::Pilots)
            .unwrap_err()
            .to_string()
            .contains("marked as a pilot")
    );
    study.sessions[..10]
        .iter_mut()
        .for_each(|session| session.pilot = true);
    let [pilots, results] = Pilot::ALL.map(|pilot| power(&study, Aim::Trend, pilot).unwrap());
    assert!(
        pilots.curves[0].at(20).unwrap().power > 0.95
            && results.curves[0].at(20).unwrap().power < 0.15
    );
    let sampled = pilots.pilot.unwrap();
    assert_eq!(
        (
            sampled.people,
            sampled.constant.len(),
            pilots.conditions,
            pilots.groups
        ),
        (10, 1, 1, vec![2.0; 5])
    );
}

#[test]
fn twenty_people_like_those_of_the_thesis_cannot_show_equivalence() {
    let power = power(
        &case("thesis_like", &protocol(&[])),
        Aim::Equivalence,
        Pilot::Results,
    )
    .unwrap();
    assert_eq!(
        (power.effect, power.curves[0].at(20).unwrap().power),
        (Some(0.0), 0.0)
    );
}
