//! Someone at the whole app, who finds things by their accessible names.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use egui::{Key, Modifiers, Role};
use egui_kittest::kittest::{By, NodeT, Queryable};
use egui_kittest::{Harness, HarnessBuilder, Node};
use qtetris::clock::Clock;
use qtetris::home::Home;
use qtetris::window::{App, Launch};
use store::Store;
use study::Study;

/// Frames to wait for work on other threads before giving up. It bounds a hang; it does not time anything.
const PATIENCE: usize = 20_000;

pub(crate) struct User {
    pub(crate) harness: Harness<'static, Option<App>>,
    pub(crate) clock: Clock,
}

impl User {
    /// Opens the app in its smallest supported window, with `home` for its settings.
    pub(crate) fn new(home: &Path, launch: Launch) -> Self {
        Self::with_clock(home, launch, Clock::manual())
    }

    /// For someone's own text in a script that the app leaves to the system's fonts, which the harness lacks.
    pub(crate) fn with_any_script(home: &Path, launch: Launch) -> Self {
        let builder = Harness::builder().allow_missing_glyphs();
        Self::build(builder, home, launch, Clock::manual())
    }

    pub(crate) fn with_clock(home: &Path, launch: Launch, clock: Clock) -> Self {
        Self::build(Harness::builder(), home, launch, clock)
    }

    /// Unless `home` has settings already, the user has read how every version works.
    fn build(
        builder: HarnessBuilder<Option<App>>,
        home: &Path,
        launch: Launch,
        clock: Clock,
    ) -> Self {
        let settings = home.join("settings.json");
        if !settings.exists() {
            let explained = serde_json::json!({"explained": games::tetris::Version::ALL});
            // Some tests give a home that cannot be written.
            std::fs::write(settings, explained.to_string()).ok();
        }
        let home = Home::at(home.to_owned());
        let app_clock = clock.clone();
        let show = move |ui: &mut egui::Ui, app: &mut Option<App>| {
            let app = app.get_or_insert_with(|| {
                App::new(ui.ctx(), launch.clone(), home.clone(), app_clock.clone())
            });
            app.logic();
            app.show(ui);
        };
        let builder = builder
            .with_size([1024.0, 640.0])
            .with_context_setup(qtetris::theme::install);
        Self {
            harness: builder.build_ui_state(show, None),
            clock,
        }
    }

    /// Lets `ms` pass, in frames short enough not to count as stalls.
    pub(crate) fn wait(&mut self, ms: u64) {
        for _ in 0..ms.div_ceil(250) {
            self.clock.advance(Duration::from_millis(ms.min(250)));
            self.harness.step();
        }
    }

    /// Draws frames, with the clock standing still, until `is_so`.
    pub(crate) fn until(&mut self, what: &str, is_so: impl Fn(&Self) -> bool) {
        for _ in 0..PATIENCE {
            self.harness.step();
            if is_so(self) {
                return;
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        panic!("never saw {what:?}. On screen: {:#?}", self.texts());
    }

    /// Every name and text on screen.
    pub(crate) fn texts(&self) -> Vec<String> {
        let nodes = self
            .harness
            .query_all(By::new().predicate(|_| true).include_labels());
        let nodes = nodes.filter(|node| node.accesskit_node().role() != Role::TextRun);
        nodes
            .filter_map(|node| node.accesskit_node().label().or_else(|| node.value()))
            .collect()
    }

    pub(crate) fn sees(&self, text: &str) -> bool {
        self.texts().iter().any(|shown| shown.contains(text))
    }

    pub(crate) fn see(&mut self, text: &str) {
        self.until(text, |user| user.sees(text));
    }

    /// The last control with this name, which is the one in a dialog if there is one.
    fn control<'a>(&'a self, name: &'a str) -> Option<Node<'a>> {
        let is_control =
            |node: &Node<'_>| !matches!(node.accesskit_node().role(), Role::Label | Role::Image);
        self.harness.query_all_by_label(name).rfind(is_control)
    }

    /// Presses a control as a screen reader would.
    pub(crate) fn press(&mut self, name: &str) {
        self.until(name, |user| {
            user.control(name)
                .is_some_and(|node| !node.accesskit_node().is_disabled())
        });
        self.control(name).unwrap().click_accesskit();
        self.harness.run_steps(3);
    }

    /// Reaches a control with Tab alone.
    pub(crate) fn tab_to(&mut self, name: &str) {
        self.see(name);
        for _ in 0..60 {
            if self
                .harness
                .query_all_by_label(name)
                .any(|node| node.is_focused())
            {
                return;
            }
            self.key(Key::Tab);
        }
        panic!("Tab never reaches {name:?}");
    }

    /// Presses a control with the keyboard alone.
    pub(crate) fn choose(&mut self, name: &str) {
        self.tab_to(name);
        self.key(Key::Enter);
        self.harness.run_steps(2);
    }

    /// Replaces the text of a field.
    pub(crate) fn fill(&mut self, name: &str, text: &str) {
        self.until(name, |user| user.control(name).is_some());
        self.control(name).unwrap().focus();
        self.harness.step();
        self.chord(Modifiers::COMMAND, Key::A);
        self.harness.event(egui::Event::Paste(text.to_owned()));
        self.harness.run_steps(2);
    }

    pub(crate) fn key(&mut self, key: Key) {
        self.harness.key_press(key);
        self.harness.step();
    }

    pub(crate) fn chord(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.harness.run_steps(2);
    }

    /// Drops a file on the window in the next frame.
    pub(crate) fn hold_out(&mut self, file: &Path) {
        self.harness
            .input_mut()
            .dropped_files
            .push(Arc::new(Dropped(file.to_owned())));
    }

    /// Opens the facilitator's menu.
    pub(crate) fn unlock(&mut self) {
        self.chord(Modifiers::CTRL | Modifiers::SHIFT, Key::F);
    }

    /// Sits out the countdown, then drops `pieces` where they appear, or fewer if the game ends.
    pub(crate) fn drop_pieces(&mut self, pieces: usize) {
        self.wait(3250);
        for _ in 0..pieces {
            if self.sees("Game over") || self.sees("Time is up") {
                return self.wait(1000);
            }
            self.key(Key::Space);
            self.wait(750);
        }
    }

    /// The stored study, once `is_so` of it.
    pub(crate) fn stored(&mut self, path: &Path, is_so: impl Fn(&Study) -> bool) -> Study {
        let read = || Store::open(path).unwrap().study().unwrap();
        self.until("the study saved", |_| is_so(&read()));
        read()
    }
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

/// A new study in `folder`.
pub(crate) fn study_in(folder: &Path, protocol: &study::Protocol) -> PathBuf {
    let path = folder.join("study.sqlite");
    Store::create(&path, protocol).unwrap();
    path
}
