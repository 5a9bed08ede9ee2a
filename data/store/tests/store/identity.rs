//! Imported records and played sessions under one code: when they are one person, and how that is settled.

use import::{Import, Preview};
use study::{Action, Hold, Mark, Progress};

use crate::lab::{Lab, SHORT, code};

impl Lab {
    pub(crate) fn import_table(&mut self, table: &str, replace: bool) -> Preview {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("table.csv");
        std::fs::write(&file, table).unwrap();
        let import = Import {
            files: vec![file],
            replace,
            ..Import::default()
        };
        let preview = import.run(&mut self.store, &Progress::default()).unwrap();
        assert_eq!(preview.problems, []);
        preview
    }

    /// Each person, as in `1: remark_plain=Fun score_plain=100 (held)`.
    pub(crate) fn people(&self) -> Vec<String> {
        let person = |session: &study::Session| {
            let values = session
                .values()
                .into_iter()
                .map(|(field, value)| format!(" {field}={value}"));
            let held = if session.held_back.is_some() {
                " (held)"
            } else {
                ""
            };
            format!("{}:{}{held}", session.code, values.collect::<String>())
        };
        let mut people: Vec<_> = self.study().sessions.iter().map(person).collect();
        people.sort();
        people
    }
}

fn two_people_called_1() -> (Lab, Lab) {
    let mut main = Lab::new(SHORT);
    let mut other = main.station("Library");
    main.import_table("code,score_plain,remark_plain\n1,100,Dull\n", false);
    other.import_table("code,score_plain,remark_plain\n1,200,Fun\n", false);
    (main, other)
}

#[test]
fn a_withdrawal_spares_another_person_who_was_imported_under_the_code() {
    let (mut main, mut other) = two_people_called_1();
    main.withdraw("1");
    assert_eq!(other.merge(&[&main]).erased, 0);
    assert_eq!(
        other.people(),
        ["1: remark_plain=Fun score_plain=200 (held)"]
    );
    other.store.rename(&code("1"), &code("1b")).unwrap();
    assert_eq!(other.study().overview().counted, 1);
}

#[test]
fn two_people_under_one_code_stay_whole_until_one_is_renamed() {
    let (mut main, other) = two_people_called_1();
    let merged = main.merge(&[&other]);
    assert!(merged.warnings[0].contains("score_plain (`100` and `200`)"));
    assert_eq!(merged.files[0].conflicts.len(), 2);
    assert_eq!(
        main.people(),
        [
            "1: remark_plain=Dull score_plain=100 (held)",
            "1: remark_plain=Fun score_plain=200 (held)"
        ]
    );
    assert_eq!(main.study().overview().counted, 0);
    main.store
        .rename(&other.session("1").id.into(), &code("2"))
        .unwrap();
    assert_eq!(
        main.people(),
        [
            "1: remark_plain=Dull score_plain=100",
            "2: remark_plain=Fun score_plain=200"
        ]
    );
    // Both were told that code, so nothing more goes to either of them unasked.
    assert_eq!(
        main.import_table("code,fun_plain\n1,3\n", false)
            .tally
            .held_back,
        1
    );
    assert_eq!(main.people().len(), 3);
}

#[test]
fn a_join_keeps_the_first_ones_values_and_logs_the_others() {
    let (mut main, mut other) = two_people_called_1();
    other.import_table("code,fun_plain\n1,3\n", false);
    let ids = [&main, &other].map(|lab| lab.session("1").id.into());
    main.merge(&[&other]);
    assert_eq!(main.store.join(&ids[0], &ids[1]).unwrap().len(), 2);
    other.merge(&[&main]);
    for lab in [&main, &other] {
        assert_eq!(
            lab.people(),
            ["1: fun_plain=3 remark_plain=Dull score_plain=100"]
        );
        assert!(
            lab.study()
                .log
                .iter()
                .any(|entry| entry.detail == "score_plain “200” was set aside")
        );
    }
}

#[test]
fn a_survey_joins_those_who_played_elsewhere_in_either_order() {
    let mut main = Lab::new(SHORT);
    let mut other = main.station("Library");
    ["B001", "B002"]
        .into_iter()
        .for_each(|code| other.take_part(code));
    let mut merged_first = main.plain_copy();
    let survey = "code,remark_plain\nB001,Fun\nb002,Dull\n";
    main.import_table(survey, false);
    main.put_mark("B002", Mark::Excluded, "under age");
    main.merge(&[&other]);
    merged_first.merge(&[&other]);
    merged_first.import_table(survey, false);
    assert_eq!(main.people(), merged_first.people());
    assert_eq!(
        (
            main.session("B001").id,
            main.session("B002").excluded.is_some()
        ),
        (other.session("B001").id, true)
    );
    let rows: u32 = main
        .sql()
        .query_row("SELECT count(*) FROM sessions", [], |row| row.get(0))
        .unwrap();
    assert_eq!(rows, 2);
}

