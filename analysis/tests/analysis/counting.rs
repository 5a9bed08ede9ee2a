use std::sync::Arc;

use analysis::{Comparison, Dataset, Error, Omission};
use recorder::EndReason;
use study::protocol::Answer;
use study::{Id, Origin, Revision, SessionState, Study};

use crate::studies::{add, empty, protocol};

pub(crate) fn revise(study: &mut Study, changes: &[(&str, &str)]) {
    let number = study.revision().number + 1;
    let protocol = Arc::new(protocol(changes));
    study.revisions.push(Revision {
        id: Id::fresh(),
        number,
        label: number.to_string(),
        protocol,
        ..*study.revision()
    });
}

fn scores(study: &Study) -> Vec<(String, usize, f64)> {
    let dataset = Dataset::unmeasured(study).unwrap();
    dataset
        .scores()
        .map(|(condition, numbers)| (condition.id.clone(), numbers.n, numbers.median))
        .collect()
}

fn reasons(study: &Study) -> Vec<&'static str> {
    Dataset::unmeasured(study)
        .unwrap()
        .left_out
        .iter()
        .map(|entry| entry.reason)
        .collect()
}

#[test]
fn a_study_without_results_says_why() {
    let mut study = empty(&protocol(&[]));
    add(&mut study, "A", &[]).state = SessionState::InProgress;
    assert!(matches!(
        Dataset::unmeasured(&study),
        Err(Error::NoFinishedSession)
    ));
    add(&mut study, "B", &[]).pilot = true;
    assert!(
        Dataset::unmeasured(&study)
            .unwrap_err()
            .to_string()
            .contains("(in progress: 1; pilot: 1)")
    );
}

#[test]
fn a_value_is_the_median_of_the_games_that_count() {
    let mut study = empty(&protocol(&[]));
    let games = &mut add(
        &mut study,
        "A",
        &[100, 900, 200, 400, 9000, 9000, 9000, 9000].map(|s| ("classical", s)),
    )
    .games;
    games[1].progress.end = Some(EndReason::Limit);
    games[4].practice = true;
    games[5].excluded = Some("phone rang".to_owned());
    games[6].superseded = true;
    games[7].progress.end = Some(EndReason::Stopped);
    let nearest = games[2].id;
    let value = Dataset::unmeasured(&study).unwrap().score().samples[0].values[0];
    assert_eq!(
        (value.value, value.count, value.game, value.at_limit),
        (300.0, 4, Some(nearest), true)
    );
    assert_eq!(
        reasons(&study),
        ["Excluded", "Replaced by a repeat", "Stopped early"]
    );
}

#[test]
fn simulated_people_count_only_until_a_real_one_begins() {
    let mut study = empty(&protocol(&[]));
    add(&mut study, "S", &[("classical", 100)]).origin = Origin::Simulated;
    add(&mut study, "P", &[("classical", 200)]).pilot = true;
    assert!(Dataset::unmeasured(&study).unwrap().simulated);
    assert_eq!(scores(&study), [("classical".to_owned(), 1, 100.0)]);
    add(&mut study, "R", &[("classical", 300)]);
    add(&mut study, "X", &[("classical", 400)]).excluded = Some("colleague".to_owned());
    assert!(!Dataset::unmeasured(&study).unwrap().simulated);
    assert_eq!(scores(&study), [("classical".to_owned(), 1, 300.0)]);
    assert_eq!(
        reasons(&study),
        ["Simulated, in a study of real people", "Pilot", "Excluded"]
    );
}

#[test]
fn only_the_condition_whose_rules_changed_is_split() {
    let mut study = empty(&protocol(&[]));
    add(&mut study, "A", &[("classical", 100), ("fixed_age", 10)]);
    revise(&mut study, &[("age = 3", "age = 5")]);
    add(&mut study, "B", &[("classical", 300), ("fixed_age", 20)]);
    let expected = [
        ("classical", 2, 200.0),
        ("fixed_age@1", 1, 10.0),
        ("fixed_age", 1, 20.0),
    ];
    assert_eq!(
        scores(&study),
        expected.map(|(id, n, median)| (id.to_owned(), n, median))
    );
    assert!(
        Dataset::unmeasured(&study).unwrap().notes[0].contains("The rules of Fixed age changed")
    );
}

