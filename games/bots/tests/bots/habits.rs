//! Habits on fields that are small enough to count by hand.

use bots::tetris::Habits;
use games::tetris::{Deal, Handling, Piece, Placement, Rules, Setup, Version};

/// Of a square dropped with its left side in column `x`. It has nine places.
fn square(board: &[&str], x: i32) -> Habits {
    let rules = Rules::preset(Version::Classical, Handling::Standard);
    let start = Setup::new(rules).with_board(board).unwrap().start();
    let top = Placement {
        deal: Deal::classical(Piece::O),
        x,
        y: 1,
        turns: 0,
    };
    Habits::of(
        &rules,
        &start,
        &[top.moved(0, start.field().room_below(&top))],
    )
}

#[test]
fn a_single_is_a_chance_only_if_no_more_rows_are_on_offer() {
    assert_eq!(
        [2, 7].map(|x| square(&["##..######"], x).took_single),
        [Some(true), Some(false)]
    );
    assert_eq!(square(&["##..######", "##..######"], 7).took_single, None);
    assert_eq!(square(&["##...#####"], 2).took_single, None);
}

#[test]
fn outward_is_a_midrank_whose_mean_is_50() {
    let outward: Vec<_> = (0..9)
        .map(|x| square(&["#........."], x).outward.unwrap())
        .collect();
    assert_eq!(
        [outward[0], outward[4], outward[8]],
        [800.0 / 9.0, 50.0 / 9.0, 800.0 / 9.0]
    );
    assert!((outward.iter().sum::<f64>() / 9.0 - 50.0).abs() < 1e-9);
}

#[test]
fn only_a_short_run_of_free_cells_is_a_gap() {
    assert_eq!(
        [2, 7].map(|x| square(&["##..##...."], x).gap_filling),
        [Some(850.0 / 9.0), Some(400.0 / 9.0)]
    );
    assert_eq!(square(&["##...#####"], 2).gap_filling, Some(800.0 / 9.0));
    assert_eq!(square(&["##....####"], 2).gap_filling, None);
}