#[test]
fn whether_records_join_does_not_depend_on_which_came_first() {
    let mut main = Lab::new(SHORT);
    let mut labs = ["B", "C", "D"].map(|name| main.station(name));
    for (lab, table) in
        labs.iter_mut()
            .zip(["score_plain\n1,100", "fun_plain\n1,3", "score_plain\n1,200"])
    {
        lab.import_table(&format!("code,{table}\n"), false);
    }
    let merged = [[0, 1, 2], [2, 1, 0], [0, 2, 1]].map(|order| {
        let mut merged = main.plain_copy();
        order
            .into_iter()
            .for_each(|index| _ = merged.merge(&[&labs[index]]));
        assert_eq!(
            merged.people(),
            [
                "1: fun_plain=3 (held)",
                "1: score_plain=100 (held)",
                "1: score_plain=200 (held)"
            ]
        );
        merged.content()
    });
    assert!(merged[0] == merged[1] && merged[1] == merged[2]);
}

#[test]
fn a_mistyped_score_is_corrected_on_every_copy_and_an_undo_brings_it_back() {
    let mut main = Lab::new(SHORT);
    main.import_table("code,score_plain,fun_plain\nA,13000,3\n", false);
    let mut other = main.station("Library");
    let corrected = "code,score_plain,fun_plain\nA,1300,3\n";
    assert_eq!(main.import_table(corrected, true).tally.replaced, 1);
    let log = main.study().log;
    assert!(
        log.iter()
            .any(|it| it.action == Action::Replace
                && it.detail == "score_plain “13000” became “1300”")
    );
    main.merge(&[&other]);
    other.merge(&[&main]);
    assert_eq!(
        [main.people(), other.people()],
        [["A: fun_plain=3 score_plain=1300"]; 2]
    );

    main.store.undo_import(None).unwrap();
    main.merge(&[&other]);
    assert_eq!(main.people(), ["A: fun_plain=3 score_plain=13000"]);
    main.import_table(corrected, false);
    assert!(
        main.study()
            .sessions
            .iter()
            .all(|it| it.held_back == Some(Hold::SharedCode))
    );
    main.import_table(corrected, true);
    assert_eq!(main.people(), ["A: fun_plain=3 score_plain=1300"]);
}

#[test]
fn marks_outlast_the_undoing_of_the_import_that_began_a_person() {
    let mut lab = Lab::new(SHORT);
    lab.import_table("code,score_plain\nA,100\nB,200\n", false);
    let first = lab.study().find_import(None).unwrap().id.short();
    lab.import_table("code,fun_plain\nA,3\n", false);
    lab.put_mark("A", Mark::Excluded, "under age");
    lab.store.undo_import(Some(&first)).unwrap();
    assert_eq!(lab.people(), ["A: fun_plain=3"]);
    assert_eq!(lab.session("A").excluded.as_deref(), Some("under age"));
    // The backups still have B.
    assert!(lab.withdraw("B").erasure.only_in_backups);
}

#[test]
fn someone_who_was_renamed_and_withdrew_stays_out_under_the_old_code() {
    let mut lab = Lab::new(SHORT);
    let survey = "code,remark_plain\nold,Fun\n";
    lab.import_table(survey, false);
    lab.store.rename(&code("old"), &code("new")).unwrap();
    assert_eq!(lab.import_table(survey, false).tally.unchanged, 1);
    assert!(study::Flow::start(&lab.study(), code("old"), false).is_err());
    lab.withdraw("new");
    assert_eq!(lab.import_table(survey, false).tally.withdrawn, 1);
    assert_eq!(lab.people(), [""; 0]);
}

#[test]
fn additions_to_someone_who_was_renamed_elsewhere_are_held_back_as_one() {
    let mut main = Lab::new(SHORT);
    main.take_part("old");
    let mut other = main.station("Library");
    other.store.rename(&code("old"), &code("new")).unwrap();
    main.import_table("code,remark_plain\nold,Fnu\n", false);
    main.import_table("code,remark_plain\nold,Fun\n", true);
    main.merge(&[&other]);
    assert_eq!(main.people()[1..], ["old: remark_plain=Fun (held)"]);
}
