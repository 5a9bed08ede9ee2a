//! One recorded game, whichever it is, ready to be shown at any moment.

use egui::{Sense, Ui};
use games::Tick;
use games::turns::Played;
use recorder::EndReason;
use study::protocol::Words;

use super::history::History;
use super::panel::Panel;
use super::{Board, Scene};

pub(super) trait LoadedMatch: Send {
    fn board(&mut self, ui: &mut Ui, tick: Tick, since_move: f32, words: &Words);
    /// Returns the moment to go to.
    fn panel(&self, ui: &mut Ui, tick: Tick, words: &Words, is_own: bool) -> Option<Tick>;
    /// The move that led to `tick`, on one line.
    fn summary(&self, tick: Tick, words: &Words) -> String;
}

pub(super) fn of<G: Board>(
    history: History<G>,
    end: Option<EndReason>,
    amplitudes: bool,
) -> Box<dyn LoadedMatch> {
    Box::new(Recorded {
        history,
        end,
        amplitudes,
        state: Default::default(),
    })
}

struct Recorded<G: Board> {
    history: History<G>,
    end: Option<EndReason>,
    amplitudes: bool,
    /// The board's own, for as long as the viewer stays at this tick.
    state: (Tick, G::State),
}

impl<G: Board> LoadedMatch for Recorded<G> {
    fn board(&mut self, ui: &mut Ui, tick: Tick, since_move: f32, words: &Words) {
        if self.state.0 != tick {
            self.state = (tick, G::State::default());
        }
        let scene = Scene {
            amplitudes: self.amplitudes,
            ..self.history.scene(words, tick, None, since_move)
        };
        G::show(ui, &mut self.state.1, &scene);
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

    fn summary(&self, tick: Tick, words: &Words) -> String {
        let line = |played: &Played<_>| {
            let (name, result) = self.history.told(words, played);
            format!("{}. {name}  {result}", played.number)
        };
        self.history
            .played(tick)
            .last()
            .map_or("0".to_owned(), line)
    }
}
