use games::Seed;
use games::tetris::{Setup, Version, trace};
use serde_json::{Value, json};

use crate::table::{Table, changed, scripted, standard, thesis};

fn lines(table: &Table) -> Vec<Value> {
    table
        .rounds
        .iter()
        .map(|round| trace::round(round))
        .collect()
}

#[test]
fn a_preset_has_a_plain_header() {
    assert_eq!(
        trace::header("g", &Setup::new(standard(Version::FixedAge)), Seed(7)).to_string(),
        r#"{"game":"g","version":"fixed_age","seed":"7","width":10,"height":20,"age":3}"#
    );
}

#[test]
fn the_header_gives_a_starting_board_and_what_differs_from_the_preset() {
    let rules = changed(thesis(Version::Classical), |rules| {
        (rules.width, rules.height, rules.speed) = (4, 4, 50)
    });
    let header = trace::header("g", &scripted(rules, &["##.#"], ""), Seed(u64::MAX));
    assert_eq!(header["seed"], "18446744073709551615");
    assert_eq!(header["board"], json!(["....", "....", "....", "##.#"]));
    assert_eq!(
        header["options"],
        json!({"handling": "thesis", "speed": 50})
    );
}

#[test]
fn a_round_gives_both_candidates_and_later_the_collapse() {
    let mut table = Table::new(standard(Version::FixedAge), &[], "S+Z>S O O");
    let lines = lines(table.place("").place(">>>>").place("<<<<"));
    let board = [vec![".........."; 18], vec!["...???...."; 2]].concat();
    let placed = json!([{
        "S": [[4, 18], [5, 18], [3, 19], [4, 19]],
        "Z": [[3, 18], [4, 18], [4, 19], [5, 19]],
    }]);
    assert_eq!(
        lines[0],
        json!({
            "round": 1, "placed": placed, "collapsed": [],
            "cleared": 0, "score": 0, "board": board,
        })
    );
    assert_eq!(
        lines[2]["placed"],
        json!([{"O": [[0, 18], [1, 18], [0, 19], [1, 19]]}])
    );
    assert_eq!(
        lines[2]["collapsed"],
        json!([{"round": 1, "copy": 0, "piece": "S"}])
    );
}

#[test]
fn a_pair_is_listed_left_first_and_before_its_slide() {
    let line =
        &lines(Table::new(standard(Version::Entangled), &["#..####..#"], "S+Z>S").place(""))[0];
    assert_eq!(
        line["placed"][0]["S"],
        json!([[2, 17], [3, 17], [1, 18], [2, 18]])
    );
    assert_eq!(
        line["placed"][1]["Z"],
        json!([[6, 17], [7, 17], [7, 18], [8, 18]])
    );
    let collapsed =
        json!([{"round": 1, "copy": 0, "piece": "S"}, {"round": 1, "copy": 1, "piece": "Z"}]);
    assert_eq!(
        [&line["collapsed"], &line["cleared"], &line["score"]],
        [&collapsed, &json!(1), &json!(100)]
    );
}

#[test]
fn only_the_round_that_tops_out_is_over_and_names_what_was_due() {
    let mut table = Table::new(
        standard(Version::MinimalAge),
        &["#........."; 18],
        "O O L+J",
    );
    let lines = lines(table.place("").place("<<<<"));
    assert_eq!((lines[0].get("over"), lines[0].get("next")), (None, None));
    assert_eq!(
        [&lines[1]["over"], &lines[1]["next"]],
        [&json!(true), &json!(["L", "J"])]
    );
}

#[test]
fn a_full_collapse_is_on_the_line_of_the_round_that_caused_it() {
    let rules = changed(standard(Version::MaximalAge), |rules| {
        (rules.height, rules.once) = (5, true)
    });
    let lines = lines(
        Table::new(rules, &["###..#####"], "S+Z>S S+Z>Z O")
            .place("")
            .place(""),
    );
    assert_eq!(
        lines[1]["collapsed"],
        json!([{"round": 1, "copy": 0, "piece": "S"}, {"round": 2, "copy": 0, "piece": "Z"}])
    );
    assert_eq!(
        lines[1]["board"],
        json!([
            "..........",
            "..........",
            "...##.....",
            "....##....",
            "....##...."
        ])
    );
    assert_eq!(
        (&lines[1]["cleared"], lines[1].get("over")),
        (&json!(1), None)
    );
    let header = trace::header(
        "g",
        &Setup::new(changed(rules, |rules| {
            rules.pieces = "2 #/#".parse().unwrap()
        })),
        Seed(1),
    );
    assert_eq!(
        header["options"],
        json!({"once": true, "pieces": "dominoes #/o"})
    );
}
