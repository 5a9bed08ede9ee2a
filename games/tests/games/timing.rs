//! Gravity, locking and the pauses between rounds.

use games::Game;
use games::tetris::{Key, Version};

use crate::table::{Table, changed, standard, thesis};

#[test]
fn ticks_a_row_follow_the_counter() {
    let rules = standard(Version::Classical);
    assert_eq!(
        [0, 10, 20, 50].map(|rows| rules.ticks_per_row(rows).unwrap()),
        [34, 23, 17, 10]
    );
    for speed in [1, 33, 50, 100, 125, 1000] {
        for rows in 0..700 {
            let counted = (1..).find(|ticks| ticks * (60 + 3 * rows) * u32::from(speed) > 200_000);
            assert_eq!(
                changed(rules, |rules| rules.speed = speed).ticks_per_row(rows),
                counted
            );
        }
    }
}

#[test]
fn cleared_rows_speed_up_the_fall_and_each_piece_starts_afresh() {
    let mut table = Table::new(
        changed(standard(Version::Classical), |rules| rules.width = 4),
        &[],
        &"I ".repeat(60),
    );
    let mut ticks = Vec::new();
    for _ in 0..=50 {
        ticks.push([table.ticks_to_fall(), table.ticks_to_fall()]);
        table.wait(5).place("");
    }
    assert_eq!(
        [0, 10, 20, 50].map(|rows| ticks[rows]),
        [[34; 2], [23; 2], [17; 2], [10; 2]]
    );
}

#[test]
fn at_speed_0_only_a_drop_moves_the_piece() {
    let mut table = Table::new(
        changed(standard(Version::Classical), |rules| rules.speed = 0),
        &[],
        "T",
    );
    assert_eq!(table.wait(5000).piece().y, 1);
    assert_eq!(table.press(Key::SoftDrop).ticks_to_fall(), 2);
}

#[test]
fn a_soft_drop_is_never_slower_than_gravity() {
    let rules = changed(standard(Version::Classical), |rules| {
        (rules.speed, rules.soft_drop_interval) = (1000, 9)
    });
    assert_eq!(
        Table::new(rules, &[], "T")
            .press(Key::SoftDrop)
            .wait(12)
            .piece()
            .y,
        1 + 12 / 4
    );
}

#[test]
fn thesis_locks_at_the_first_blocked_fall() {
    assert_eq!(
        Table::new(thesis(Version::Classical), &[], "T").ticks_to_lock(),
        19 * 34
    );
}

fn landed(board: &[&str]) -> Table {
    let mut table = Table::new(standard(Version::Classical), board, "T");
    table.wait((18 - board.len() as u32) * 34);
    table
}

#[test]
fn standard_locks_after_resting_30_ticks() {
    assert_eq!(landed(&[]).ticks_to_lock(), 30);
    assert_eq!(landed(&[]).press(Key::SoftDrop).ticks_to_lock(), 30);
}

#[test]
fn only_a_move_that_succeeds_restarts_the_lock_delay() {
    assert_eq!(landed(&[]).wait(20).tap("<").ticks_to_lock(), 30);
    assert_eq!(landed(&[]).tap("<<<").wait(20).tap("<").ticks_to_lock(), 10);
    assert_eq!(
        landed(&[]).wait(20).tap("c").ticks_to_lock(),
        10,
        "the floor is in the way of the turn"
    );
}

#[test]
fn the_lock_delay_restarts_15_times_a_piece() {
    let mut table = landed(&[]);
    for key in ["<", ">"].into_iter().cycle().take(15) {
        table.wait(20).tap(key);
    }
    assert_eq!(table.wait(20).tap(">").ticks_to_lock(), 10);
}

#[test]
fn a_piece_moved_off_a_ledge_falls_again() {
    let mut table = landed(&["####......"; 2]);
    table.wait(29).tap(">").ticks_to_lock();
    assert_eq!(table.stack(), ["####.#....", "#######..."]);
}

#[test]
fn turning_for_ever_does_not_keep_a_piece_in_play() {
    let mut table = Table::new(standard(Version::Classical), &[], "T");
    while table.rounds.is_empty() {
        assert!(table.tap("c").wait(3).game.tick().0 < 2000);
    }
}

#[test]
fn pauses_follow_the_handling() {
    let two_rows = ["####..####"; 2];
    let cases = [
        (&[][..], "O", [0, 0]),
        (&[], "S+Z", [0, 12]),
        (&two_rows, "O", [24, 12]),
        (&["###..#####"], "S+Z>S", [12, 24]),
    ];
    for (board, script, expected) in cases {
        let pauses = [thesis, standard].map(|handling| {
            let mut table = Table::new(handling(Version::MinimalAge), board, script);
            table.ticks_to_lock();
            table.ticks_to_spawn()
        });
        assert_eq!(pauses, expected, "{script} on {board:?}");
    }
}

#[test]
fn keys_pressed_or_held_in_a_pause_count_for_the_next_piece() {
    let paused = || {
        let mut table = Table::new(standard(Version::MinimalAge), &[], "S+Z T");
        table.tap("!");
        table
    };
    let piece = paused().wait(3).tap("c>>").wait(9).piece();
    assert_eq!((piece.x, piece.y, piece.turns), (6, 1, 1));
    assert_eq!(paused().press(Key::SoftDrop).wait(12 + 6).piece().y, 4);
    assert_eq!(paused().press(Key::Left).wait(12 + 4).piece().x, 1);
}
