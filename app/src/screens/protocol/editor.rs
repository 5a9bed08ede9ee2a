//! The protocol's editor: forms and text over one draft. It does not close while edits are unsaved.

use std::sync::Arc;

use egui::{Event, Frame, Id, Key, Margin, Modifiers, Panel, ScrollArea, Ui, ViewportCommand};
use study::Protocol;
use study::protocol::{Draft, Named, StudyKey};

use super::file_action::FileAction;
use super::file_dialog::FileDialog;
use super::form::Form;
use super::general::KeyLocation;
use super::saving::{self, Reply};
use super::{
    conditions, experiment, general, languages, mistakes, questionnaires, scales, source, words,
};
use crate::screens::open_study::{OpenStudy, StudyFile};
use crate::screens::session::Preview;
use crate::screens::{Command, Env, Screen};
use crate::theme::{self, GAP_LARGE};
use crate::widgets::{self};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum EditorTab {
    Study,
    Consent,
    Conditions,
    Questions,
    Experiment,
    Words,
    Languages,
    Text,
}

impl EditorTab {
    const ALL: [(Self, &str); 8] = [
        (Self::Study, "Study"),
        (Self::Consent, "Consent and debrief"),
        (Self::Conditions, "Conditions"),
        (Self::Questions, "Questions"),
        (Self::Experiment, "Experiment"),
        (Self::Words, "Words"),
        (Self::Languages, "Languages"),
        (Self::Text, "Text"),
    ];

    /// What a replication of the thesis begins with. The last brings out all tabs and settings.
    const BRIEF: [(Self, &str); 5] = [
        Self::ALL[0],
        Self::ALL[1],
        Self::ALL[2],
        Self::ALL[3],
        (Self::Experiment, "More…"),
    ];

    fn is_basic(self) -> bool {
        matches!(
            self,
            Self::Study | Self::Consent | Self::Conditions | Self::Questions
        )
    }

