//! What every step of a session can reach.

use std::path::PathBuf;

use egui::Response;
use play::Aids;
use play::tetris::Bindings;
use study::Flow;
use study::protocol::Words;

/// What lasts for the whole of a participant's visit.
pub(super) struct Visit {
    pub(super) flow: Flow,
    pub(super) path: PathBuf,
    pub(super) words: Words,
    pub(super) bindings: Bindings,
    /// What has gone wrong, for the facilitator. The participant is told in the protocol's words.
    pub(super) problem: Option<String>,
}

impl Visit {
    pub(super) fn aids(&self) -> Aids {
        Aids::of(self.flow.protocol())
    }

    /// Whether a button that leaves the page was pressed. Every such button asks here, so that no game key does it.
    pub(super) fn is_pressed(&self, button: &Response) -> bool {
        self.bindings.is_pressed_on_purpose(button)
    }
}
