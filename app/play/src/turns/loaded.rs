//! One recorded game, whichever it is, ready to be shown at any moment.

use egui::{Sense, Ui};
use games::Tick;
use games::turns::Played;
use recorder::EndReason;
use study::protocol::Words;

use super::Board;
use super::history::History;
use super::panel::Panel;

pub(super) trait LoadedMatch: Send {
    fn board(&mut self, ui: &mut Ui, tick: Tick, since_move: f32);
    /// Returns the moment to go to.
    fn panel(&self, ui: &mut Ui, tick: Tick, words: &Words, is_own: bool) -> Option<Tick>;
    /// The move that led to `tick`, on one line.
    fn summary(&self, tick: Tick) -> String;
}

pub(super) fn of<G: Board>(history: History<G>, end: Option<EndReason>) -> Box<dyn LoadedMatch> {
    Box::new(Recorded {
        history,
        end,
        state: Default::default(),
    })
}

struct Recorded<G: Board> {
    history: History<G>,
    end: Option<EndReason>,
    /// The board's own, for as long as the viewer stays at this tick.
    state: (Tick, G::State),
}

impl<G: Board> LoadedMatch for Recorded<G> {
    fn board(&mut self, ui: &mut Ui, tick: Tick, since_move: f32) {
        if self.state.0 != tick {
            self.state = (tick, G::State::default());
        }
        G::show(
            ui,
            &mut self.state.1,
            &self.history.scene(tick, None, since_move),
        );
    }

    fn panel(&self, ui: &mut Ui, tick: Tick, words: &Words, is_own: bool) -> Option<Tick> {
        let panel = Panel {
            history: &self.history,
            tick,
            words,
            is_own,
        };
        let end = self.end;
        let end = end.filter(|_| tick == self.history.end());
        panel.sides(ui, end.is_some());
        end.into_iter().for_each(|end| panel.result(ui, end));
        panel.moves(ui, Sense::CLICK)
    }

    fn summary(&self, tick: Tick) -> String {
        let line = |it: &Played<_>| format!("{}. {}  {}", it.number, it.chosen, it.result);
        self.history
            .played(tick)
            .last()
            .map_or("0".to_owned(), line)
    }
}
