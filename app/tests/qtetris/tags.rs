//! Themes and filters on the command line.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use store::Store;
use study::protocol::Answer;
use study::{Change, Id, Origin, Session, Time};

use crate::cli::Folder;

/// Adds finished people, each with a code and an answer to `feedback`.
pub(crate) fn add_feedback(path: &Path, people: &[(&str, &str)]) {
    let mut store = Store::open(path).unwrap();
    let study = store.study().unwrap();
    for (code, text) in people {
        let session = Id::fresh();
        let at = Time::now();
        let answer = Some(Answer::Text((*text).to_owned()));
        let new = Session::new(
            session,
            code.parse().unwrap(),
            Origin::Imported,
            study.station.id,
            study.revision().id,
            at,
        );
        let answer = Change::Answer {
            session,
            item: "feedback".to_owned(),
            answer,
            at,
        };
        store
            .apply(&[
                Change::Session(Box::new(new)),
                answer,
                Change::Finish { session, at },
            ])
            .unwrap();
    }
}

fn folder() -> Folder {
    let folder = Folder::new();
    folder.done("new s.sqlite --template thesis");
    let people = [
        ("P1", "Fun"),
        ("P2", "Hard but fun"),
        ("P3", "Hard"),
        ("P4", "Hm"),
        ("P5", " "),
    ];
    add_feedback(&folder.0.path().join("s.sqlite"), &people);
    folder
}

fn themes(folder: &Folder, study: &str) -> Value {
    folder.json(&format!("tag list {study} feedback --json"))["questions"][0]["themes"].clone()
}

fn share(theme: &str, count: usize, share: f64) -> Value {
    json!({ "theme": theme, "count": count, "share": share })
}

#[test]
fn shares_are_of_those_who_answered_and_tags_can_be_undone_and_renamed() {
    let folder = folder();
    folder.done("tag add s.sqlite feedback fun P1");
    folder.done("tag add s.sqlite feedback FUN P1 P2 P4");
    folder.done("tag add s.sqlite feedback hard P2 P3");
    folder.done("tag remove s.sqlite feedback Fun P4");
    folder.done("tag rename s.sqlite feedback hard Hard");
    folder.refuses(
        "tag add s.sqlite feedback fun P3 P5",
        1,
        "P5 wrote no answer",
    );
    folder.refuses("tag add s.sqlite difficulty fun P3", 1, "strategy_details");
    folder.refuses("tag remove s.sqlite feedback fun P3", 1, "does not have");
    folder.refuses(
        "tag rename s.sqlite feedback dull fun",
        1,
        "no answer to `feedback`",
    );
    folder.refuses(
        &format!("tag add s.sqlite feedback {} P1", "x".repeat(61)),
        2,
        "1 to 60",
    );
    assert_eq!(
        themes(&folder, "s.sqlite"),
        json!([share("Hard", 2, 0.5), share("fun", 2, 0.5)])
    );
    folder.done("tag rename s.sqlite feedback hard fun");
    assert_eq!(themes(&folder, "s.sqlite"), json!([share("fun", 3, 0.75)]));
    assert!(
        folder
            .done("tag list s.sqlite")
            .contains("feedback: 4 answers, 1 without a theme")
    );
}

#[test]
fn tags_merge_are_exported_unless_shared_and_go_with_a_withdrawal() {
    let folder = folder();
    folder.done("backup s.sqlite copy.sqlite");
    folder.done("tag add s.sqlite feedback fun P1");
    folder.done("tag add copy.sqlite feedback zebrafish P3");
    folder.run("merge s.sqlite copy.sqlite", 0);
    assert_eq!(
        themes(&folder, "s.sqlite"),
        json!([share("fun", 1, 0.25), share("zebrafish", 1, 0.25)])
    );
    let read = |name: &str| {
        String::from_utf8_lossy(&fs::read(folder.0.path().join(name)).unwrap()).into_owned()
    };
    folder.done("export s.sqlite --out all");
    folder.done("export s.sqlite --out shared --share");
    assert!(
        read("all/themes.csv")
            .lines()
            .any(|row| row.starts_with("P3,") && row.ends_with(",feedback,zebrafish"))
    );
    assert_eq!(read("shared/themes.csv").lines().count(), 1);
    folder.run("withdraw s.sqlite P3 --yes", 0);
    assert!(!read("s.sqlite").contains("zebrafish"));
}

#[test]
fn a_filtered_report_says_so_on_the_page_and_every_figure() {
    let folder = Folder::with_study();
    folder.refuses(
        "report study.sqlite --out r --where origin=played",
        1,
        "Nobody is left",
    );
    folder.done("report study.sqlite --out r --where origin=simulated");
    let out = folder.0.path().join("r");
    let figures = out
        .join("figures")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let figures: Vec<_> = figures
        .filter(|path| path.extension().unwrap() == "svg")
        .collect();
    assert!(!figures.is_empty());
    for path in figures
        .into_iter()
        .chain([out.join("report.html"), out.join("tables/filter.txt")])
    {
        let words = "Exploratory, filtered to 1 of 1 participant: Origin is simulated.";
        assert!(
            fs::read_to_string(&path).unwrap().contains(words),
            "{}",
            path.display()
        );
    }
}
