//! Making a study.

use std::path::PathBuf;

use egui::Ui;
use store::Store;
use study::protocol::Template;

use super::folder_notice::FolderNotice;
use super::{Command, Destination, Env, Screen};
use crate::background::Background;
use crate::theme::GAP;
use crate::widgets::{self, PathField, PathKind};

struct NewStudy {
    /// `None` for a protocol file.
    template: Option<Template>,
    offers_more: bool,
    protocol: PathField,
    file: PathField,
    folder: FolderNotice,
    making: Option<Background<anyhow::Result<PathBuf>>>,
    failure: Option<String>,
}

pub(crate) fn open(env: &Env) -> Box<dyn Screen> {
    // A folder of its own, because backups, reports and exports go beside the study.
    let mut folders =
        (1..).map(|number| env.home.documents().join(format!("qtetris-study-{number}")));
    let free = folders
        .find(|folder| !folder.exists())
        .map(|folder| folder.join("study.sqlite"));
    let file = PathField::new("Study file", PathKind::Save, free.unwrap_or_default());
    Box::new(NewStudy {
        template: Some(Template::default()),
        offers_more: false,
        protocol: PathField::to_open("Protocol file"),
        file,
        folder: FolderNotice::default(),
        making: None,
        failure: None,
    })
}

impl Screen for NewStudy {
    fn show(&mut self, ui: &mut Ui, _: &mut Env) -> Option<Command> {
        match Background::finish(&mut self.making) {
            Some(Ok(path)) => return Some(Command::Replace(Destination::Study(path))),
            Some(Err(error)) => self.failure = Some(error.to_string()),
            None => {}
        }
        let back = widgets::top_bar(ui, "Back", "New study", |_| {});
        widgets::page(ui, 720.0, |ui| self.form(ui));
        back.then_some(Command::Back)
    }
}

impl NewStudy {
    fn choose_template(&mut self, ui: &mut Ui) {
        let mut choices = vec![
            (Some(Template::Standard), "Standard"),
            (Some(Template::Thesis), "Thesis replication"),
        ];
        if self.offers_more {
            choices.push((Some(Template::Experiment), "Experiment"));
            choices.push((None, "A protocol file"));
        } else {
            choices.push((Some(Template::Experiment), "More…"));
        }
        widgets::segmented(ui, &mut self.template, &choices);
        self.offers_more |= self.template == Some(Template::Experiment);
    }

    fn form(&mut self, ui: &mut Ui) {
        widgets::card(ui, |ui| {
            widgets::heading(ui, "Start from");
            self.choose_template(ui);
            match self.template {
                Some(template) => widgets::note(ui, summary(template)),
                None => self.protocol.show(ui),
            };
            widgets::note(
                ui,
                "You can change all of it afterwards, in the study's Protocol tab.",
            );
        });
        ui.add_space(GAP / 2.0);
        widgets::card(ui, |ui| {
            widgets::heading(ui, "Keep it in");
            widgets::note(
                ui,
                "The whole study is one file: its protocol, every game and every answer.",
            );
            self.file.show(ui);
            self.folder.show(ui, self.file.path());
        });
        if let Some(failure) = &self.failure {
            widgets::failure(ui, failure);
        }
        ui.add_space(GAP / 2.0);
        let template = self.template;
        let source = self.protocol.path();
        let path = self
            .file
            .path()
            .filter(|_| self.making.is_none() && (template.is_some() || source.is_some()));
        if widgets::submit_button(ui, "Create the study", path.is_some())
            && let Some(path) = path
        {
            let read = move || {
                template.map_or_else(
                    || store::read_protocol(&source.unwrap_or_default()),
                    |it| Ok(it.protocol()),
                )
            };
            self.making = Some(Background::spawn(ui.ctx(), move || {
                Ok(Store::create(&path, &read()?).map(|_| path)?)
            }));
        }
    }
}

fn summary(template: Template) -> &'static str {
    match template {
        Template::Standard => {
            "The four versions with standard handling. Background questions come first, each briefing has a check and a \
             short practice, and a game lasts at most ten minutes."
        }
        Template::Experiment => {
            "Standard, with two arms. At random, half read a primer on superposition and entanglement, and half a \
             control text. All take a quiz before and after."
        }
        Template::Thesis => {
            "As close to the 2024 study as consent and a balanced order allow: its handling, one game of each \
             version with no limit, and all questions at the end."
        }
    }
}
