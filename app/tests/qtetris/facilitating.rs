//! What the facilitator's guide promises beyond a session that goes well.

use std::fs;

use egui::Key;
use egui_kittest::kittest::Queryable;
use qtetris::window::Launch;
use store::Store;
use study::protocol::Template;
use study::{Action, Protocol, SessionState};

use crate::cli::Folder;
use crate::session::{SHORT, mid_game, run};
use crate::user::{User, study_in};

fn press(user: &mut User, names: &[&str]) {
    names.iter().for_each(|name| user.press(name));
}

#[test]
fn a_resumed_session_has_the_persons_keys_and_text_size_and_the_next_one_does_not() {
    let folder = tempfile::tempdir().unwrap();
    let path = study_in(folder.path(), &Protocol::parse(SHORT).unwrap());
    let mut user = run(folder.path(), &path, "007");
    press(
        &mut user,
        &["Larger text", "Change keys", "Change the key for: Drop"],
    );
    user.key(Key::D);
    user.press("Done");
    user.stored(&path, |study| {
        study.log.iter().any(|entry| entry.action == Action::Keys)
    });
    drop(user);

    let mut user = run(folder.path(), &path, "");
    press(&mut user, &["Resume 007", "Weiter", "Start"]);
    assert_eq!(user.harness.ctx.zoom_factor(), 1.15);
    user.wait(3250);
    user.key(Key::D);
    user.wait(1000);
    user.stored(&path, |study| {
        study.sessions[0]
            .games
            .iter()
            .any(|game| game.progress.outcome.rounds == 1)
    });
    drop(user);

    let mut user = run(folder.path(), &path, "008");
    user.see("Space");
    assert_eq!(user.harness.ctx.zoom_factor(), 1.0);
}

#[test]
fn the_text_size_of_someone_who_declines_is_not_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = study_in(folder.path(), &Template::Standard.protocol());
    let mut user = run(folder.path(), &path, "A");
    press(&mut user, &["Larger text", "I do not agree"]);
    let study = user.stored(&path, |study| {
        study
            .sessions
            .iter()
            .any(|it| it.state == SessionState::Declined)
    });
    assert_eq!(study.sessions[0].preferences.text_size, None);
}

#[test]
fn a_warning_leads_to_its_participant_whose_debrief_can_be_shown_again() {
    let folder = tempfile::tempdir().unwrap();
    let (mut user, path) = mid_game(folder.path());
    user.stored(&path, |study| {
        study.sessions[0]
            .games
            .iter()
            .any(|game| game.progress.outcome.rounds == 3)
    });
    drop(user);
    let mut user = run(folder.path(), &path, "007");
    press(&mut user, &["Start", "Resume"]);
    user.drop_pieces(100);
    user.press("Weiter");
    user.wait(5000);
    press(&mut user, &["Weiter", "Weiter"]);
    user.unlock();
    user.press("Skip the next game");
    user.fill("How old?", "21");
    press(&mut user, &["Fun?: 7 Yes", "Weiter"]);
    let before = user.stored(&path, |study| {
        study.sessions[0].state == SessionState::Finished
    });
    user.unlock();
    user.press("Close the session");
    user.until("the study let go of", |_| {
        store::SessionStore::begin(&path).is_ok()
    });
    drop(user);

    let mut user = User::new(folder.path(), Launch::Study(path.clone()));
    user.see("007, First: ");
    user.press("Look at 007");
    user.see("Participant 007");
    user.see("the program was restarted.");
    user.see("Game 1: First");
    user.press("Show the debrief again");
    user.see("You were 007.");
    let after = user.stored(&path, |study| {
        study
            .log
            .iter()
            .any(|entry| entry.action == Action::Debrief)
    });
    assert_eq!(after.sessions, before.sessions);
}

#[test]
fn the_chosen_theme_is_remembered() {
    let home = tempfile::tempdir().unwrap();
    User::new(home.path(), Launch::Start).press("Light theme");
    let mut user = User::new(home.path(), Launch::Start);
    user.see("Dark theme");
    assert_eq!(user.harness.ctx.theme(), egui::Theme::Light);
}

#[test]
fn the_overview_warns_of_a_synced_folder() {
    let folder = tempfile::tempdir().unwrap();
    let synced = folder.path().join("Dropbox");
    fs::create_dir(&synced).unwrap();
    let path = study_in(&synced, &Template::Standard.protocol());
    User::new(folder.path(), Launch::Study(path.clone()))
        .see(&store::folder_warning(&path).unwrap());
}

