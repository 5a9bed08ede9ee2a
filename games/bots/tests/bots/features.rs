//! The features, against a plain cell-by-cell count and against the literature.

use bots::Mean;
use bots::tetris::{Evaluator, Features, Reach, Situation, Weights, literature};
use games::tetris::{Deal, Falling, Pick, Piece, Setup, Version};
use games::{Random, Seed};

use crate::oracle::Grid;
use crate::table::rules;

#[test]
fn the_features_are_those_of_a_plain_count_on_fields_of_every_size() {
    let mut random = Random::new(Seed(1), 0);
    let mut clears = 0;
    for width in (4..=32).cycle().take(600) {
        let height = 4 + random.below(61);
        let density = 1 + random.below(10);
        let mut row = || {
            let gap = random.below(width.into()) as u8;
            (0..width)
                .map(|x| {
                    if x != gap && random.below(10) < density {
                        '#'
                    } else {
                        '.'
                    }
                })
                .collect()
        };
        let board: Vec<String> = (0..height - 2).map(|_| row()).collect();
        let rules = rules(Version::Classical, |options| {
            (options.width, options.height) = (width, height as u8)
        });
        let position = Setup::new(rules)
            .with_board(&board[random.below(height - 1)..])
            .unwrap()
            .start();
        let falling = Falling::spawn(
            &rules,
            position.field(),
            Deal::classical(Piece::ALL[random.below(7)]),
        )
        .unwrap();
        let situation = Situation {
            rules: &rules,
            position: &position,
            falling,
            next: None,
            rows: 0,
        };
        let landings = Reach::for_bot(&situation);
        for placed in landings
            .iter()
            .step_by(1 + usize::from(width) / 2)
            .map(Falling::placements)
        {
            let mut after = position.clone();
            let cleared = after.end_round(&rules, placed, |_| Pick::First).cleared;
            let plain = Grid::<32, 64>::of(position.field()).after(&placed[0]);
            assert_eq!(
                Features::of(placed, &cleared, after.field()),
                plain,
                "{placed:?} {board:#?}"
            );
            if after.field().rows()[0] == 0 {
                let mut evaluator = Evaluator::new(Weights::BCTS);
                let value = Weights::BCTS.value(&plain);
                assert_eq!(
                    evaluator
                        .appraise(&situation)
                        .value_above(placed, value.next_down()),
                    Some(value)
                );
            }
            clears += cleared.len();
        }
    }
    assert!(clears > 20, "{clears}");
}

/// The example `literature` plays 2,000 games. A game's rows spread about as widely as their mean,
/// so these few must come within three such standard errors of the published 3,400 to 4,500.
#[test]
fn bcts_clears_about_as_many_rows_as_published() {
    let rows = Mean::of(
        (1..=25).map(|seed| literature::rows_cleared(Weights::BCTS, 10, 10, Seed(seed)).unwrap()),
    );
    assert!(
        (3400.0 * 0.4..4500.0 * 1.6).contains(&rows.mean),
        "{rows:?}"
    );
}
