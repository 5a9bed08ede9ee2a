//! Generated and drawn pieces.

use std::collections::BTreeSet;

use games::tetris::{Deal, Piece, PieceSet, Rules, Version};
use serde_json::json;

use crate::table::{Table, changed, standard};

fn with(pieces: &str) -> Rules {
    changed(standard(Version::Classical), |rules| {
        rules.pieces = pieces.parse().unwrap()
    })
}

/// The cells, moved into the corner.
fn outline(piece: Piece, turns: u8) -> BTreeSet<(i32, i32)> {
    let cells: Vec<_> = piece.shape().turned(turns).cells_at(0, 0).collect();
    let left = cells.iter().map(|cell| cell.0).min().unwrap();
    cells
        .iter()
        .map(|(x, y)| (x - left, y - cells[0].1))
        .collect()
}

#[test]
fn the_pieces_and_their_orientations_are_the_one_sided_and_the_fixed_polyominoes() {
    // OEIS A000988 and A001168.
    for (size, one_sided, fixed) in [
        (1, 1, 1),
        (2, 1, 2),
        (3, 2, 6),
        (4, 7, 19),
        (5, 18, 63),
        (6, 60, 216),
    ] {
        let pieces: Vec<_> = Piece::of_size(size).collect();
        let orientations = |&piece: &Piece| {
            (0..Deal::classical(piece).orientations()).map(move |turns| outline(piece, turns))
        };
        let outlines: Vec<_> = pieces.iter().flat_map(orientations).collect();
        assert_eq!(
            [
                pieces.len(),
                outlines.len(),
                BTreeSet::from_iter(&outlines).len()
            ],
            [one_sided, fixed, fixed]
        );
        assert!(outlines.iter().all(|cells| cells.len() == size));
    }
}

#[test]
fn a_generated_piece_spawns_flat_with_its_top_in_row_0_and_is_known_by_name_and_drawing() {
    for piece in (1..=6).flat_map(Piece::of_size) {
        let spawned = Table::new(with("1 2 3 4 5 6"), &[], piece.name()).piece();
        let rows: BTreeSet<_> = spawned.cells().map(|(_, y)| y).collect();
        assert!(
            spawned.x == 4
                && rows.first() == Some(&0)
                && rows.len() as i32 <= piece.shape().width(),
            "{piece:?}"
        );
        let drawing = piece.shape().drawing();
        for text in [piece.name(), &drawing, &drawing.replace('o', "#")] {
            assert_eq!(text.parse(), Ok(piece));
        }
    }
}

#[test]
fn the_documented_drawings_are_the_pieces() {
    let rules = include_str!("../../../docs/rules.md");
    let (_, docs) = rules.split_once("### The named pieces").unwrap();
    let mut drawn = BTreeSet::new();
    let mut picture = docs
        .split("```")
        .nth(1)
        .unwrap()
        .trim_matches('\n')
        .split("\n\n");
    for mut lines in picture.by_ref().map(str::lines) {
        for (column, name) in lines.next().unwrap().split_whitespace().enumerate() {
            let rows = lines
                .clone()
                .filter_map(|line| line.get(8 * column..)?.split(' ').next());
            let piece = name.parse::<Piece>().unwrap();
            assert_eq!(
                piece.shape().drawing(),
                rows.filter(|row| !row.is_empty())
                    .collect::<Vec<_>>()
                    .join("/")
            );
            drawn.insert(piece);
        }
    }
    assert_eq!(drawn.len(), 1 + 1 + 2 + 18 + 60);
}

#[test]
fn a_drawn_piece_spawns_as_drawn_and_turns_about_its_pivot() {
    let cells = |shape: &str, keys| {
        Table::new(with(shape), &[], shape)
            .wait(68)
            .tap(keys)
            .piece()
            .cells()
            .collect::<Vec<_>>()
    };
    assert_eq!(cells("#/#", ""), [(4, 2), (4, 3)]);
    assert_eq!(cells("#/#", "c"), [(4, 3), (5, 3)]);
    assert_eq!(cells("#/#", "cc"), cells("#/#", ""));
    assert_eq!(cells("o##", "c"), [(4, 2), (4, 3), (4, 4)]);
    assert_eq!(cells(".#./###/.#.", "c"), cells(".#./###/.#.", ""));
}

#[test]
fn a_kick_reaches_as_far_as_the_piece_does_from_its_pivot() {
    // Upright at the right wall, the bar of six needs three columns to lie down in.
    assert_eq!(
        Table::new(with("6"), &[], "H1")
            .wait(102)
            .tap("c>>>>>")
            .piece()
            .x,
        9
    );
    assert_eq!(
        Table::new(with("6"), &[], "H1")
            .wait(102)
            .tap("c>>>>>c")
            .piece()
            .x,
        6
    );
}

#[test]
fn without_rotation_the_keys_turn_nothing() {
    let rules = changed(standard(Version::MinimalAge), |rules| {
        rules.rotation = false
    });
    assert!(
        ["c", "a"]
            .iter()
            .all(|keys| Table::new(rules, &[], "S+L").tap(keys).piece().turns == 0)
    );
}

#[test]
fn a_bag_holds_each_piece_of_the_set_once() {
    let mut table = Table::new(
        changed(with("1 2 3"), |rules| {
            (rules.bag, rules.height) = (true, 64)
        }),
        &[],
        "",
    );
    let dealt: Vec<_> = (0..12)
        .map(|round| table.place("").rounds[round].placed[0].deal.to_string())
        .collect();
    assert!(dealt.chunks(4).all(
        |bag| bag.iter().map(String::as_str).collect::<BTreeSet<_>>()
            == ["M", "D", "I3", "L3"].into()
    ));
}

#[test]
fn a_set_is_read_from_words_numbers_or_a_list() {
    let read = |value| {
        serde_json::from_value::<PieceSet>(value)
            .map(|set| set.to_string())
            .map_err(|error| error.to_string())
    };
    for value in [
        json!("3, dominoes D"),
        json!([3, 2]),
        json!(["Trominoes", "2"]),
    ] {
        assert_eq!(read(value).unwrap(), "dominoes trominoes");
    }
    assert_eq!(
        read(json!(["\n  .#.\n  ###\n", "#\n#", "##"])).unwrap(),
        "T #/o D"
    );
    let too_many: Vec<_> = Piece::of_size(6).map(|piece| piece.name()).collect();
    let refused = [
        (json!(""), "at least one piece"),
        (json!(7), "1 to 6 cells"),
        (json!(0), "1 to 6 cells"),
        (json!(true), "expected a set"),
        (json!("P19"), "`P19` is not a piece"),
        (json!("standard M"), "stands alone"),
        (json!("#./.#"), "not joined edge to edge"),
        (json!("###/###/###"), "at most 8"),
        (json!("o####"), "more than 3 rows or columns"),
        (json!([" #\n##"]), "for every gap"),
        (json!("oo"), "more than one pivot"),
        (json!("..."), "no cells"),
        (json!("#é"), "a drawing has only"),
        (json!("##\n##"), "between the rows"),
        (json!(".".repeat(201)), "longer than 200"),
        (json!(too_many), "at most 32"),
    ];
    for (value, reason) in refused {
        assert!(
            read(value.clone()).unwrap_err().contains(reason),
            "{:?}",
            read(value)
        );
    }
}
