//! Participants in the real screens.

use std::path::{Path, PathBuf};
use std::time::Duration;

use egui::{Key, ViewportCommand, ViewportEvent, ViewportId};
use egui_kittest::kittest::Queryable;
use qtetris::window::Launch;
use recorder::{EndReason, InterruptionKind};
use store::Store;
use study::protocol::{Answer, Template};
use study::{Progress, Protocol, SessionState};

use crate::user::{User, study_in};

/// Two games, a break, and the kinds of question that the templates lack.
pub(crate) const SHORT: &str = r#"
format = 1
title = "Short"
target_participants = 2
order = "fixed"
breaks = { every = 1, seconds = 5, title = "Rest", text = "Stretch." }
debrief = { title = "Bye", text = "You were {code}." }
condition = [
    { id = "a", name = "First", version = "classical", briefing = "One." },
    { id = "b", name = "Second", version = "entangled", briefing = "Two." },
]
words = { session_continue = "Weiter" }

[[questionnaire]]
title = "Last"
when = "end"
question = [
    { id = "age", text = "How old?", kind = "number", min = 18, max = 99 },
    { id = "fun", text = "Fun?", kind = "scale", min = 1, max = 7, low = "No", high = "Yes" },
]
"#;

pub(crate) fn run(folder: &Path, study: &Path, code: &str) -> User {
    User::new(
        folder,
        Launch::Session {
            study: study.to_owned(),
            participant: code.parse().ok(),
        },
    )
}

/// A participant of the short study, three pieces into the first game.
pub(crate) fn mid_game(folder: &Path) -> (User, PathBuf) {
    let path = study_in(folder, &Protocol::parse(SHORT).unwrap());
    let mut user = run(folder, &path, "007");
    user.press("Weiter");
    user.press("Start");
    user.drop_pieces(3);
    (user, path)
}

fn answer_the_last_pages(user: &mut User) {
    for (version, enjoyment) in [("Minimal age", "4"), ("Fixed age", "3"), ("Entangled", "2")] {
        user.choose(&format!("{version}: {enjoyment}"));
    }
    user.choose("Continue");
    user.see("Please answer this question.");
    for version in ["Minimal age", "Fixed age", "Entangled"] {
        user.choose(&format!("{version}: 5 Much harder"));
    }
    user.choose("Continue");
    assert!(!user.sees("What did you do differently?"));
    user.choose("Yes");
    user.tab_to("What did you do differently?");
    // The app leaves this script to the system's fonts, which the harness lacks.
    user.harness
        .ctx
        .set_missing_glyph_policy(egui::MissingGlyphPolicy::Tofu);
    user.fill("What did you do differently?", "両端に置いた; Ränder");
    user.choose("Continue");
}

#[test]
fn a_participant_goes_through_the_standard_session_by_keyboard_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = study_in(folder.path(), &Template::Standard.protocol());
    let mut user = run(folder.path(), &path, "");
    user.fill("Participant code", "1e5");
    user.key(Key::Enter);
    user.choose("I agree to take part");
    for answer in ["Weekly", "Very familiar", "Slightly familiar", "Continue"] {
        user.choose(answer);
    }
    // The first row of a Williams square for four conditions is 1, 2, 4, 3.
    let checks = [
        "After a fixed time",
        "It becomes one of its two pieces, by chance",
        "It moves right",
        "The game ends",
    ];
    for (choice, verdict) in checks.into_iter().zip([
        "Not quite.",
        "That is right.",
        "That is right.",
        "Not quite.",
    ]) {
        user.choose("Continue");
        user.choose(choice);
        user.choose("Check my answer");
        user.see(verdict);
        user.choose("Continue");
        for announcement in ["This game does not count.", "This one counts"] {
            user.see(announcement);
            user.choose("Start");
            user.drop_pieces(100);
            user.choose("Continue");
        }
    }
    answer_the_last_pages(&mut user);
    user.see("Your participant code");

    let study = user.stored(&path, |study| {
        study.sessions[0].state == SessionState::Finished
    });
    let session = &study.sessions[0];
    assert_eq!(
        (session.code.as_str(), session.consent_version.as_deref()),
        ("1e5", Some("1"))
    );
    let counted: Vec<_> = session
        .games
        .iter()
        .filter(|game| game.counts())
        .map(|game| &game.condition)
        .collect();
    assert_eq!(
        counted,
        ["classical", "minimal_age", "entangled", "fixed_age"]
    );
    for (item, code) in [
        ("game_frequency", 4),
        ("tetris_familiarity", 4),
        ("quantum_familiarity", 2),
    ] {
        assert!(session.answers[item].is(code), "{item}");
    }
    assert!(
        session.answers["enjoyment_entangled"].is(2)
            && session.answers["difficulty_fixed_age"].is(5)
    );
    assert_eq!(
        session.answers["strategy_details"],
        Answer::Text("両端に置いた; Ränder".to_owned())
    );
    let verdict = Store::open(&path)
        .unwrap()
        .verify(&Progress::default())
        .unwrap();
    assert_eq!((verdict.games, verdict.failures), (8, Vec::new()));

    user.choose("Watch: Entangled");
    user.see("Timeline");
}

