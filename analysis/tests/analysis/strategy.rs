//! The measures find what is planted in simulated people, and nothing where nothing is.

use analysis::measures::PlayMeasure;
use analysis::strategy::{self, HeatMap, StrategyChanges, Tendency};
use analysis::{Dataset, MeasuredStudy, Undefined, Verdict};
use games::Seed;
use simulation::{PlantedEffects, Simulation, Strategy};
use store::Store;
use study::{Progress, Protocol};

fn simulated(participants: usize, familiarity_effect: f64, plant: PlantedEffects) -> MeasuredStudy {
    with_seed(Seed(1), participants, familiarity_effect, plant)
}

fn with_seed(
    seed: Seed,
    participants: usize,
    familiarity_effect: f64,
    plant: PlantedEffects,
) -> MeasuredStudy {
    let folder = tempfile::tempdir().unwrap();
    let protocol = Protocol::parse(include_str!("planted.toml")).unwrap();
    let mut store = Store::create(&folder.path().join("study.sqlite"), &protocol).unwrap();
    Simulation {
        participants,
        seed,
        familiarity_effect,
    }
    .run_with(plant, &mut store, &Progress::default())
    .unwrap();
    MeasuredStudy::read(&mut store, &Progress::default()).unwrap()
}

/// The tendencies in which those who said that they changed differ from the others, and whether they are higher.
fn found_by_answer(dataset: &Dataset) -> Vec<(Tendency, bool)> {
    let contrasts = StrategyChanges::new(dataset).changed.unwrap().contrasts;
    contrasts
        .iter()
        .filter_map(|it| Some((it.tendency, it.established()?.value > 0.0)))
        .collect()
}

fn verdict(dataset: &Dataset) -> Verdict {
    strategy::conclusion(dataset).verdict
}

/// The measures with a trend by the grouping question in some version, and whether they rise.
fn found_by_group(dataset: &Dataset) -> Vec<(PlayMeasure, bool)> {
    let found = |measure: PlayMeasure| {
        let by = analysis::Findings::in_full(
            dataset,
            dataset.outcome(&measure.id()).unwrap(),
            Some(dataset.grouping(None).unwrap()?),
        )
        .by_group
        .unwrap();
        let effect = by
            .conditions
            .iter()
            .find(|it| it.conclusion.verdict == Verdict::Effect)?;
        Some((measure, effect.trend.test.unwrap().effect > 0.0))
    };
    PlayMeasure::OF_SKILL
        .into_iter()
        .chain(PlayMeasure::STRATEGIES)
        .filter_map(found)
        .collect()
}

fn assert_found(strategy: Strategy, expected: (Tendency, bool)) {
    for by_skyline in [false, true] {
        let study = simulated(
            24,
            0.0,
            PlantedEffects {
                strategy: Some(strategy),
                by_skyline,
                ..PlantedEffects::default()
            },
        );
        let dataset = try_dataset(&study).unwrap();
        let found = found_by_answer(&dataset);
        assert!(
            found.contains(&expected),
            "by skyline: {by_skyline}, {found:?}"
        );
        assert_eq!(verdict(&dataset), Verdict::Effect);

        // Where everyone changed there are no others, and only the twins can show it.
        let filter = ["changed_strategy=1".parse().unwrap()];
        let changed = Dataset::filtered(&study.study, &study.summaries, &filter).unwrap();
        let sentence = strategy::conclusion(&changed).sentence;
        let deed = expected.0.deed(if expected.1 { 1.0 } else { -1.0 });
        assert!(
            sentence.contains(&format!("people {deed}")),
            "by skyline: {by_skyline}, {sentence}"
        );
    }
}

#[test]
fn planted_single_rows_are_found() {
    assert_found(Strategy::SingleRows, (Tendency::SingleRows, true));
}

#[test]
fn planted_sides_are_found() {
    assert_found(Strategy::Sides, (Tendency::Sides, true));
}

#[test]
fn planted_gap_filling_is_found() {
    assert_found(Strategy::Gaps, (Tendency::GapFilling, true));
}

#[test]
fn planted_caution_is_found() {
    assert_found(Strategy::Caution, (Tendency::Risk, false));
}

