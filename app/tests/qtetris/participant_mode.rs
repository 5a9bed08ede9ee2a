//! What keeps a participant in their session, on their page, and told of their code.

use std::fs;
use std::path::{Path, PathBuf};

use egui::{Event, Key, Modifiers, ViewportCommand, ViewportEvent, ViewportId};
use qtetris::window::Launch;
use study::protocol::Template;
use study::{Protocol, SessionState};

use crate::safety::until_closed;
use crate::session::{SHORT, mid_game, run};
use crate::user::{User, study_in};

const PIN: &str = "4711-x";
const PIN_FIELD: &str = "Facilitator's PIN";

const ONE_GAME: &str = r#"
format = 1
title = "One"
target_participants = 2
debrief = { title = "Bye", text = "You were {code}." }
condition = [{ id = "a", name = "First", version = "classical", briefing = "One." }]
"#;

fn one_game(folder: &Path) -> PathBuf {
    study_in(folder, &Protocol::parse(ONE_GAME).unwrap())
}

fn at_the_briefing_with_a_pin(folder: &Path, study: &Path) -> User {
    let mut user = run(folder, study, "");
    user.fill("Participant code", "007");
    user.fill("PIN (optional)", PIN);
    user.press("Start the session");
    user.see("Continue");
    user
}

fn enter_pin(user: &mut User, pin: &str) {
    user.fill(PIN_FIELD, pin);
    user.press("Unlock");
}

fn ask_to_close(user: &mut User) {
    let viewports = &mut user.harness.input_mut().viewports;
    viewports
        .entry(ViewportId::ROOT)
        .or_default()
        .events
        .push(ViewportEvent::Close);
    user.harness.run_steps(2);
}

fn mash(user: &mut User, key: Key) {
    for _ in 0..4 {
        user.key(key);
        user.wait(1000);
    }
}

#[test]
fn the_pin_is_kept_as_a_salted_hash_and_can_be_removed() {
    let hashes = [(); 2].map(|()| {
        let folder = tempfile::tempdir().unwrap();
        let path = one_game(folder.path());
        drop(at_the_briefing_with_a_pin(folder.path(), &path));
        let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
        let hash = read("pin");
        assert!(hash.starts_with("$argon2id$") && !hash.contains(PIN));
        assert!(!read("settings.json").contains(PIN));

        let mut user = run(folder.path(), &path, "");
        user.press("Remove the PIN");
        user.press("Start the session");
        user.see("Continue");
        user.unlock();
        user.see("Mark as abandoned");
        hash
    });
    assert_ne!(hashes[0], hashes[1]);
}

