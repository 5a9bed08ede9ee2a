//! Arms and scales. The expected numbers are R's, in `tests/cases/arms`.

use analysis::models::ContrastPlace;
use analysis::{
    Conclusion, Dataset, Dropouts, Filter, Question, Results, Verdict, conclusions, tables,
};
use study::protocol::Answer;
use study::{Id, Revision, Study};

use crate::reference::{Row, rows};
use crate::studies::{add, assigned, case_folder, experiment};

fn results(study: &Study) -> (Dataset, Results) {
    let dataset = Dataset::unmeasured(study).unwrap();
    let results = Results::new(&dataset, None);
    (dataset, results)
}

fn filtered(study: &Study, filter: &str) -> analysis::Result<Dataset> {
    Dataset::filtered(study, &Default::default(), &[filter.parse()?])
}

fn answer(study: &Study, question: Question, outcome: &str) -> Conclusion {
    let all = conclusions(&Dataset::unmeasured(study).unwrap());
    let mut rows = all
        .into_iter()
        .filter(|it| it.question == question && it.outcome == outcome);
    let row = rows.next().unwrap();
    assert_eq!(rows.next(), None);
    row
}

/// R's rows are among ours. Its optimiser stops at about four digits.
fn assert_has(ours: &[Row], file: &str, keys: &[&str]) {
    for expected in rows(&std::fs::read(case_folder("arms").join(file)).unwrap()) {
        let is_it = |row: &&Row| keys.iter().all(|&key| row[key] == expected[key]);
        let row = ours.iter().find(is_it).unwrap();
        for (column, cell) in &expected {
            if let Ok(number) = cell.parse::<f64>() {
                let error = (row[column].parse::<f64>().unwrap() - number).abs();
                assert!(
                    error <= 1e-4 * number.abs(),
                    "{column}: {row:?}, and R has {number}"
                );
            }
        }
    }
}

#[test]
fn the_arms_with_their_dropouts_and_strata_equal_r() {
    let (dataset, results) = results(&assigned(&experiment(&[])));
    let table = tables::csv(&tables::arms(&dataset, &results.arms).unwrap()).unwrap();
    assert_has(
        &rows(&table),
        "arms.csv",
        &["outcome", "term", "contrast", "condition"],
    );
    assert_eq!(
        (dataset.people.len(), dataset.as_assigned().people.len()),
        (54, 60)
    );
    let first: Vec<_> = results.conclusions[..2]
        .iter()
        .map(|it| (it.question, &*it.outcome, it.primary))
        .collect();
    assert_eq!(
        first,
        [
            (Question::Arms, "score", true),
            (Question::ArmsByCondition, "score", true)
        ]
    );
    // Nothing that was answered before the draw is compared between the arms.
    assert!(results.arms.iter().all(|it| it.outcome != "mood_before"));
}

#[test]
fn shared_data_has_the_dropouts_of_arms_and_so_equals_r_too() {
    let shared = assigned(&experiment(&[])).share(&study::Sharing::default());
    let (dataset, results) = results(&shared.unwrap().study);
    let table = tables::csv(&tables::arms(&dataset, &results.arms).unwrap()).unwrap();
    assert_has(
        &rows(&table),
        "arms.csv",
        &["outcome", "term", "contrast", "condition"],
    );
}

#[test]
fn alphas_and_gains_equal_r() {
    let (dataset, results) = results(&assigned(&experiment(&[])));
    let table = tables::csv(&tables::scales(&dataset, &results.scales).unwrap()).unwrap();
    assert_has(&rows(&table), "scales.csv", &["score", "arm"]);
}

#[test]
fn a_score_of_the_person_is_an_outcome_and_a_grouping_and_its_items_are_neither() {
    let study = assigned(&experiment(&[("[\"score\"]", "[\"mood_gain\"]")]));
    for question in [Question::Arms, Question::Gain, Question::Trend] {
        let found = answer(&study, question, "mood_gain");
        assert!(
            found.primary && found.verdict != Verdict::Untested,
            "{found:?}"
        );
    }
    let dataset = Dataset::unmeasured(&study).unwrap();
    let groups = &dataset
        .grouping(Some("mood_before"))
        .unwrap()
        .unwrap()
        .groups;
    assert!(
        groups
            .iter()
            .all(|it| it.label.len() <= "1.33 to 2.67".len()),
        "{groups:?}"
    );
    let background: Vec<_> = dataset
        .groupings
        .iter()
        .filter(|it| it.background)
        .map(|it| &it.id)
        .collect();
    assert_eq!(
        background,
        [
            "game_frequency",
            "tetris_familiarity",
            "quantum_familiarity",
            "changed_strategy"
        ]
    );
}

