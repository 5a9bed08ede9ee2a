//! What each key does under each handling.

use games::tetris::{Input, Key, Version};
use games::{Game, Refused};

use crate::table::{Table, standard, thesis};

#[test]
fn a_held_side_repeats_after_10_ticks_and_then_every_2() {
    let mut table = Table::new(standard(Version::Classical), &[], "O");
    assert_eq!(table.press(Key::Right).piece().x, 5);
    assert_eq!(
        [9, 1, 1, 1, 2, 50].map(|ticks| table.wait(ticks).piece().x),
        [5, 6, 6, 7, 8, 8]
    );
}

#[test]
fn the_later_side_wins_until_it_is_released() {
    let mut table = Table::new(standard(Version::Classical), &[], "O");
    assert_eq!(
        table
            .press(Key::Left)
            .wait(5)
            .press(Key::Right)
            .wait(12)
            .piece()
            .x,
        6
    );
    assert_eq!(table.release(Key::Right).wait(9).piece().x, 6);
    assert_eq!(table.wait(1).piece().x, 5);
    assert_eq!(table.release(Key::Left).wait(50).piece().x, 5);
}

#[test]
fn thesis_takes_one_step_a_press_and_has_no_other_turn_or_drop() {
    let mut table = Table::new(thesis(Version::Classical), &[], "T");
    let spawned = table.piece();
    assert_eq!(table.tap("a!").piece(), spawned);
    assert_eq!(table.press(Key::Left).wait(100).piece().x, 3);
}

#[test]
fn a_standard_soft_drop_lasts_while_held() {
    let mut table = Table::new(standard(Version::Classical), &[], "T");
    assert_eq!(table.press(Key::SoftDrop).wait(10).piece().y, 6);
    assert_eq!(table.release(Key::SoftDrop).ticks_to_fall(), 34);
}

#[test]
fn a_thesis_soft_drop_lasts_until_the_piece_locks() {
    let mut table = Table::new(thesis(Version::Classical), &[], "T T");
    assert_eq!(table.tap("v").ticks_to_lock(), 19 * 2);
    assert_eq!(table.ticks_to_fall(), 34);
}

#[test]
fn a_hard_drop_locks_at_once_and_once_a_press() {
    let mut table = Table::new(standard(Version::Classical), &[], "O O");
    assert_eq!(table.press(Key::HardDrop).stack(), ["....##...."; 2]);
    assert_eq!(table.wait(100).rounds.len(), 1);
}

#[test]
fn standard_kicks_off_a_wall_where_thesis_refuses() {
    for (deal, keys, kicked, refused) in [
        ("T", "c<<<<c", 1, 0),
        ("I", "c<<<<c", 1, 0),
        ("I", "c>>>>>c", 7, 9),
    ] {
        let piece = |rules| Table::new(rules, &[], deal).tap(keys).piece();
        let standard = piece(standard(Version::Classical));
        let thesis = piece(thesis(Version::Classical));
        assert_eq!(
            (standard.x, thesis.x, thesis.turns),
            (kicked, refused, 1),
            "{deal} {keys}"
        );
        assert_ne!(standard.turns, 1);
    }
}

#[test]
fn a_kick_tries_left_then_right_and_only_i_goes_two() {
    for (row, deal, x, turns) in [
        ("....#.....", "T", 3, 1),
        ("...##.....", "T", 5, 1),
        ("...###....", "T", 4, 0),
        ("...###....", "I", 2, 1),
        ("..####....", "I", 6, 1),
    ] {
        let piece = Table::new(standard(Version::Classical), &[row; 18], deal)
            .tap("c")
            .piece();
        assert_eq!((piece.x, piece.turns), (x, turns), "{deal} on {row}");
    }
}

#[test]
fn inputs_of_one_tick_apply_in_order_and_before_gravity() {
    let stack = |keys| {
        Table::new(standard(Version::Classical), &[], "O O")
            .tap(keys)
            .stack()
    };
    assert_eq!(stack("<!"), ["...##....."; 2]);
    assert_eq!(stack("!<"), ["....##...."; 2]);
    // One tick later the piece would have fallen beside the ledge.
    let mut table = Table::new(standard(Version::Classical), &["####......"; 18], "O");
    assert_eq!(table.wait(33).tap("<").wait(1).piece().y, 1);
}

#[test]
fn impossible_inputs_are_refused() {
    let mut table = Table::new(standard(Version::Classical), &[], "T");
    let apply = |table: &mut Table, input| table.game.apply(input, &mut Vec::new());
    assert_eq!(
        apply(&mut table, Input::release(Key::Left)),
        Err(Refused::KeyNotDown)
    );
    assert_eq!(
        apply(table.press(Key::Left), Input::press(Key::Left)),
        Err(Refused::KeyAlreadyDown)
    );
    assert_eq!(
        apply(table.wait(100_000), Input::press(Key::Right)),
        Err(Refused::GameOver)
    );
}

#[test]
fn input_codes_are_twice_the_key_plus_one_for_a_press() {
    assert_eq!(
        [
            Input::release(Key::Left),
            Input::press(Key::Right),
            Input::press(Key::HardDrop)
        ]
        .map(u32::from),
        [0, 3, 11]
    );
    assert!((0..12).all(|code| Input::try_from(code).map(u32::from) == Ok(code)));
    assert!(Input::try_from(12).is_err());
}
