//! Managing a study: marks, notes and the log, in the app and by command.

use std::path::Path;

use egui::Key;
use qtetris::window::Launch;
use serde_json::{Value, json};
use store::Store;
use study::{Flow, Protocol, SessionState};

use crate::cli::Folder;
use crate::user::{User, study_in};

const ONE_GAME: &str = r#"
format = 1
title = "One game"
target_participants = 3
debrief = { title = "Bye", text = "Done." }
condition = [{ id = "a", name = "First", version = "classical", briefing = "One." }]
"#;

/// A study in which participant 007 has finished without pressing a key.
fn finished(folder: &Path) -> std::path::PathBuf {
    let path = study_in(folder, &Protocol::parse(ONE_GAME).unwrap());
    let mut store = Store::open(&path).unwrap();
    let mut flow = Flow::start(&store.study().unwrap(), "007".parse().unwrap(), false).unwrap();
    flow.proceed();
    let mut recorder = flow.begin_game::<games::tetris::Tetris>(None).unwrap();
    recorder.advance_to(games::Tick(100_000), 0);
    flow.record(recorder.take_unsaved());
    store.apply(&flow.take_changes()).unwrap();
    path
}

#[test]
fn an_exclusion_needs_a_reason_and_can_be_undone_and_the_log_has_both() {
    let folder = tempfile::tempdir().unwrap();
    let mut user = User::new(folder.path(), Launch::Study(finished(folder.path())));
    user.see("1 of 3 participants");
    assert!(user.sees("no key was pressed"));
    user.press("Participants");
    user.press("Participant 007");
    user.press("Exclude");
    user.key(Key::Enter);
    user.fill("Reason", "was asleep");
    user.press("Save");
    user.see("Excluded: was asleep");
    user.press("Back");
    user.press("Overview");
    user.see("0 of 3 participants");

    user.press("Participants");
    user.press("Participant 007");
    user.press("Include again");
    user.press("Save");
    user.see("Included again");
    user.press("Back");
    user.press("Overview");
    user.see("1 of 3 participants");
    user.press("Log");
    assert!(user.sees("was asleep") && user.sees("Included again"));
}

#[test]
fn a_checked_warning_leaves_the_overview_until_it_is_asked_for_or_the_session_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let path = finished(folder.path());
    let warns = || {
        Store::open(&path)
            .unwrap()
            .study()
            .unwrap()
            .overview()
            .warnings
            .concat()
            .contains("no key")
    };
    let mut user = User::new(folder.path(), Launch::Study(path.clone()));
    user.press("Look at 007");
    for (mark, logged, warned) in [
        ("Mark as checked", "Warnings checked", false),
        ("Warn again", "shown again", true),
    ] {
        [mark, "Save"].into_iter().for_each(|name| user.press(name));
        user.see(logged);
        assert!(
            warns() == warned && user.sees("no key was pressed"),
            "{mark}"
        );
    }
    ["Mark as checked", "Save", "Repeat First"]
        .into_iter()
        .for_each(|name| user.press(name));
    user.fill("Reason", "the keyboard was unplugged");
    user.press("Save");
    user.stored(&path, |study| {
        study.sessions[0].checked && study.sessions[0].can_resume()
    });
    ["Resume the session", "Start"]
        .into_iter()
        .for_each(|name| user.press(name));
    user.stored(&path, |study| !study.sessions[0].checked);
}

#[test]
fn a_repeat_after_the_session_supersedes_the_game_and_both_are_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = finished(folder.path());
    let mut user = User::new(folder.path(), Launch::Study(path.clone()));
    user.press("Participants");
    user.press("Participant 007");
    user.press("Repeat First");
    user.fill("Reason", "the keyboard was unplugged");
    user.press("Save");
    user.press("Resume the session");
    user.press("Start");
    user.drop_pieces(100);
    let study = user.stored(&path, |study| {
        study.sessions[0].games.iter().any(|game| game.counts())
    });
    let games = &study.sessions[0].games;
    assert_eq!(
        games
            .iter()
            .map(|game| (game.attempt, game.counts()))
            .collect::<Vec<_>>(),
        [(1, false), (2, true)]
    );
    assert_ne!(games[0].played, games[1].played);
}

#[test]
fn a_no_show_is_recorded_without_a_session_being_run() {
    let folder = tempfile::tempdir().unwrap();
    let path = finished(folder.path());
    let mut user = User::new(folder.path(), Launch::Study(path.clone()));
    user.press("Participants");
    user.press("Record a no-show");
    user.fill("Participant code", "0 07");
    user.press("Save");
    user.see("The code 007 is in use");
    user.press("Record a no-show");
    user.press("Save");
    user.see("No-show");
    let absent = user
        .stored(&path, |study| study.sessions.len() == 2)
        .sessions
        .remove(1);
    assert_eq!(
        (absent.code.as_str(), absent.state, absent.assignment),
        ("A001", SessionState::NoShow, None)
    );
}

#[test]
fn marks_by_command_change_what_counts_and_senseless_ones_are_refused() {
    let folder = Folder::new();
    finished(folder.0.path());
    let counted = || folder.json("status study.sqlite --json")["counted"].clone();
    let game = folder.json("status study.sqlite --games --json")["game_list"][0]["game"]
        .as_str()
        .unwrap()
        .to_owned();
    for (mark, expected) in [
        ("pilot", 0),
        ("not-pilot", 1),
        ("excluded", 0),
        ("included", 1),
        ("note", 1),
    ] {
        folder.done(&format!("mark study.sqlite {mark} 007 --reason why"));
        assert_eq!(counted(), json!(expected), "{mark}");
    }
    folder.done(&format!(
        "mark study.sqlite repeat --game {game} --reason why"
    ));
    folder.done(&format!("mark study.sqlite included --game {game}"));
    assert_eq!(
        folder.json("status study.sqlite --games --json")["game_list"][0]["superseded"],
        false
    );

    folder.refuses("mark study.sqlite excluded 007", 1, "--reason");
    folder.refuses("mark study.sqlite abandoned 007", 1, "not in progress");
    folder.refuses("mark study.sqlite no-show 007", 1, "this person came");
    folder.refuses(
        "mark study.sqlite pilot 7",
        1,
        "no participant has the code 7",
    );
    folder.refuses(
        &format!("mark study.sqlite excluded 7 --game {game} --reason why"),
        1,
        "not this participant's",
    );
    folder.refuses("mark study.sqlite lost 007", 2, "possible values");

    let log = folder.json("log study.sqlite --json");
    let marks = log
        .as_array()
        .unwrap()
        .iter()
        .skip_while(|entry| entry["action"] != "pilot");
    let actions: Value = marks.map(|entry| entry["action"].clone()).collect();
    assert_eq!(
        actions,
        json!([
            "pilot",
            "not_pilot",
            "exclude",
            "include",
            "note",
            "repeat",
            "include"
        ])
    );
}
