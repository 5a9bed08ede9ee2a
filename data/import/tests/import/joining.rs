//! What an import does to a study that has people already.

use import::Import;
use store::Store;
use study::{Flow, Origin, Progress, SessionState};

use super::{sample, thesis};
use crate::lab::{Lab, SHORT, code};

#[test]
fn importing_again_changes_no_byte() {
    let mut lab = thesis();
    lab.import(&[sample("clean.csv")], "");
    let before = std::fs::read(lab.path()).unwrap();
    assert_eq!(
        lab.import(&[sample("clean.csv"), sample("qualtrics.csv")], "")
            .tally
            .unchanged,
        20
    );
    assert!(std::fs::read(lab.path()).unwrap() == before);
    let verdict = lab.store.verify(&Progress::default()).unwrap();
    assert_eq!((verdict.imported, verdict.failures.len()), (80, 0));
}

#[test]
fn two_copies_that_import_the_same_file_merge_into_one() {
    let mut lab = thesis();
    let copy = lab.file("copy.sqlite", std::fs::read(lab.path()).unwrap());
    let import = Import {
        files: vec![sample("clean.csv")],
        ..Import::default()
    };
    import.run(&mut lab.store, &Progress::default()).unwrap();
    import
        .run(&mut Store::open(&copy).unwrap(), &Progress::default())
        .unwrap();
    let before = lab.values();
    let merged = lab.store.merge(&[copy], &Progress::default()).unwrap();
    assert_eq!(
        (
            merged.files[0].added,
            merged.files[0].games,
            merged.warnings.len()
        ),
        (0, 0, 0)
    );
    assert_eq!(merged.all_warnings(), [""; 0]);

    assert_eq!((lab.values(), lab.study().sessions.len()), (before, 20));
}

#[test]
fn a_gap_is_filled_and_a_value_that_differs_is_held_back_beside_the_stored_one() {
    let mut lab = thesis();
    lab.accepts("code,score_classical,feedback\nA 7,100,\n", "");
    lab.accepts("code,score_classical,feedback\na7,,Fun\n", "");
    assert_eq!(lab.summary(), "A 7 feedback=Fun; A 7 score_classical=100");
    assert!(
        lab.accepts("code,score_classical\na7,200\n", "")
            .contains("`200` here but `100` in the study")
    );
    assert_eq!(
        lab.summary(),
        "A 7 feedback=Fun; A 7 score_classical=100; a7 score_classical=200"
    );
    assert_eq!(lab.study().overview().counted, 0);
}

#[test]
fn someone_who_withdrew_stays_out_and_the_log_does_not_name_them() {
    let mut lab = thesis();
    let file = [lab.file("zelda.csv", "code,feedback\nzelda,Fun\n")];
    lab.import(&file, "");
    lab.store
        .withdraw(&code("zelda"), &study::Progress::default())
        .unwrap();
    let before = lab.study();
    assert!(
        before
            .log
            .iter()
            .all(|entry| !entry.detail.contains("zelda"))
    );
    let preview = lab.import(&file, "");
    assert!(preview.problems.is_empty() && preview.notes[0].text.contains("has withdrawn"));
    assert_eq!(lab.study(), before);
}

#[test]
fn real_and_simulated_people_never_blur() {
    let mut lab = thesis();
    let mut invented = Import {
        files: vec![lab.file("a.csv", "code,feedback\nA,Fun\n")],
        simulated: true,
        ..Import::default()
    };
    invented
        .run(&mut lab.store, &study::Progress::default())
        .unwrap();
    lab.refuses(
        "code,score_classical\nA,100\n",
        "",
        &["same code for a simulated one"],
    );
    lab.refuses(
        "code,origin,feedback\nB,,Fun\n",
        "",
        &["an empty cell is none of played"],
    );
    assert!(
        lab.accepts("code,origin,feedback\nB,simulated,Fun\nC,played,Fun\n", "")
            .contains("leave out the simulated")
    );
    assert_eq!(
        ["A", "B", "C"].map(|code| lab.session(code).origin),
        [Origin::Simulated, Origin::Simulated, Origin::Imported]
    );
    invented.files = vec![lab.file("d.csv", "code,origin,feedback\nD,played,Fun\n")];
    assert!(
        invented
            .run(&mut lab.store, &study::Progress::default())
            .unwrap()
            .problems[0]
            .text
            .contains("this is a real person")
    );
}

