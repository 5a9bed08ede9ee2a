//! Accuracy within a game, against the rounds of the same games.

use analysis::measures::{self, OF_ROUND};
use analysis::models::WithinGame;
use analysis::{Dataset, MeasuredStudy};
use games::Seed;
use simulation::Simulation;
use store::Store;
use study::{Progress, Protocol};

#[test]
fn the_curve_and_its_slope_are_those_of_the_rounds() {
    let folder = tempfile::tempdir().unwrap();
    let protocol = Protocol::parse(include_str!("planted.toml")).unwrap();
    let mut store = Store::create(&folder.path().join("study.sqlite"), &protocol).unwrap();
    Simulation {
        participants: 8,
        seed: Seed(1),
        familiarity_effect: 0.0,
    }
    .run(&mut store, &Progress::default())
    .unwrap();
    let MeasuredStudy { study, summaries } =
        MeasuredStudy::read(&mut store, &Progress::default()).unwrap();
    let found = WithinGame::new(&Dataset::filtered(&study, &summaries, &[]).unwrap()).unwrap();

    let accuracy = OF_ROUND.iter().position(|it| it.id == "accuracy").unwrap();
    let mean = |values: Vec<f64>| values.iter().sum::<f64>() / values.len() as f64;
    let mut people = Vec::new();
    for session in &study.sessions {
        let lasted = session
            .games
            .iter()
            .filter(|it| it.progress.outcome.rounds >= 30);
        let lasted: Vec<_> = lasted.map(|game| (game.id, game)).collect();
        let games = measures::read(&mut store, &lasted)
            .unwrap()
            .into_iter()
            .flatten();
        let second_stage = games.map(|it| {
            mean(
                (5..10)
                    .filter_map(|row| it.in_round(row, accuracy))
                    .collect(),
            )
        });
        people.extend(Some(mean(second_stage.collect())).filter(|it| it.is_finite()));
    }
    assert_eq!((found.curve[1].span, found.people), ((6, 10), people.len()));
    assert!((found.curve[1].value - mean(people)).abs() < 1e-3);
    // The mean of people's slopes is the slope of their mean, whose stages are half of ten rounds apart.
    let weighted = found
        .curve
        .iter()
        .zip([-2.0, -1.0, 0.0, 1.0, 2.0])
        .map(|(it, weight)| weight * it.value);
    assert!((found.gain.value - weighted.sum::<f64>() / 5.0).abs() < 1e-9);
}
