//! Simulated participants are reproducible, marked, and unbiased unless asked.
#![cfg(test)]

#[allow(dead_code, reason = "each test program uses a part of it")]
#[path = "../../../store/tests/store/lab.rs"]
mod lab;
use std::collections::BTreeSet;

use games::Seed;
use simulation::{Error, PlantedEffects, Simulation};
use study::protocol::Template;
use study::{GameRecord, Origin, Progress};

use crate::lab::{Lab, SHORT, edited};

fn games(protocol: &str, seed: u64, effect: f64) -> Vec<GameRecord> {
    let mut lab = Lab::new(protocol);
    lab.simulate(5, seed, effect);
    lab.store.games().unwrap()
}

#[test]
fn the_same_seed_gives_the_same_study_on_any_number_of_threads() {
    let on = |threads| {
        let mut lab = Lab::new(SHORT);
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| lab.simulate(5, 7, 0.0));
        let sessions = lab.study().sessions.into_iter();
        sessions
            .map(|it| {
                (
                    it.id,
                    it.code,
                    it.assignment,
                    it.finished_at,
                    it.answers,
                    it.games,
                )
            })
            .collect::<Vec<_>>()
    };
    let alone = on(1);
    assert_eq!(alone, on(3));
    assert_ne!(alone[0].5[0].played, games(SHORT, 8, 0.0)[0].played);
}

#[test]
fn familiarity_changes_play_only_when_asked_to() {
    // Without a grouping question nobody has a familiarity, so equal games show that it played no part.
    let without = games(&edited("group_by = \"physics\"", ""), 7, 0.0);
    assert_eq!(games(SHORT, 7, 0.0), without);
    assert_ne!(games(SHORT, 7, 1.0), without);
}

#[test]
fn a_second_run_adds_new_people_and_a_real_one_takes_over_the_results() {
    let mut lab = Lab::new(SHORT);
    lab.simulate(1, 7, 0.0);
    lab.simulate(1, 7, 0.0);
    let study = lab.study();
    assert!(
        study.is_simulated()
            && study
                .sessions
                .iter()
                .all(|it| it.origin == Origin::Simulated && it.counts())
    );
    assert_eq!(
        study
            .overview()
            .orders
            .iter()
            .map(|order| order.1)
            .collect::<Vec<_>>(),
        [1, 1]
    );
    let seeds = study
        .sessions
        .iter()
        .flat_map(|it| &it.games)
        .map(|game| game.played.as_ref().unwrap().1);
    assert_eq!(seeds.collect::<BTreeSet<_>>().len(), 6);

    let mut flow = lab.start("real");
    lab.finish(&mut flow);
    let overview = lab.study().overview();
    assert_eq!(
        (
            lab.study().is_simulated(),
            overview.counted,
            overview.warnings.len()
        ),
        (false, 1, 1)
    );
}

#[test]
fn a_simulated_session_that_was_cut_off_before_consent_can_go_on() {
    let mut lab = Lab::new(SHORT);
    lab.simulate(1, 7, 0.0);
    let rewind = "DELETE FROM log WHERE session NOT NULL AND action <> 'start'; DELETE FROM games; DELETE FROM steps;
                  UPDATE sessions SET order_row = NULL, seed_rotation = NULL, finished_at = NULL";
    lab.sql().execute_batch(rewind).unwrap();
    let study = lab.study();
    assert_eq!(
        study::Flow::resume(&study, &study.sessions[0])
            .unwrap()
            .step(),
        study::flow::Step::Consent
    );
}

#[test]
fn learning_leaves_a_first_game_alone_and_improves_later_ones() {
    let scores = |learning: f64, position: u32| {
        let mut lab = Lab::new(&Template::Thesis.text());
        let plant = PlantedEffects {
            learning,
            ..PlantedEffects::default()
        };
        let simulation = Simulation {
            participants: 8,
            seed: Seed(1),
            familiarity_effect: 0.0,
        };
        simulation.run_with(plant, &mut lab.store, &Progress::default())?;
        let games = lab.store.games()?;
        let at_position = games.iter().filter(|game| game.position == position);
        Ok::<u32, Error>(at_position.filter_map(GameRecord::score).sum())
    };
    assert_eq!(scores(1.0, 1).unwrap(), scores(0.0, 1).unwrap());
    assert!(scores(1.0, 4).unwrap() > 2 * scores(0.0, 4).unwrap());
    for beyond in [3.1, f64::NAN] {
        assert!(matches!(scores(beyond, 1), Err(Error::Learning)));
    }
}
