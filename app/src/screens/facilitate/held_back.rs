//! Those who are held back under a code, and the choices that settle who they are.

use std::sync::Arc;

use egui::Ui;
use study::{Clash, Hold, Id, Session, Study, counted};

use super::OpenStudy;
use super::renaming::Renaming;
use crate::screens::Destination;
use crate::screens::news::News;
use crate::theme::GAP_SMALL;
use crate::widgets::{self, Column, Table, Tone};

/// More codes than this appear as these are settled.
const CLASHES_SHOWN: usize = 20;
const DIFFERENCES_SHOWN: usize = 8;

#[derive(Default)]
pub(super) struct HeldBack {
    renaming: Option<Renaming>,
    /// Two sessions that wait to be joined, the one whose values hold first.
    joining: Option<[Id; 2]>,
}

impl HeldBack {
    pub(super) fn show(&mut self, ui: &mut Ui, open: &mut OpenStudy) -> Option<Destination> {
        let study = Arc::clone(&open.study);
        let mut next = None;
        for clash in study.clashes().iter().take(CLASHES_SHOWN) {
            next = self.card(ui, open, clash).or(next);
        }
        next
    }

    /// Only what concerns `session`.
    pub(super) fn show_of(
        &mut self,
        ui: &mut Ui,
        open: &mut OpenStudy,
        session: Id,
    ) -> Option<Destination> {
        let study = Arc::clone(&open.study);
        let clashes = study.clashes();
        let clash = clashes
            .iter()
            .find(|clash| clash.sessions.iter().any(|it| it.id == session))?;
        self.card(ui, open, clash)
    }

    pub(super) fn rename(&mut self, session: Id) {
        self.renaming = Some(Renaming::new(session));
    }

    pub(super) fn show_dialogs(&mut self, ui: &Ui, open: &mut OpenStudy) {
        Renaming::show(&mut self.renaming, ui, open);
        self.joining
            .take_if(|ids| widgets::dialog(ui, "Join as one person", |ui| join(ui, open, ids)));
    }

    fn card(
        &mut self,
        ui: &mut Ui,
        open: &mut OpenStudy,
        clash: &Clash<'_>,
    ) -> Option<Destination> {
        let card = ui.push_id(clash.code.as_str(), |ui| {
            widgets::card(ui, |ui| self.choices(ui, open, clash))
        });
        ui.add_space(GAP_SMALL);
        card.inner
    }

    fn choices(
        &mut self,
        ui: &mut Ui,
        open: &mut OpenStudy,
        clash: &Clash<'_>,
    ) -> Option<Destination> {
        widgets::banner(ui, Tone::Warning, clash.to_string());
        let columns = [
            Column::text("", 140.0),
            Column::wide("", 240.0),
            Column::text("", 60.0),
            Column::text("", 70.0),
        ];
        let everyone = [&clash.former_holders[..], &clash.sessions].concat();
        let mut next = None;
        Table::new(&columns).show(ui, &everyone, |row, session| {
            let id = session.id.short();
            let name = format!("Session {id}");
            if row.link(&name, name.clone()) {
                next = Some(Destination::Participant {
                    study: open.file(),
                    session: session.id,
                });
            }
            row.text(summary(&open.study, session));
            let first = everyone[0].id;
            if row.cell(|ui| {
                session.id != first
                    && widgets::link_button(ui, "Join…", format!("Join {id}")).clicked()
            }) {
                self.joining = Some([first, session.id]);
            }
            let is_held = session.held_back.is_some();
            if row.cell(|ui| {
                is_held && widgets::link_button(ui, "Rename", format!("Rename {id}")).clicked()
            }) {
                self.rename(session.id);
            }
        });
        if let [session] = clash.sessions[..] {
            ui.horizontal(|ui| {
                if widgets::button(ui, "Someone else: keep the code").clicked() {
                    let id = session.id;
                    let code = session.code.clone();
                    open.run(ui.ctx(), "Saving…", move |store| {
                        store.rename(&id.into(), &code)?;
                        Ok(format!("{code} keeps the code.").into())
                    });
                }
                if matches!(clash.hold, Hold::WithdrawnCode | Hold::RefusedCode)
                    && widgets::button(ui, "The same person: withdraw…").clicked()
                {
                    next = Some(Destination::Withdrawal {
                        study: open.file(),
                        session: session.id,
                    });
                }
            });
        }
        next
    }
}

fn summary(study: &Study, session: &Session) -> String {
    let how = if session.is_imported() {
        "imported"
    } else {
        "played"
    };
    format!(
        "{}: {how} at {}, {}, {}, {}",
        session.code,
        study.station_name(session.station),
        session.state.label().to_lowercase(),
        counted(session.games.len(), "game"),
        counted(session.answers.len(), "answer")
    )
}

/// Returns whether the dialog is done with.
fn join(ui: &mut Ui, open: &mut OpenStudy, ids: &mut [Id; 2]) -> bool {
    let study = Arc::clone(&open.study);
    let [Some(first), Some(second)] = ids.map(|id| study.session(id)) else {
        return true;
    };
    let (holds, yields) = if first.is_imported() && !second.is_imported() {
        (second, first)
    } else {
        (first, second)
    };
    ui.label(format!("The person will have the code {}.", first.code));
    let differences = holds.differences(yields);
    if !yields.is_imported() {
        ui.label(format!(
            "Both were played. Session {} will count, and {} will be kept but excluded.",
            holds.id.short(),
            yields.id.short()
        ));
    } else if differences.is_empty() {
        ui.label("No value differs.");
    } else {
        let columns = [
            Column::wide("Value", 140.0),
            Column::text("Kept", 110.0),
            Column::text("Set aside", 110.0),
        ];
        let shown = &differences[..differences.len().min(DIFFERENCES_SHOWN)];
        Table::new(&columns).show(ui, shown, |row, difference| {
            row.text(difference.field.to_string());
            row.text(difference.first.to_string());
            row.weak(difference.second.to_string());
        });
        if differences.len() > shown.len() {
            widgets::note(ui, format!("And {} more.", differences.len() - shown.len()));
        }
    }
    if widgets::button(ui, "The other way round").clicked() {
        ids.reverse();
    }
    let (confirmed, cancelled) = widgets::action_or_cancel(ui, "Join", !open.is_busy());
    if confirmed {
        let [first, second] = *ids;
        open.run(ui.ctx(), "Joining…", move |store| {
            let set_aside = store.join(&first.into(), &second.into())?;
            Ok(News {
                warnings: study::first_few(set_aside.into_iter()),
                .."They are one participant now.".to_owned().into()
            })
        });
    }
    confirmed || cancelled
}
