//! A refusal of consent holds in any order of imports and merges.

use store::Store;
use study::{Flow, Hold, Progress};

use super::thesis;
use crate::lab::{Lab, SHORT, code};

const SURVEY: &str = "code,consent,feedback\nP01,yes,Fun\nZelda02,no,A secret\n";
const SCORES: &str = "code,score_classical\nP01,100\nZelda02,200\n";

fn counted(lab: &Lab) -> Vec<String> {
    let sessions = lab.study().sessions.into_iter();
    sessions
        .filter(|it| it.counts())
        .map(|it| it.code.to_string())
        .collect()
}

fn copy_of(lab: &Lab) -> Lab {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("copy.sqlite");
    std::fs::copy(lab.path(), &path).unwrap();
    Lab {
        store: Store::open(&path).unwrap(),
        folder,
    }
}

fn merge(into: &mut Lab, from: &Lab) {
    into.store
        .merge(&[from.path()], &Progress::default())
        .unwrap();
}

#[test]
fn later_scores_are_skipped_and_the_file_has_nothing_of_the_person() {
    let mut lab = thesis();
    lab.accepts(SURVEY, "");
    assert!(
        lab.accepts(SCORES, "")
            .contains("refused consent in an earlier import")
    );
    assert_eq!(lab.summary(), "P01 feedback=Fun; P01 score_classical=100");
    let bytes = std::fs::read(lab.path()).unwrap();
    let file = String::from_utf8_lossy(&bytes).to_lowercase();
    assert!(!file.contains("zelda") && !file.contains("secret"));
    lab.accepts(SURVEY, "");
    assert!(std::fs::read(lab.path()).unwrap() == bytes);
    lab.refuses(
        "code,score_classical\nZelda2,200\n",
        "",
        &["who refused consent"],
    );
    assert!(Flow::start(&lab.study(), code("zelda02"), false).is_err());
}

#[test]
fn earlier_scores_are_held_back_until_the_refusal_is_undone() {
    let mut lab = thesis();
    lab.accepts(SCORES, "");
    assert!(
        lab.accepts("code,consent\nZelda02,no\n", "")
            .contains("held back")
    );
    assert_eq!(lab.session("Zelda02").held_back, Some(Hold::RefusedCode));
    assert_eq!(counted(&lab), ["P01"]);
    lab.store.undo_import(None).unwrap();
    assert_eq!(counted(&lab), ["P01", "Zelda02"]);
}

#[test]
fn a_refusal_outlasts_a_restore_unless_it_was_undone() {
    let mut lab = thesis();
    lab.accepts(SCORES, "");
    let before = copy_of(&lab);
    let restore = |lab: &mut Lab| {
        lab.store = Store::open(&before.path()).unwrap();
        let path = lab.folder.path().join("study.sqlite");
        store::backups::restore(&path, &before.path()).unwrap();
        lab.store = Store::open(&path).unwrap();
    };
    lab.accepts("code,consent\nZelda02,no\n", "");
    restore(&mut lab);
    assert_eq!(counted(&lab), ["P01"]);
    lab.store.undo_import(None).unwrap();
    assert_eq!(counted(&lab), ["P01", "Zelda02"]);
    restore(&mut lab);
    assert_eq!(counted(&lab), ["P01", "Zelda02"]);
}

#[test]
fn a_refusal_and_its_undoing_reach_other_stations_in_either_direction() {
    let mut survey = thesis();
    let mut scores = copy_of(&survey);
    survey.accepts(SURVEY, "");
    scores.accepts(SCORES, "");
    let alone = copy_of(&scores);
    merge(&mut scores, &survey);
    merge(&mut survey, &alone);
    assert_eq!([counted(&survey), counted(&scores)], [["P01"]; 2]);

    let study = survey.study();
    let import = study
        .undoable_imports()
        .find(|it| it.detail.contains("refused"));
    survey
        .store
        .undo_import(Some(&import.unwrap().id.to_string()))
        .unwrap();
    merge(&mut survey, &scores);
    merge(&mut scores, &survey);
    assert_eq!(
        [counted(&survey), counted(&scores)],
        [["P01", "Zelda02"]; 2]
    );
}

#[test]
fn someone_who_consents_after_all_counts_once_the_facilitator_says_so() {
    let mut lab = thesis();
    lab.accepts(SURVEY, "");
    assert!(
        lab.accepts("code,consent,feedback\nZelda02,yes,Hard\n", "")
            .contains("held back")
    );
    assert_eq!(counted(&lab), ["P01"]);
    lab.store
        .rename(&code("Zelda02"), &code("Zelda02"))
        .unwrap();
    lab.accepts(SCORES, "");
    assert_eq!(counted(&lab), ["P01", "Zelda02"]);
    assert!(lab.summary().ends_with("Zelda02 score_classical=200"));
}

#[test]
fn a_refusal_follows_a_person_through_a_join_and_an_earlier_rename() {
    let mut lab = thesis();
    lab.accepts(
        "code,score_classical,feedback\nAnn,1,\nBob,,Fun\nCy,3,\n",
        "",
    );
    lab.store.rename(&code("Cy"), &code("Cyril")).unwrap();
    lab.accepts("code,consent\nBob,no\nCy,no\n", "");
    lab.store.join(&code("Ann"), &code("Bob")).unwrap();
    assert_eq!(counted(&lab), [""; 0]);
}

#[test]
fn someone_who_played_is_held_back_too() {
    let mut lab = Lab::new(SHORT);
    let mut flow = lab.start("A");
    lab.finish(&mut flow);
    lab.accepts("code,consent\nA,no\n", "");
    assert_eq!(lab.session("A").held_back, Some(Hold::RefusedCode));
}
