//! A walk through the screens around a session.

use egui::Key;
use egui_kittest::kittest::Queryable;
use games::Seed;
use games::tetris::{Handling, Version};
use qtetris::home::Home;
use qtetris::window::Launch;
use simulation::Simulation;
use store::Store;
use study::Progress;
use study::protocol::Template;

use crate::user::{User, study_in};

#[test]
fn free_play_is_recorded_in_the_library_under_the_chosen_rules() {
    let folder = tempfile::tempdir().unwrap();
    let mut user = User::new(folder.path(), Launch::Start);
    user.press("Fixed age");
    user.tab_to("Age");
    user.key(Key::ArrowRight);
    user.press("Play");
    user.drop_pieces(100);
    user.press("Leave");
    user.press("Watch Fixed age 4");
    user.see("Timeline");

    let library = Store::open(&Home::at(folder.path().to_owned()).library()).unwrap();
    let verdict = library.verify(&Progress::default()).unwrap();
    assert_eq!((verdict.games, verdict.failures), (1, Vec::new()));
    let rules = *library.games().unwrap()[0].tetris().unwrap().rules();
    assert_eq!(
        (rules.version, rules.handling, rules.age),
        (Version::FixedAge, Handling::Standard, 4)
    );
}

#[test]
fn a_new_study_never_overwrites_and_is_offered_again_next_time() {
    let folder = tempfile::tempdir().unwrap();
    let taken = folder.path().join("notes.txt");
    let path = folder.path().join("é tude.sqlite");
    std::fs::write(&taken, "mine").unwrap();
    let mut user = User::new(folder.path(), Launch::Start);
    user.press("New study");
    user.press("Thesis replication");
    user.fill("Study file", taken.to_str().unwrap());
    user.press("Create the study");
    user.see("will not be overwritten");
    user.fill("Study file", path.to_str().unwrap());
    user.press("Create the study");
    user.see("Run a participant");
    assert_eq!(std::fs::read_to_string(&taken).unwrap(), "mine");

    let mut user = User::new(folder.path(), Launch::Start);
    user.press("Open a study");
    user.fill("Study file", taken.to_str().unwrap());
    user.key(Key::Enter);
    user.see("this is not a qtetris study");
    user.press("Back");
    user.press(&format!("Open {}", Template::Thesis.protocol().title));
    user.see("Run a participant");
}

#[test]
fn a_study_lists_its_participants_and_opens_their_replays() {
    let folder = tempfile::tempdir().unwrap();
    let path = study_in(folder.path(), &Template::Thesis.protocol());
    let mut store = Store::open(&path).unwrap();
    Simulation {
        participants: 2,
        seed: Seed(1),
        familiarity_effect: 0.0,
    }
    .run(&mut store, &Progress::default())
    .unwrap();
    let session = store.study().unwrap().sessions.remove(1);
    let classical = session
        .games
        .iter()
        .find(|game| game.condition == "classical")
        .unwrap();

    let mut user = User::new(folder.path(), Launch::Study(path));
    user.press("Participants");
    user.press(&format!(
        "Watch {} Classical: {}",
        session.code, classical.progress.outcome.score
    ));
    user.see(&format!("{} · Classical", session.code));
    assert!(user.sees("Simulated") && user.sees("Timeline"));
    user.press("Back");
    user.press(&format!("Participant {}", session.code));
    user.see("Quantum familiarity");
    user.press("Watch Entangled");
    user.see(&format!("{} · Entangled", session.code));
}

#[test]
fn results_wait_for_a_finished_session_and_a_point_opens_its_game() {
    let folder = tempfile::tempdir().unwrap();
    let path = study_in(folder.path(), &Template::Thesis.protocol());
    let mut user = User::new(folder.path(), Launch::Study(path.clone()));
    user.press("Results");
    user.see("No results yet");

    let mut store = Store::open(&path).unwrap();
    Simulation {
        participants: 1,
        seed: Seed(1),
        familiarity_effect: 0.0,
    }
    .run(&mut store, &Progress::default())
    .unwrap();
    let study = store.study().unwrap();
    let measured = analysis::MeasuredStudy {
        study: study.clone(),
        summaries: Default::default(),
    };
    let report = reports::Report::new(&measured, &reports::Options::default()).unwrap();
    let figure = report.figures().next().unwrap();
    let mut user = User::new(folder.path(), Launch::Study(path));
    user.press("Results");
    user.see("from 1 simulated participant");
    user.press("Explore");
    user.see(&figure.title);
    let rect = user
        .harness
        .get_by_role_and_label(egui::Role::Image, &figure.title)
        .rect();
    let classical = egui::vec2(figure.points[0].x as f32, figure.points[0].y as f32);
    let pos = rect.min + classical * rect.width() / figure.width as f32;
    user.harness.hover_at(pos);
    user.see(&figure.points[0].text);
    for pressed in [true, false] {
        let button = egui::PointerButton::Primary;
        let modifiers = egui::Modifiers::NONE;
        user.harness.event(egui::Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers,
        });
    }
    user.see(&format!("{} · Classical", study.sessions[0].code));
}

#[test]
fn results_offer_the_pilots_when_nobody_else_has_finished() {
    let folder = tempfile::tempdir().unwrap();
    let path = study_in(folder.path(), &Template::Thesis.protocol());
    let mut store = Store::open(&path).unwrap();
    let simulation = Simulation {
        participants: 1,
        seed: Seed(1),
        familiarity_effect: 0.0,
    };
    simulation.run(&mut store, &Progress::default()).unwrap();
    let session = store.study().unwrap().sessions.remove(0);
    store
        .apply(&study::Mark::Pilot.on(&session, None, "").unwrap())
        .unwrap();
    let mut user = User::new(folder.path(), Launch::Study(path));
    user.press("Results");
    user.see("Nothing to show");
    user.press("Show the pilots");
    user.see("from 1 simulated pilot");
    user.see("Write the pilot report");
}