#[test]
fn versions_are_compared_under_the_rules_that_most_people_had() {
    let mut study = empty(&protocol(&[]));
    add(&mut study, "A", &[("classical", 100), ("fixed_age", 10)]);
    add(&mut study, "B", &[("classical", 200), ("fixed_age", 30)]);
    revise(&mut study, &[("age = 3", "age = 5")]);
    add(&mut study, "C", &[("classical", 300), ("fixed_age", 20)]);
    let dataset = Dataset::unmeasured(&study).unwrap();
    let Comparison {
        compared,
        overall: friedman,
        pairs,
        ..
    } = analysis::Findings::in_full(&dataset, dataset.score(), None).comparison;
    assert_eq!(
        compared
            .iter()
            .map(|condition| &condition.id)
            .collect::<Vec<_>>(),
        ["classical", "fixed_age@1"]
    );
    assert_eq!(
        (friedman.n, friedman.left_out[0].reason),
        (2, Omission::OtherRules)
    );
    assert!(
        pairs
            .iter()
            .all(|pair| (&*pair.first.id, &*pair.second.id) != ("fixed_age@1", "fixed_age"))
    );
}

#[test]
fn answers_on_a_changed_scale_are_left_out_and_reworded_ones_are_noted() {
    let wider = ("max = 5", "max = 7");
    let reversed = (
        r#"["Never", "Rarely", "Monthly", "Weekly", "Daily"]"#,
        r#"["Daily", "Weekly", "Monthly", "Rarely", "Never"]"#,
    );
    for (change, item, kept) in [
        (wider, "enjoyment_entangled", false),
        (reversed, "game_frequency", false),
        (("Rarely", "Seldom"), "game_frequency", true),
    ] {
        let mut study = empty(&protocol(&[]));
        add(&mut study, "A", &[])
            .answers
            .insert(item.to_owned(), Answer::Number(2.0));
        revise(&mut study, &[change]);
        add(&mut study, "B", &[]);
        let dataset = Dataset::unmeasured(&study).unwrap();
        assert_eq!(
            (
                dataset.people[0].answers.contains_key(item),
                dataset.left_out.is_empty()
            ),
            (kept, kept),
            "{change:?}"
        );
        assert!(dataset.notes[0].starts_with(if kept { "The wording" } else { "The scale" }));
    }
}

#[test]
fn any_question_but_free_text_groups_people() {
    let number = (
        "kind = \"choice\"\noptions = [\"Never\", \"Rarely\", \"Monthly\", \"Weekly\", \"Daily\"]\nordered = true",
        "kind = \"number\"\nmin = 0\nmax = 99",
    );
    let mut study = empty(&protocol(&[number]));
    for hours in [1, 2, 3, 3, 5, 8, 13, 21, 34].into_iter().enumerate() {
        let answers = &mut add(&mut study, &format!("P{}", hours.0), &[]).answers;
        answers.insert("game_frequency".to_owned(), Answer::Number(hours.1.into()));
    }
    let dataset = Dataset::unmeasured(&study).unwrap();
    let labels = |id| {
        dataset
            .grouping(Some(id))
            .unwrap()
            .unwrap()
            .groups
            .iter()
            .map(|group| &*group.label)
            .collect::<Vec<_>>()
    };
    assert_eq!(labels("game_frequency"), ["1 to 3", "5 to 8", "13 to 34"]);
    assert_eq!(labels("changed_strategy"), ["Yes", "No"]);
    assert!(
        dataset
            .grouping(Some("feedback"))
            .unwrap_err()
            .to_string()
            .contains("quantum_familiarity")
    );
}
