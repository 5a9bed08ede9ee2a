//! The link that is the same for everyone.

use egui::{Label, RichText, Ui};
use qrcode::QrCode;
use study::{Invitation, Study};

use super::{Edit, qr};
use crate::theme::{self, GAP, TEXT_HEADING};
use crate::widgets::{self, Tone};

const QR_SIDE: f32 = 190.0;
const LARGE_TEXT: f32 = 40.0;

#[derive(Default)]
pub(super) struct OpenLink {
    /// With the link that it is of.
    code: Option<(String, Option<QrCode>)>,
    asks_to_renew: bool,
    /// Whether the screen has only the link, for a projector.
    pub(super) is_large: bool,
}

impl OpenLink {
    /// `sets` is set if the settings are asked for.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        study: &Study,
        invitation: &Invitation,
        sets: &mut bool,
    ) -> Option<Edit> {
        let edit = widgets::from_the_right(ui, |ui| {
            self.show_code(ui, invitation, QR_SIDE);
            ui.add_space(GAP);
            ui.vertical(|ui| self.controls(ui, study, invitation, sets))
                .inner
        });
        edit.or(self.confirm_renewal(ui))
    }

    /// A class may see this, and nothing else on the screen.
    pub(super) fn show_large(&mut self, ui: &mut Ui, invitation: &Invitation) {
        ui.vertical_centered(|ui| {
            ui.add_space(GAP);
            ui.label(RichText::new(invitation.open_link()).font(theme::bold(LARGE_TEXT)));
            ui.add_space(GAP);
            self.show_code(ui, invitation, ui.available_size().min_elem() - GAP);
        });
    }

    fn show_code(&mut self, ui: &mut Ui, invitation: &Invitation, side: f32) {
        let link = invitation.open_link();
        self.code.take_if(|(known, _)| *known != link);
        if let (_, Some(code)) = self
            .code
            .get_or_insert_with(|| (link.clone(), QrCode::new(&link).ok()))
        {
            qr::show(ui, code, side);
        }
    }

    fn controls(
        &mut self,
        ui: &mut Ui,
        study: &Study,
        invitation: &Invitation,
        sets: &mut bool,
    ) -> Option<Edit> {
        let link = invitation.open_link();
        let taken = study.places_taken_by_link();
        let places = invitation.places(study);
        ui.horizontal(|ui| {
            widgets::heading(ui, "The open link");
            if invitation.is_paused {
                widgets::badge(ui, Tone::Warning, "Paused");
            } else if taken >= places {
                widgets::badge(ui, Tone::Warning, "Full");
            }
        });
        ui.add(
            Label::new(RichText::new(&link).font(theme::bold(TEXT_HEADING)))
                .selectable(true)
                .wrap(),
        );
        widgets::note(
            ui,
            format!(
                "{taken} of {places} places are taken. Someone who is idle for {} gives theirs up.",
                study::counted(invitation.idle_minutes as usize, "minute")
            ),
        );
        let mut edit: Option<Edit> = None;
        ui.horizontal_wrapped(|ui| {
            if widgets::button(ui, "Copy").clicked() {
                ui.ctx().copy_text(link.clone());
            }
            self.is_large = widgets::button(ui, "Show to a room").clicked();
            let pauses = !invitation.is_paused;
            if widgets::button(ui, if pauses { "Pause" } else { "Resume" }).clicked() {
                edit = Some(Box::new(move |store| {
                    store.invite(|it| it.is_paused = pauses).map(drop)
                }));
            }
            *sets = widgets::button(ui, "Settings").clicked();
            self.asks_to_renew |= widgets::button(ui, "Replace the link").clicked();
            for (platform, link) in invitation.platform_links() {
                if widgets::button(ui, format!("Copy the URL for {}", platform.label())).clicked() {
                    ui.ctx().copy_text(link);
                }
            }
        });
        edit
    }

    fn confirm_renewal(&mut self, ui: &Ui) -> Option<Edit> {
        if !self.asks_to_renew {
            return None;
        }
        let (renews, cancels) = widgets::dialog(ui, "Replace the open link?", |ui| {
            ui.label(
                "The present one stops working. Those who have begun keep their private links.",
            );
            widgets::action_or_cancel(ui, "Replace", true)
        });
        self.asks_to_renew = !renews && !cancels;
        renews
            .then(|| Box::new(|store: &mut store::Store| store.renew_open_link().map(drop)) as Edit)
    }
}
