//! Steering one piece with no clock.

use egui::{Event, FocusDirection, Ui};
use games::tetris::{Chart, Falling, Field, Flight, Key, Rules};

use crate::tetris::Bindings;

/// A press of one of the game's keys.
#[derive(Clone, Copy)]
pub(super) struct Press {
    key: Key,
    is_repeat: bool,
}

/// Takes this frame's presses, so that they neither press a button nor move the keyboard to one.
pub(super) fn take_presses(ui: &Ui, bindings: &Bindings) -> Vec<Press> {
    let mut presses = Vec::new();
    ui.input_mut(|input| {
        input.events.retain(|event| {
            let &Event::Key {
                key,
                physical_key,
                pressed: true,
                repeat: is_repeat,
                ..
            } = event
            else {
                return true;
            };
            let action = bindings.action(bindings.meant(key, physical_key.unwrap_or(key)));
            presses.extend(action.map(|key| Press { key, is_repeat }));
            action.is_none()
        });
    });
    if !presses.is_empty() {
        ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
    }
    presses
}

/// A piece that moves by the game's rules, and falls only when it is told to.
pub(super) struct Hand {
    chart: Chart,
    flight: Flight,
}

impl Hand {
    pub(super) fn new(rules: &Rules, field: &Field, spawned: Falling) -> Self {
        let chart = Chart::new(rules, field, spawned);
        Self {
            flight: Flight::new(chart.start()),
            chart,
        }
    }

    pub(super) fn falling(&self) -> Falling {
        self.chart.falling(self.flight.pose())
    }

    /// Returns where the piece locks, if it does. A held key only shifts and lowers it.
    pub(super) fn press(&mut self, rules: &Rules, press: Press) -> Option<Falling> {
        let moved = match press.key {
            Key::Left | Key::Right => self.flight.pressed(rules, &self.chart, press.key),
            Key::SoftDrop => self.flight.sunk(rules, &self.chart, 0),
            _ if press.is_repeat => None,
            Key::HardDrop => {
                return Some(self.chart.falling(self.chart.dropped(self.flight.pose())));
            }
            turn => self.flight.pressed(rules, &self.chart, turn),
        };
        self.flight = moved.unwrap_or(self.flight);
        None
    }
}