#[test]
fn a_plain_pin_of_the_first_release_goes_on_working_and_is_plain_no_more() {
    let folder = tempfile::tempdir().unwrap();
    let settings = folder.path().join("settings.json");
    fs::write(&settings, format!(r#"{{"pin": "{PIN}", "dark": false}}"#)).unwrap();
    let mut user = run(folder.path(), &one_game(folder.path()), "007");
    user.see("Continue");
    let kept = fs::read_to_string(&settings).unwrap();
    assert!(!kept.contains(PIN) && kept.contains(r#""dark": false"#));
    user.unlock();
    enter_pin(&mut user, "4711");
    user.see("That is not the PIN.");
    enter_pin(&mut user, PIN);
    user.see("Mark as abandoned");
}

#[test]
fn other_windows_need_the_pin_while_a_session_runs() {
    let folder = tempfile::tempdir().unwrap();
    let path = one_game(folder.path());
    let open = || User::new(folder.path(), Launch::Study(path.clone()));
    let mut earlier = open();
    earlier.see("Participants");
    let session = at_the_briefing_with_a_pin(folder.path(), &path);
    let mut later = open();
    for window in [&mut earlier, &mut later] {
        window.wait(500);
        window.see("A session is running");
        enter_pin(window, "0000");
        assert!(!window.sees("Participants"));
    }
    enter_pin(&mut later, PIN);
    later.see("Participants");

    drop(session);
    earlier.wait(500);
    earlier.see("Participants");

    let mut next_session = run(folder.path(), &path, "008");
    next_session.see("Continue");
    later.wait(500);
    later.see("A session is running");
}

#[test]
fn with_a_pin_the_debrief_is_left_only_with_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = one_game(folder.path());
    let mut user = at_the_briefing_with_a_pin(folder.path(), &path);
    user.press("Continue");
    user.press("Start");
    user.drop_pieces(100);
    user.press("Continue");
    user.see("You were 007.");
    ask_to_close(&mut user);
    user.see(PIN_FIELD);
    user.press("Back");
    user.press("Finish");
    enter_pin(&mut user, PIN);
    user.press("Close the session");
    until_closed(&mut user, &path);
}

#[test]
fn the_quit_keys_only_ask_to_close() {
    let folder = tempfile::tempdir().unwrap();
    let (mut user, _) = mid_game(folder.path());
    user.harness.input_mut().events.push(Event::Key {
        key: Key::Q,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::MAC_CMD | Modifiers::COMMAND,
    });
    user.harness.step();
    let commands = &user.harness.output().viewport_output[&ViewportId::ROOT].commands;
    assert!(commands.contains(&ViewportCommand::Close));
}

#[test]
fn the_drop_key_advances_no_page() {
    let folder = tempfile::tempdir().unwrap();
    let path = study_in(folder.path(), &Protocol::parse(SHORT).unwrap());
    let mut user = run(folder.path(), &path, "007");
    for page in ["One.", "This one counts", "Game over", "Stretch.", "Two."] {
        user.see(page);
        user.wait(5000);
        mash(&mut user, Key::Space);
        assert!(user.sees(page), "{page}");
        user.key(Key::Enter);
        if page == "This one counts" {
            user.drop_pieces(100);
        }
    }
    user.see("Game 2 of 2");
}

#[test]
fn enter_advances_no_page_once_it_is_a_game_key() {
    let folder = tempfile::tempdir().unwrap();
    let mut user = run(folder.path(), &one_game(folder.path()), "007");
    user.press("Change keys");
    user.press("Change the key for: Turn right");
    user.key(Key::Enter);
    user.press("Done");
    user.tab_to("Continue");
    mash(&mut user, Key::Enter);
    mash(&mut user, Key::Space);
    assert!(user.sees("One."));
    user.chord(Modifiers::CTRL, Key::Enter);
    user.see("This one counts");
}

#[test]
fn someone_who_stops_early_sees_their_code_and_the_debrief() {
    for (choice, state) in [
        ("Mark as abandoned", SessionState::Abandoned),
        ("Leave, to resume later", SessionState::InProgress),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let (mut user, path) = mid_game(folder.path());
        ask_to_close(&mut user);
        user.see("Your participant code: 007");
        user.unlock();
        user.press(choice);
        user.see("Finish");
        user.see("007");
        // The debrief's text is only for someone who will not return.
        assert_eq!(user.sees("You were 007."), state == SessionState::Abandoned);
        assert!(!user.sees("Watch your games"));
        user.press("Finish");
        until_closed(&mut user, &path);
        let study = user.stored(&path, |study| study.sessions[0].state == state);
        assert_eq!(study.sessions[0].finished_at, None);

        let mut user = run(folder.path(), &path, "007");
        user.see("Your game was interrupted");
    }
}

#[test]
fn closing_at_the_last_games_card_shows_the_debrief_first() {
    let folder = tempfile::tempdir().unwrap();
    let mut user = run(folder.path(), &one_game(folder.path()), "007");
    user.press("Continue");
    user.press("Start");
    user.drop_pieces(100);
    ask_to_close(&mut user);
    user.see("All done");
    user.unlock();
    user.press("Close the session");
    user.see("You were 007.");
}

#[test]
fn before_consent_there_is_nothing_to_debrief() {
    let folder = tempfile::tempdir().unwrap();
    let path = study_in(folder.path(), &Template::Standard.protocol());
    let mut user = run(folder.path(), &path, "007");
    user.see("I do not agree");
    assert!(!user.sees("Your participant code"));
    user.unlock();
    user.press("Mark as abandoned");
    until_closed(&mut user, &path);
}
