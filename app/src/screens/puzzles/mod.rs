//! Choosing a puzzle: one of the set, or one from a file.

mod chosen;

use egui::{Align2, Role, Sense, Ui, WidgetInfo, vec2};
use games::tetris::Setup;
use store::library::Library;
use study::puzzle::Puzzle;

use self::chosen::Chosen;
pub(crate) use self::chosen::solution;
use super::game_table::read_library;
use super::open_file::OpenFile;
use super::{Command, Env, Screen};
use crate::background::Background;
use crate::theme::{self, GAP, GAP_SMALL, RADIUS, TEXT_BODY};
use crate::widgets::{self, Icon, Tone, fitted};

const LIST_WIDTH: f32 = 250.0;
const LINE_HEIGHT: f32 = 32.0;

struct Puzzles {
    chosen: Chosen,
    reading: Option<Background<anyhow::Result<Library>>>,
    solved: Vec<Setup>,
    open_file: OpenFile,
    opening: Option<Background<anyhow::Result<Puzzle>>>,
    /// Why the last file did not open.
    failure: Option<String>,
    /// Until the player chooses, the first that is not solved is chosen for them.
    is_their_choice: bool,
}

/// Shows `puzzle`, or else the first of the set that the player has not solved.
pub(crate) fn open(env: &Env, puzzle: Option<Puzzle>) -> Box<dyn Screen> {
    Box::new(Puzzles {
        is_their_choice: puzzle.is_some(),
        chosen: Chosen::new(env, puzzle.unwrap_or_else(|| Puzzle::set()[0].1.clone())),
        reading: Some(read_library(env)),
        solved: Vec::new(),
        open_file: OpenFile::default(),
        opening: None,
        failure: None,
    })
}

impl Screen for Puzzles {
    fn show(&mut self, ui: &mut Ui, env: &mut Env) -> Option<Command> {
        if let Some(Ok(library)) = Background::finish(&mut self.reading) {
            self.take_in(env, &library);
        }
        match Background::finish(&mut self.opening) {
            Some(Ok(puzzle)) => self.choose(env, puzzle),
            Some(Err(error)) => self.failure = Some(widgets::sentence(&error.to_string())),
            None => {}
        }
        let back = widgets::top_bar(ui, "Back", "Puzzles", |ui| {
            let help = "Choose a .toml file that holds a puzzle.";
            if let Some(path) = self.open_file.ask(ui, "Open a puzzle", "Puzzle file", help) {
                self.opening = Some(Background::spawn(&env.ctx, move || {
                    Ok(store::read_puzzle(&path)?)
                }));
            }
        });
        if let Some(failure) = &self.failure {
            widgets::strip(ui, |ui| widgets::banner(ui, Tone::Danger, failure));
        }
        let height = ui.available_height();
        let command = widgets::page(ui, 1040.0, |ui| {
            let columns = |ui: &mut Ui| {
                ui.vertical(|ui| self.list(ui, env));
                ui.add_space(GAP);
                let is_solved = self.solved.contains(&self.chosen.puzzle().setup);
                ui.vertical(|ui| self.chosen.show(ui, is_solved, height))
                    .inner
            };
            ui.horizontal_top(columns).inner
        });
        let back = back || widgets::escape(ui);
        back.then_some(Command::Back).or(command)
    }

    fn resurface(&mut self, env: &mut Env) {
        self.reading = Some(read_library(env));
    }
}

impl Puzzles {
    fn choose(&mut self, env: &Env, puzzle: Puzzle) {
        self.chosen = Chosen::new(env, puzzle);
        self.is_their_choice = true;
        self.failure = None;
    }

    fn take_in(&mut self, env: &Env, library: &Library) {
        self.solved = library.solved_puzzles();
        let unsolved = Puzzle::set()
            .iter()
            .find(|(_, puzzle)| !self.solved.contains(&puzzle.setup));
        if let Some((_, puzzle)) = unsolved.filter(|_| !self.is_their_choice) {
            self.choose(env, puzzle.clone());
        }
    }

    fn list(&mut self, ui: &mut Ui, env: &Env) {
        ui.set_width(LIST_WIDTH);
        ui.spacing_mut().item_spacing.y = 2.0;
        let mut solved = 0;
        for (number, (_, puzzle)) in (1..).zip(Puzzle::set()) {
            let is_chosen = puzzle.setup == self.chosen.puzzle().setup;
            let is_solved = self.solved.contains(&puzzle.setup);
            solved += usize::from(is_solved);
            if line(
                ui,
                &format!("{number}. {}", puzzle.title),
                is_chosen,
                is_solved,
            ) {
                self.choose(env, puzzle.clone());
            }
        }
        ui.add_space(GAP_SMALL);
        ui.horizontal(|ui| {
            ui.add_space(GAP);
            widgets::note(ui, format!("{solved} of {} solved", Puzzle::set().len()));
        });
    }
}

/// Returns whether it was pressed.
fn line(ui: &mut Ui, name: &str, is_chosen: bool, is_solved: bool) -> bool {
    let palette = theme::palette(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(LIST_WIDTH, LINE_HEIGHT), Sense::click());
    let spoken = if is_solved {
        format!("{name}, solved")
    } else {
        name.to_owned()
    };
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, &spoken));
    if is_chosen || response.hovered() {
        ui.painter().rect_filled(
            rect,
            RADIUS,
            palette
                .accent
                .gamma_multiply(if is_chosen { 0.2 } else { 0.08 }),
        );
    }
    widgets::focus_ring(ui, &response, RADIUS);
    let inside = rect.shrink2(vec2(GAP, 0.0));
    let font = if is_chosen {
        theme::bold
    } else {
        theme::regular
    };
    let text = fitted(
        ui.painter(),
        name,
        font(TEXT_BODY),
        palette.text,
        inside.width() - 22.0,
    );
    ui.painter().galley(
        Align2::LEFT_CENTER
            .align_size_within_rect(text.size(), inside)
            .min,
        text,
        palette.text,
    );
    if is_solved {
        Icon::Check.paint(
            ui.painter(),
            inside.right_center() - vec2(9.0, 0.0),
            18.0,
            palette.good,
        );
    }
    response.clicked()
}
