//! An open study: its tabs, and the actions that are always at hand.

pub(super) mod backups;
mod data_tab;
mod log;
mod marking;
mod merging;
mod news;
mod open_study;
mod overview;
mod participant;
mod participants;
mod power;
mod renaming;
mod results;
mod stations;
mod withdraw;

use std::path::PathBuf;
use std::sync::Arc;

use data::Store;
use egui::Ui;

pub(super) use self::news::News;
pub(super) use self::open_study::OpenStudy;
use super::{Command, Env, Screen, check_in, opening};
use crate::widgets::{self, Tone};

/// The widest that a tab's page gets. All are alike, so that nothing jumps from tab to tab.
pub(super) const TAB_WIDTH: f32 = 1060.0;

/// One page of a study.
pub(super) trait Tab {
    /// Returns a screen to open on top of the study's.
    fn show(&mut self, ui: &mut Ui, open: &mut OpenStudy, env: &mut Env)
    -> Option<Box<dyn Screen>>;

    /// What narrows the page, and so a report that is written from it.
    fn filters(&self) -> Vec<analysis::Filter> {
        Vec::new()
    }
}

fn tabs() -> Vec<(&'static str, Box<dyn Tab>)> {
    vec![
        ("Overview", Box::<overview::OverviewTab>::default()),
        (
            "Participants",
            Box::<participants::ParticipantsTab>::default(),
        ),
        ("Results", Box::<super::results::Results>::default()),
        ("Data", Box::<data_tab::DataTab>::default()),
        ("Protocol", Box::new(super::protocol::ProtocolTab)),
        ("Power", Box::<power::PowerTab>::default()),
        ("Stations", Box::<stations::StationsTab>::default()),
        ("Backups", Box::<backups::BackupsTab>::default()),
        ("Log", Box::<log::LogTab>::default()),
    ]
}

struct StudyScreen {
    open: OpenStudy,
    tabs: Vec<(&'static str, Box<dyn Tab>)>,
    shown: usize,
}

pub(crate) fn open(env: &Env, path: PathBuf) -> Box<dyn Screen> {
    let file = path.clone();
    opening::of_study(
        env,
        path.clone(),
        move |_| Ok(Store::open(&file)?.study()?),
        |study, env| {
            env.settings.remember(&path, &study.protocol().title);
            Box::new(StudyScreen {
                open: OpenStudy::new(path, Arc::new(study)),
                tabs: tabs(),
                shown: 0,
            })
        },
    )
}

impl Screen for StudyScreen {
    fn show(&mut self, ui: &mut Ui, env: &mut Env) -> Option<Command> {
        let (study, mut next) = (Arc::clone(&self.open.study), None);
        let back = widgets::top_bar(ui, "Back", &study.protocol().title, |ui| {
            if self.open.is_busy() {
                ui.disable();
            }
            if widgets::primary_button(ui, "Run a participant").clicked() {
                next = Some(check_in::open(env, self.open.path.clone(), None, false));
            }
            results::report_button(ui, &mut self.open, self.tabs[self.shown].1.filters());
            if study.is_simulated() {
                widgets::badge(ui, Tone::Warning, "Simulated data");
            }
        });
        let names: Vec<_> = self
            .tabs
            .iter()
            .map(|(name, _)| *name)
            .enumerate()
            .collect();
        let before = self.shown;
        widgets::tabs(ui, &mut self.shown, &names);
        if self.shown != before {
            self.open.drop_small_news();
        }
        self.open.show_news(ui);
        let (name, tab) = &mut self.tabs[self.shown];
        let chosen = ui
            .push_id(*name, |ui| tab.show(ui, &mut self.open, env))
            .inner;
        back.then_some(Command::Back)
            .or(next.or(chosen).map(Command::Open))
    }

    fn resurface(&mut self, env: &mut Env) {
        self.open.drop_small_news();
        self.open.reread(&env.ctx);
    }
}
