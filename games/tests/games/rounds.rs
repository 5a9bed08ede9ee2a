//! The end of a round: collapses, slides, clears, the score and the end of the game.

use games::tetris::{Limit, Pick, Placement, Version, points};
use games::{Ending, Game, Seed, Tick};

use crate::table::{Table, changed, scripted, standard};

#[test]
fn case_a_a_minimal_age_piece_slides_if_it_can() {
    let play = |script| {
        let mut table = Table::new(standard(Version::MinimalAge), &["###..#####"], script);
        table.place("");
        table
    };
    let z = play("S+Z>Z");
    let s = play("S+Z>S");
    assert_eq!(z.stack(), ["...##.....", "....##....", "###..#####"]);
    assert_eq!(s.stack(), ["....##...."]);
    assert_eq!((z.score(), s.score()), (0, 100));
}

fn case_b(age: u8) -> Table {
    let rules = changed(standard(Version::FixedAge), |rules| rules.age = age);
    let mut table = Table::new(rules, &["###......."], "L+J>L I O");
    assert_eq!(table.place("").stack(), ["...?.?....", "###???...."]);
    table.place(">>>");
    table
}

#[test]
fn case_b_the_collapse_comes_before_the_clear() {
    let table = case_b(2);
    assert_eq!(table.stack(), [".....#...."]);
    assert_eq!(table.score(), 100);
}

#[test]
fn case_b_at_age_3_the_full_row_waits_a_round() {
    let mut table = case_b(3);
    assert_eq!(table.stack(), ["...?.?....", "###???####"]);
    assert_eq!(table.score(), 0);
    assert_eq!(table.place("<<<<").stack(), ["##........", "##...#...."]);
    assert_eq!(table.score(), 100);
}

#[test]
fn case_c_a_fixed_age_piece_floats() {
    let mut table = Table::new(
        changed(standard(Version::FixedAge), |rules| rules.age = 1),
        &["###..#####"],
        "S+Z>S",
    );
    assert_eq!(
        table.place("").stack(),
        ["....##....", "...##.....", "###..#####"]
    );
    assert_eq!(table.score(), 0);
}

#[test]
fn age_3_placed_in_round_5_collapses_at_the_end_of_round_7() {
    let mut table = Table::new(standard(Version::FixedAge), &[], "I I I I S+Z I I");
    let ages: Vec<_> = (1..=7)
        .map(|_| {
            table
                .place("")
                .game
                .view()
                .position
                .superpositions()
                .to_vec()
        })
        .collect();
    let ages: Vec<_> = ages
        .iter()
        .map(|waiting| waiting.first().map(|superposition| superposition.age))
        .collect();
    assert_eq!(ages, [None, None, None, None, Some(2), Some(1), None]);
    assert_eq!(table.rounds[6].resolution.collapses[0].was.round, 5);
}

#[test]
fn a_row_clears_beneath_a_superposition_which_moves_down() {
    let mut table = Table::new(standard(Version::FixedAge), &["######...."], "S+Z>Z I O");
    assert_eq!(
        table.place("").place(">>>").stack(),
        ["...???....", "...???...."]
    );
    assert_eq!(table.place(">>>>").stack(), ["...##...##", "....##..##"]);
}

#[test]
fn a_row_clears_above_a_superposition_which_stays() {
    let rules = changed(standard(Version::FixedAge), |rules| rules.width = 4);
    assert_eq!(
        Table::new(rules, &[], "L+J I").place("").place("").stack(),
        ["?.?.", "???."]
    );
}

#[test]
fn only_whole_rows_move_after_a_clear() {
    let board = ["#########.", "#.#.#.#.#.", "#########.", ".#.#.#.#.."];
    let mut table = Table::new(standard(Version::Classical), &board, "I");
    assert_eq!(table.place("c>>>>>").stack(), ["#.#.#.#.##", ".#.#.#.#.#"]);
}

