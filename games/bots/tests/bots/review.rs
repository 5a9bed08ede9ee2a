//! Reviews of small games whose figures were worked out on paper from the BCTS weights.

use bots::tetris::review::{RoundReview, StackMeasures};
use games::Game;
use games::tetris::Key::{Anticlockwise, Clockwise, HardDrop, Left, Right, SoftDrop};
use games::tetris::{Handling, Input, Key, Pick, Rules, Setup, Version};

use crate::table::{Table, rules, scripted};

const GAP: &str = "###..#####";

fn rounds(setup: &Setup, keys: &[&[Key]]) -> Vec<RoundReview> {
    let mut table = Table::new(setup, 1);
    for keys in keys {
        table.falling();
        table.taps(keys).taps(&[HardDrop]);
    }
    table.review().rounds
}

#[track_caller]
fn assert_near<const N: usize>(found: [f64; N], expected: [f64; N]) {
    assert!(
        found
            .iter()
            .zip(expected)
            .all(|(a, b)| (a - b).abs() < 1e-9),
        "{found:?} is not {expected:?}"
    );
}

#[test]
fn regret_and_rank_of_an_i_in_four_columns() {
    let narrow = rules(Version::Classical, |rules| {
        (rules.width, rules.height) = (4, 8)
    });
    let setup = scripted(narrow, &[], "I O", Pick::First);
    // Flat it erodes 4 cells. Upright it lands 1.5 rows higher; off the wall it adds 8 transitions
    // and a well of 4.
    let at_wall = 4.0 * 6.60 + 1.5 * 12.63;
    let off_wall = at_wall + 8.0 * 9.22 + (1.0 + 2.0 + 3.0 + 4.0) * 10.49;
    let cases: [(&[Key], _, _); 3] = [
        (&[], 0.0, 1),
        (&[Clockwise, Left], at_wall, 2),
        (&[Clockwise], off_wall, 4),
    ];
    for (keys, regret, rank) in cases {
        let round = &rounds(&setup, &[keys])[0];
        let decision = &round.decision;
        assert_near(
            [decision.regret, decision.risk, round.luck.value],
            [regret, 0.0, 0.0],
        );
        assert_eq!((decision.rank, decision.choices), (rank, 5));
    }
}

#[test]
fn a_collapse_that_clears_a_row_or_not() {
    // Landing height, row and column transitions, and then eroded cells, or holes, their depth and
    // their rows.
    let s = -0.5 * 12.63 - 42.0 * 9.22 - 10.0 * 19.77 + 2.0 * 6.60;
    let z = -1.5 * 12.63 - 44.0 * 9.22 - 14.0 * 19.77 - 3.0 * 13.08 - 3.0 * 1.61 - 2.0 * 24.04;
    for handling in Handling::ALL {
        let rules = Rules::preset(Version::MinimalAge, handling);
        let tables = Pick::BOTH.map(|pick| {
            Table::new(&scripted(rules, &[GAP], "S+Z O", pick), 1)
                .wait(700)
                .clone()
        });
        for (table, other, sign) in [
            (&tables[0], &tables[1], 1.0),
            (&tables[1], &tables[0], -1.0),
        ] {
            let round = &table.review().rounds[0];
            assert_near(
                [round.decision.value, round.decision.risk],
                [(s + z) / 2.0, s - z],
            );
            assert_near(
                [round.luck.value, round.luck.rows],
                [sign * (s - z) / 2.0, sign * 0.5],
            );
            for (branch, view) in [
                (&round.forks[0].happened, table),
                (&round.forks[0].otherwise, other),
            ] {
                assert_eq!(
                    (&branch.position, &branch.paint),
                    (&view.game.view().position, &view.game.view().paint)
                );
            }
        }
    }
}

#[test]
fn in_fixed_age_the_risk_is_taken_at_once_and_the_luck_comes_later() {
    let setup = scripted(
        rules(Version::FixedAge, |_| ()),
        &[GAP],
        "S+Z O O I",
        Pick::Second,
    );
    let rounds = rounds(&setup, &[&[], &[Left; 4], &[Right; 4]]);
    // The floating S has 2 more column transitions and 1 more cell over a hole. Beside the O, its
    // well is 1 less.
    let gap = 2.0 * 19.77 + 1.61;
    assert_near(
        [0, 1, 2].map(|index| rounds[index].decision.risk),
        [gap, 0.0, 0.0],
    );
    assert_near(
        [0, 1, 2].map(|index| rounds[index].luck.value),
        [0.0, 0.0, (gap - 10.49) / 2.0],
    );
    assert_eq!(rounds[2].forks[0].placed_round, 1);
    assert_eq!(
        rounds[2].forks[0].otherwise.position.drawing()[17..],
        ["##..##..##", "##.##...##", GAP]
    );
}

