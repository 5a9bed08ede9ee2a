//! What an import does to a study that has people already.

use data::import::Import;
use data::study::{Action, Origin, SessionState};
use data::{Flow, Progress, Store};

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
    assert_eq!(
        lab.study()
            .log
            .iter()
            .filter(|entry| entry.action == Action::Import)
            .count(),
        21
    );
    assert_eq!((lab.values(), lab.study().sessions.len()), (before, 20));
}

#[test]
fn of_many_dropped_values_the_warnings_name_five_and_the_log_has_all() {
    let (mut here, mut there) = (thesis(), thesis());
    there.store =
        Store::open(&there.file("copy.sqlite", std::fs::read(here.path()).unwrap())).unwrap();
    let head = "code,score_classical,score_minimal_age,score_fixed_age,score_entangled,influence,strategy_details,feedback";
    here.accepts(format!("{head}\nA,1,1,1,1,a,a,a\n"), "");
    there.accepts(format!("{head}\nA,2,2,2,2,b,b,b\n"), "");
    let merged = here
        .store
        .merge(&[there.path()], &Progress::default())
        .unwrap();
    let study = here.study();
    for warnings in [
        merged.file_warnings(),
        study.doubts_about(&study.sessions[0]),
    ] {
        assert!(warnings.concat().contains("and 2 more"), "{warnings:?}");
    }
    assert_eq!(
        study
            .log
            .iter()
            .filter(|entry| entry.action == Action::Conflict)
            .count(),
        7
    );
}

#[test]
fn a_merge_names_values_that_were_imported_differently_and_backs_up_those_that_it_drops() {
    let (mut here, mut there) = (thesis(), thesis());
    there.store =
        Store::open(&there.file("copy.sqlite", std::fs::read(here.path()).unwrap())).unwrap();
    here.accepts(
        "code,score_classical,score_entangled,feedback\nA,100,0,Dull\nB,1,,\n",
        "",
    );
    there.accepts(
        "code,score_classical,score_entangled,feedback\nA,200,0,Fun\nB,,2,\n",
        "",
    );
    let (before, untouched) = (
        here.study(),
        here.file("untouched.sqlite", std::fs::read(here.path()).unwrap()),
    );
    let merges = [
        here.store
            .merge(&[there.path()], &Progress::default())
            .unwrap(),
        there
            .store
            .merge(&[untouched], &Progress::default())
            .unwrap(),
    ];
    assert_eq!(here.values(), there.values());
    for merged in merges {
        let [warning] = &merged.all_warnings()[..] else {
            panic!("{merged:?}")
        };
        assert!(
            warning.contains("A keeps feedback `Fun`, not `Dull`"),
            "{warning}"
        );
        assert!(
            warning.contains("A keeps score_classical `100`, not `200`"),
            "{warning}"
        );
        assert_eq!(merged.files[0].conflicts.len(), 2);
    }
    let [backup] = &data::backups::list(&here.path()).unwrap()[..] else {
        panic!("not one backup")
    };
    assert_eq!(
        Store::open(&backup.path).unwrap().study().unwrap().sessions,
        before.sessions
    );

    let about_a = |study: data::Study| {
        study
            .overview()
            .warnings
            .into_iter()
            .filter(|it| it.starts_with("A, "))
            .collect()
    };
    for warnings in [here.study(), there.study()].map(about_a) {
        let [warning]: [String; 1] = Vec::try_into(warnings).unwrap();
        assert!(
            warning.contains("feedback “Dull”") && warning.contains("score_classical “200”"),
            "{warning}"
        );
    }
    let checked =
        data::study::Mark::Checked.on(here.study().find(&code("A")).unwrap(), None, "a typo");
    here.store.apply(&checked.unwrap()).unwrap();
    let again = [
        there.path(),
        here.file("first.sqlite", std::fs::read(&backup.path).unwrap()),
    ];
    here.store.merge(&again, &Progress::default()).unwrap();
    let conflicts = |study: data::Study| {
        study
            .log
            .iter()
            .filter(|entry| entry.action == Action::Conflict)
            .count()
    };
    assert_eq!(
        (about_a(here.study()), conflicts(here.study())),
        (Vec::new(), 2)
    );
    here.store.withdraw(&code("A")).unwrap();
    assert_eq!(conflicts(here.study()), 0);
}

#[test]
fn a_stored_value_is_never_replaced_and_a_gap_is_filled() {
    let mut lab = thesis();
    lab.accepts("code,score_classical,feedback\nA 7,100,\n", "");
    lab.refuses(
        "code,score_classical\na7,200\nB,1\n",
        "",
        &["`200` here but `100` in the study"],
    );
    lab.accepts("code,score_classical,feedback\na7,,Fun\n", "");
    assert_eq!(lab.summary(), "A 7 feedback=Fun; A 7 score_classical=100");
    assert!(
        lab.accepts("code,feedback\n007,a\n7,b\n", "")
            .contains("007 and 7 are different people")
    );
}

#[test]
fn someone_who_withdrew_stays_out_and_the_log_does_not_name_them() {
    let mut lab = thesis();
    let file = [lab.file("zelda.csv", "code,feedback\nzelda,Fun\n")];
    lab.import(&file, "");
    lab.store.withdraw(&code("zelda")).unwrap();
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
        .run(&mut lab.store, &data::Progress::default())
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
            .run(&mut lab.store, &data::Progress::default())
            .unwrap()
            .problems[0]
            .text
            .contains("this is a real person")
    );
}

#[test]
fn a_played_session_takes_answers_once_finished_but_never_scores() {
    let mut lab = Lab::new(SHORT);
    let mut flow = lab.start("A");
    lab.save(&mut flow);
    lab.refuses(
        "code,remark_plain,score_plain\nA,Fun,100\n",
        "",
        &["not finished", "recordings alone"],
    );
    lab.finish(&mut flow);

    assert!(
        lab.accepts("code,remark_plain\nA,Fun\n", "")
            .contains("someone who played")
    );
    assert_eq!(
        (
            lab.session("A").origin,
            lab.session("A").answers["remark_plain"].to_string()
        ),
        (Origin::Played, "Fun".into())
    );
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
