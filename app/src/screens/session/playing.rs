//! What a session needs of the game in play.

use egui::Ui;
use recorder::Log;

use super::visit::Visit;
use crate::screens::Env;

/// The game in play, whichever it is.
pub(super) trait Playing {
    /// `blocked` is the id of the words for why it may not go on.
    fn show(
        &mut self,
        ui: &mut Ui,
        visit: &Visit,
        env: &Env,
        blocked: Option<&str>,
    ) -> Option<Event>;
    fn logic(&mut self, env: &Env);
    /// The next stretch to save, if it is time for one.
    fn due(&mut self, env: &Env) -> Option<Log>;
    /// The next stretch, due or not.
    fn take_unsaved(&mut self) -> Log;
    fn stop(&mut self);
    fn is_over(&self) -> bool;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Event {
    /// The participant asks for the facilitator.
    Facilitator,
    /// The game is over and the participant moves on.
    Dismissed,
}
