//! An open study: its tabs, and the actions that are always at hand.

pub(crate) mod backups;
mod badges;
mod by_link;
mod data_tab;
mod held_back;
mod imports;
mod left_behind;
mod log;
mod marking;
mod merging;
mod overview;
pub(crate) mod participant;
mod participants;
mod power;
mod renaming;
mod results;
mod sharing_form;
mod stations;
mod visits;
pub(crate) mod withdraw;

use std::path::PathBuf;
use std::sync::Arc;

use egui::Ui;
use store::Store;

use super::news::News;
use super::open_study::{OpenStudy, StudyFile};
use super::tab::{TAB_WIDTH, Tab};
use super::{Command, Destination, Env, Screen, opening};
use crate::widgets::{self, Tone};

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
            Command::Become(Box::new(StudyScreen {
                open: OpenStudy::new(StudyFile {
                    path,
                    study: Arc::new(study),
                }),
                tabs: tabs(),
                shown: 0,
            }))
        },
    )
}

impl Screen for StudyScreen {
    fn show(&mut self, ui: &mut Ui, env: &mut Env) -> Option<Command> {
        let study = Arc::clone(&self.open.study);
        let mut next = None;
        let back = widgets::top_bar(ui, "Back", &study.protocol().title, |ui| {
            if self.open.is_busy() {
                ui.disable();
            }
            if widgets::primary_button(ui, "Run a participant").clicked() {
                next = Some(Destination::CheckIn {
                    study: self.open.path.clone(),
                    code: None,
                    alone: false,
                });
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
