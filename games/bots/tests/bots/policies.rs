//! The bots in whole games.

use bots::tetris::{Bot, Policy};
use bots::{Mean, WeightSearch};
use games::tetris::{Limit, Pick, Placement, Setup, Version};
use games::{Ending, Game, Seed};

use crate::table::{rules, scripted};

fn mean_rows(setup: &Setup, policy: Policy, games: u64) -> f64 {
    let play =
        |seed| Bot::new(policy, setup.rules().version, seed).play(setup, seed, &mut |_| true);
    Mean::of((1..=games).map(|seed| play(Seed(seed)).outcome().rows)).mean
}

/// The first `rounds` placements.
fn opening(setup: &Setup, policy: Policy, seed: u64, rounds: usize) -> Vec<Vec<Placement>> {
    let mut placed = Vec::new();
    Bot::new(policy, setup.rules().version, Seed(0)).play(setup, Seed(seed), &mut |end| {
        placed.push(end.placed.clone());
        placed.len() < rounds
    });
    placed
}

#[test]
fn what_has_not_been_shown_cannot_change_a_choice() {
    // The games differ in every collapse and in every deal beyond the preview of the last round
    // compared.
    let cases = [
        (Version::Classical, "T S I Z L", 4),
        (Version::MinimalAge, "T I S+Z L+J", 3),
        (Version::FixedAge, "T S+Z L+J T+L S+J", 4),
        (Version::Entangled, "L O Z+T L+J", 3),
    ];
    for (version, deals, rounds) in cases {
        let [first, second] =
            Pick::BOTH.map(|pick| scripted(rules(version, |_| ()), &["###..###.#"], deals, pick));
        for policy in Policy::ALL {
            assert_eq!(
                opening(&first, policy, 1, rounds),
                opening(&second, policy, 2, rounds)
            );
            assert_ne!(
                opening(&first, policy, 1, rounds + 2),
                opening(&second, policy, 2, rounds + 2)
            );
        }
    }
}

#[test]
fn only_best_uses_the_preview() {
    let without = Setup::new(rules(Version::Classical, |rules| rules.preview = 0));
    let with = Setup::new(rules(Version::Classical, |_| ()));
    for policy in Policy::ALL {
        assert_eq!(
            opening(&with, policy, 1, 30) == opening(&without, policy, 1, 30),
            policy != Policy::Best
        );
    }
}

/// `docs/bot.md` has the ratios from many more games. These few leave room for chance.
#[test]
fn best_beats_bcts_which_beats_chance() {
    for version in [Version::MinimalAge, Version::FixedAge, Version::Entangled] {
        let setup = Setup::new(rules(version, |_| ()));
        let [random, bcts, best] =
            [Policy::Random, Policy::Bcts, Policy::Best].map(|p| mean_rows(&setup, p, 15));
        assert!(
            random < 1.0 && bcts > 4.0 && best > 1.25 * bcts,
            "{version}: {random} {bcts} {best}"
        );
    }
}

#[test]
fn every_game_ends_on_fields_of_every_size() {
    for (version, policy) in Version::ALL
        .into_iter()
        .flat_map(|version| Policy::ALL.map(|policy| (version, policy)))
    {
        for size in [(6, 4), (32, 5), (6, 64)] {
            let rules = rules(version, |rules| {
                (rules.width, rules.height, rules.age) = (size.0, size.1, 20)
            });
            let setup = Setup::new(rules)
                .with_limit(Limit {
                    rounds: Some(12),
                    seconds: None,
                    rows: None,
                })
                .unwrap();
            let game = Bot::new(policy, version, Seed(1)).play(&setup, Seed(1), &mut |_| true);
            assert!(game.ending() == Some(Ending::ToppedOut) || game.outcome().rounds == 12);
        }
    }
}

#[test]
fn the_search_finds_a_planted_direction_and_repeats_itself() {
    let found = || {
        let mut search = WeightSearch::new([5.0, 0.0, 0.0], Seed(1));
        (0..60).for_each(|_| _ = search.generation(40, |[_, y, z]| 3.0 * y - 4.0 * z));
        search.centre()
    };
    assert!(
        found()
            .iter()
            .zip([0.0, 3.0, -4.0])
            .all(|(found, planted)| (found - planted).abs() < 0.2)
    );
    assert_eq!(found(), found());
}

#[test]
fn a_mean_has_an_interval_from_30_values() {
    // 1 to 35 have the variance 35 * 36 / 12, so the error is the root of 3.
    let [low, high] = Mean::of(1..=35).interval().unwrap();
    assert!((low - 14.6052).abs() < 1e-4 && (high - 21.3948).abs() < 1e-4);
    assert_eq!(
        (Mean::of(1..=29).interval(), Mean::of([7]).error),
        (None, None)
    );
}