#[test]
fn declining_keeps_no_answer_and_no_game() {
    let folder = tempfile::tempdir().unwrap();
    let path = study_in(folder.path(), &Template::Standard.protocol());
    let mut user = run(folder.path(), &path, "A");
    user.press("I do not agree");
    user.see("You have not joined the study");
    let study = user.stored(&path, |study| {
        study
            .sessions
            .iter()
            .any(|it| it.state == SessionState::Declined)
    });
    let session = &study.sessions[0];
    assert!(session.answers.is_empty() && session.games.is_empty() && session.assignment.is_none());
}

#[test]
fn a_game_resumes_paused_where_it_was_and_the_interruption_is_recorded() {
    let folder = tempfile::tempdir().unwrap();
    let (mut user, path) = mid_game(folder.path());
    user.stored(&path, |study| {
        study.sessions[0]
            .games
            .iter()
            .any(|game| game.progress.outcome.rounds == 3)
    });
    drop(user);

    let mut user = run(folder.path(), &path, "");
    user.fill("Participant code", " 00 7");
    user.press("Resume the session");
    user.see("Your game was interrupted");
    user.press("Start");
    user.press("Resume");
    user.drop_pieces(100);
    let study = user.stored(&path, |study| {
        study.sessions[0].games[0].progress.end == Some(EndReason::ToppedOut)
    });
    assert_eq!(
        (study.sessions.len(), study.sessions[0].games.len()),
        (1, 1)
    );
    assert_eq!(
        study.sessions[0].games[0].interruptions,
        [InterruptionKind::Restart]
    );
    assert_eq!(
        Store::open(&path)
            .unwrap()
            .verify(&Progress::default())
            .unwrap()
            .failures,
        []
    );
}

#[test]
fn closing_the_window_only_pauses_and_offers_no_way_out() {
    let folder = tempfile::tempdir().unwrap();
    let (mut user, _) = mid_game(folder.path());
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
    user.see("The session is paused");
    assert!(!user.sees("Leave") && !user.sees("End this game"));
}

#[test]
fn enter_goes_on_after_a_pause_as_it_did_before() {
    let folder = tempfile::tempdir().unwrap();
    let path = study_in(folder.path(), &Protocol::parse(SHORT).unwrap());
    let mut user = run(folder.path(), &path, "007");
    for closing in [Key::Escape, Key::Enter] {
        user.see("One.");
        user.key(Key::Escape);
        user.see("The session is paused");
        user.key(closing);
        user.wait(100);
    }
    assert!(user.sees("One.") && !user.sees("The session is paused"));
    user.key(Key::Enter);
    user.see("Start");
}

#[test]
fn with_a_pin_the_chord_alone_opens_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = study_in(folder.path(), &Protocol::parse(SHORT).unwrap());
    let mut user = run(folder.path(), &path, "");
    user.fill("PIN (optional)", "4711");
    user.press("Start the session");
    user.see("Weiter");
    user.key(Key::Escape);
    user.see("The session is paused");
    user.unlock();
    for (typed, then) in [
        ("4712", "That is not the PIN."),
        ("4711", "Mark as abandoned"),
    ] {
        assert!(!user.sees("Mark as abandoned"));
        // With no click first: the field has the keyboard.
        user.harness.run_steps(3);
        user.harness.event(egui::Event::Text(typed.to_owned()));
        user.key(Key::Enter);
        user.see(then);
    }
    user.press("Mark as abandoned");
    user.stored(&path, |study| {
        study
            .sessions
            .iter()
            .any(|session| session.state == SessionState::Abandoned)
    });
}