#[test]
fn a_played_session_takes_answers_but_never_scores() {
    let mut lab = Lab::new(SHORT);
    let mut flow = lab.start("A");
    lab.save(&mut flow);
    assert!(
        lab.accepts("code,remark_plain\nA,Fun\n", "")
            .contains("someone who played")
    );
    lab.finish(&mut flow);
    let session = lab.session("A");
    assert_eq!(
        (session.origin, session.answers["remark_plain"].to_string()),
        (Origin::Played, "Fun".into())
    );

    assert!(
        lab.accepts("code,score_plain\nA,12345\n", "")
            .contains("held back")
    );
    let other = lab
        .study()
        .sessions
        .into_iter()
        .find(|it| it.id != session.id)
        .unwrap();
    lab.store
        .join(&other.id.into(), &session.id.into())
        .unwrap();
    assert_eq!(lab.session("A").values(), session.values());
}

#[test]
fn marks_and_medians_of_an_export_come_back() {
    let mut lab = Lab::new(&crate::lab::edited("limit = { rounds = 12 }", "games = 2"));
    let table = "participant,origin,state,pilot,excluded,exclusion_reason,score_aged,score_aged@1\n\
                 A,played,finished,0,0,,150.5,\nB,played,finished,1,0,,1,\nC,played,finished,0,1,asleep,1,\n\
                 D,played,in_progress,0,0,,1,\nE,played,no_show,0,0,,,\nF,played,abandoned,0,0,,,7\n";
    assert!(lab.accepts(table, "").contains("under other rules"));
    let study = lab.study();
    assert_eq!(
        study
            .sessions
            .iter()
            .filter(|it| it.counts())
            .map(|it| it.code.as_str())
            .collect::<Vec<_>>(),
        ["A"]
    );
    assert!(
        lab.summary().starts_with("A score_aged=150+151;") && lab.session("F").games.is_empty()
    );
    assert_eq!(
        (
            lab.session("C").excluded.unwrap().as_str(),
            lab.session("E").state
        ),
        ("asleep", SessionState::NoShow)
    );
    assert!(Flow::resume(&study, &lab.session("D")).is_err());
    lab.accepts(table, "");
    assert_eq!(lab.study(), study);
}

#[test]
fn someone_whom_an_export_holds_back_does_not_count_in_another_study() {
    let mut lab = Lab::new(&crate::lab::edited("limit = { rounds = 12 }", "games = 2"));
    let hold = study::Hold::RefusedCode.label();
    let table = format!(
        "participant,left_out,pilot,excluded,score_aged\nA,,0,0,1\nB,{hold},0,0,2\nC,Pilot,1,0,3\n"
    );
    lab.accepts(&table, "");
    let reasons = ["A", "B", "C"].map(|code| lab.session(code).excluded);
    assert_eq!(reasons, [None, Some(hold.to_owned()), None]);
    let study = lab.study();
    lab.accepts(&table, "");
    assert_eq!(lab.study(), study);
}

#[test]
fn someone_who_played_keeps_the_language_and_the_arm_of_their_session() {
    let mut lab = Lab::new(include_str!("../habits/experiment/protocol.toml"));
    let mut flow = lab.start("A");
    flow.consent(true);
    lab.save(&mut flow);
    lab.accepts("code,language,calm\nA,nl,2\n", "");
    let session = lab.session("A");
    assert_eq!(
        (session.language.as_deref(), session.held_back),
        (Some("en"), None)
    );
    assert!(
        lab.accepts("code,arm\nA,control\n", "")
            .contains("held back")
    );
}
