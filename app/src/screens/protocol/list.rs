//! A list of sections that can be added to, moved and removed, with one of them open.

use egui::{Align, Label, RichText, Sense, Ui, vec2};
use study::protocol::Key;

use super::form::Form;
use crate::theme::{self, CONTROL_HEIGHT, TEXT_BODY};
use crate::widgets::{self, Icon};

#[derive(Clone, Copy)]
pub(super) enum Move {
    Up,
    Down,
    Remove,
}

pub(super) struct List<K> {
    pub(super) key: K,
    /// The text of the button that adds one.
    pub(super) add: &'static str,
    /// The TOML of a new one.
    pub(super) new: fn(&Form<'_>) -> String,
    pub(super) name: fn(&Form<'_>) -> String,
    pub(super) body: fn(&mut Ui, &mut Form<'_>),
}

impl<K: Key> List<K> {
    pub(super) fn show(&self, ui: &mut Ui, parent: &mut Form<'_>) {
        let path = parent.path(self.key);
        let id = ui.make_persistent_id(&path);
        let count = parent.draft.list(&path).len();
        let mut open = ui.data(|data| data.get_temp::<Option<usize>>(id)).flatten();
        // Opening one entry closes another, which moves the page from under the user.
        let was_open = open;
        let mut moved = None;
        let is_newly_open = ui
            .data_mut(|data| data.remove_temp::<bool>(id))
            .unwrap_or(false);
        for (index, at) in parent.draft.entries(&path).enumerate() {
            let mut form = Form {
                draft: parent.draft,
                at,
            };
            let entry = |ui: &mut Ui| {
                let name = (self.name)(&form);
                widgets::from_the_right(ui, |ui| {
                    moved = moved.or(moves(ui, &name, index, count).map(|how| (index, how)));
                    let verb = if open == Some(index) { "Close" } else { "Edit" };
                    if widgets::button(ui, verb)
                        .accessible_name(format!("{verb} {name}"))
                        .clicked()
                    {
                        open = (open != Some(index)).then_some(index);
                    }
                    ui.vertical(|ui| {
                        ui.add_space(7.0);
                        ui.add(
                            Label::new(RichText::new(&name).font(theme::bold(TEXT_BODY)))
                                .truncate(),
                        );
                    });
                });
                if open == Some(index) {
                    (self.body)(ui, &mut form);
                }
            };
            let card = ui.push_id(index, |ui| widgets::card(ui, entry)).response;
            if is_newly_open && was_open == Some(index) {
                card.scroll_to_me(Some(Align::Min));
            }
        }
        if let Some((index, how)) = moved {
            match how {
                Move::Up => parent.draft.move_down(&path, index - 1),
                Move::Down => parent.draft.move_down(&path, index),
                Move::Remove => parent.draft.remove(&format!("{path}.{index}")),
            }
            open = None;
        }
        if widgets::button(ui, self.add).clicked() {
            parent.draft.add(&path, &(self.new)(parent));
            open = Some(count);
        }
        ui.data_mut(|data| {
            data.insert_temp(id, open);
            data.insert_temp(id, open != was_open);
        });
    }
}

/// The buttons of the entry at `index` of `count`, for a row that is laid out from the right.
pub(super) fn moves(ui: &mut Ui, name: &str, index: usize, count: usize) -> Option<Move> {
    let mut chosen = None;
    for (how, icon, name, possible) in [
        (Move::Remove, Icon::Minus, format!("Remove {name}"), true),
        (
            Move::Down,
            Icon::Down,
            format!("Move down {name}"),
            index + 1 < count,
        ),
        (Move::Up, Icon::Up, format!("Move up {name}"), index > 0),
    ] {
        let button = |ui: &mut Ui| {
            let (rect, _) =
                ui.allocate_exact_size(vec2(CONTROL_HEIGHT, CONTROL_HEIGHT), Sense::hover());
            widgets::icon_button(ui, rect, icon, &name, false)
        };
        if ui.add_enabled_ui(possible, button).inner.clicked() {
            chosen = Some(how);
        }
    }
    chosen
}

impl Move {
    pub(super) fn apply<T>(self, list: &mut Vec<T>, index: usize) {
        match self {
            Self::Up => list.swap(index - 1, index),
            Self::Down => list.swap(index, index + 1),
            Self::Remove => drop(list.remove(index)),
        }
    }
}
