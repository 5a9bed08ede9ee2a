//! The first screen: the four versions, the puzzles, and studies.

use std::path::PathBuf;

use egui::{Label, ProgressBar, RichText, Theme, Ui};
use games::tetris::Setup;
use store::library::Library;
use study::puzzle::Puzzle;

use super::game_table::read_library;
use super::open_file::OpenFile;
use super::version_cards::Versions;
use super::{Command, Destination, Env, Screen, full_screen, opening};
use crate::background::Background;
use crate::demo;
use crate::theme::{self, CARD_PADDING, GAP, GAP_SMALL, TEXT_BODY};
use crate::widgets::{self, PathField, Tone};

/// The height of all but the versions' cards and the two lists.
const REST_HEIGHT: f32 = 385.0;
const RECENT_HEIGHT: f32 = 40.0;
/// What the list of puzzles needs, which only a large window has.
const PUZZLES_HEIGHT: f32 = 150.0;

struct Start {
    versions: Versions,
    /// Shown once the user has asked to open a study.
    open: Option<PathField>,
    open_replay: OpenFile,
    /// Whether the library is to be read, for `solved`, when the screen is next seen.
    is_stale: bool,
    reading: Option<Background<anyhow::Result<Library>>>,
    solved: Vec<Setup>,
}

pub(crate) fn open() -> Box<dyn Screen> {
    Box::new(Start {
        versions: Versions::new(),
        open: None,
        open_replay: OpenFile::default(),
        is_stale: true,
        reading: None,
        solved: Vec::new(),
    })
}

impl Screen for Start {
    fn show(&mut self, ui: &mut Ui, env: &mut Env) -> Option<Command> {
        if std::mem::take(&mut self.is_stale) {
            self.reading = Some(read_library(env));
        }
        if let Some(Ok(library)) = Background::finish(&mut self.reading) {
            self.solved = library.solved_puzzles();
        }
        let room = ui.available_size();
        let width = (room.x * 0.88).min(room.y * 1.7).max(940.0);
        // No taller than its picture needs at this width.
        let tallest = width / 4.0 * 0.8 + 90.0;
        let recent = env.settings.recent.len().min(3) as f32;
        let free = room.y - REST_HEIGHT - RECENT_HEIGHT * recent;
        let card_height = free.min(tallest).max(Versions::LEAST_HEIGHT);
        let lists_puzzles = free - card_height >= PUZZLES_HEIGHT;
        let spare = (free - card_height - PUZZLES_HEIGHT * f32::from(lists_puzzles)).max(0.0);
        widgets::page(ui, width, |ui| {
            ui.add_space(spare * 0.35);
            heading(ui, env);
            ui.add_space(GAP_SMALL + spare * 0.1);
            let play = self.free_play(ui, env, card_height);
            ui.add_space(GAP + spare * 0.1);
            let below = ui.columns(2, |columns| {
                let learn = self.learn(&mut columns[0], lists_puzzles);
                let bottom = columns[0].min_rect().bottom();
                widgets::heading(&mut columns[1], "Studies");
                let studies = widgets::card(&mut columns[1], |ui| {
                    // As tall as the card beside it.
                    ui.set_min_height((bottom - ui.cursor().top() - CARD_PADDING - 1.0).max(0.0));
                    self.studies(ui, env)
                });
                learn.or(studies)
            });
            play.or(below).map(Command::Open)
        })
    }

    fn resurface(&mut self, _: &mut Env) {
        self.is_stale = true;
    }
}

fn heading(ui: &mut Ui, env: &mut Env) {
    widgets::from_the_right(ui, |ui| {
        switch_theme(ui, env);
        ui.add_space(GAP);
        let label = full_screen::label(ui.ctx());
        if widgets::link_button(ui, label, label.to_owned()).clicked() {
            full_screen::toggle(ui.ctx());
        }
        ui.vertical(|ui| widgets::title(ui, "Quantum Tetris Lab"));
    });
    widgets::note(
        ui,
        "Play Tetris with superposed and entangled pieces, or run a study of how people play it.",
    );
    if let Some(failure) = &env.settings_writer.failure {
        let text = format!("Your settings cannot be kept. {failure}");
        widgets::banner(ui, Tone::Warning, text);
    }
}

impl Start {
    fn free_play(&mut self, ui: &mut Ui, env: &mut Env, card_height: f32) -> Option<Destination> {
        let buttons = |ui: &mut Ui| {
            let mut next = self.open_replay.show(ui);
            if widgets::button(ui, "More quantum games").clicked() {
                next = Some(Destination::MoreGames(None));
            }
            if widgets::button(ui, "Challenge").clicked() {
                next = Some(Destination::Challenge);
            }
            next
        };
        let other = ui.horizontal(|ui| {
            widgets::heading(ui, "Free play");
            widgets::from_the_right(ui, buttons)
        });
        let play = self.versions.show(ui, None, card_height).map(|version| {
            env.settings.free_play.version = version;
            Destination::FreePlay(None)
        });
        play.or(other.inner)
    }