    /// The tab that has the setting at `path`.
    fn of(path: &str) -> Self {
        let key = path.split('.').next().and_then(StudyKey::named);
        match key.map_or(KeyLocation::Nowhere, KeyLocation::of) {
            KeyLocation::Study | KeyLocation::Design | KeyLocation::Analysis => Self::Study,
            KeyLocation::Consent | KeyLocation::Breaks | KeyLocation::Debrief => Self::Consent,
            KeyLocation::Conditions => Self::Conditions,
            KeyLocation::Questions => Self::Questions,
            KeyLocation::Experiment => Self::Experiment,
            KeyLocation::Words => Self::Words,
            KeyLocation::Languages => Self::Languages,
            KeyLocation::Nowhere => Self::Text,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Exit {
    Back,
    Window,
}

enum EditorState {
    Editing,
    Previewing(Box<Preview>),
    File(Box<FileDialog>),
    AskingToSave,
    AskingToLeave(Exit),
    /// It leaves if the save succeeds.
    SavingToLeave(Exit),
    Leaving(Exit),
}

struct Editor {
    open: OpenStudy,
    draft: Draft,
    tab: EditorTab,
    /// See [`Form::is_brief`]. Once it is off it stays off, so that nothing vanishes under the user's hands.
    is_brief: bool,
    doing: EditorState,
    /// Whether to scroll to the mistake.
    seeks: bool,
    /// The field that has the keyboard. What is typed into it in one go is one step to undo.
    typing: Option<Id>,
}

pub(crate) fn open(study: StudyFile, protocol: Arc<Protocol>) -> Box<dyn Screen> {
    let open = OpenStudy::new(study);
    Box::new(Editor {
        open,
        is_brief: protocol.is_a_replication(),
        draft: Draft::new(protocol),
        tab: EditorTab::Study,
        doing: EditorState::Editing,
        seeks: false,
        typing: None,
    })
}

impl Screen for Editor {
    fn show(&mut self, ui: &mut Ui, env: &mut Env) -> Option<Command> {
        if let EditorState::Previewing(preview) = &mut self.doing {
            if ui.push_id("preview", |ui| preview.show(ui, env)).inner {
                self.doing = EditorState::Editing;
                env.ctx.request_repaint();
            }
            return None;
        }
        self.mind_steps(ui);
        self.bar(ui, env);
        self.tabs(ui);
        self.open.show_news(ui);
        let frame = Frame::new()
            .fill(theme::palette(ui).card)
            .inner_margin(Margin::symmetric(GAP_LARGE as i8, 8));
        Panel::bottom("verdict")
            .frame(frame)
            .show(ui, |ui| self.verdict(ui));
        ui.push_id(self.tab, |ui| self.body(ui));
        self.attend(ui, env)
    }

    fn logic(&mut self, env: &mut Env) {
        if let EditorState::Previewing(preview) = &mut self.doing {
            preview.logic(env);
        }
    }

    fn may_close(&mut self, _: &mut Env) -> bool {
        let may = matches!(self.doing, EditorState::Leaving(_)) || !self.is_edited();
        if !may {
            self.doing = EditorState::AskingToLeave(Exit::Window);
        }
        may
    }
}

impl Editor {
    fn is_edited(&self) -> bool {
        self.draft.text().trim_end() != self.open.study.protocol().text.trim_end()
    }

    fn clashes(&self) -> Vec<String> {
        let edited = self.draft.protocol().ok().filter(|_| self.is_edited());
        edited
            .map(|protocol| self.open.study.revision_warnings(protocol))
            .unwrap_or_default()
    }

    fn tabs(&mut self, ui: &mut Ui) {
        self.is_brief &= self.tab.is_basic()
            && self.draft.has_settings()
            && self.draft.last_sound().is_a_replication();
        if self.is_brief {
            widgets::tabs(ui, &mut self.tab, &EditorTab::BRIEF);
        } else {
            widgets::tabs(ui, &mut self.tab, &EditorTab::ALL);
        }
    }

    fn mind_steps(&mut self, ui: &Ui) {
        let typing = ui
            .memory(|memory| memory.focused())
            .filter(|_| ui.ctx().text_edit_focused());
        // A screen reader presses a button without taking the keyboard from a field.
        let is_a_press = |event: &Event| {
            matches!(
                event,
                Event::PointerButton { .. } | Event::AccessKitActionRequest(_)
            )
        };
        if typing.is_none()
            || typing != self.typing
            || ui.input(|input| input.events.iter().any(is_a_press))
        {
            self.draft.end_step();
        }
        self.typing = typing;
        // A field has an undo of its own.
        if typing.is_some() || !matches!(self.doing, EditorState::Editing) {
            return;
        }
        let is_pressed = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
        if is_pressed(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z)
            || is_pressed(Modifiers::COMMAND, Key::Y)
        {
            self.draft.redo();
        } else if is_pressed(Modifiers::COMMAND, Key::Z) {
            self.draft.undo();
        }
    }

    fn run(&mut self, file_action: FileAction) {
        self.doing = EditorState::File(Box::new(FileDialog::new(file_action, &self.open.path)));
    }

    fn save(&mut self, env: &Env) {
        self.draft.drop_unused_pictures();
        if let Ok(protocol) = self.draft.protocol() {
            saving::save(&mut self.open, Arc::clone(protocol), &env.ctx);
        }
    }

    fn bar(&mut self, ui: &mut Ui, env: &Env) {
        let is_sound = self.draft.protocol().is_ok();
        let is_edited = self.is_edited();
        let button = |ui: &mut Ui, on, text| widgets::button_if(ui, on, text).clicked();
        let back = widgets::top_bar(
            ui,
            "Back",
            if is_edited {
                "Protocol (not saved)"
            } else {
                "Protocol"
            },
            |ui| {
                let can_save = is_sound && is_edited && !self.open.is_busy();
                if widgets::primary_button_if(ui, can_save, "Save").clicked() {
                    if self.clashes().is_empty() {
                        self.save(env)
                    } else {
                        self.doing = EditorState::AskingToSave
                    }
                }
                if button(ui, is_sound, "Preview") {
                    self.doing = EditorState::Previewing(Box::new(Preview::new(
                        Arc::clone(self.draft.last_sound()),
                        env,
                    )));
                }
                if button(ui, true, "Save to a file…") {
                    self.run(FileAction::SaveProtocol(self.draft.text().to_owned()));
                }
                if button(ui, true, "Load a file…") {
                    self.run(FileAction::LoadProtocol);
                }
                if button(ui, self.draft.can_redo(), "Redo") {
                    self.draft.redo();
                }

                if button(ui, self.draft.can_undo(), "Undo") {
                    self.draft.undo();
                }
            },
        );
        if back {
            self.doing = if is_edited {
                EditorState::AskingToLeave(Exit::Back)
            } else {
                EditorState::Leaving(Exit::Back)
            };
        }
    }

    fn verdict(&mut self, ui: &mut Ui) {
        match self.draft.protocol() {
            Err(mistake) => widgets::from_the_right(ui, |ui| {
                let is_in_a_form = self.tab != EditorTab::Text && self.draft.has_settings();
                let tab = if is_in_a_form {
                    EditorTab::of(&mistake.path)
                } else {
                    EditorTab::Text
                };
                let (action, message) = match tab {
                    EditorTab::Text => ("Show the line", mistake.to_string()),
                    _ => ("Show the field", mistake.for_form(None)),
                };
                if widgets::button(ui, action).clicked() {
                    self.tab = tab;
                    self.seeks = true;
                }
                ui.vertical(|ui| widgets::failure(ui, &message));
            }),

            Ok(protocol) => {
                let warnings = [protocol.warnings(), self.clashes()].concat();
                if warnings.is_empty() {
                    widgets::note(
                        ui,
                        format!("No mistakes. {}", super::consequence(&self.open.study)),
                    );
                } else {
                    let list = ScrollArea::vertical()
                        .max_height(110.0)
                        .min_scrolled_height(110.0);
                    list.show(ui, |ui| saving::warnings(ui, &warnings));
                }
            }
        }
    }

    fn body(&mut self, ui: &mut Ui) {
        let seeks = std::mem::take(&mut self.seeks);
        let page = match self.tab {
            EditorTab::Study => general::study,
            EditorTab::Consent => general::pages,
            EditorTab::Conditions => conditions::show,
            EditorTab::Questions => questions_and_scales,
            EditorTab::Experiment => experiment::show,
            EditorTab::Words => words::show,
            EditorTab::Languages => languages::show,
            EditorTab::Text => return source::show(ui, &mut self.draft, seeks),
        };
        mistakes::begin(ui, self.draft.protocol().err(), seeks);
        let mut file_action = None;
        widgets::page(ui, 860.0, |ui| {
            if self.draft.has_settings() {
                page(
                    ui,
                    &mut Form::new(&mut self.draft, &mut file_action, self.is_brief),
                );
            } else {
                widgets::note(
                    ui,
                    "The forms cannot read the text as it stands. Correct it under Text, or undo.",
                );
            }
        });
        if let Some(file_action) = file_action {
            self.run(file_action);
        }
    }

    /// Shows the dialog that is open, and acts on its reply.
    fn attend(&mut self, ui: &Ui, env: &Env) -> Option<Command> {
        let (reply, exit) = match &mut self.doing {
            EditorState::File(dialog) => (
                dialog.show(ui, &mut self.draft).then_some(Reply::Stay),
                None,
            ),
            EditorState::AskingToSave => (saving::ask_before_saving(ui, &self.clashes()), None),
            &mut EditorState::AskingToLeave(exit) => (
                saving::ask_before_leaving(ui, &self.draft, &self.clashes()),
                Some(exit),
            ),
            &mut EditorState::SavingToLeave(exit) if !self.open.is_busy() => (
                Some(if self.is_edited() {
                    Reply::Stay
                } else {
                    Reply::Discard
                }),
                Some(exit),
            ),
            EditorState::Leaving(Exit::Back) => return Some(Command::Back),
            EditorState::Leaving(Exit::Window) => {
                env.ctx.send_viewport_cmd(ViewportCommand::Close);
                return None;
            }
            _ => return None,
        };
        self.doing = match reply? {
            Reply::Save => {
                self.save(env);
                exit.map_or(EditorState::Editing, EditorState::SavingToLeave)
            }
            Reply::Discard => exit.map_or(EditorState::Editing, EditorState::Leaving),
            Reply::Stay => EditorState::Editing,
        };
        env.ctx.request_repaint();
        None
    }
}

fn questions_and_scales(ui: &mut Ui, form: &mut Form<'_>) {
    questionnaires::show(ui, form);
    if !form.hides(StudyKey::Scale) {
        ui.add_space(GAP_LARGE);
        scales::show(ui, form);
    }
}
