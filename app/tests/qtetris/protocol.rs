//! The protocol's editor and its preview.

use std::path::PathBuf;

use egui::{ViewportCommand, ViewportEvent, ViewportId};
use qtetris::window::Launch;
use store::Store;

use study::protocol::{Domain, Template};
use study::puzzle::Puzzle;
use tempfile::TempDir;

use crate::user::{User, study_in};

pub(crate) fn editor() -> (TempDir, PathBuf, User) {
    let folder = tempfile::tempdir().unwrap();
    let path = study_in(folder.path(), &Template::Standard.protocol());
    let mut user = User::new(folder.path(), Launch::Study(path.clone()));
    press(&mut user, &["Protocol", "Edit the protocol"]);
    (folder, path, user)
}

pub(crate) fn press(user: &mut User, names: &[&str]) {
    names.iter().for_each(|name| user.press(name));
}

#[test]
fn a_replication_is_offered_only_the_settings_of_the_thesis_until_it_asks_for_more() {
    let folder = tempfile::tempdir().unwrap();
    let path = study_in(folder.path(), &Template::Thesis.protocol());
    let mut user = User::new(folder.path(), Launch::Study(path));
    user.see("Order balance");
    assert!(!user.sees("Invite by link"));
    press(&mut user, &["Stations", "Invite by link", "Back"]);
    press(&mut user, &["Protocol", "Edit the protocol"]);

    let of_the_study = [
        "Title that participants see",
        "both futures",
        "Sound in",
        "Languages",
    ];
    let of_a_question = [
        "Slider",
        "prefer not to say",
        "random order",
        "Serves as",
        "Has a right answer",
        "Duplicate",
        "again later",
        "Add a page to read",
        "Add a scale",
    ];
    let offered = |user: &mut User| {
        user.press("Study");
        let first = of_the_study.iter().filter(|it| user.sees(it)).count();
        user.press("Questions");
        first + of_a_question.iter().filter(|it| user.sees(it)).count()
    };
    press(&mut user, &["Questions", "Add a page of questions"]);
    user.press("Edit Question 1");
    user.see("Needs an answer");
    assert_eq!(offered(&mut user), 0);
    user.press("More…");
    assert_eq!(offered(&mut user), of_the_study.len() + of_a_question.len());
}

#[test]
fn a_replication_shows_a_later_setting_that_it_has_and_all_once_it_is_none() {
    let folder = tempfile::tempdir().unwrap();
    let text = format!("sound = true\n{}", Template::Thesis.text());
    let path = study_in(folder.path(), &study::Protocol::parse(&text).unwrap());
    let mut user = User::new(folder.path(), Launch::Study(path));
    press(&mut user, &["Protocol", "Edit the protocol"]);
    user.see("Sound in the games");
    assert!(!user.sees("both futures"));
    user.press("Standard");
    user.see("both futures");
    user.see("Title that participants see");
}

#[test]
fn a_number_is_marked_as_safe_to_share_in_its_form() {
    let (_folder, path, mut user) = editor();
    press(
        &mut user,
        &[
            "Questions",
            "Add a page of questions",
            "Edit Question 1",
            "Number",
        ],
    );
    press(&mut user, &["Safe to share", "Save"]);
    let is_marked = |study: &study::Study| {
        let item = study.protocol().item("question_1");
        item.is_some_and(|item| item.question.safe_to_share)
    };
    assert!(is_marked(&user.stored(&path, is_marked)));
}

#[test]
fn a_study_is_set_up_from_the_forms() {
    let (_folder, path, mut user) = editor();
    user.fill("Title", "Mine");
    press(
        &mut user,
        &["From a rotated pool", "Consent and debrief", "Offer breaks"],
    );
    press(
        &mut user,
        &[
            "Conditions",
            "Remove Entangled",
            "Add a condition",
            "Fixed age",
        ],
    );
    user.fill("Limit in pieces", "50");
    user.press("Show the settings of the rules (0 set here)");
    user.fill("Width in cells", "12");
    assert!(user.sees("Hidden ages") && !user.sees("Maximal age collapses only once"));
    press(
        &mut user,
        &[
            "Move up Condition 4",
            "Questions",
            "Add a page of questions",
            "Edit Question 1",
        ],
    );
    for kind in [
        "Grid",
        "Number",
        "Rating",
        "Slider",
        "Several of many",
        "Free text",
        "Choice",
    ] {
        user.press(kind);
        user.see("No mistakes");
    }
    press(
        &mut user,
        &[
            "Add another option",
            "Move up option 3",
            "Yes, as a check of understanding",
            "Gaming frequency",
            "Words",
        ],
    );
    user.fill("Continue", "Verder");
    user.press("Save");
    let study = user.stored(&path, |study| study.protocol().title == "Mine");
    let protocol = study.protocol();
    let added = &protocol.conditions[2];
    let item = protocol.item("question_1").unwrap();
    assert_eq!(
        (
            added.id.as_str(),
            added.setup.tetris().unwrap().limit().rounds,
            added.setup.tetris().unwrap().rules().width
        ),
        ("condition_4", Some(50), 12)
    );
    let Domain::Levels { levels, .. } = &item.question.domain else {
        panic!("{item:?}")
    };
    assert_eq!(
        levels.iter().map(|level| level.code).collect::<Vec<_>>(),
        [1, 3, 2]
    );
    assert_eq!(
        (
            item.depends_on.as_deref(),
            protocol.words.get("session_continue")
        ),
        (Some("game_frequency"), "Verder")
    );
    assert!(
        protocol.breaks.is_some()
            && item.question.check.is_some()
            && protocol.text.contains("# Decide these")
    );
}

