//! Revising the protocol of a study.

use store::Revised;
use study::protocol::Template;
use study::{Action, Flow, Protocol};

use crate::lab::{Lab, code};

fn lab() -> Lab {
    Lab::new(&Template::Thesis.text())
}

fn revise(lab: &mut Lab, from: &str, to: &str) -> Revised {
    let text = lab.study().protocol().text.clone();
    assert!(text.contains(from), "{from}");
    lab.store
        .revise(&Protocol::parse(&text.replacen(from, to, 1)).unwrap())
        .unwrap()
}

fn labels(lab: &Lab) -> Vec<String> {
    lab.study()
        .revisions
        .into_iter()
        .map(|revision| revision.label)
        .collect()
}

fn admit(lab: &mut Lab, name: &str, pilot: bool) {
    let mut flow = Flow::start(&lab.study(), code(name), pilot).unwrap();
    flow.consent(true);
    lab.save(&mut flow);
}

#[test]
fn an_unused_revision_keeps_its_number_but_never_its_uuid() {
    let mut lab = lab();
    let before = lab.study();
    revise(&mut lab, "format = 1", "format = 1");
    assert_eq!(lab.study(), before);
    assert!(revise(&mut lab, "age = 3", "age = 4").warnings.is_empty());
    assert_eq!(labels(&lab), ["1"]);
    assert_ne!(lab.study().revision().id, before.revision().id);
    assert_eq!(lab.study().log.last().unwrap().action, Action::Revise);
}

#[test]
fn a_session_keeps_the_revision_that_it_ran_under() {
    let mut lab = lab();
    admit(&mut lab, "pilot", true);
    revise(&mut lab, "replication\"", "second\"");
    revise(&mut lab, "second\"", "third\"");
    assert_eq!(labels(&lab), ["1", "2"]);
    let resumed = Flow::resume(&lab.study(), &lab.session("pilot")).unwrap();
    assert_eq!(resumed.protocol().title, "Quantum Tetris replication");
    assert_eq!(lab.start("new").protocol().title, "Quantum Tetris third");
}

#[test]
fn a_revision_that_a_station_may_hold_is_kept() {
    let mut lab = lab();
    let sql = "INSERT INTO stations (uuid, name, prefix, first_row) VALUES (?, 'second', 'B', 1)";
    lab.sql()
        .execute(sql, [study::Id::fresh().to_string()])
        .unwrap();
    revise(&mut lab, "age = 3", "age = 4");
    assert_eq!(labels(&lab), ["1", "2"]);
}

#[test]
fn a_session_that_starts_during_an_edit_is_saved_under_what_it_showed() {
    let mut lab = lab();
    let mut flow = lab.start("early");
    revise(&mut lab, "replication\"", "second\"");
    lab.save(&mut flow);
    assert_eq!(
        lab.study()
            .revision_of(&lab.session("early"))
            .protocol
            .title,
        "Quantum Tetris replication"
    );
    assert_eq!(lab.study().protocol().title, "Quantum Tetris second");
}

#[test]
fn edits_that_would_muddle_the_data_draw_a_warning() {
    for (from, to, warning) in [
        (
            "is voluntary",
            "is paid",
            Some("consent is still version 1"),
        ),
        (
            "the person who ran",
            "someone who saw",
            Some("consent is still version 1"),
        ),
        ("age = 3", "age = 4", Some("will be analysed apart")),
        (
            "codes = [1, 0]",
            "codes = [1, 2]",
            Some("question changed_strategy"),
        ),
        ("max = 5", "max = 7", Some("question enjoyment")),
        ("[\"score\"]", "[\"rows\"]", Some("primary outcomes")),
        ("version = \"1\"", "version = \"2\"", None),
        ("target_participants = 20", "target_participants = 24", None),
        (
            "target_participants = 20",
            "target_participants = 10",
            Some("stopped short"),
        ),
    ] {
        let mut lab = lab();
        admit(&mut lab, "real", false);
        let warnings = revise(&mut lab, from, to).warnings;
        assert_eq!(
            warnings.len(),
            usize::from(warning.is_some()),
            "{to}: {warnings:?}"
        );
        assert!(
            warning.is_none_or(|warning| warnings[0].contains(warning)),
            "{warnings:?}"
        );
        assert!(
            warning.is_none_or(|warning| lab.study().log.last().unwrap().detail.contains(warning))
        );
    }
}

#[test]
fn a_pilot_leaves_the_primary_outcomes_open() {
    let mut lab = lab();
    admit(&mut lab, "pilot", true);
    assert!(
        revise(&mut lab, "[\"score\"]", "[\"rows\"]")
            .warnings
            .is_empty()
    );
}
