use games::tetris::{Key, Version};
use games::{Ending, Game};

use crate::table::{Table, changed, standard, thesis};

fn pair(board: &[&str], script: &str) -> Table {
    Table::new(standard(Version::Entangled), board, script)
}

/// Each copy's column and turns.
fn places(table: &Table) -> Vec<(i32, u8)> {
    table
        .copies()
        .iter()
        .map(|copy| (copy.x, copy.turns))
        .collect()
}

#[test]
fn a_classical_piece_is_alone_and_has_the_whole_width() {
    assert_eq!(places(pair(&[], "T").tap(">>>>>>")), [(8, 0)]);
}

#[test]
fn the_copies_spawn_in_mirror_columns_with_the_same_shape() {
    for (width, left, right) in [(6, 1, 4), (8, 1, 6), (10, 2, 7), (32, 7, 24)] {
        let table = Table::new(
            changed(standard(Version::Entangled), |rules| rules.width = width),
            &[],
            "S+L",
        );
        assert_eq!(places(&table), [(left, 0), (right, 0)]);
        assert_eq!(table.copies()[0].shape(), table.copies()[1].shape());
    }
}

#[test]
fn the_right_copy_mirrors_the_keys_and_each_stays_in_its_half() {
    assert_eq!(places(pair(&[], "S+L").tap("<c")), [(1, 1), (8, 3)]);
    assert_eq!(places(pair(&[], "S+L").tap(">>>>a")), [(3, 3), (6, 1)]);
}

#[test]
fn a_move_needs_room_for_both() {
    let mut table = pair(&[".........#"; 18], "S+Z");
    assert_eq!(places(table.wait(34).tap("<")), [(2, 0), (7, 0)]);
}

#[test]
fn the_first_kick_that_fits_both_is_taken() {
    assert_eq!(places(pair(&[], "S+Z").tap("c<<c")), [(1, 2), (8, 2)]);
    // The left copy could turn where it is, and the right one cannot.
    assert_eq!(
        places(pair(&["......#..."; 18], "S+Z").tap("c")),
        [(1, 1), (8, 3)]
    );
}

#[test]
fn a_locked_copy_waits_uncollapsed_while_the_other_goes_on_mirrored() {
    for (handling, lock) in [
        (standard(Version::Entangled), 30),
        (thesis(Version::Entangled), 34),
    ] {
        let mut table = Table::new(handling, &["####......"; 10], "S+Z");
        let is_locked = |table: &Table| table.game.view().falling.unwrap().0.is_locked(0);
        assert_eq!(table.ticks_until(is_locked), 8 * 34 + lock);
        assert_eq!(places(table.tap("<c")), [(2, 0), (8, 3)]);
        assert!(table.rounds.is_empty());
        table.press(Key::SoftDrop).ticks_to_lock();
        assert_eq!(
            table.rounds[0]
                .placed
                .iter()
                .map(|copy| copy.y)
                .collect::<Vec<_>>(),
            [9, 18]
        );
    }
}

#[test]
fn the_draw_names_the_left_piece_and_the_right_is_the_other() {
    assert_eq!(
        pair(&[], "L+J>L").place("").stack(),
        ["...#..#...", ".###..###."]
    );
    assert_eq!(
        pair(&[], "L+J>J").place("").stack(),
        [".#......#.", ".###..###."]
    );
}

#[test]
fn both_slide_before_rows_clear() {
    let mut table = pair(&["#..####..#"], "S+Z>S");
    assert_eq!(table.place("").stack(), ["..##..##.."]);
    assert_eq!(table.score(), 100);
}

#[test]
fn one_blocked_copy_ends_the_game() {
    for (next, ending) in [("S+Z", Some(Ending::ToppedOut)), ("O", None)] {
        let mut table = pair(&[".........#"; 18], &format!("I {next}"));
        assert_eq!(table.place(">>>").game.ending(), ending);
    }
}
