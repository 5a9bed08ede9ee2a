//! Saving a draft into its study, and the questions that come before saving or leaving.

use std::sync::Arc;

use anyhow::ensure;
use egui::{Context, Ui};
use study::Protocol;
use study::protocol::Draft;

use crate::screens::open_study::OpenStudy;
use crate::widgets::{self, Tone};

pub(super) fn save(open: &mut OpenStudy, protocol: Arc<Protocol>, ctx: &Context) {
    let seen = open.study.revision().id;
    open.run(ctx, "Saving the protocol…", move |store| {
        ensure!(
            store.study()?.revision().id == seen,
            "the protocol was changed elsewhere while you were editing. Save again to put yours in its place."
        );
        Ok(store.revise(&protocol)?.summary.into())
    });
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reply {
    Save,
    Discard,
    Stay,
}

/// Asks what to do with edits that are not saved.
pub(super) fn ask_before_leaving(ui: &Ui, draft: &Draft, clashes: &[String]) -> Option<Reply> {
    widgets::dialog(ui, "Your edits are not saved", |ui| {
        let can_save = draft.protocol().is_ok();
        if !can_save {
            ui.label("The protocol has a mistake, so the study cannot take it. You can still save it to a file.");
        }
        warnings(ui, clashes);
        let buttons = |ui: &mut Ui| {
            let save = can_save && widgets::primary_button(ui, "Save and leave").clicked();
            let discard = widgets::danger_button(ui, "Discard the edits").clicked();
            save.then_some(Reply::Save)
                .or(discard.then_some(Reply::Discard))
                .or(stay(ui))
        };
        ui.horizontal_wrapped(buttons).inner
    })
}

/// Asks whether to save edits that clash with the study's data.
pub(super) fn ask_before_saving(ui: &Ui, clashes: &[String]) -> Option<Reply> {
    widgets::dialog(ui, "These edits affect your data", |ui| {
        warnings(ui, clashes);
        let buttons = |ui: &mut Ui| {
            widgets::primary_button(ui, "Save anyway")
                .clicked()
                .then_some(Reply::Save)
                .or(stay(ui))
        };
        ui.horizontal_wrapped(buttons).inner
    })
}

pub(super) fn warnings(ui: &mut Ui, warnings: &[String]) {
    for warning in warnings {
        widgets::banner(ui, Tone::Warning, warning);
    }
}

fn stay(ui: &mut Ui) -> Option<Reply> {
    (widgets::button(ui, "Keep editing").clicked() || widgets::escape(ui)).then_some(Reply::Stay)
}
