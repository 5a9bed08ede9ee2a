//! The options from the thesis's future work. Pinned draws come from another implementation of
//! ChaCha20.

use games::tetris::{Options, Rules, Setup, Version};
use games::{Game, Seed};

use crate::table::{Table, changed, scripted, standard};

fn tall(version: Version, change: impl FnOnce(&mut Options)) -> Table {
    let rules = changed(
        changed(standard(version), |rules| rules.height = 64),
        change,
    );
    Table::of(&Setup::new(rules), Seed(7))
}

fn dealt(mut table: Table, rounds: usize) -> String {
    let deals = (0..rounds).map(|round| table.place("").rounds[round].placed[0].deal.to_string());
    deals.collect::<Vec<_>>().join(" ")
}

#[test]
fn the_second_piece_is_drawn_from_those_that_may_follow() {
    let with = |options| {
        dealt(
            tall(Version::MinimalAge, |it| {
                (it.distinct_pairs, it.all_seven) = options
            }),
            14,
        )
    };
    assert_eq!(
        with((true, false)),
        "I L+T I O S+T T+L S+L S+L L+J O J+L T+S T+S L+S"
    );
    assert_eq!(
        with((false, true)),
        "I+J L+O I O S+I T+J S+Z S+J L+J O+S J T+S T+S L+Z"
    );
    assert_eq!(
        with((true, true)),
        "I+L L+O I+O O+I S+O T+J S+L S+J L+T O+S J+T T+S T+S L+S"
    );
    let pentominoes = tall(Version::MinimalAge, |it| {
        it.pieces = "pentominoes".parse().unwrap()
    });
    assert_eq!(
        dealt(pentominoes, 6),
        "P16+P9 P6+P18 P16 P18 P2+P16 P12+P11"
    );
}

#[test]
fn i_and_o_share_a_pivot_and_turn_rigidly() {
    let rules = changed(standard(Version::FixedAge), |rules| rules.all_seven = true);
    assert_eq!(
        Table::new(rules, &[], "I+O").place("").stack(),
        ["....??....", "...????..."]
    );
    assert_eq!(
        Table::new(rules, &[], "I+O").place("cc").stack(),
        ["..????....", "...??....."]
    );
}

#[test]
fn each_superposition_shows_its_drawn_age_and_collapses_at_it() {
    let mut table = tall(Version::FixedAge, |it| {
        (it.random_age, it.age, it.max_age) = (true, 2, 6)
    });
    let mut shown = Vec::new();
    for round in 1..=9 {
        let view = table.game.view();
        shown.extend(
            table
                .piece()
                .deal
                .is_superposition()
                .then(|| (round, view.position.starting_age(&view.rules))),
        );
        table.place("");
    }
    assert_eq!(shown, [(2, 4), (5, 2), (6, 3), (7, 2), (8, 6)]);
    let collapses = table.rounds.iter().flat_map(|end| {
        end.resolution
            .collapses
            .iter()
            .map(|it| (it.was.round, end.outcome.rounds))
    });
    assert_eq!(
        collapses.collect::<Vec<_>>(),
        [(2, 5), (5, 6), (6, 8), (7, 8)]
    );
}

#[test]
fn games_that_differ_only_in_a_hidden_age_look_the_same() {
    let views = |hidden, seed| {
        let rules = changed(standard(Version::FixedAge), |it| {
            (it.random_age, it.max_age, it.hidden_age) = (true, 9, hidden)
        });
        let mut table = Table::of(&scripted(rules, &[], "S+Z L+J T+L O"), Seed(seed));
        [
            table.game.view(),
            table.place("").game.view(),
            table.place("").game.view(),
        ]
    };
    assert!((1..20).all(|seed| views(true, seed) == views(true, 0)));
    assert!((1..20).any(|seed| views(false, seed)[0] != views(false, 0)[0]));
    // Ages of 3 to 9 leave 1 to 7 after two rounds, and 2 to 8 after one.
    assert_eq!(
        views(true, 0)[2]
            .position
            .superpositions()
            .iter()
            .map(|it| it.age)
            .collect::<Vec<_>>(),
        [4, 5]
    );
}

fn cascading(version: Version) -> Rules {
    changed(standard(version), |rules| rules.cascade = true)
}

#[test]
fn in_a_cascade_each_clear_scores_on_its_own() {
    let board = ["########..", "..########"];
    let mut table = Table::new(cascading(Version::Classical), &board, "O O");
    assert_eq!(table.place("<<<<").place(">>>>").stack(), ["##......##"]);
    assert_eq!((table.game.outcome().rows, table.score()), (2, 200));
    let mut naive = Table::new(standard(Version::Classical), &board, "O O");
    assert_eq!(
        naive.place("<<<<").place(">>>>").stack(),
        ["##........", "##......##", "..########"]
    );
}

#[test]
fn a_piece_and_a_superposition_settle_whole_and_a_starting_board_cell_by_cell() {
    let board = ["######....", "...#####.#"];
    let stack = |script| {
        Table::new(cascading(Version::FixedAge), &board, script)
            .place("<<<")
            .place(">>>")
            .stack()
    };
    assert_eq!(stack("S+Z I"), ["???.......", "???#####.#"]);
    assert_eq!(stack("I I"), ["####......", "...#####.#"]);
    let mut loose = Table::new(
        cascading(Version::Classical),
        &["####......", board[0], board[1]],
        "I",
    );
    assert_eq!(loose.place(">>>").stack(), ["...#......", "########.#"]);
}

#[test]
fn nothing_settles_in_a_round_without_a_collapse_or_a_clear() {
    let mut table = Table::new(
        cascading(Version::FixedAge),
        &["#.........", ".........."],
        "S+Z>S O O",
    );
    assert_eq!(
        table.place("").place(">>>>").stack(),
        ["#..???..##", "...???..##"]
    );
    assert_eq!(table.place(">>").stack(), ["....######", "#..##.####"]);
}
