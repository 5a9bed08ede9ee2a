//! `qtetris bot`.

use serde_json::{Value, json};

use crate::cli::Folder;

#[test]
fn the_results_are_the_same_on_any_number_of_threads() {
    let folder = Folder::new();
    let [one, three] = [1, 3].map(|threads| {
        let mut results = folder.json(&format!(
            "bot fixed_age --policy bcts --height 8 --threads {threads} --json"
        ));
        assert!(results["seconds"].take().is_f64());
        results
    });
    assert_eq!(one, three);
    assert_eq!((&one["games"], &one["stopped"]), (&json!(30), &json!(0)));
}

#[test]
fn the_summary_is_that_of_the_trace() {
    let folder = Folder::new();
    let line = "bot classical --games 2 --seed 7 --width 6 --max-rounds 25";
    let trace = folder.done(&format!("{line} --trace"));
    let lines: Vec<Value> = trace
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(
        (lines.len(), &lines[0]["seed"], &lines[26]["seed"]),
        (52, &json!("7"), &json!("8"))
    );
    let rows: f64 = lines
        .iter()
        .filter_map(|line| line["cleared"].as_f64())
        .sum();
    let score: f64 = [25, 51]
        .iter()
        .filter_map(|&last| lines[last]["score"].as_f64())
        .sum();

    let summary = folder.json(&format!("{line} --json"));
    assert_eq!(
        [&summary["mean_rows"], &summary["mean_score"]],
        [&json!(rows / 2.0), &json!(score / 2.0)]
    );
    assert_eq!(summary["rounds"], 50);
    assert!(
        folder
            .done(line)
            .contains("stopped 2 games at round 25, so the means are lower bounds")
    );
}

#[test]
fn any_rule_can_be_set() {
    let folder = Folder::new();
    // Four monominoes fill a row of four.
    let results = folder
        .json("bot classical --width 4 --rule pieces=monominoes --max-rounds 40 --games 1 --json");
    assert_eq!(
        (&results["mean_rows"], &results["rules"]["pieces"]),
        (&json!(10.0), &json!("monominoes"))
    );
    let summary =
        folder.done("bot maximal_age --rule once --rule height=8 --policy bcts --games 1");
    assert!(
        summary.contains("maximal_age with once, height=8 on 10 by 8"),
        "{summary}"
    );
    folder.refuses(
        "bot classical --rule cascades",
        1,
        "Did you mean `cascade`?",
    );
    folder.refuses("bot classical --rule once", 1, "belongs to maximal_age");
    folder.refuses(
        "bot fixed_age --rule age=old",
        1,
        "`age`: expected a whole number",
    );
}

#[test]
fn bad_arguments_are_named() {
    let folder = Folder::new();
    folder.refuses("bot tetris", 2, "minimal_age");
    folder.refuses(
        "bot classical --policy perfect",
        2,
        "random, dellacherie, bcts, best",
    );
    for option in [
        "--games",
        "--threads",
        "--max-rounds",
        "--width",
        "--height",
    ] {
        folder.refuses(&format!("bot classical {option} 0"), 2, option);
    }
    folder.refuses("bot entangled --width 9", 1, "even width");
}