#[test]
fn a_puzzle_is_set_from_the_forms_and_announced_as_one() {
    let (_folder, path, mut user) = editor();
    press(
        &mut user,
        &["Conditions", "Add a condition", "Quantum chess", "Puzzle"],
    );
    user.fill("Its text", "goal = 'mine'");
    press(&mut user, &["Plan B", "Undo"]);
    user.see("Show the field");
    user.press("Plan B");
    press(
        &mut user,
        &["A warm-up, played before the conditions", "Save"],
    );
    let study = user.stored(&path, |study| study.protocol().conditions.len() == 5);
    let added = &study.protocol().conditions[4];
    assert_eq!(
        (added.name.as_str(), added.setup.tetris()),
        ("Puzzle", Some(&Puzzle::named("plan-b").unwrap().setup))
    );
    press(&mut user, &["Preview", "Next step", "Next step"]);
    user.see("This is a puzzle.");
    user.press("Continue");
    user.see("It ends after the last piece.");
}

#[test]
fn edits_survive_a_mistake_leaving_and_closing_the_window() {
    let (folder, path, mut user) = editor();
    user.fill("Planned participants", "0");
    user.see("Make it from 1 to 100000");
    press(
        &mut user,
        &[
            "Show the field",
            "Back",
            "Keep editing",
            "Save to a file…",
            "Write the file",
        ],
    );
    let file = folder.path().join("study.toml");
    user.until("the file", |user| {
        file.exists() && !user.sees("Write the file")
    });
    std::fs::write(
        &file,
        std::fs::read_to_string(&file)
            .unwrap()
            .replace("participants = 0", "participants = 8"),
    )
    .unwrap();
    press(&mut user, &["Load a file…", "Load"]);
    user.see("No mistakes");
    user.harness
        .input_mut()
        .viewports
        .entry(ViewportId::ROOT)
        .or_default()
        .events
        .push(ViewportEvent::Close);
    user.harness.step();
    assert!(
        user.harness.output().viewport_output[&ViewportId::ROOT]
            .commands
            .contains(&ViewportCommand::CancelClose)
    );
    press(&mut user, &["Keep editing", "Back", "Save and leave"]);
    user.see("Edit the protocol");
    assert_eq!(
        Store::open(&path)
            .unwrap()
            .study()
            .unwrap()
            .protocol()
            .target_participants,
        8
    );
}

#[test]
fn the_preview_walks_the_draft_and_stores_nothing() {
    let (_folder, path, mut user) = editor();
    let before = std::fs::read(&path).unwrap();
    user.press("Consent and debrief");
    user.fill("Debrief title", "Goodbye");
    press(
        &mut user,
        &[
            "Preview",
            "I agree to take part",
            "Next step",
            "Next step",
            "Next step",
            "Start",
        ],
    );
    user.drop_pieces(1);
    press(&mut user, &["Go to a step", "21. Debrief"]);
    user.see("Goodbye");
    press(&mut user, &["End the preview", "Back", "Discard the edits"]);
    user.see("Edit the protocol");
    assert!(std::fs::read(&path).unwrap() == before);
}

#[test]
fn a_study_starts_from_a_file_and_is_printed() {
    let folder = tempfile::tempdir().unwrap();
    let [file, path, print] =
        ["p.toml", "s.sqlite", "s-protocol-1.html"].map(|name| folder.path().join(name));
    std::fs::write(&file, Template::Thesis.text()).unwrap();
    let mut user = User::new(folder.path(), Launch::Start);
    press(&mut user, &["New study", "More…", "A protocol file"]);
    user.fill("Protocol file", file.to_str().unwrap());
    user.fill("Study file", path.to_str().unwrap());
    press(
        &mut user,
        &["Create the study", "Protocol", "Print for the ethics board"],
    );
    user.see("The page for the ethics board is in");
    let page = std::fs::read_to_string(print).unwrap();
    assert!(
        page.contains(&store::read_protocol(&file).unwrap().title)
            && page.contains("url(#stripes)")
    );
}
