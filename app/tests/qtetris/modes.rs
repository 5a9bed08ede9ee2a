//! What brings a player back: the first explanation, sprints and timed games, and the figures of a game.

use egui::Key;
use games::Seed;
use games::tetris::{Mode, Version};
use qtetris::home::Home;
use qtetris::window::Launch;
use store::library::Library;

use crate::user::User;

fn play(version: Option<Version>) -> Launch {
    Launch::Play {
        version,
        seed: None,
    }
}

#[test]
fn how_it_works_opens_before_a_versions_first_game_only() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("settings.json"), "{}").unwrap();
    let mut user = User::new(home.path(), play(Some(Version::Entangled)));
    user.see("if the left becomes L, the right becomes T");
    user.wait(5000);
    user.press("Start");
    user.see("Get ready: 3");

    let mut user = User::new(home.path(), play(Some(Version::Entangled)));
    user.see("Get ready: 3");
    let mut user = User::new(home.path(), play(Some(Version::FixedAge)));
    user.see("Two chains show the two pieces");
    assert!(!user.sees("would slide to"));
}

#[test]
fn the_card_and_the_chart_have_accuracy_luck_and_pace() {
    let home = tempfile::tempdir().unwrap();
    let mut user = User::new(home.path(), play(None));
    for name in ["Minimal age", "Timed", "Play"] {
        user.press(name);
    }
    user.see("Time left: 2:00");
    user.drop_pieces(100);
    let has = |user: &User, name: &str, has_value: fn(&str) -> bool| {
        let texts = user.texts();
        texts
            .iter()
            .filter_map(|it| it.strip_prefix(name))
            .any(has_value)
    };
    user.until("the figures", |user| {
        has(user, "Accuracy: ", |it| it.ends_with('%'))
            && has(user, "Luck: ", |it| it.contains('.'))
    });
    let library = Library::read(&Home::at(home.path().to_owned()).library()).unwrap();
    let progress = library.games[0].progress;
    let pace = f64::from(progress.outcome.rounds) * 3600.0 / f64::from(progress.tick.0);
    user.see(&format!("Pace: {pace:.0}/min"));
    assert_eq!(library.standings[0].category.mode(), Mode::Timed);

    user.press("Leave");
    user.press("All games and progress");
    for figure in ["Accuracy", "Luck", "Pace", "Score"] {
        user.press(figure);
        user.see(&format!("{figure} by game: Minimal age, timed"));
        user.until("the reviews", |user| !user.sees("Reviewing"));
    }
}

#[test]
fn a_typed_seed_deals_the_game_and_a_lost_sprint_sets_no_best() {
    let home = tempfile::tempdir().unwrap();
    let mut user = User::new(home.path(), play(None));
    user.press("Sprint");
    user.fill("Seed or code", "-1");
    user.see("a seed is a whole number");
    user.fill("Seed or code", "22");
    user.key(Key::Enter);
    user.see("Rows: 0 / 20");
    user.drop_pieces(100);
    user.press("Leave");
    user.fill("Seed or code", " ");
    user.press("Play");
    user.drop_pieces(100);
    user.see("0 of 20 rows");
    user.press("Leave");
    user.see("Classical, sprint, seed 22");
    let library = Library::read(&Home::at(home.path().to_owned()).library()).unwrap();
    assert_eq!(library.games[1].played.as_ref().unwrap().1, Seed(22));
    assert_eq!(library.standings, []);
}

#[test]
fn the_start_screen_leads_to_the_puzzles() {
    let home = tempfile::tempdir().unwrap();
    let mut user = User::new(home.path(), Launch::Start);
    user.press("Learn with puzzles");
    user.see("Needs no luck");
}
