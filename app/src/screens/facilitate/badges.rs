//! How the state of a session looks.

use egui::Ui;
use study::{Origin, Session, SessionState};

use crate::widgets::{self, Tone};

/// The state of a session, and the weightiest of its marks.
pub(super) fn show(ui: &mut Ui, session: &Session) {
    match session.excluded {
        Some(_) => widgets::badge(ui, Tone::Danger, "Excluded"),
        None if session.held_back.is_some() => widgets::badge(ui, Tone::Warning, "Held back"),
        None => widgets::badge(ui, tone(session.state), session.state.label()),
    };
    let marks = [
        (
            session.origin == Origin::Simulated,
            Tone::Warning,
            "Simulated",
        ),
        (session.pilot, Tone::Info, "Pilot"),
        (session.origin == Origin::Imported, Tone::Info, "Imported"),
    ];
    if let Some((_, tone, mark)) = marks.into_iter().find(|(applies, ..)| *applies) {
        widgets::badge(ui, tone, mark);
    }
}

pub(super) fn tone(state: SessionState) -> Tone {
    match state {
        SessionState::Finished => Tone::Good,
        SessionState::InProgress | SessionState::Waiting => Tone::Info,
        SessionState::Abandoned
        | SessionState::NoShow
        | SessionState::Declined
        | SessionState::ScreenedOut => Tone::Warning,
    }
}
