//! What the log's entries make of a session and its games.

use recorder::EndReason;

use super::{Action, BY_LINK, Entry, Flag, Mode, Session, SessionState};

impl Session {
    /// Takes in one log entry. Entries come oldest first, so the latest mark of each kind holds.
    pub fn mark(&mut self, entry: &Entry) {
        let reason = || Some(entry.detail.clone());
        let consented = self.has_consented();
        let game = self
            .games
            .iter_mut()
            .find(|game| Some(game.id) == entry.game);
        let unmarked = if self.finished_at.is_some() {
            SessionState::Finished
        } else {
            SessionState::InProgress
        };
        match (entry.action, game) {
            (Action::Exclude, Some(game)) => game.excluded = reason(),
            (Action::Include, Some(game)) => (game.excluded, game.superseded) = (None, false),
            (Action::Repeat, Some(game)) => game.superseded = true,
            (Action::Exclude, None) => self.excluded = reason(),
            (Action::Include, None) => {
                self.excluded = None;
                self.duplicate_of = None;
            }
            (Action::Duplicate, _) => {
                self.excluded = Some("A second session of the same person".to_owned());
                self.duplicate_of = entry.detail.parse().ok();
            }
            (Action::Keep, _) => self.told_apart.take_in(entry),
            (Action::Keys, _) => self.preferences.keys = reason(),
            (Action::TextSize, _) => self.preferences.text_size = reason(),
            (Action::Start, _) => {
                self.was_started = true;
                self.began_in = Some(Mode::of(entry.detail == BY_LINK));
            }
            (Action::Flag, Some(game)) => {
                game.flags.extend(Flag::named(&entry.detail));
                self.checked = false;
            }
            (Action::Check, _) => self.checked = true,
            (Action::Uncheck | Action::Resume | Action::Leave | Action::Finish, _) => {
                self.checked = false
            }
            (Action::Conflict, _) => {
                self.dropped.push(entry.detail.clone());
                self.checked = false;
            }
            (Action::Pilot, _) => self.pilot = true,
            (Action::NotPilot, _) => self.pilot = false,
            // A copy on which the person went on to finish outranks one on which they were given up.
            (Action::Abandon | Action::Idle, _) if self.finished_at.is_none() => {
                self.state = SessionState::Abandoned;
                self.is_idle = entry.action == Action::Idle;
            }
            (Action::NoShow, _) if !consented => self.state = SessionState::NoShow,
            (Action::Decline, _) if !consented => self.state = SessionState::Declined,
            (Action::ScreenOut, _) if self.finished_at.is_none() => {
                self.state = SessionState::ScreenedOut
            }
            (Action::OutsideWindow, _) => self.came_outside_window = true,
            (Action::EndVisit, _) => {
                self.ended_visit = self.ended_visit.max(entry.detail.parse().unwrap_or(0))
            }
            (Action::Reopen, _) => {
                self.state = unmarked;
                self.is_idle = false;
            }
            _ => {}
        }
    }

    /// The step that ends a visit is done only when the next begins, so the log is then a visit ahead of the steps.
    pub(crate) fn settle_waiting(&mut self) {
        if self.state.is_under_way() {
            self.state = if self.ended_visit >= self.visit() {
                SessionState::Waiting
            } else {
                SessionState::InProgress
            };
        }
    }

    /// Draws the conclusions that need every game and mark.
    pub fn settle(&mut self) {
        self.settle_waiting();
        for index in 0..self.games.len() {
            let game = &self.games[index];
            let is_last = self
                .last_attempt(game.position, game.practice)
                .is_some_and(|last| last.id == game.id);
            let game = &mut self.games[index];
            game.superseded |= !is_last;
            if self.state == SessionState::Abandoned || !is_last {
                game.progress.end.get_or_insert(EndReason::Abandoned);
            }
        }
    }
}