#[test]
fn conditions_that_only_some_arms_play_are_compared_between_people() {
    let study = assigned(&experiment(&[
        (
            "id = \"fixed_age\"",
            "id = \"fixed_age\"\narms = [\"text\", \"video\"]",
        ),
        (
            "id = \"entangled\"",
            "id = \"entangled\"\narms = [\"control\"]",
        ),
    ]));
    let (dataset, results) = results(&study);
    let compared = &results.of(dataset.score()).unwrap().comparison.compared;
    assert_eq!(
        compared.iter().map(|it| &it.id).collect::<Vec<_>>(),
        ["classical", "minimal_age"]
    );
    assert!(
        answer(&study, Question::Conditions, "score")
            .sentence
            .contains("leaves out Fixed age and Entangled")
    );
    let differences = results.arms[0].model.as_ref().unwrap().differences.iter();
    let own: Vec<_> = differences
        .filter(|it| matches!(it.place, ContrastPlace::Own(_)))
        .map(|it| it.arms)
        .collect();
    assert_eq!(own, [[0, 2], [1, 2]]);
    let one_arm = filtered(&study, "arm=control").unwrap();
    assert_eq!(
        one_arm
            .conditions
            .iter()
            .map(|it| &it.id)
            .collect::<Vec<_>>(),
        ["classical", "minimal_age", "entangled"]
    );
}

#[test]
fn arms_that_were_never_open_together_are_not_compared() {
    let mut study = assigned(&experiment(&[]));
    let later = Revision {
        id: Id::fresh(),
        number: 2,
        label: "2".to_owned(),
        protocol: experiment(&[(
            "id = \"video\"\nname = \"Video\"",
            "id = \"audio\"\nname = \"Audio\"",
        )])
        .into(),
        ..study.revision().clone()
    };
    for session in &mut study.sessions[30..] {
        session.revision = later.id;
        session.arm = session
            .arm
            .as_ref()
            .map(|arm| arm.replace("video", "audio"));
    }
    study.revisions.push(later);
    add(&mut study, "armless", &[("classical", 100)]);
    let (dataset, results) = results(&study);
    let ids = &dataset.arms.as_ref().unwrap().ids;
    let model = results.arms[0].model.as_ref().unwrap();
    let mut pairs: Vec<_> = model
        .differences
        .iter()
        .map(|it| it.arms.map(|arm| &*ids[arm]).join("-"))
        .collect();
    pairs.dedup();
    assert_eq!(
        pairs,
        [
            "text-audio",
            "text-control",
            "text-video",
            "audio-control",
            "control-video"
        ]
    );
    assert_eq!(model.people, 60);
}

#[test]
fn a_changed_scale_is_not_pooled_and_nor_is_its_gain() {
    let mut study = assigned(&experiment(&[]));
    let protocol = experiment(&[("reversed = [\"m3\"]", "")]).into();
    let later = Revision {
        id: Id::fresh(),
        protocol,
        ..study.revision().clone()
    };
    study.sessions[0].revision = later.id;
    study.revisions.push(later);
    study.apply_protocols();
    let dataset = Dataset::unmeasured(&study).unwrap();
    for id in ["mood_after", "mood_gain"] {
        assert_eq!(
            dataset.outcome(id).unwrap().samples[0].values.len(),
            1,
            "{id}"
        );
    }
}

#[test]
fn the_excluded_stay_out_and_the_results_stay_primary() {
    let mut study = assigned(&experiment(&[]));
    let dropout = study.sessions.iter().position(|it| !it.counts()).unwrap();
    for person in [0, dropout] {
        study.sessions[person]
            .answers
            .insert("attention".to_owned(), Answer::Number(5.0));
    }
    study.apply_protocols();
    let dataset = Dataset::unmeasured(&study).unwrap();
    assert_eq!(dataset.as_assigned().people.len(), 58);
    assert_eq!(Dropouts::new(&study, &dataset).people.len(), 5);
    assert!(answer(&study, Question::Arms, "score").primary);
}

#[test]
fn filters_take_an_arm_a_language_or_the_pilots() {
    let mut study = assigned(&experiment(&[]));
    study.sessions[0].language = Some("nl".to_owned());
    assert_eq!(
        filtered(&study, "arm!=Control")
            .unwrap()
            .as_assigned()
            .people
            .len(),
        40
    );
    assert_eq!(filtered(&study, "language=nl").unwrap().people.len(), 1);
    assert!(
        filtered(&study, "arm=audio")
            .unwrap_err()
            .to_string()
            .ends_with("text, video, control")
    );
    assert!(matches!(
        filtered(&study, "pilot=yes"),
        Err(analysis::Error::NoPilot)
    ));
    study.sessions[..3]
        .iter_mut()
        .for_each(|it| it.pilot = true);
    let pilots = Dataset::filtered(&study, &Default::default(), &[Filter::pilots()]).unwrap();
    assert_eq!(pilots.people.len(), 3);
    assert!(conclusions(&pilots).iter().all(|it| !it.primary));
}