#[test]
fn the_facilitator_repeats_ends_and_skips_games_and_the_session_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let (mut user, path) = mid_game(folder.path());
    user.unlock();
    user.fill("If the game was spoiled, say why", "fire alarm");
    user.press("Repeat it with a fresh seed");
    user.press("Start");
    user.drop_pieces(1);
    user.unlock();
    user.press("End this game and go on");
    user.see("You can go on in 5 s.");
    user.wait(5000);
    user.press("Weiter");
    user.press("Weiter");
    user.unlock();
    user.press("Skip the next game");

    user.fill("How old?", "17");
    user.press("Fun?: 7 Yes");
    user.press("Weiter");
    user.fill("How old?", "21");
    user.press("Weiter");
    user.see("You were 007.");

    let study = user.stored(&path, |study| {
        study.sessions[0].state == SessionState::Finished
    });
    let games = &study.sessions[0].games;
    let summary: Vec<_> = games
        .iter()
        .map(|game| (game.attempt, game.superseded, game.progress.outcome.rounds))
        .collect();
    assert_eq!(summary, [(1, true, 3), (2, false, 1), (1, false, 0)]);
    assert!(
        games
            .iter()
            .all(|game| game.progress.end == Some(EndReason::Stopped))
    );
    assert_ne!(games[0].played, games[1].played);
    assert!(study.sessions[0].answers["age"].is(21));
    assert_eq!(
        Store::open(&path)
            .unwrap()
            .verify(&Progress::default())
            .unwrap()
            .failures,
        []
    );
}

#[test]
fn a_long_text_can_be_read_by_keyboard() {
    let folder = tempfile::tempdir().unwrap();
    let text = SHORT.replace("One.", &format!("Top.{}", "\\n\\nMore.".repeat(60)));
    let mut user = run(
        folder.path(),
        &study_in(folder.path(), &Protocol::parse(&text).unwrap()),
        "1",
    );
    user.see("Top.");
    let top = |user: &User| user.harness.get_by_label("Top.").rect().top();
    let start = top(&user);
    user.key(Key::PageDown);
    user.until("the next page", |user| top(user) < start - 400.0);
    user.key(Key::PageUp);
    user.until("the first page", |user| top(user) > start - 1.0);
}

#[test]
fn time_on_a_page_outlasts_a_crash_and_leaves_out_a_night() {
    let folder = tempfile::tempdir().unwrap();
    let path = study_in(folder.path(), &Protocol::parse(SHORT).unwrap());
    let mut user = run(folder.path(), &path, "007");
    user.see("One.");
    user.wait(4000);
    user.stored(&path, |study| study.sessions[0].ms_on_step == 4000);
    drop(user);

    let mut user = run(folder.path(), &path, "007");
    user.see("One.");
    user.clock.advance(Duration::from_secs(16 * 3600));
    user.harness.step();
    user.wait(1000);
    user.press("Weiter");
    let study = user.stored(&path, |study| !study.sessions[0].steps.is_empty());
    assert_eq!(study.sessions[0].steps[0].ms, Some(5000));
}

#[test]
fn a_page_that_nobody_touches_wakes_to_store_its_time() {
    let folder = tempfile::tempdir().unwrap();
    let still = SHORT.replace("version = \"classical\"", "game = \"tic_tac_toe\"");
    let path = study_in(folder.path(), &Protocol::parse(&still).unwrap());
    let mut user = run(folder.path(), &path, "007");
    user.see("One.");
    let sleeps_for =
        |user: &User| user.harness.output().viewport_output[&ViewportId::ROOT].repaint_delay;
    user.until("a still page", |user| {
        sleeps_for(user) > Duration::from_secs(1)
    });
    assert!(sleeps_for(&user) <= Duration::from_secs(5));
}
