//! The measures find what is planted in simulated people, and nothing where nothing is.

use analysis::strategy::{self, Claim, HeatMap, Measure};
use analysis::{ByGroup, Comparison, Dataset, Undefined, Verdict};
use data::simulation::{Plant, Simulation, Strategy};
use data::{Progress, Protocol, Store, Study};
use games::Seed;

fn simulated(participants: usize, familiarity_effect: f64, plant: Plant) -> Study {
    let folder = tempfile::tempdir().unwrap();
    let protocol = Protocol::parse(include_str!("planted.toml")).unwrap();
    let mut store = Store::create(&folder.path().join("study.sqlite"), &protocol).unwrap();
    Simulation {
        participants,
        seed: Seed(1),
        familiarity_effect,
    }
    .run_with(plant, &mut store, &Progress::default())
    .unwrap();
    store.measured_study(&Progress::default()).unwrap()
}

/// The measures in which those who said that they changed differ from the others, and whether they are higher.
fn found_in_claims(dataset: &Dataset) -> Vec<(Measure, bool)> {
    let contrasts = Claim::all(dataset).remove(0).contrasts.into_iter();
    contrasts
        .filter(|it| it.is_established())
        .map(|it| (it.measure, it.tau.unwrap() > 0.0))
        .collect()
}

/// The measures with a trend by the grouping question in some version, and whether they rise.
fn found_by_group(dataset: &Dataset) -> Vec<(Measure, bool)> {
    let found = |measure: Measure| {
        let by = ByGroup::new(
            dataset,
            dataset.outcome(&measure.id()).unwrap(),
            dataset.grouping(None).unwrap()?,
        );
        let effect = by
            .conditions
            .iter()
            .find(|it| it.conclusion.verdict == Verdict::Effect)?;
        Some((measure, effect.trend.test.unwrap().effect > 0.0))
    };
    Measure::OF_SKILL
        .into_iter()
        .chain(Measure::STRATEGIES)
        .filter_map(found)
        .collect()
}

fn assert_found(strategy: Strategy, expected: (Measure, bool)) {
    for by_skyline in [false, true] {
        let study = simulated(
            24,
            0.0,
            Plant {
                strategy: Some(strategy),
                by_skyline,
            },
        );
        let found = found_in_claims(&Dataset::new(&study).unwrap());
        assert!(
            found.contains(&expected),
            "by skyline: {by_skyline}, {found:?}"
        );
    }
}

#[test]
fn planted_single_rows_are_found() {
    assert_found(Strategy::SingleRows, (Measure::SINGLE_ROWS, true));
}

#[test]
fn planted_sides_are_found() {
    assert_found(Strategy::Sides, (Measure::SIDES, true));
}

#[test]
fn planted_gap_filling_is_found() {
    assert_found(Strategy::Gaps, (Measure::GAP_FILLING, true));
}

#[test]
fn planted_caution_is_found() {
    assert_found(Strategy::Caution, (Measure::RISK, false));
}

#[test]
fn planted_skill_is_found_and_brings_no_luck() {
    for by_skyline in [false, true] {
        let found = found_by_group(
            &Dataset::new(&simulated(
                24,
                3.0,
                Plant {
                    strategy: None,
                    by_skyline,
                },
            ))
            .unwrap(),
        );
        // A skyline player's regret is mostly disagreement with the evaluator, which skill does not remove.
        let regret = (!by_skyline).then_some((Measure::REGRET, false));
        for expected in [(Measure::ACCURACY, true), (Measure::SPEED, false)]
            .into_iter()
            .chain(regret)
        {
            assert!(
                found.contains(&expected),
                "by skyline: {by_skyline}, {found:?}"
            );
        }
        assert!(
            found
                .iter()
                .all(|(measure, _)| ![Measure::LUCK, Measure::LUCK_ROWS].contains(measure)),
            "{found:?}"
        );
    }
}

#[test]
fn nothing_is_found_where_nothing_is_planted() {
    for by_skyline in [false, true] {
        let dataset = Dataset::new(&simulated(
            24,
            0.0,
            Plant {
                strategy: None,
                by_skyline,
            },
        ))
        .unwrap();
        assert_eq!(
            (found_in_claims(&dataset), found_by_group(&dataset)),
            (vec![], vec![]),
            "{by_skyline}"
        );
    }
}

#[test]
fn measures_follow_a_share_and_a_filter_and_values_are_not_compared_across_versions() {
    let study = simulated(
        6,
        0.0,
        Plant {
            strategy: Some(Strategy::Sides),
            by_skyline: false,
        },
    );
    let values = |dataset: &Dataset| {
        let (score, regret) = (
            &dataset.score().samples[1],
            &dataset.outcome("play-regret").unwrap().samples[1],
        );
        let both = regret
            .values
            .iter()
            .map(|it| format!("{} {}", score.of(it.person).unwrap().value, it.value));
        both.collect::<std::collections::BTreeSet<_>>()
    };
    let dataset = Dataset::new(&study).unwrap();
    assert_eq!(values(&dataset).len(), 6);
    assert_eq!(
        values(&Dataset::new(&study.share().study).unwrap()),
        values(&dataset)
    );

    let changed = Dataset::filtered(&study, &["changed_strategy=1".parse().unwrap()]).unwrap();
    assert!(
        values(&changed).is_subset(&values(&dataset))
            && values(&changed).len() == changed.people.len()
    );
    let maps = HeatMap::all(&study, &changed);
    assert!(
        maps.iter()
            .map(|map| map.superpositions)
            .eq([false, false, true])
    );
    assert!(
        maps.iter()
            .all(|map| (map.shares.iter().sum::<f64>() - 1.0).abs() < 1e-9)
    );
    let middle = |map: &HeatMap| {
        map.shares
            .chunks(10)
            .flat_map(|row| &row[3..7])
            .sum::<f64>()
    };
    assert!(
        middle(&maps[2]) < 0.4 && middle(&maps[1]) > 0.4,
        "an even spread puts 0.4 in the middle four columns"
    );

    let friedman = |id| Comparison::new(&dataset, dataset.outcome(id).unwrap());
    assert_eq!(
        (
            friedman("play-regret").friedman.test,
            friedman("play-regret").pairs
        ),
        (Err(Undefined::OwnScales), vec![])
    );
    assert!(friedman("play-accuracy").friedman.test.is_ok());

    let last = *strategy::survival(&dataset)[0].1.0.last().unwrap();
    assert_eq!((last.time, last.events), (40.0, 0), "the limit censors");
}
