//! The Results tab.

use egui::{Key, Role};
use egui_kittest::kittest::Queryable;
use games::Seed;
use qtetris::window::Launch;
use simulation::Simulation;
use store::Store;
use study::Progress;
use study::protocol::Template;

use crate::tags::add_feedback;
use crate::user::{User, study_in};

fn pick(user: &mut User, chooser: &str, option: &str) {
    user.press(chooser);
    user.press(option);
}

fn assert_whole_figure_shows(user: &mut User, title: &str) {
    user.until(title, |user| {
        user.harness
            .query_by_role_and_label(Role::Image, title)
            .is_some()
    });
    user.harness.run_steps(2);
    let rect = user
        .harness
        .get_by_role_and_label(Role::Image, title)
        .rect();
    assert!(
        user.harness.ctx.content_rect().contains_rect(rect),
        "{title} is at {rect}"
    );
}

#[test]
fn an_outcome_is_grouped_filtered_saved_and_watched_from_the_keyboard() {
    let folder = tempfile::tempdir().unwrap();
    let path = study_in(folder.path(), &Template::Thesis.protocol());
    let mut store = Store::open(&path).unwrap();
    Simulation {
        participants: 1,
        seed: Seed(1),
        familiarity_effect: 0.0,
    }
    .run(&mut store, &Progress::default())
    .unwrap();
    let code = store.study().unwrap().sessions[0].code.clone();
    let mut user = User::new(folder.path(), Launch::Study(path));
    user.press("Results");
    user.press("Explore");
    assert_whole_figure_shows(&mut user, "Score by condition (simulated data)");
    pick(&mut user, "Outcome", "Regret");
    user.see("the rules alone make this measure differ");
    pick(&mut user, "Outcome", "Rounds survived");
    assert!(!user.sees("Score by condition"));
    pick(&mut user, "Group by", "Quantum familiarity");
    assert_whole_figure_shows(
        &mut user,
        "Rounds survived by quantum familiarity (simulated data)",
    );
    assert!(user.sees("Enlarge"));
    pick(&mut user, "In the figure", "Entangled");
    assert_whole_figure_shows(
        &mut user,
        "Rounds survived by quantum familiarity (simulated data)",
    );
    assert!(!user.sees("Enlarge"));
    pick(&mut user, "Group by", "Condition only");

    user.press("Add a filter");
    pick(&mut user, "Filter by", "Origin");
    user.press("simulated (1)");
    user.press("Apply");
    let title = "Rounds survived by condition (simulated data)";
    assert_whole_figure_shows(&mut user, title);
    user.press(&format!("Save {title}"));
    user.press("Save");
    user.see("The figure is in");
    let svg = std::fs::read_to_string(folder.path().join("rounds-conditions.svg")).unwrap();
    assert!(svg.contains("Exploratory, filtered to 1 of 1 participant: Origin is simulated."));

    user.press("Write the filtered report");
    user.see("The filtered report is in");
    let filter = std::fs::read_to_string(
        folder
            .path()
            .join("study-filtered-report/tables/filter.txt"),
    )
    .unwrap();
    assert!(filter.contains("Origin is simulated") && !folder.path().join("study-report").exists());

    // Saving was logged, so the study has been read again.
    user.tab_to(title);
    user.harness.run_steps(2);
    (0..3).for_each(|_| user.key(Key::ArrowRight));
    user.key(Key::Enter);
    user.see(&format!("{code} · Entangled"));
    user.press("Back");
    user.see(title);
    user.press("Remove the filter Origin is simulated");
    user.see("No filter is set.");
}

#[test]
fn answers_are_tagged_one_after_another_and_a_theme_is_renamed() {
    let folder = tempfile::tempdir().unwrap();
    let path = study_in(folder.path(), &Template::Thesis.protocol());
    add_feedback(
        &path,
        &[
            ("P1", "Great fun"),
            ("P2", "Too hard"),
            ("P3", "Fun enough"),
            ("P4", ""),
        ],
    );
    let mut user = User::new(folder.path(), Launch::Study(path.clone()));
    user.press("Results");
    user.press("Free text");
    user.see("Nobody has answered this yet.");
    pick(&mut user, "Question", "Feedback");
    user.fill("Add a theme for P1", "fun");
    user.key(Key::Enter);
    user.harness.run_steps(2);
    user.harness.event(egui::Event::Text("hard".to_owned()));
    user.key(Key::Enter);
    user.press("fun for P3");
    user.see("2 of 3 (67%)");
    user.press("fun for P1");
    user.press("Rename hard");
    user.fill("New name", "Difficulty");
    user.key(Key::Enter);
    user.see("Difficulty for P2");
    let study = Store::open(&path).unwrap().study().unwrap();
    let tags = study.tags();
    let themes = |session: &study::Session| {
        tags.of(session.id, "feedback")
            .iter()
            .map(ToString::to_string)
            .collect()
    };
    assert_eq!(
        study.sessions.iter().map(themes).collect::<Vec<String>>(),
        ["", "Difficulty", "fun", ""]
    );
}
