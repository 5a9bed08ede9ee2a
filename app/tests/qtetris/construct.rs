//! `qtetris construct`.

use serde_json::{Value, json};

use crate::cli::Folder;

#[test]
fn every_row_of_seven_is_built_with_at_most_ten_pieces() {
    let found = Folder::new().json("construct --width 7 --json");
    assert_eq!(
        json!([found["built"], found["impossible"], found["not_found"]]),
        json!([126, 0, 0])
    );
    for row in found["boards"].as_array().unwrap() {
        assert!(
            row["pieces"].as_u64().unwrap() <= 10 && row["shortest"] == true,
            "{row}"
        );
    }
}

#[test]
fn cell_counts_rule_out_rows_of_even_widths() {
    let folder = Folder::new();
    assert!(
        folder
            .done("construct --width 4")
            .contains("0 built, 14 impossible, 0 not found")
    );
    let found = folder.json("construct --width 6 --json");
    assert_eq!(found["boards"].as_array().unwrap().len(), 62);
    for row in found["boards"].as_array().unwrap() {
        let is_odd = row["board"].as_str().unwrap().matches('#').count() % 2 == 1;
        assert_eq!(row["answer"], if is_odd { "impossible" } else { "built" });
        assert_eq!(
            row["reason"]
                .as_str()
                .is_some_and(|reason| reason.contains("multiple of 2")),
            is_odd
        );
    }
    let bounded = folder.done("construct --width 7 --board ...#... --max-pieces 8");
    assert!(
        bounded.contains("not found") && bounded.contains("within 8 pieces"),
        "{bounded}"
    );
}

#[test]
fn the_trace_is_that_of_the_saved_replays_with_any_number_of_threads() {
    let folder = Folder::new();
    let trace = folder.done("construct --width 5 --trace --threads 1");
    assert_eq!(
        folder.done("construct --width 5 --trace --threads 3 --out games"),
        trace
    );
    assert_eq!(
        std::fs::read_dir(folder.0.path().join("games"))
            .unwrap()
            .count(),
        30
    );

    let file = "games/simulated-age-2-10110.qtr";
    assert_eq!(folder.json(&format!("verify {file} --json"))["ok"], true);
    let saved = folder.done(&format!("trace {file}"));
    let (header, rounds) = saved.split_once('\n').unwrap();
    assert!(trace.contains(rounds));
    assert_eq!(
        serde_json::from_str::<Value>(header).unwrap()["options"]["distinct_pairs"],
        true
    );
    let last: Value = serde_json::from_str(rounds.lines().last().unwrap()).unwrap();
    assert_eq!(
        last["board"],
        json!([["....."; 19].as_slice(), &["#.##."]].concat())
    );
    folder.refuses("construct --width 5 --out games", 1, "exists already");
}

#[test]
fn a_board_that_makes_no_sense_is_refused() {
    let folder = Folder::new();
    folder.write("file", "");
    for (arguments, hint) in [
        ("--board ##.", "row 1 is not 5 characters"),
        ("--board ##.../#é..", "row 2 is not 5 characters"),
        ("--board ##.../#####", "row 2 is empty or full"),
        ("--board ##.../...../#....", "row 2 is empty or full"),
        ("--board ////////", "more than 8 rows"),
        ("--board #.... --board #....", "twice"),
        ("--out file", "not a folder"),
    ] {
        folder.refuses(&format!("construct --width 5 {arguments}"), 1, hint);
    }
    folder.refuses("construct --width 11", 2, "4..=10");
}
