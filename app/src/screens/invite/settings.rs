//! The form for a quota, the idle time, a public address and the recruiting platforms.

use egui::{DragValue, Ui};
use study::{CompletionCodes, Invitation, Study};

use super::Edit;
use crate::widgets::{self, Tone};

pub(super) struct Settings {
    before: Invitation,
    /// The places that there were, which follow the protocol's target unless they are changed here.
    places_before: u32,
    places: u32,
    idle_minutes: u32,
    public_url: String,
    /// For finished, screened out and no consent.
    prolific: [String; 3],
    sona: String,
}

fn filled(text: &str) -> Option<String> {
    Some(text.trim().to_owned()).filter(|it| !it.is_empty())
}

impl Settings {
    pub(super) fn of(invitation: &Invitation, study: &Study) -> Self {
        let CompletionCodes {
            finished,
            screened_out,
            no_consent,
        } = invitation.prolific.clone();
        let places = invitation.places(study) as u32;
        Self {
            places_before: places,
            places,
            idle_minutes: invitation.idle_minutes,
            public_url: invitation.public_url.clone().unwrap_or_default(),
            prolific: [finished, screened_out, no_consent].map(Option::unwrap_or_default),
            sona: invitation.sona.clone().unwrap_or_default(),
            before: invitation.clone(),
        }
    }

    fn typed(&self) -> Invitation {
        let [finished, screened_out, no_consent] =
            self.prolific.each_ref().map(|code| filled(code));
        Invitation {
            quota: Some(self.places)
                .filter(|it| *it != self.places_before)
                .or(self.before.quota),
            idle_minutes: self.idle_minutes,
            public_url: filled(&self.public_url),
            prolific: CompletionCodes {
                finished,
                screened_out,
                no_consent,
            },
            sona: filled(&self.sona),
            ..self.before.clone()
        }
    }

    /// Returns whether it is done with.
    pub(super) fn form(&mut self, ui: &mut Ui, saved: &mut Option<Edit>) -> bool {
        ui.horizontal(|ui| {
            for (label, value, range) in [
                ("Quota", &mut self.places, Invitation::QUOTAS),
                (
                    "Idle minutes",
                    &mut self.idle_minutes,
                    Invitation::IDLE_MINUTES,
                ),
            ] {
                let label = ui.label(label);
                ui.add(DragValue::new(value).range(range))
                    .labelled_by(label.id);
            }
        });
        let most = Invitation::MAX_URL_CHARS;
        widgets::text_field(
            ui,
            "Public address, if a proxy leads here, such as https://study.example.org",
            &mut self.public_url,
            most,
        );
        ui.columns(3, |columns| {
            let labels = ["Prolific code: finished", "Screened out", "No consent"];
            for ((ui, label), code) in columns.iter_mut().zip(labels).zip(&mut self.prolific) {
                widgets::text_field(ui, label, code, most);
            }
        });
        widgets::text_field(
            ui,
            "SONA’s client-side completion URL",
            &mut self.sona,
            most,
        );
        let typed = self.typed();
        let problem = typed.check().err();
        ui.scope(|ui| {
            problem
                .as_ref()
                .map(|it| widgets::banner(ui, Tone::Warning, widgets::sentence(&it.to_string())))
        });
        let (saves, cancels) = widgets::action_or_cancel(ui, "Save", problem.is_none());
        if saves {
            // The link itself, its pause and the server's address may have changed meanwhile.
            let change = move |now: &mut Invitation| {
                *now = Invitation {
                    token: now.token.clone(),
                    is_paused: now.is_paused,
                    local_url: now.local_url.clone(),
                    ..typed
                };
            };
            *saved = Some(Box::new(|store| store.invite(change).map(drop)));
        }
        saves || cancels
    }
}
