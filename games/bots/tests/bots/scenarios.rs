//! What the bots and the review make of maximal age, sequential pairs, hidden ages, cascades and
//! long pieces.

use bots::tetris::{Bot, Evaluator, Habits, Policy, Situation, Weights};
use games::tetris::{Deal, Key, Options, Pick, Placement, Setup, Tetris, Version};
use games::{Game, Seed};

use crate::any_rules::strategies;
use crate::table::{Table, rules, scripted};

fn value(setup: &Setup, weights: [f64; 8], x: i32, y: i32, turns: u8) -> f64 {
    let view = Tetris::new(setup, Seed(1)).view();
    let situation = Situation::of(&view).unwrap();
    Evaluator::new(Weights(weights)).value(
        &situation,
        &[Placement {
            deal: situation.falling.deal(),
            x,
            y,
            turns,
        }],
    )
}

#[test]
fn a_cascade_erodes_the_cells_that_come_down() {
    // Three cells of the T clear the upper row. Its fourth then falls into the gap below, and
    // clears that row too.
    let eroded = |cascade| {
        let rules = rules(Version::Classical, |it| {
            (it.width, it.cascade) = (4, cascade)
        });
        value(
            &scripted(rules, &["...#", "#.##"], "T", Pick::First),
            [0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0],
            1,
            18,
            0,
        )
    };
    assert_eq!((eroded(false), eroded(true)), (3.0, 4.0));
}

#[test]
fn in_maximal_age_a_superposition_is_worth_its_pieces_once_they_have_settled() {
    // Case A of the rules: as S it comes down a row and completes the bottom one.
    let worth = |version, deal, y| {
        value(
            &scripted(rules(version, |_| ()), &["###..#####"], deal, Pick::First),
            Weights::BCTS.0,
            4,
            y,
            0,
        )
    };
    let s = worth(Version::Classical, "S", 19);
    let z = worth(Version::Classical, "Z", 18);
    assert_eq!(worth(Version::MaximalAge, "S+Z", 18), (s + z) / 2.0);
    assert!(worth(Version::FixedAge, "S+Z", 18) < (s + z) / 2.0);
}

#[test]
fn a_full_collapse_is_not_a_habit() {
    let rules = rules(Version::MaximalAge, |it| {
        (it.width, it.height, it.distinct_pairs) = (6, 10, true)
    });
    let mut rows = 0;
    for seed in 0..12 {
        let review = Table::new(&Setup::new(rules), seed).person().review();
        assert_eq!(strategies(&rules, &review).single_rows, None);
        for round in review
            .rounds
            .iter()
            .filter(|round| !round.forks.is_empty() && round.deal.is_superposition())
        {
            assert!(round.clears.is_empty());
            rows += round.cleared;
        }
    }
    assert!(rows > 0);
}

#[test]
fn a_partner_is_foreseen_with_no_preview_and_gives_nothing_away() {
    let setup = |preview, pick| {
        let rules = rules(Version::EntangledSequential, |it| it.preview = preview);
        scripted(rules, &["###..###.#"], "S+L", pick)
    };
    let chosen = |setup: Setup| {
        let view = Tetris::new(&setup, Seed(1)).view();
        Bot::new(Policy::Best, Version::EntangledSequential, Seed(1))
            .choose(&Situation::of(&view).unwrap())
    };
    let all = [
        (0, Pick::First),
        (0, Pick::Second),
        (1, Pick::First),
        (1, Pick::Second),
    ];
    assert_eq!(
        all.map(|(preview, pick)| chosen(setup(preview, pick))),
        [chosen(setup(1, Pick::First)); 4]
    );
}

#[test]
fn a_hidden_age_changes_no_decision_until_something_collapses() {
    let hide =
        |it: &mut Options| (it.age, it.max_age, it.random_age, it.hidden_age) = (4, 9, true, true);
    let setup = scripted(
        rules(Version::FixedAge, hide),
        &[],
        "S+Z L+J T+L O",
        Pick::First,
    );
    let games = [1, 2, 3].map(|seed| {
        let mut table = Table::new(&setup, seed);
        table.taps(&[
            Key::Left,
            Key::HardDrop,
            Key::Right,
            Key::Right,
            Key::HardDrop,
            Key::HardDrop,
        ]);
        (table.rounds[2].position.clone(), table.review())
    });
    assert!(games[0].0 != games[1].0 && games[1].0 != games[2].0);
    assert!(games[0].1 == games[1].1 && games[1].1 == games[2].1);
}

#[test]
fn a_piece_that_must_fall_before_it_turns_has_its_upright_places_on_offer() {
    let rules = rules(Version::Classical, |it| {
        (it.width, it.pieces) = (5, "I3".parse().unwrap())
    });
    let upright = Placement {
        deal: Deal::classical("I3".parse().unwrap()),
        x: 0,
        y: 18,
        turns: 1,
    };
    // Of three places lying and five upright, the two at the walls are the farthest out.
    assert_eq!(
        Habits::of(&rules, &Setup::new(rules).start(), &[upright]).outward,
        Some(100.0 * 7.0 / 8.0)
    );
}
