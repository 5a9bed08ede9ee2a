//! Withdrawing a participant: what would be erased, the confirmation, and the receipt.

use std::path::PathBuf;

use egui::{Context, Ui};
use store::{Store, files};
use study::Receipt;
use study::{Erasure, Id, ParticipantCode};

use super::StudyFile;
use crate::background::Background;
use crate::screens::{Command, Env, Screen};
use crate::widgets::{self, PathField, PathKind, Tone};

struct Withdraw {
    path: PathBuf,
    finding: Option<Background<anyhow::Result<Erasure>>>,
    erasure: Option<Erasure>,
    typed: String,
    erasing: Option<Background<anyhow::Result<Receipt>>>,
    receipt: Option<Receipt>,
    file: PathField,
    saving: Option<Background<anyhow::Result<PathBuf>>>,
    news: Option<(Tone, String)>,
}

/// For a session that is in the study or only in its backups, or one that has been withdrawn before.
pub(crate) fn open(ctx: &Context, open: &StudyFile, session: Id) -> Box<dyn Screen> {
    let path = open.path.clone();
    let finding = Background::spawn(ctx, move || {
        Ok(Store::open(&path)?.erasure(&session.into())?)
    });
    let file = open
        .path
        .with_file_name(format!("withdrawal-{}.txt", session.short()));
    Box::new(Withdraw {
        path: open.path.clone(),
        news: None,
        finding: Some(finding),
        erasure: None,
        typed: String::new(),
        erasing: None,
        receipt: None,
        file: PathField::new("File for the receipt", PathKind::Save, file),
        saving: None,
    })
}

fn failure(error: &impl std::fmt::Display) -> (Tone, String) {
    (Tone::Danger, widgets::sentence(&error.to_string()))
}

impl Screen for Withdraw {
    fn show(&mut self, ui: &mut Ui, _: &mut Env) -> Option<Command> {
        self.take_results();
        let is_busy = self.erasing.is_some();
        let back = widgets::top_bar(
            ui,
            if is_busy { "" } else { "Back" },
            "Withdraw a participant",
            |_| {},
        );
        ui.scope(|ui| {
            self.news
                .as_ref()
                .map(|(tone, text)| widgets::strip(ui, |ui| widgets::banner(ui, *tone, text)))
        });
        widgets::page(ui, 760.0, |ui| {
            match (self.receipt.clone(), self.erasure.clone()) {
                _ if is_busy => widgets::busy(ui, "Erasing…", None),
                (Some(receipt), _) => self.receipt(ui, &receipt),
                (None, Some(erasure)) => widgets::card(ui, |ui| self.confirmation(ui, &erasure)),
                (None, None) if self.finding.is_some() => {
                    widgets::busy(ui, "Looking in the study and its backups…", None)
                }
                (None, None) => {}
            }
        });
        back.then_some(Command::Back)
    }
}

impl Withdraw {
    fn take_results(&mut self) {
        match Background::finish(&mut self.finding) {
            Some(Ok(erasure)) => self.erasure = Some(erasure),
            Some(Err(error)) => self.news = Some(failure(&error)),
            None => {}
        }
        match Background::finish(&mut self.erasing) {
            Some(Ok(receipt)) => {
                self.news = Some(if receipt.cleaning.failures.is_empty() {
                    (
                        Tone::Good,
                        "The participant is erased from the study and its backups.".to_owned(),
                    )
                } else {
                    (
                        Tone::Danger,
                        "Some files could not be cleaned. The receipt names them.".to_owned(),
                    )
                });
                self.receipt = Some(receipt);
            }
            Some(Err(error)) => self.news = Some(failure(&error)),
            None => {}
        }
        if let Some(saved) = Background::finish(&mut self.saving) {
            let news =
                |path: PathBuf| (Tone::Good, format!("The receipt is in {}", path.display()));
            self.news = Some(saved.map_or_else(|error| failure(&error), news));
        }
    }

    fn confirmation(&mut self, ui: &mut Ui, erasure: &Erasure) {
        ui.label(erasure.to_string());
        let mut is_sure = erasure.held.is_none();
        if !is_sure {
            widgets::note(
                ui,
                "To keep someone out of the results but keep their data, exclude them instead.",
            );
            widgets::focus_first(&widgets::text_field(
                ui,
                "Type the code to confirm",
                &mut self.typed,
                200,
            ));
            is_sure = self
                .typed
                .parse()
                .is_ok_and(|typed: ParticipantCode| typed.key() == erasure.code.key());
        }
        let label = if erasure.held.is_some() {
            "Erase for good"
        } else {
            "Clean again"
        };
        if widgets::danger_button_if(ui, is_sure, label).clicked() {
            self.erase(ui.ctx(), erasure.withdrawal.session);
        }
    }

    fn erase(&mut self, ctx: &Context, session: Id) {
        let path = self.path.clone();
        self.news = None;
        self.erasing = Some(Background::spawn(ctx, move || {
            Ok(Store::open(&path)?.withdraw(&session.into(), &study::Progress::default())?)
        }));
    }

    fn receipt(&mut self, ui: &mut Ui, receipt: &Receipt) {
        let text = format!("{receipt}\n");
        self.file.show(ui);
        ui.horizontal(|ui| {
            let save =
                widgets::primary_button_if(ui, self.file.path().is_some(), "Save the receipt");
            if let Some(path) = self.file.path().filter(|_| save.clicked()) {
                let text = text.clone();
                self.saving = Some(Background::spawn(ui.ctx(), move || {
                    Ok(files::write_new(&path, text.as_bytes()).map(|()| path)?)
                }));
            }
            if widgets::button(ui, "Copy it").clicked() {
                ui.ctx().copy_text(text.clone());
                self.news = Some((Tone::Good, "The receipt is on the clipboard.".to_owned()));
            }
            if !receipt.cleaning.failures.is_empty() && widgets::button(ui, "Clean again").clicked()
            {
                self.erase(ui.ctx(), receipt.erasure.withdrawal.session);
            }
        });
        widgets::card(ui, |ui| ui.label(text.trim_end()));
    }
}
