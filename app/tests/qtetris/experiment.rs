//! Building an experiment in the forms, and taking part in one.

use std::sync::Arc;

use egui::{Event, Key, Modifiers, PointerButton};
use egui_kittest::kittest::Queryable;
use qtetris::window::Launch;
use study::protocol::{Answer, Consequence};
use study::{Protocol, SessionState};

use crate::protocol::{editor, press};
use crate::session::run;
use crate::user::{User, study_in};

const EXPERIMENT: &str = include_str!("../../../data/store/tests/store/experiment.toml");

/// The protocol that the editor saves.
fn saved(user: &mut User, path: &std::path::Path) -> Arc<Protocol> {
    user.press("Save");
    user.until("the save", |user| !user.sees("not saved"));
    Arc::clone(user.stored(path, |_| true).protocol())
}

#[test]
fn an_experiment_is_built_from_the_forms() {
    let (_folder, path, mut user) = editor();
    press(
        &mut user,
        &[
            "Experiment",
            "Assign people to arms at random",
            "Quantum familiarity",
            "Add a visit",
        ],
    );
    press(&mut user, &["Questions", "Add a page to read", "Control"]);
    user.fill("Least reading time in seconds", "20");
    press(&mut user, &["Add a page of questions", "Edit Question 1"]);
    user.fill("Text of option 1", "Red\r\nGreen\r\nBlue\r\n");
    press(
        &mut user,
        &[
            "Yes, kept silent",
            "Green",
            "Duplicate Question 1",
            "Ask these questions again later",
        ],
    );
    press(
        &mut user,
        &[
            "Edit More questions, again (at the end)",
            "Visit 2",
            "Add a scale",
            "Their sum",
        ],
    );
    press(
        &mut user,
        &[
            "Edit About you (at the start)",
            "Add a question",
            "Number",
            "Screening",
        ],
    );
    user.fill("Least that passes", "18");
    press(&mut user, &["Languages", "Add Nederlands"]);
    user.fill("About you", "Over u");

    let protocol = saved(&mut user, &path);
    let page = protocol
        .questionnaires
        .iter()
        .find(|it| it.seconds == 20)
        .unwrap();
    assert_eq!(
        (&page.audience.arms[..], protocol.stratify_by.as_deref()),
        (&["treatment".to_owned()][..], Some("quantum_familiarity"))
    );
    let again = protocol.item("question_2_after").unwrap();
    let labels: Vec<_> = again
        .question
        .domain
        .levels()
        .iter()
        .map(|it| it.label.as_str())
        .collect();
    assert_eq!(
        (labels, again.question.correct, again.visit),
        (vec!["Red", "Green", "Blue"], Some(2), 2)
    );
    assert_eq!(
        protocol
            .item("scale_1_gain")
            .unwrap()
            .question
            .domain
            .range(),
        Some((-2.0, 2.0))
    );
    let age = &protocol.item("question_3").unwrap().question;
    assert_eq!(age.consequence(), Some(Consequence::ScreenOut));
    assert_eq!(
        [17.0, 18.0].map(|it| age.expects(&Answer::Number(it))),
        [false, true]
    );
    assert_eq!(
        protocol.translations[0].protocol.questionnaires[0].title,
        "Over u"
    );
}

#[test]
fn tab_goes_from_option_to_option_and_each_edit_is_one_step_to_undo() {
    let (_folder, _path, mut user) = editor();
    press(
        &mut user,
        &["Questions", "Add a page of questions", "Edit Question 1"],
    );
    user.fill("Text of option 1", "Never");
    user.key(Key::Tab);
    assert!(user.harness.get_by_label("Text of option 2").is_focused());
    press(
        &mut user,
        &["Add another option", "Add another option", "Undo"],
    );
    assert!(user.sees("Text of option 3") && !user.sees("Text of option 4"));
    press(&mut user, &["Undo", "Redo", "Redo"]);
    assert!(user.sees("Text of option 4"));
}

#[test]
fn a_mistake_is_shown_at_its_field_and_in_its_words() {
    let (_folder, _path, mut user) = editor();
    press(&mut user, &["Conditions", "Edit Fixed age"]);
    user.fill("Games that count", "0");
    press(&mut user, &["Close Fixed age", "Study", "Show the field"]);
    user.see("“Games that count” is 0");
    assert!(!user.texts().iter().any(|text| text.starts_with("Line ")));
}