#[test]
fn a_collapse_that_ends_the_game_costs_the_top_out() {
    let s = -1.5 * 12.63 + 2.0 * 6.60 - 10.0 * 9.22 - 12.0 * 19.77 - 13.08 - 10.49 - 1.61 - 24.04;
    let z = -2.5 * 12.63
        - 12.0 * 9.22
        - 14.0 * 19.77
        - 4.0 * 13.08
        - 10.49
        - 3.0 * 1.61
        - 3.0 * 24.04
        - 1000.0;
    let low = rules(Version::MinimalAge, |rules| rules.height = 4);
    let round = &rounds(
        &scripted(low, &[GAP, "####.#####"], "S+Z O", Pick::Second),
        &[&[]],
    )[0];
    assert_near(
        [round.decision.risk, round.luck.value],
        [s - z, (z - s) / 2.0],
    );
    assert!(
        round.topped_out && round.forks[0].happened.tops_out && !round.forks[0].otherwise.tops_out
    );
}

#[test]
fn an_entangled_pair_has_one_draw() {
    let narrow = rules(Version::Entangled, |rules| {
        (rules.width, rules.height) = (6, 8)
    });
    let round = &rounds(&scripted(narrow, &["..####"], "S+Z O", Pick::First), &[&[]])[0];
    assert_eq!((round.luck.rows, round.forks.len()), (0.5, 1));
    assert_eq!(
        round.forks[0].otherwise.position.drawing()[5..],
        ["##..##", ".####.", "..####"]
    );
}

#[test]
fn keys_are_timed_from_the_spawn_and_counted_against_the_fewest() {
    let mut table = Table::new(
        &scripted(
            rules(Version::MinimalAge, |_| ()),
            &[],
            "S+Z T O I",
            Pick::First,
        ),
        1,
    );
    // Holding left would have done.
    table.wait(20).taps(&[Left; 3]).wait(5).taps(&[HardDrop]);
    // These come in the pause after the collapse, and one turn the other way would have done.
    table
        .wait(2)
        .taps(&[Clockwise; 3])
        .wait(10 + 7)
        .taps(&[SoftDrop, HardDrop]);
    table
        .input(Input::press(Right))
        .wait(30)
        .input(Input::release(Right))
        .taps(&[Anticlockwise, HardDrop]);
    // The I falls 15 rows, on to the T, at 34 ticks a row, and rests for 30.
    table.wait(600);
    let review = table.review();
    let keys = review.rounds.iter().map(|round| round.keys);
    let found: Vec<_> = keys
        .map(|k| {
            (
                k.ticks_to_first_key,
                k.ticks_to_lock,
                k.extra_presses,
                k.soft_drop,
            )
        })
        .collect();
    let unattended = (None, 15 * 34 + 30, 0, false);
    assert_eq!(
        found,
        [
            (Some(20), 25, 2, false),
            (Some(0), 7, 2, true),
            (Some(0), 30, 1, false),
            unattended
        ]
    );
    let summary = review.summary();
    assert_eq!(
        (summary.extra_presses, summary.drop_share, summary.collapses),
        (Some(1.25), Some(0.75), 1)
    );
}

#[test]
fn the_stack_and_its_change() {
    let setup = scripted(
        rules(Version::Classical, |_| ()),
        &[".##......#", ".#.#.....#"],
        "O I",
        Pick::First,
    );
    let round = &rounds(&setup, &[&[Left]])[0];
    // The heights 0 2 2 1 0 0 0 0 0 2 become 0 2 2 3 3 0 0 0 0 2.
    assert_eq!(
        round.stack,
        StackMeasures {
            height: 3,
            holes: 2,
            bumpiness: 8,
            wells: 2
        }
    );
    assert_eq!(
        round.stack_change,
        StackMeasures {
            height: 1,
            holes: 1,
            bumpiness: 2,
            wells: 0
        }
    );
}

#[test]
fn any_game_can_be_reviewed_and_always_alike() {
    let sizes = [(6, 4), (10, 20), (32, 8), (6, 64)];
    for (version, (width, height)) in Version::STUDY
        .into_iter()
        .flat_map(|version| sizes.map(|size| (version, size)))
    {
        let rules = rules(version, |rules| {
            (rules.width, rules.height, rules.age) = (width, height, width.min(20))
        });
        let mut table = Table::new(&Setup::new(rules), 5);
        assert_eq!(table.review().summary().accuracy, None);
        let review = table.mash().review();
        assert_eq!(
            (review.rounds.len(), &review),
            (table.rounds.len(), &table.review())
        );
        for decision in review.rounds.iter().map(|round| &round.decision) {
            assert!((1..=decision.choices).contains(&decision.rank));
            assert_eq!(decision.regret == 0.0, decision.rank == 1);
            assert_eq!(decision.loss == 0.0, decision.best == decision.chosen);
            assert!(decision.rank > 1 || decision.loss == 0.0);
            assert!(
                0.0 <= decision.cost && decision.cost <= decision.chance && decision.chance <= 1.0
            );
        }
        assert!(
            review
                .costliest(3)
                .is_sorted_by(|a, b| a.decision.cost >= b.decision.cost)
        );
    }
}