    fn learn(&self, ui: &mut Ui, lists_puzzles: bool) -> Option<Destination> {
        widgets::heading(ui, "Learn");
        let puzzles = Puzzle::set().iter().map(|(_, puzzle)| puzzle);
        let mut unsolved = puzzles.filter(|puzzle| !self.solved.contains(&puzzle.setup));
        let all = Puzzle::set().len();
        let solved = all - unsolved.clone().count();
        let (action, about) = match unsolved.next() {
            Some(_) if solved == 0 => (
                "Learn with puzzles",
                format!(
                    "New to this? {all} short puzzles teach the quantum rules, one idea at a time."
                ),
            ),
            Some(next) => (
                "Next puzzle",
                format!(
                    "{solved} of {all} puzzles solved. Next is “{}”.",
                    next.title
                ),
            ),
            None => ("Puzzles", format!("You have solved all {all} puzzles.")),
        };
        widgets::card(ui, |ui| {
            let button = widgets::primary_button(ui, action);
            ui.add_space(GAP_SMALL);
            widgets::note(ui, about);
            if solved > 0 {
                let bar = ProgressBar::new(solved as f32 / all as f32).desired_height(8.0);
                ui.add(bar.fill(theme::palette(ui).good));
            }
            let chosen = lists_puzzles.then(|| self.puzzles(ui)).flatten();
            (button.clicked() || chosen.is_some()).then_some(Destination::Puzzles(chosen))
        })
    }

    fn puzzles(&self, ui: &mut Ui) -> Option<Box<Puzzle>> {
        let mut chosen = None;
        ui.add_space(GAP_SMALL);
        ui.horizontal_wrapped(|ui| {
            for (number, (_, puzzle)) in (1..).zip(Puzzle::set()) {
                if widgets::button(ui, format!("{number}. {}", puzzle.title)).clicked() {
                    chosen = Some(Box::new(puzzle.clone()));
                }
            }
        });
        chosen
    }

    fn studies(&mut self, ui: &mut Ui, env: &mut Env) -> Option<Destination> {
        let mut next = None;
        ui.horizontal_wrapped(|ui| {
            if widgets::primary_button(ui, "New study").clicked() {
                next = Some(Destination::NewStudy);
            }
            if widgets::button(ui, "Open a study").clicked() {
                self.open = self
                    .open
                    .is_none()
                    .then(|| PathField::to_open("Study file"));
            }
            if widgets::button(ui, "Try the demo")
                .on_hover_text("A study of 20 simulated people")
                .clicked()
            {
                next = Some(Destination::Demo);
            }
        });
        if let Some(field) = &mut self.open
            && let Some(path) = field.ask(ui, "Open")
        {
            self.open = None;
            next = Some(Destination::Study(path));
        }
        ui.add_space(GAP_SMALL);
        next.or(recent(ui, env).map(Destination::Study))
    }
}

fn switch_theme(ui: &mut Ui, env: &mut Env) {
    let dark = !ui.visuals().dark_mode;
    let other = if dark { "Dark theme" } else { "Light theme" };
    if widgets::link_button(ui, other, other.to_owned()).clicked() {
        env.settings.dark = Some(dark);
        env.ctx.set_theme(Theme::from_dark_mode(dark));
        env.ctx.request_repaint();
    }
}

pub(crate) fn open_demo(env: &Env) -> Box<dyn Screen> {
    let folder = env.home.demo();
    opening::after(
        env,
        "Simulated participants are playing…",
        move |progress| demo::prepare(&folder, demo::PARTICIPANTS, demo::SEED, progress),
        |demo, _| Command::Replace(Destination::Study(demo.study)),
    )
}

/// Lists the recent studies, and returns the one chosen.
fn recent(ui: &mut Ui, env: &mut Env) -> Option<PathBuf> {
    if env.settings.recent.is_empty() {
        widgets::note(
            ui,
            "Studies that you open will be listed here. The demo shows what a finished one looks like.",
        );
    }
    let mut chosen = None;
    env.settings.recent.retain(|recent| {
        ui.separator();
        let row = |ui: &mut Ui| {
            let forget =
                widgets::button(ui, "Forget").accessible_name(format!("Forget {}", recent.title));
            if widgets::button(ui, "Open")
                .accessible_name(format!("Open {}", recent.title))
                .clicked()
            {
                chosen = Some(recent.path.clone());
            }
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.add(
                    Label::new(RichText::new(&recent.title).font(theme::bold(TEXT_BODY)))
                        .truncate(),
                );
                ui.add(
                    Label::new(RichText::new(recent.path.to_string_lossy()).small().weak())
                        .truncate(),
                );
            });
            !forget
                .on_hover_text("Takes it off this list. The file stays.")
                .clicked()
        };
        widgets::from_the_right(ui, row)
    });
    chosen
}
