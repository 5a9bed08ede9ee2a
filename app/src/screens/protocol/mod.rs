//! A study's protocol: what it is, its revisions, and the way to its editor.

mod answer_rules;
mod audience;
mod conditions;
mod control;
pub(crate) mod editor;
mod experiment;
mod file_action;
mod file_dialog;
mod form;
mod game_choice;
mod general;
mod languages;
mod list;
mod markup;
mod mistakes;
mod options;
pub(crate) mod preview;
mod question;
mod questionnaires;
mod rules;
mod saving;
mod scales;
mod source;
mod turns;
mod words;

use std::sync::Arc;

use egui::Ui;
use study::{Protocol, Revision, Study};

use super::news::News;
use super::open_study::OpenStudy;
use super::tab::{TAB_WIDTH, Tab};
use super::{Destination, Env};
use crate::ethics;
use crate::theme::GAP_SMALL;
use crate::widgets::{self, Column, Table, Tone};

const COLUMNS: [Column<'_>; 6] = [
    Column::text("Revision", 100.0),
    Column::wide("Saved", 150.0),
    Column::text("Sessions", 90.0),
    Column::text("Consent version", 140.0),
    Column::text("", 120.0),
    Column::text("", 50.0),
];

pub(super) struct ProtocolTab;

enum RevisionAction {
    Edit(Arc<Protocol>),
    Preview,
    Print(Revision),
}

impl Tab for ProtocolTab {
    fn show(&mut self, ui: &mut Ui, open: &mut OpenStudy, env: &mut Env) -> Option<Destination> {
        let choice = widgets::page(ui, TAB_WIDTH, |ui| {
            if open.is_busy() {
                ui.disable();
            }
            let choice = widgets::card(ui, |ui| summary(ui, &open.study));
            ui.add_space(GAP_SMALL);
            choice.or(widgets::card(ui, |ui| revisions(ui, &open.study)))
        });
        match choice? {
            RevisionAction::Edit(protocol) => Some(Destination::ProtocolEditor {
                study: open.file(),
                protocol,
            }),
            RevisionAction::Preview => Some(Destination::ProtocolPreview(Arc::clone(
                open.study.protocol(),
            ))),
            RevisionAction::Print(revision) => {
                let stem = open.path.file_stem().unwrap_or_default().to_string_lossy();
                let file = open
                    .path
                    .with_file_name(format!("{stem}-protocol-{}.html", revision.label));
                open.run(&env.ctx, "Writing the page…", move |_| {
                    ethics::write(&ethics::print(&revision.protocol, Some(&revision)), &file)?;
                    Ok(News::made("The page for the ethics board", file))
                });
                None
            }
        }
    }
}

fn summary(ui: &mut Ui, study: &Study) -> Option<RevisionAction> {
    let protocol = study.protocol();
    widgets::heading(ui, format!("Revision {}", study.revision().label));
    let names: Vec<_> = protocol
        .conditions
        .iter()
        .map(|it| it.name.clone() + if it.primer { " (warm-up)" } else { "" })
        .collect();
    ui.label(format!("Conditions: {}", names.join(", ")));
    ui.label(format!(
        "Primary outcomes: {}",
        protocol.primary_outcomes.join(", ")
    ));
    if !protocol.arms.is_empty() {
        let names: Vec<_> = protocol.arms.iter().map(|arm| arm.name.as_str()).collect();
        ui.label(format!("Arms: {}", names.join(", ")));
    }
    if protocol.visits() > 1 {
        ui.label(format!("Visits: {}", protocol.visits()));
    }
    if !protocol.translations.is_empty() {
        let names: Vec<_> = protocol
            .languages()
            .into_iter()
            .map(|(_, name)| name)
            .collect();
        ui.label(format!("Languages: {}", names.join(", ")));
    }
    ui.label(format!("Contact: {}", protocol.contact));
    widgets::note(ui, consequence(study));
    for warning in protocol.warnings() {
        widgets::banner(ui, Tone::Warning, warning);
    }
    let buttons = |ui: &mut Ui| {
        let edit = widgets::primary_button(ui, "Edit the protocol")
            .clicked()
            .then(|| RevisionAction::Edit(Arc::clone(protocol)));
        let preview = widgets::button(ui, "Preview")
            .clicked()
            .then_some(RevisionAction::Preview);
        let print = widgets::button(ui, "Print for the ethics board").clicked();
        edit.or(preview)
            .or(print.then(|| RevisionAction::Print(study.revision().clone())))
    };
    ui.horizontal_wrapped(buttons).inner
}

/// What saving an edit will do.
fn consequence(study: &Study) -> &'static str {
    if study.revision_is_draft() {
        "Nothing has used this revision yet, so an edit replaces it."
    } else {
        "An edit makes a new revision. Each session keeps the one that it ran under."
    }
}

fn revisions(ui: &mut Ui, study: &Study) -> Option<RevisionAction> {
    widgets::heading(ui, "Revisions");
    let mut choice = None;
    Table::new(&COLUMNS).show(
        ui,
        &study.revisions.iter().rev().collect::<Vec<_>>(),
        |row, &revision| {
            let label = &revision.label;
            row.text(if revision.id == study.revision().id {
                format!("{label} (current)")
            } else {
                label.clone()
            });
            row.text(revision.created_at.local());
            row.text(study.sessions_under(revision).count().to_string());
            row.text(
                revision
                    .protocol
                    .consent
                    .as_ref()
                    .map_or("none", |consent| &consent.version),
            );
            if row.link("Edit from this", format!("Edit from revision {label}")) {
                choice = Some(RevisionAction::Edit(Arc::clone(&revision.protocol)));
            }
            if row.link("Print", format!("Print revision {label}")) {
                choice = Some(RevisionAction::Print(revision.clone()));
            }
        },
    );
    choice
}
