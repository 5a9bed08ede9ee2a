//! The protocol's editor: forms and text over one draft. It does not close while edits are unsaved.

use std::sync::Arc;

use egui::{Frame, Margin, Panel, ScrollArea, Ui, ViewportCommand};
use study::Protocol;
use study::protocol::Draft;

use super::file_dialog::{Direction, FileDialog};
use super::form::Form;
use super::saving::{self, Reply};
use super::{conditions, general, questionnaires, source, words};
use crate::screens::open_study::{OpenStudy, StudyFile};
use crate::screens::session::Preview;
use crate::screens::{Command, Env, Screen};
use crate::theme::{self, GAP_LARGE};
use crate::widgets::{self, Tone};

type Page = fn(&mut Ui, &mut Form<'_>);

const FORMS: [(&str, Page); 5] = [
    ("Study", general::study),
    ("Consent and debrief", general::pages),
    ("Conditions", conditions::show),
    ("Questions", questionnaires::show),
    ("Words", words::show),
];
/// The tab after the forms.
const TEXT: usize = FORMS.len();

#[derive(Clone, Copy, PartialEq)]
enum Exit {
    Back,
    Window,
}

enum Doing {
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
    tab: usize,
    doing: Doing,
    /// Whether the text is to scroll to the mistake.
    seeks: bool,
}

pub(crate) fn open(study: StudyFile, protocol: Arc<Protocol>) -> Box<dyn Screen> {
    let open = OpenStudy::new(study);
    Box::new(Editor {
        open,
        draft: Draft::new(protocol),
        tab: 0,
        doing: Doing::Editing,
        seeks: false,
    })
}

impl Screen for Editor {
    fn show(&mut self, ui: &mut Ui, env: &mut Env) -> Option<Command> {
        if let Doing::Previewing(preview) = &mut self.doing {
            if ui.push_id("preview", |ui| preview.show(ui, env)).inner {
                self.doing = Doing::Editing;
                env.ctx.request_repaint();
            }
            return None;
        }
        self.bar(ui, env);
        let names: Vec<_> = FORMS
            .iter()
            .map(|(name, _)| *name)
            .chain(["Text"])
            .enumerate()
            .collect();
        widgets::tabs(ui, &mut self.tab, &names);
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
        if let Doing::Previewing(preview) = &mut self.doing {
            preview.logic(env);
        }
    }

    fn may_close(&mut self, _: &mut Env) -> bool {
        let may = matches!(self.doing, Doing::Leaving(_)) || !self.is_edited();
        if !may {
            self.doing = Doing::AskingToLeave(Exit::Window);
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

    fn save(&mut self, env: &Env) {
        if let Ok(protocol) = self.draft.protocol() {
            saving::save(&mut self.open, Arc::clone(protocol), &env.ctx);
        }
    }

    fn bar(&mut self, ui: &mut Ui, env: &Env) {
        let is_sound = self.draft.protocol().is_ok();
        let is_edited = self.is_edited();
        let button = |ui: &mut Ui, on, text| {
            ui.add_enabled_ui(on, |ui| widgets::button(ui, text))
                .inner
                .clicked()
        };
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
                if ui
                    .add_enabled_ui(can_save, |ui| widgets::primary_button(ui, "Save"))
                    .inner
                    .clicked()
                {
                    if self.clashes().is_empty() {
                        self.save(env)
                    } else {
                        self.doing = Doing::AskingToSave
                    }
                }
                if button(ui, is_sound, "Preview") {
                    self.doing = Doing::Previewing(Box::new(Preview::new(
                        Arc::clone(self.draft.last_sound()),
                        env,
                    )));
                }
                for (direction, text) in [
                    (Direction::Save, "Save to a file…"),
                    (Direction::Load, "Load a file…"),
                ] {
                    if button(ui, true, text) {
                        self.doing = Doing::File(Box::new(FileDialog::new(
                            direction,
                            self.open.path.with_extension("toml"),
                        )));
                    }
                }
                if button(ui, self.draft.can_undo(), "Undo") {
                    self.draft.undo();
                }
            },
        );
        if back {
            self.doing = if is_edited {
                Doing::AskingToLeave(Exit::Back)
            } else {
                Doing::Leaving(Exit::Back)
            };
        }
    }

    fn verdict(&mut self, ui: &mut Ui) {
        match self.draft.protocol() {
            Err(mistake) => widgets::from_the_right(ui, |ui| {
                if widgets::button(ui, "Show the line").clicked() {
                    self.tab = TEXT;
                    self.seeks = true;
                }
                ui.vertical(|ui| {
                    widgets::banner(ui, Tone::Danger, widgets::sentence(&mistake.to_string()))
                });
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
        match FORMS.get(self.tab) {
            None => source::show(ui, &mut self.draft, std::mem::take(&mut self.seeks)),
            Some((_, page)) => widgets::page(ui, 860.0, |ui| {
                if self.draft.has_settings() {
                    page(ui, &mut Form::new(&mut self.draft));
                } else {
                    widgets::note(
                        ui,
                        "The forms cannot read the text as it stands. Correct it under Text, or undo.",
                    );
                }
            }),
        }
    }

    /// Shows the dialog that is open, and acts on its reply.
    fn attend(&mut self, ui: &Ui, env: &Env) -> Option<Command> {
        let (reply, exit) = match &mut self.doing {
            Doing::File(dialog) => (
                dialog.show(ui, &mut self.draft).then_some(Reply::Stay),
                None,
            ),
            Doing::AskingToSave => (saving::ask_before_saving(ui, &self.clashes()), None),
            &mut Doing::AskingToLeave(exit) => (
                saving::ask_before_leaving(ui, &self.draft, &self.clashes()),
                Some(exit),
            ),
            &mut Doing::SavingToLeave(exit) if !self.open.is_busy() => (
                Some(if self.is_edited() {
                    Reply::Stay
                } else {
                    Reply::Discard
                }),
                Some(exit),
            ),
            Doing::Leaving(Exit::Back) => return Some(Command::Back),
            Doing::Leaving(Exit::Window) => {
                env.ctx.send_viewport_cmd(ViewportCommand::Close);
                return None;
            }
            _ => return None,
        };
        self.doing = match reply? {
            Reply::Save => {
                self.save(env);
                exit.map_or(Doing::Editing, Doing::SavingToLeave)
            }
            Reply::Discard => exit.map_or(Doing::Editing, Doing::Leaving),
            Reply::Stay => Doing::Editing,
        };
        env.ctx.request_repaint();
        None
    }
}
