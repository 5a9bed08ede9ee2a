//! Choosing one's own keys.

use egui::{Event, FocusDirection, Grid, Ui};
use games::tetris::{Key, Rules};
use study::protocol::Words;

use super::Bindings;
use crate::theme::{GAP_LARGE, GAP_SMALL};
use crate::widgets::{self, Tone};

/// The action whose new key is awaited.
#[derive(Clone, Copy)]
struct Listening {
    action: Key,
    /// Whether the last key tried is one that cannot be bound.
    refused: bool,
    /// The frame that last showed this. An editor that was left does not go on listening when it comes back.
    frame: u64,
}

impl Bindings {
    /// Lists the keys that work under `rules`, each with a button to change it. Returns whether any changed.
    pub fn editor(&mut self, ui: &mut Ui, rules: &Rules, words: &Words) -> bool {
        let id = ui.make_persistent_id("bindings");
        let frame = ui.ctx().cumulative_frame_nr();
        let before = self.clone();
        let stored = ui
            .data(|data| data.get_temp::<Option<Listening>>(id))
            .flatten();
        let mut listening = stored
            .filter(|was| was.frame + 1 >= frame)
            .and_then(|was| self.listen(ui, was));

        Grid::new(id.with("grid"))
            .spacing([GAP_LARGE, GAP_SMALL])
            .show(ui, |ui| {
                for action in Key::ALL
                    .into_iter()
                    .filter(|action| action.works_under(rules))
                {
                    let awaited = listening.is_some_and(|listening| listening.action == action);
                    if self.row(ui, action, awaited, words) {
                        listening = (!awaited).then_some(Listening {
                            action,
                            refused: false,
                            frame,
                        });
                    }
                    ui.end_row();
                }
            });
        match listening {
            Some(Listening { refused: true, .. }) => {
                _ = widgets::banner(ui, Tone::Warning, words.get("key_reserved"))
            }
            Some(_) => _ = widgets::note(ui, words.get("press_a_key_help")),
            None if *self != Self::default()
                && widgets::button(ui, words.get("reset_keys")).clicked() =>
            {
                *self = Self::default();
            }
            None => {}
        }
        ui.data_mut(|data| {
            data.insert_temp(
                id,
                listening.map(|listening| Listening { frame, ..listening }),
            )
        });
        *self != before
    }

    /// Lists the keys that work under `rules`, two actions to a line.
    pub fn legend(&self, ui: &mut Ui, rules: &Rules, words: &Words) {
        let actions: Vec<_> = Key::ALL
            .into_iter()
            .filter(|action| action.works_under(rules))
            .collect();
        let per_line = if ui.available_width() < 420.0 { 1 } else { 2 };
        Grid::new("legend")
            .spacing([GAP_LARGE / 2.0, GAP_SMALL])
            .show(ui, |ui| {
                for line in actions.chunks(per_line) {
                    for &action in line {
                        ui.label(words.get(action.id()));
                        ui.horizontal(|ui| {
                            self.caps(ui, action, words);
                            ui.add_space(GAP_LARGE);
                        });
                    }
                    ui.end_row();
                }
            });
    }

    fn caps(&self, ui: &mut Ui, action: Key, words: &Words) {
        ui.horizontal(|ui| {
            for &key in self.keys(action) {
                widgets::key_cap(ui, widgets::key_label(key, words));
            }
        });
    }

    /// Returns whether the row's button was pressed.
    fn row(&self, ui: &mut Ui, action: Key, awaited: bool, words: &Words) -> bool {
        let name = words.get(action.id());
        ui.label(name);
        self.caps(ui, action, words);
        if awaited {
            return widgets::primary_button(ui, words.get("press_a_key")).clicked();
        }
        let button = widgets::button(ui, words.get("change_key"));
        button
            .accessible_name(words.fill("change_key_for", &[("action", name)]))
            .clicked()
    }

    /// Takes this frame's keys away from the widgets and binds the first. Returns what is still awaited.
    fn listen(&mut self, ui: &Ui, listening: Listening) -> Option<Listening> {
        ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        let pressed = ui.input_mut(|input| {
            let keys: Vec<_> = input
                .events
                .extract_if(.., |event| matches!(event, Event::Key { .. }))
                .collect();
            keys.into_iter().find_map(|event| match event {
                Event::Key {
                    key,
                    pressed: true,
                    repeat: false,
                    ..
                } => Some(key),
                _ => None,
            })
        });
        match pressed {
            None => Some(listening),
            Some(egui::Key::Escape) => None,
            Some(key) => (!self.rebind(listening.action, key)).then_some(Listening {
                refused: true,
                ..listening
            }),
        }
    }
}
