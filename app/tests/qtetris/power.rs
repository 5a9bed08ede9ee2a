//! Power, on the command line and in its tab.

use std::fs;

use qtetris::window::Launch;
use study::protocol::Template;

use crate::cli::Folder;
use crate::user::{User, study_in};

const QUICK: &str = "power --simulations 400 --max-participants 80";

#[test]
fn power_gives_the_same_curve_on_any_number_of_threads_and_saves_it() {
    let folder = Folder::new();
    let line = format!("{QUICK} --effect 0.3 --conditions 1 --groups 6:6:4:2:2 --json");
    let json = folder.json(&format!("{line} --figure curve.svg"));
    let alone = folder
        .command(&line)
        .env("RAYON_NUM_THREADS", "1")
        .output()
        .unwrap()
        .stdout;
    assert_eq!(
        json,
        serde_json::from_slice::<serde_json::Value>(&alone).unwrap()
    );
    // A tau-b of 0.3 in these groups is a correlation of about 0.4, which takes 47 people by Fisher's z.
    let needed = json["curves"][0]["needed"].as_u64().unwrap();
    assert!((42..60).contains(&needed), "{needed}");
    assert!(
        folder
            .done(line.trim_end_matches("--json"))
            .starts_with(&format!("About {needed} participants"))
    );
    assert!(
        fs::read_to_string(folder.0.path().join("curve.svg"))
            .unwrap()
            .contains("6:6:4:2:2")
    );
}

#[test]
fn power_refuses_what_it_cannot_simulate() {
    let folder = Folder::new();
    folder.done("new study.sqlite --template thesis");
    for (options, status, hint) in [
        ("--effect NaN", 1, "from -0.99 to 0.99"),
        ("--effect 0.9 --groups 1:1", 1, "beyond 0.7"),
        ("--groups 5:0", 1, "two groups"),
        ("--groups 5:-1", 1, "group's size"),
        ("--groups many", 1, "6:6:4:2:2"),
        ("--for conditions --conditions 1", 1, "at least two"),
        ("--outcome joy", 1, "enjoyment"),
        ("--by feedback", 1, "ordered answers"),
        ("--conditions 1 --figure curve.pdf", 1, ".svg or .png"),
        ("--pilot pilots", 2, "STUDY"),
        ("study.sqlite --pilot results", 1, "no finished session"),
    ] {
        folder.refuses(&format!("{QUICK} {options}"), status, hint);
    }
}

#[test]
fn the_power_tab_answers_explains_a_mistake_and_saves_its_figure() {
    let folder = tempfile::tempdir().unwrap();
    let path = study_in(folder.path(), &Template::Thesis.protocol());
    let mut user = User::new(folder.path(), Launch::Study(path));
    user.press("Power");
    user.see("chance of finding a trend in at least one condition");
    user.press("Conditions differ");
    user.see("Simulate again");
    user.press("Save figure");
    user.press("Save");
    user.see("The figure is in");
    assert!(
        fs::read_to_string(folder.path().join("power-trend.svg"))
            .unwrap()
            .contains("Kruskal-Wallis")
    );
    user.fill("Planned participants", "many");
    user.press("Simulate");
    user.see("as a whole number");
}

#[test]
fn an_experiment_plans_enough_people_for_both_questions_on_its_arms() {
    let folder = Folder::new();
    folder.done("new study.sqlite --template experiment");
    for (aim, goal) in [
        ("", "arms"),
        ("--for arms-by-condition", "arms_by_condition"),
    ] {
        let json = folder.json(&format!(
            "power study.sqlite --max-participants 10 --json {aim}"
        ));
        assert_eq!(json["curves"][0]["goal"], goal);
        assert!(
            json["curves"][0]["power"].as_f64().unwrap() >= 0.8,
            "{json}"
        );
    }
}
