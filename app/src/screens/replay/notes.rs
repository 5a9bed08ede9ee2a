//! The notes of the game that is being watched.

use std::path::PathBuf;

use egui::{Event, Key, Label, TextEdit, Ui};
use store::Source;
use study::{Id, Note, Replay};

use crate::background::Background;
use crate::theme::GAP_SMALL;
use crate::widgets::{self};
use play::playback::Viewer;

pub(super) struct Notes {
    source: PathBuf,
    game: Id,
    notes: Vec<Note>,
    /// It stays until it is stored, so that a failure loses nothing.
    draft: String,
    /// The text that is on its way to the file.
    sent: Option<String>,
    storing: Option<Background<anyhow::Result<Vec<Note>>>>,
    failure: Option<String>,
    wants_keyboard: bool,
    had_keyboard: bool,
}

impl Notes {
    pub(super) fn new(source: PathBuf, replay: &Replay, viewer: &mut impl Viewer) -> Self {
        viewer.mark_notes(replay.notes.iter().map(|note| note.tick).collect());
        Self {
            source,
            game: replay.game,
            notes: replay.notes.clone(),
            draft: String::new(),
            sent: None,
            storing: None,
            failure: None,
            wants_keyboard: false,
            had_keyboard: false,
        }
    }

    /// Gives the field the keyboard, without the key that asked for it.
    pub(super) fn begin(&mut self, ui: &Ui) {
        self.wants_keyboard = true;
        ui.input_mut(|input| {
            input
                .events
                .retain(|event| !matches!(event, Event::Key { .. }));
            if let Some(own) = input
                .events
                .iter()
                .position(|event| matches!(event, Event::Text(_)))
            {
                input.events.remove(own);
            }
        });
    }

    /// Comes first in every frame.
    pub(super) fn keep_up(&mut self, ui: &Ui, viewer: &mut impl Viewer) {
        // Escape leaves the field, and not the screen as well.
        if std::mem::take(&mut self.had_keyboard) {
            ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Escape));
        }
        let Some(stored) = Background::finish(&mut self.storing) else {
            return;
        };
        self.failure = stored.as_ref().err().map(ToString::to_string);
        let sent = self.sent.take();
        if let Ok(notes) = stored {
            viewer.mark_notes(notes.iter().map(|note| note.tick).collect());
            self.notes = notes;
            if sent.is_some_and(|sent| sent == self.draft) {
                self.draft.clear();
            }
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, viewer: &mut impl Viewer) {
        ui.spacing_mut().item_spacing.y = GAP_SMALL;
        self.form(ui, viewer);
        if let Some(failure) = &self.failure {
            widgets::failure(ui, failure);
        }
        if self.notes.is_empty() {
            widgets::note(
                ui,
                "Notes are kept with the game, and show as flags on the timeline.",
            );
        }
        let mut unwanted = None;
        for note in &self.notes {
            ui.separator();
            let time = viewer.moment(note.tick);
            let (goes, removes) = egui::Sides::new().height(20.0).show(
                ui,
                |ui| widgets::link_button(ui, &time, format!("Go to the note at {time}")).clicked(),
                |ui| {
                    widgets::link_button(ui, "Remove", format!("Remove the note at {time}"))
                        .clicked()
                },
            );
            ui.add(Label::new(&note.text).wrap());
            if goes {
                viewer.stop_at(ui, note.tick);
            }
            unwanted = unwanted.or(removes.then_some(note.id));
        }
        if let Some(note) = unwanted.filter(|_| self.storing.is_none()) {
            self.store(ui, move |source, game| Ok(source.remove_note(game, note)?));
        }
    }

    fn form(&mut self, ui: &mut Ui, viewer: &mut impl Viewer) {
        let label = ui.label(format!("Note at {}", viewer.moment(viewer.tick())));
        let can_pin = self.storing.is_none() && !self.draft.trim().is_empty();
        let (field, pins) = widgets::from_the_right(ui, |ui| {
            let pins = widgets::primary_button_if(ui, can_pin, "Pin").clicked();
            let id = ui.make_persistent_id("draft");
            if std::mem::take(&mut self.wants_keyboard) {
                ui.memory_mut(|memory| memory.request_focus(id));
            }
            let field = TextEdit::singleline(&mut self.draft)
                .id(id)
                .char_limit(Note::MAX_CHARS);
            (
                widgets::styled_field(ui, field.desired_width(f32::INFINITY)).labelled_by(label.id),
                pins,
            )
        });
        self.had_keyboard = field.has_focus();
        if self.had_keyboard {
            viewer.pause();
        }
        if (pins || widgets::submitted(&field))
            && self.storing.is_none()
            && !self.draft.trim().is_empty()
        {
            let tick = viewer.tick();
            let text = self.draft.clone();
            self.sent = Some(text.clone());
            self.store(ui, move |source, game| {
                Ok(source.add_note(game, tick, &text)?)
            });
        }
    }

    fn store(
        &mut self,
        ui: &Ui,
        change: impl FnOnce(&mut Source, Id) -> anyhow::Result<Vec<Note>> + Send + 'static,
    ) {
        let source = self.source.clone();
        let game = self.game;
        self.storing = Some(Background::spawn(ui.ctx(), move || {
            change(&mut Source::open(&source)?, game)
        }));
    }
}
