//! The first screen: the four versions, and studies.

use std::path::PathBuf;

use egui::{Label, RichText, Theme, Ui};

use super::open_file::OpenFile;
use super::version_cards::Versions;
use super::{Command, Destination, Env, Screen, opening};
use crate::demo;
use crate::theme::{self, GAP, GAP_SMALL, TEXT_BODY};
use crate::widgets::{self, PathField, PathKind, Tone};

struct Start {
    versions: Versions,
    /// Shown once the user has asked to open a study.
    open: Option<PathField>,
    open_replay: OpenFile,
}

pub(crate) fn open() -> Box<dyn Screen> {
    Box::new(Start {
        versions: Versions::new(),
        open: None,
        open_replay: OpenFile::default(),
    })
}

impl Screen for Start {
    fn show(&mut self, ui: &mut Ui, env: &mut Env) -> Option<Command> {
        widgets::page(ui, 940.0, |ui| {
            widgets::from_the_right(ui, |ui| {
                switch_theme(ui, env);
                ui.vertical(|ui| widgets::title(ui, "Quantum Tetris Lab"));
            });
            widgets::note(
                ui,
                "Play Tetris with superposed and entangled pieces, or run a study of how people play it.",
            );
            if let Some(failure) = &env.settings_failure {
                widgets::banner(
                    ui,
                    Tone::Warning,
                    format!("Your settings cannot be kept. {failure}"),
                );
            }
            ui.add_space(GAP_SMALL);
            let replay = ui.horizontal(|ui| {
                widgets::heading(ui, "Free play");
                widgets::from_the_right(ui, |ui| {
                    let replay = self.open_replay.show(ui);
                    widgets::button(ui, "More quantum games")
                        .clicked()
                        .then_some(Destination::MoreGames(None))
                        .or(replay)
                })
            });
            let play = self.versions.show(ui, None).map(|version| {
                env.settings.free_play.version = version;
                Destination::FreePlay(None)
            });
            ui.add_space(GAP);
            widgets::heading(ui, "Studies");
            play.or(replay.inner)
                .or(widgets::card(ui, |ui| self.studies(ui, env)))
                .map(Command::Open)
        })
    }
}

impl Start {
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
                    .then(|| PathField::new("Study file", PathKind::Open, PathBuf::new()));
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