fn answer_up_to_the_age(user: &mut User, age: &str) {
    press(
        user,
        &["I agree to take part", "Some", "Laptop", "Continue"],
    );
    user.fill("How old?", age);
    user.press("Continue");
}

#[test]
fn someone_is_screened_out_politely() {
    let folder = tempfile::tempdir().unwrap();
    let path = study_in(folder.path(), &Protocol::parse(EXPERIMENT).unwrap());
    let mut user = run(folder.path(), &path, "007");
    answer_up_to_the_age(&mut user, "17");
    user.see("Your answers are not kept");
    let study = user.stored(&path, |study| {
        study
            .sessions
            .iter()
            .any(|it| it.state == SessionState::ScreenedOut)
    });
    assert!(study.sessions[0].answers.is_empty());
}

#[test]
fn a_visit_shows_neither_arm_nor_codes_and_ends_with_the_days_of_the_next() {
    let folder = tempfile::tempdir().unwrap();
    let text = EXPERIMENT.replace("arms = [\"hint\"]\nseconds", "seconds");
    let path = study_in(folder.path(), &Protocol::parse(&text).unwrap());
    let mut user = run(folder.path(), &path, "007");
    user.see("A study of play");
    answer_up_to_the_age(&mut user, "30");
    press(&mut user, &["Green", "Up", "Continue"]);
    user.see("You can go on in 10 s.");
    assert!(user.sees("It is green.") && !user.sees("Continue") && !user.sees("Does a hint help?"));
    user.wait(10_500);
    for _ in 0..2 {
        while !user.sees("Start") {
            user.press("Continue");
        }
        user.press("Start");
        user.drop_pieces(1);
        user.wait(1500);
        user.press("Continue");
        if user.sees("How hard?") {
            user.tab_to("How hard? Easy – Hard");
            user.key(Key::End);
            user.key(Key::ArrowLeft);
            user.press("Continue");
        }
    }
    press(&mut user, &["Choose Rarely.: 2 Rarely", "Continue"]);
    user.see("Please come back between");
    let study = user.stored(&path, |study| {
        study.sessions[0].state == SessionState::Waiting
    });
    let session = &study.sessions[0];
    assert_eq!(
        ["effort_a", "awake", "quiz"].map(|it| session.answers[it].number()),
        [95.0, 20.0, 2.0].map(Some)
    );
    assert_eq!(session.steps[4].ms, Some(10_500));
    drop(user);

    let mut user = User::new(folder.path(), Launch::Study(path));
    user.see("Return visits");
    press(&mut user, &["Run a participant"]);
    user.fill("Participant code", "007");
    user.press("Start visit 2 anyway");
    user.see("Step 1 of");
}

#[test]
fn a_participant_chooses_a_language_on_the_first_page() {
    let folder = tempfile::tempdir().unwrap();
    let path = study_in(folder.path(), &Protocol::parse(EXPERIMENT).unwrap());
    let mut user = run(folder.path(), &path, "007");
    user.press("Nederlands");
    user.see("Welkom");
    user.press(&study::protocol::built_in("nl").unwrap()["consent_agree"]);
    user.see("Natuurkunde?");
    assert!(!user.sees("Nederlands"));
}

#[test]
fn larger_text_can_be_asked_for_again_without_moving_the_mouse() {
    let folder = tempfile::tempdir().unwrap();
    let path = study_in(folder.path(), &Protocol::parse(EXPERIMENT).unwrap());
    let mut user = run(folder.path(), &path, "007");
    user.see("Larger text");
    let pos = user.harness.get_by_label("Larger text").rect().center();
    user.harness.event(Event::PointerMoved(pos));
    // As the real window does, each click names the point of the last move.
    for pressed in [true, false].repeat(3) {
        user.harness.event(Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        });
        user.harness.run_steps(2);
        let zoom = user.harness.ctx.zoom_factor();
        user.harness.set_size(egui::vec2(1024.0, 640.0) / zoom);
    }
    assert_eq!(user.harness.ctx.zoom_factor(), 1.5);
}