#[test]
fn several_files_merge_at_once_with_their_warnings_apart() {
    let folder = Folder::with_study();
    for command in [
        "station study.sqlite b.sqlite --name B",
        "station study.sqlite c.sqlite --name C",
        "simulate c.sqlite --participants 1",
        "withdraw study.sqlite SIM-A001 --yes",
    ] {
        folder.done(command);
    }
    let file = |name: &str| folder.0.path().join(name);
    let mut user = User::new(folder.0.path(), Launch::Study(file("study.sqlite")));
    press(&mut user, &["Stations", "Merge files"]);
    user.fill(
        "The other station's file",
        file("b.sqlite").to_str().unwrap(),
    );
    user.press("Add another file");
    user.fill("Another file", file("c.sqlite").to_str().unwrap());
    user.press("Merge");
    user.see("b.sqlite still holds 1 withdrawn participant");
    assert!(
        user.texts().iter().any(|text| text.contains("c.sqlite: 1 new participant") && !text.contains("withdrawn"))
    );
    assert_eq!(
        Store::open(&file("study.sqlite"))
            .unwrap()
            .study()
            .unwrap()
            .sessions
            .len(),
        1
    );
}

#[test]
fn an_entry_that_is_opened_in_the_editor_comes_into_view() {
    let folder = tempfile::tempdir().unwrap();
    let mut user = User::new(
        folder.path(),
        Launch::Study(study_in(folder.path(), &Template::Standard.protocol())),
    );
    press(
        &mut user,
        &[
            "Protocol",
            "Edit the protocol",
            "Conditions",
            "Edit Classical",
            "Add a condition",
        ],
    );
    user.until("its first field", |user| {
        (100.0..300.0).contains(&user.harness.get_by_label("Close Condition 5").rect().top())
    });
}

#[test]
fn an_empty_study_is_explained_without_naming_a_command() {
    let folder = tempfile::tempdir().unwrap();
    let mut user = User::new(
        folder.path(),
        Launch::Study(study_in(folder.path(), &Template::Standard.protocol())),
    );
    press(&mut user, &["Results", "Write the report"]);
    user.see("Dismiss");
    assert!(user.sees("no finished session") && !user.sees("qtetris "));
}

#[test]
fn going_on_from_a_check_with_an_answer_picked_checks_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut user = run(
        folder.path(),
        &study_in(folder.path(), &Template::Standard.protocol()),
        "A",
    );
    press(
        &mut user,
        &[
            "I agree to take part",
            "Weekly",
            "Very familiar",
            "Continue",
        ],
    );
    user.see("Please answer this question.");
    user.choose("Slightly familiar");
    press(
        &mut user,
        &["Continue", "Continue", "When it has no gaps", "Continue"],
    );
    user.see("That is right.");
    assert!(!user.sees("Please answer"));
    user.press("Continue");
    user.see("This game does not count.");
}

#[test]
fn a_game_with_two_limits_is_announced_in_one_sentence() {
    let folder = tempfile::tempdir().unwrap();
    let text = SHORT.replace("\"One.\"", "\"One.\", limit = { seconds = 90, rounds = 4 }");
    let mut user = run(
        folder.path(),
        &study_in(folder.path(), &Protocol::parse(&text).unwrap()),
        "A",
    );
    user.press("Weiter");
    user.see("It ends after 1:30 on the clock or 4 pieces, or");
}

#[test]
fn a_withdrawal_made_while_a_report_is_being_written_shows_in_the_list() {
    let folder = Folder::with_study();
    let mut user = User::new(
        folder.0.path(),
        Launch::Study(folder.0.path().join("study.sqlite")),
    );
    press(
        &mut user,
        &["Participants", "Write the report", "Participant SIM-A001"],
    );
    let path = folder.0.path().join("study.sqlite");
    user.stored(&path, |study| {
        study.log.iter().any(|entry| entry.action == Action::Report)
    });
    user.press("Withdraw");
    user.fill("Type the code to confirm", "SIM-A001");
    user.press("Erase for good");
    user.see("Save the receipt");
    user.press("Back");
    user.see("Nobody has taken part yet");
}