#[test]
fn rows_score_by_the_table_and_drops_score_nothing() {
    assert_eq!(
        [0, 1, 2, 3, 4, 5, 6, 8].map(points),
        [0, 100, 300, 500, 800, 900, 1100, 1600]
    );
    for (rows, score) in [0, 100, 300, 500, 800].into_iter().enumerate() {
        let mut table = Table::new(standard(Version::Classical), &vec!["#########."; rows], "I");
        let outcome = table.place("c>>>>>").game.outcome();
        assert_eq!(
            (outcome.score, outcome.rows, outcome.rounds),
            (score, rows as u32, 1)
        );
    }
}

#[test]
fn fixed_age_can_clear_more_than_four_rows_at_once() {
    let board = [
        "#########.",
        "#########.",
        "#########.",
        "#########.",
        ".#.#######",
        "...#######",
    ];
    let rules = changed(standard(Version::FixedAge), |rules| rules.age = 2);
    let mut position = scripted(rules, &board, "").start();
    let at = |deal: &str, x, y, turns| {
        [Placement {
            deal: deal.parse().unwrap(),
            x,
            y,
            turns,
        }]
    };
    assert!(
        position
            .end_round(&rules, &at("L+J", 1, 19, 0), |_| Pick::First)
            .cleared
            .is_empty()
    );
    assert_eq!(
        position
            .end_round(&rules, &at("I", 9, 15, 1), |_| Pick::First)
            .cleared,
        [14, 15, 16, 17, 19]
    );
}

#[test]
fn a_cell_in_the_top_row_ends_the_game_and_superpositions_stay() {
    let mut table = Table::new(standard(Version::FixedAge), &["#........."; 18], "S+Z O");
    assert_eq!(table.place("<<<").game.ending(), Some(Ending::ToppedOut));
    assert_eq!(table.stack()[..2], ["???.......", "???......."]);
}

#[test]
fn a_blocked_spawn_ends_the_game() {
    for (next, ending) in [("T", Some(Ending::ToppedOut)), ("O", None)] {
        let mut table = Table::new(
            standard(Version::Classical),
            &["#........."; 18],
            &format!("I {next}"),
        );
        assert_eq!(table.place("<<<").game.ending(), ending, "{next}");
    }
}

#[test]
fn a_clear_comes_before_the_test_for_the_end() {
    let rules = changed(standard(Version::Classical), |rules| {
        (rules.width, rules.height) = (4, 4)
    });
    for (row, ending) in [("#.##", None), ("#.#.", Some(Ending::ToppedOut))] {
        // Upright, the I fills its column from the top row to the floor.
        assert_eq!(
            Table::new(rules, &[row; 2], "I O").place("c").game.ending(),
            ending
        );
    }
}

#[test]
fn a_limit_ends_the_game_at_its_round_or_second() {
    let limited = |limit| {
        Table::of(
            &scripted(standard(Version::Classical), &[], "")
                .with_limit(limit)
                .unwrap(),
            Seed(1),
        )
    };
    let mut table = limited(Limit {
        rounds: Some(2),
        seconds: None,
        rows: None,
    });
    assert_eq!(table.place("").game.ending(), None);
    assert_eq!(table.place("").game.ending(), Some(Ending::Limit));

    let mut table = limited(Limit {
        rounds: None,
        seconds: Some(2),
        rows: None,
    });
    assert_eq!(table.wait(119).game.ending(), None);
    assert_eq!(
        (table.wait(50).game.ending(), table.game.tick()),
        (Some(Ending::Limit), Tick(120))
    );
}

#[test]
fn a_limit_of_rows_ends_the_game_with_the_round_that_reaches_or_passes_it() {
    for (rows, ending) in [
        (1, Some(Ending::Limit)),
        (2, Some(Ending::Limit)),
        (3, None),
    ] {
        let limit = Limit {
            rows: Some(rows),
            ..Limit::default()
        };
        let setup = scripted(standard(Version::Classical), &["####..####"; 2], "O");
        let mut table = Table::of(&setup.with_limit(limit).unwrap(), Seed(1));
        assert_eq!(table.place("").game.ending(), ending);
    }
}
