//! Numbers, labels and scales.

use super::thesis;

#[test]
fn a_thousands_mark_is_never_guessed() {
    let mut lab = thesis();
    lab.refuses(
        "code;score_classical\n1;1.200\n",
        "",
        &["`1.200` could be 1.2 or 1200", "decimal = \",\""],
    );
    lab.refuses(
        "code;score_classical\n1;1,200\n",
        "",
        &["`1,200` could be 1200 or 1.2"],
    );
    lab.refuses(
        "code;score_classical\n1;1.200\n",
        "decimal = '.'",
        &["is not a score"],
    );
    lab.refuses(
        "code;score_classical\n1;12,00,0\n2;-5\n3;inf\n4;1e99\n",
        "",
        &["row 2", "row 3", "row 4", "row 5"],
    );
    lab.accepts("code;score_classical\n1;1.200\n", "decimal = ','");
    assert!(
        lab.accepts("code;score_classical\n2;1,200\n3;800.0\n4;1'500\n", "")
            .contains("1,200 is 1200")
    );
    assert_eq!(
        lab.summary(),
        "1 score_classical=1200; 2 score_classical=1200; 3 score_classical=800; 4 score_classical=1500"
    );
}

#[test]
fn labels_are_read_in_their_usual_spellings_and_that_is_reported() {
    let mut lab = thesis();
    let table = "code,quantum_familiarity,changed_strategy\n1,Not at all familiar,TRUE\n2,Very,nein\n3,Slightly familiar (2), YES \n4,n/a,0\n";
    let notes = lab.accepts(table, "");
    assert!(
        notes.contains("`Very` read as `Very familiar`")
            && notes.contains("`n/a` read as no value"),
        "{notes}"
    );
    let expected = "1 changed_strategy=1; 1 quantum_familiarity=1; 2 changed_strategy=0; 2 quantum_familiarity=4; \
                    3 changed_strategy=1; 3 quantum_familiarity=2; 4 changed_strategy=0";
    assert_eq!(lab.summary(), expected);
    lab.refuses(
        "code,quantum_familiarity\n5,familiar\n6,3 or 4\n7,2.5\n",
        "",
        &["row 2", "row 3", "row 4"],
    );
}

#[test]
fn a_scale_that_is_numbered_otherwise_is_refused_and_the_offered_entry_settles_it() {
    let cases = [
        (
            "code,enjoyment_entangled,enjoyment_fixed_age\n1,0,2\n",
            "counts from 0",
            "1 enjoyment_entangled=1; 1 enjoyment_fixed_age=3",
        ),
        (
            "code,Enjoyment (0-4) Entangled\n1,2\n",
            "counts from 0",
            "1 enjoyment_entangled=3",
        ),
        (
            "code;Difficulty (1 = very hard, 5 = very easy) Entangled\n1;2\n",
            "the other way",
            "1 difficulty_entangled=4",
        ),
        (
            "code,changed_strategy\n1,2\n",
            "counts from 1",
            "1 changed_strategy=0",
        ),
        (
            "code,game_frequency\n1,1 - Daily\n",
            "means 5",
            "1 game_frequency=5",
        ),
        (
            "code,enjoyment_entangled,score_entangled\n1,0,0\n",
            "no value",
            "1 score_entangled=0",
        ),
    ];
    for (table, choice, expected) in cases {
        let mut lab = thesis();
        let preview = lab.refuses(table, "", &["row 2"]);
        let fix = preview.problems[0]
            .fixes
            .iter()
            .find(|fix| fix.label().contains(choice))
            .unwrap();
        lab.accepts(table, &fix.to_string());
        assert_eq!(lab.summary(), expected);
    }
}

#[test]
fn free_text_is_kept_but_for_the_guard_against_formulas() {
    let mut lab = thesis();
    lab.accepts("code,feedback\n1,'=1+1\n2,'tis fun\n3,N/A\n", "");
    assert_eq!(
        lab.summary(),
        "1 feedback==1+1; 2 feedback='tis fun; 3 feedback=N/A"
    );
}