#[test]
fn planted_skill_is_found_and_brings_no_luck() {
    for by_skyline in [false, true] {
        let found = found_by_group(
            &try_dataset(&simulated(
                24,
                3.0,
                PlantedEffects {
                    strategy: None,
                    by_skyline,
                    ..PlantedEffects::default()
                },
            ))
            .unwrap(),
        );
        // A skyline player's regret is mostly disagreement with the evaluator, which skill does not remove.
        let regret = (!by_skyline).then_some((PlayMeasure::REGRET, false));
        for expected in [(PlayMeasure::ACCURACY, true), (PlayMeasure::SPEED, false)]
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
                .all(|(measure, _)| ![PlayMeasure::LUCK, PlayMeasure::LUCK_ROWS].contains(measure)),
            "{found:?}"
        );
    }
}

#[test]
fn no_more_is_found_than_chance_allows_where_nothing_is_planted() {
    let mut strategies = 0;
    let mut by_group = Vec::new();
    for seed in 1..=8 {
        let plant = PlantedEffects {
            by_skyline: seed % 2 == 0,
            ..PlantedEffects::default()
        };
        let dataset = try_dataset(&with_seed(Seed(seed), 24, 0.0, plant)).unwrap();
        strategies += usize::from(verdict(&dataset) == Verdict::Effect);
        by_group.extend(found_by_group(&dataset));
    }
    // A test at 5% rejects in two or more of eight studies 6% of the time, and in three or more 0.6%.
    assert!(strategies < 2, "{strategies}");
    for (measure, _) in &by_group {
        let times = by_group.iter().filter(|it| it.0 == *measure).count();
        assert!(times < 3, "{}", measure.label);
    }
}

#[test]
fn measures_follow_a_share_and_a_filter_and_are_not_compared_across_versions() {
    let study = simulated(
        6,
        0.0,
        PlantedEffects {
            strategy: Some(Strategy::Sides),
            by_skyline: false,
            ..PlantedEffects::default()
        },
    );
    let values = |dataset: &Dataset| {
        let score = &dataset.score().samples[1];
        let regret = &dataset.outcome("play-regret").unwrap().samples[1];
        let both = regret
            .values
            .iter()
            .map(|it| format!("{} {}", score.of(it.person).unwrap().value, it.value));
        both.collect::<std::collections::BTreeSet<_>>()
    };
    let dataset = try_dataset(&study).unwrap();
    assert_eq!(values(&dataset).len(), 6);
    assert_eq!(
        values(&try_dataset(&study.share(&study::Sharing::default()).unwrap()).unwrap()),
        values(&dataset)
    );

    let changed = Dataset::filtered(
        &study.study,
        &study.summaries,
        &["changed_strategy=1".parse().unwrap()],
    )
    .unwrap();
    assert!(
        values(&changed).is_subset(&values(&dataset))
            && values(&changed).len() == changed.people.len()
    );
    let maps = HeatMap::all(&changed);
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

    for outcome in dataset.measured() {
        let comparison = analysis::Findings::in_full(&dataset, outcome, None).comparison;
        assert_eq!(comparison.overall.test, Err(Undefined::RulesAlone));
        assert_eq!(comparison.pairs, []);
    }

    let last = *dataset.outcome("rounds").unwrap().samples[0]
        .curve()
        .0
        .last()
        .unwrap();
    assert_eq!((last.time, last.events), (40.0, 0), "the limit censors");
}

#[test]
fn playing_better_in_later_games_is_no_change_of_strategy() {
    let plant = PlantedEffects {
        learning: 2.0,
        ..PlantedEffects::default()
    };
    let dataset = try_dataset(&simulated(24, 0.0, plant)).unwrap();
    assert_ne!(verdict(&dataset), Verdict::Effect);
}

#[test]
fn strategy_is_untested_with_few_people_or_no_recordings() {
    let few = simulated(4, 0.0, PlantedEffects::default());
    assert_eq!(verdict(&try_dataset(&few).unwrap()), Verdict::Untested);
    let enough = simulated(5, 0.0, PlantedEffects::default());
    assert_ne!(verdict(&try_dataset(&enough).unwrap()), Verdict::Untested);
    assert_eq!(
        verdict(&Dataset::unmeasured(&enough.study).unwrap()),
        Verdict::Untested
    );
}

fn try_dataset(measured: &MeasuredStudy) -> analysis::Result<Dataset> {
    Dataset::filtered(&measured.study, &measured.summaries, &[])
}
