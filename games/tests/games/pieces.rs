use games::tetris::{Deal, Piece, Placement, Version};

use crate::table::{Table, changed, standard};

/// The rows of the smallest box around the cells, with the pivot as `o`.
fn picture(placement: Placement) -> String {
    let cells: Vec<_> = placement.cells().collect();
    let span = |along: fn(&(i32, i32)) -> i32| {
        cells.iter().map(along).min().unwrap()..=cells.iter().map(along).max().unwrap()
    };
    let sign = |cell| match cells.contains(&cell) {
        true if cell == (placement.x, placement.y) => 'o',
        true => '#',
        false => '.',
    };
    let rows = span(|cell| cell.1).map(|y| {
        span(|cell| cell.0)
            .map(|x| sign((x, y)))
            .collect::<String>()
    });
    rows.collect::<Vec<_>>().join(" ")
}

fn falling(deal: &str, keys: &str) -> Placement {
    Table::new(standard(Version::MinimalAge), &[], deal)
        .tap(keys)
        .piece()
}

#[test]
fn the_seven_spawn_as_drawn() {
    let pictures = [
        ".## #o.", "##. .o#", "..# #o#", "#.. #o#", ".#. #o#", "#o##", "## o#",
    ];
    for (name, expected) in ["S", "Z", "L", "J", "T", "I", "O"]
        .into_iter()
        .zip(pictures)
    {
        assert_eq!(picture(falling(name, "")), expected, "{name}");
    }
}

#[test]
fn the_pivot_spawns_in_the_middle_of_row_1() {
    for (width, x) in [(4, 1), (9, 4), (10, 4), (11, 5), (32, 15)] {
        let piece = Table::new(
            changed(standard(Version::Classical), |rules| rules.width = width),
            &[],
            "I",
        )
        .piece();
        assert_eq!((piece.x, piece.y), (x, 1));
    }
}

#[test]
fn the_ten_pairs_make_four_shapes() {
    let shapes = [
        ("### #o#", &["S+Z", "J+S", "L+Z"][..]),
        (".## #o#", &["S+L", "T+L", "S+T"]),
        ("##. #o#", &["Z+J", "Z+T", "J+T"]),
        ("#.# #o#", &["L+J"]),
    ];
    for (shape, pairs) in shapes {
        for pair in pairs {
            assert_eq!(picture(falling(pair, "")), shape, "{pair}");
            assert_eq!(
                picture(falling(&pair.chars().rev().collect::<String>(), "")),
                shape,
                "{pair}"
            );
        }
    }
}

#[test]
fn a_clockwise_turn_takes_dx_dy_to_minus_dy_dx() {
    for (first, second) in Piece::ALL
        .into_iter()
        .flat_map(|first| Piece::ALL.map(|second| (first, second)))
    {
        let cells = |turns| {
            Placement {
                deal: Deal::new(first, second),
                x: 0,
                y: 0,
                turns,
            }
            .cells()
        };
        for turns in 0..4 {
            let mut expected: Vec<_> = cells(turns).map(|(dx, dy)| (-dy, dx)).collect();
            expected.sort_by_key(|&(x, y)| (y, x));
            assert_eq!(cells((turns + 1) % 4).collect::<Vec<_>>(), expected);
        }
    }
}

#[test]
fn o_never_turns_and_i_s_and_z_toggle() {
    assert_eq!(falling("O", "c"), falling("O", ""));
    for (name, upright) in [("I", "# o # #"), ("S", "#. o# .#"), ("Z", ".# o# #.")] {
        assert_eq!(picture(falling(name, "c")), upright);
        assert_eq!(falling(name, "a"), falling(name, "c"));
        assert_eq!(falling(name, "cc"), falling(name, ""));
    }
}

#[test]
fn l_j_t_and_superpositions_have_four_orientations() {
    for deal in ["L", "J", "T", "S+Z", "L+J"] {
        assert_eq!(
            ["c", "cc", "ccc", "cccc", "a"].map(|keys| falling(deal, keys).turns),
            [1, 2, 3, 0, 3]
        );
    }
    assert_eq!(picture(falling("S+Z", "cc").only(Piece::S)), ".o# ##.");
}

#[test]
fn the_sides_are_walls_at_every_width() {
    for width in [4, 10, 31, 32] {
        let mut table = Table::new(
            changed(standard(Version::Classical), |rules| rules.width = width),
            &[],
            "T",
        );
        assert_eq!(table.tap(&"<".repeat(40)).piece().x, 1);
        assert_eq!(table.tap(&">".repeat(40)).piece().x, i32::from(width) - 2);
    }
}
