//! A list of sections that can be added to, copied, moved and removed, with one of them open.

use egui::{Align, Label, Layout, RichText, Sense, Ui, vec2};
use study::protocol::Key;

use super::form::Form;
use super::mistakes;
use crate::theme::{self, CONTROL_HEIGHT, GAP_SMALL, TEXT_BODY};
use crate::widgets::{self, Icon};

/// Of [`moves`], with the gap before each button.
pub(super) const MOVES_WIDTH: f32 = 3.0 * (CONTROL_HEIGHT + GAP_SMALL);

#[derive(Clone, Copy)]
pub(super) enum Move {
    Up,
    Down,
    Remove,
}

/// The text of a button that adds a section, and what makes that section's TOML.
pub(super) type Adder = (&'static str, fn(&Form<'_>) -> String);

pub(super) struct List<K> {
    pub(super) key: K,
    pub(super) adders: &'static [Adder],
    pub(super) name: fn(&Form<'_>) -> String,
    pub(super) body: fn(&mut Ui, &mut Form<'_>),
}

#[derive(Clone, Copy)]
enum Pressed {
    Move(Move),
    Duplicate,
    OpenOrClose,
}

impl<K: Key> List<K> {
    pub(super) fn show(&self, ui: &mut Ui, parent: &mut Form<'_>) {
        let path = parent.path(self.key);
        let id = ui.make_persistent_id(&path);
        let entries: Vec<_> = parent.draft.entries(&path).collect();
        let count = entries.len();
        let sought = entries.iter().position(|at| mistakes::is_sought_in(ui, at));
        let was_open = sought.or(ui.data(|data| data.get_temp::<Option<usize>>(id)).flatten());
        let mut open = was_open;
        // Opening one entry closes another, which moves the page from under the user.
        let is_newly_open = ui
            .data_mut(|data| data.remove_temp::<bool>(id))
            .unwrap_or(false);
        let mut pressed = None;
        for (index, at) in entries.iter().enumerate() {
            let mut form = parent.moved_to(at.clone());
            let is_open = open == Some(index);
            let entry = |ui: &mut Ui| {
                let button = header(
                    ui,
                    &(self.name)(&form),
                    (index, count),
                    is_open,
                    form.is_brief,
                );
                pressed = pressed.or(button.map(|button| (index, button)));
                if is_open {
                    (self.body)(ui, &mut form);
                }
                mistakes::show(ui, at, None);
            };
            let card = ui.push_id(index, |ui| widgets::card(ui, entry)).response;
            if is_newly_open && is_open {
                card.scroll_to_me(Some(Align::Min));
            }
        }
        if let Some((index, button)) = pressed {
            match button {
                Pressed::Move(Move::Up) => parent.draft.move_down(&path, index - 1),
                Pressed::Move(Move::Down) => parent.draft.move_down(&path, index),
                Pressed::Move(Move::Remove) => parent.draft.remove(&entries[index]),
                Pressed::Duplicate => parent.draft.duplicate(&entries[index]),
                Pressed::OpenOrClose => {}
            }
            open = match button {
                Pressed::Move(_) => None,
                Pressed::Duplicate => Some(index + 1),
                Pressed::OpenOrClose => (open != Some(index)).then_some(index),
            };
        }
        mistakes::show(ui, &path, None);
        ui.horizontal_wrapped(|ui| {
            for (text, new) in self.adders {
                if widgets::button(ui, *text).clicked() {
                    parent.draft.add(&path, &new(parent));
                    open = Some(count);
                }
            }
        });
        ui.data_mut(|data| {
            data.insert_temp(id, open);
            data.insert_temp(id, open != was_open);
        });
    }
}

/// Laid out from the left, so that Tab comes to Edit first and to Remove last.
fn header(
    ui: &mut Ui,
    name: &str,
    (index, count): (usize, usize),
    is_open: bool,
    is_brief: bool,
) -> Option<Pressed> {
    let verb = if is_open { "Close" } else { "Edit" };
    let mut buttons = vec![(verb, 72.0, Pressed::OpenOrClose)];
    if !is_brief {
        buttons.push(("Duplicate", 104.0, Pressed::Duplicate));
    }
    let row = |ui: &mut Ui| {
        let taken: f32 = buttons.iter().map(|(_, width, _)| width + GAP_SMALL).sum();
        let width = (ui.available_width() - taken - MOVES_WIDTH).max(60.0);
        ui.allocate_ui_with_layout(
            vec2(width, CONTROL_HEIGHT),
            Layout::left_to_right(Align::Center),
            |ui| {
                ui.set_min_width(width);
                ui.add(Label::new(RichText::new(name).font(theme::bold(TEXT_BODY))).truncate());
            },
        );
        let mut pressed = None;
        for &(verb, width, button) in &buttons {
            let response = ui.add_sized([width, CONTROL_HEIGHT], |ui: &mut Ui| {
                widgets::button(ui, verb)
            });
            if response.accessible_name(format!("{verb} {name}")).clicked() {
                pressed = Some(button);
            }
        }
        moves(ui, name, index, count).map(Pressed::Move).or(pressed)
    };
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = GAP_SMALL;
        row(ui)
    })
    .inner
}

/// The buttons of the entry at `index` of `count`.
pub(super) fn moves(ui: &mut Ui, name: &str, index: usize, count: usize) -> Option<Move> {
    let mut chosen = None;
    for (how, icon, name, possible) in [
        (Move::Up, Icon::Up, format!("Move up {name}"), index > 0),
        (
            Move::Down,
            Icon::Down,
            format!("Move down {name}"),
            index + 1 < count,
        ),
        (Move::Remove, Icon::Minus, format!("Remove {name}"), true),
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
