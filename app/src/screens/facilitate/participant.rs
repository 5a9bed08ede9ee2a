//! One participant: their marks, games, answers and history.

use std::sync::Arc;

use egui::Ui;
use study::protocol::{Answer, Item};
use study::{GameRecord, Id, Mark, Protocol, Session, SessionState, Study};

use super::held_back::HeldBack;
use super::marking::{self, Marking, Subject};
use super::{OpenStudy, StudyFile, badges, log};
use crate::screens::{Command, Destination, Env, Screen, game_list};
use crate::theme::GAP;
use crate::widgets::{self, Tone};

/// The room for the marks of one game.
const GAME_MARKS_WIDTH: f32 = 130.0;

struct Participant {
    open: OpenStudy,
    session: Id,
    marking: Option<Marking>,
    held_back: HeldBack,
}

pub(crate) fn open(study: StudyFile, session: Id) -> Box<dyn Screen> {
    let open = OpenStudy::new(study);
    Box::new(Participant {
        open,
        session,
        marking: None,
        held_back: HeldBack::default(),
    })
}

impl Screen for Participant {
    fn show(&mut self, ui: &mut Ui, _: &mut Env) -> Option<Command> {
        let study = Arc::clone(&self.open.study);
        let Some(session) = study.session(self.session) else {
            return Some(Command::Back);
        };
        let mut next = None;
        let back = widgets::top_bar(ui, "Back", &format!("Participant {}", session.code), |ui| {
            if session.can_resume() && widgets::primary_button(ui, "Resume the session").clicked()
                || session.can_see_debrief()
                    && widgets::button(ui, "Show the debrief again").clicked()
            {
                next = Some(Destination::CheckIn {
                    study: self.open.path.clone(),
                    code: Some(study.name_of(session)),
                    alone: false,
                });
            }
            if widgets::danger_button(ui, "Withdraw").clicked() {
                next = Some(Destination::Withdrawal {
                    study: self.open.file(),
                    session: session.id,
                });
            }
            badges::show(ui, session);
        });
        self.open.show_news(ui);
        let watch = widgets::page(ui, 980.0, |ui| {
            next = self
                .held_back
                .show_of(ui, &mut self.open, session.id)
                .or(next.take());
            self.page(ui, &study, session)
        });
        self.held_back.show_dialogs(ui, &mut self.open);
        Marking::show(&mut self.marking, ui, &mut self.open);
        let next = next.or(watch.map(|game| Destination::Replay {
            source: self.open.path.clone(),
            game,
        }));
        back.then_some(Command::Back).or(next.map(Command::Open))
    }

    fn resurface(&mut self, env: &mut Env) {
        self.open.drop_small_news();
        self.open.reread(&env.ctx);
    }
}

impl Participant {
    /// Returns the game to watch.
    fn page(&mut self, ui: &mut Ui, study: &Study, session: &Session) -> Option<Id> {
        let station = study.station_name(session.station);
        let revision = study.revision_of(session);
        let consent = session
            .consent_version
            .as_ref()
            .map(|version| format!(", consent version {version}"));
        let started = session.started_at.local();
        let consent = consent.unwrap_or_default();
        let link = if session.is_by_link() { " by link" } else { "" };
        widgets::note(
            ui,
            format!(
                "{started}{link}, station {station}, protocol revision {}{consent}",
                revision.label
            ),
        );
        if let Some(text) = placement(&revision.protocol, session) {
            widgets::note(ui, text);
        }
        if let Some(reason) = &session.excluded {
            widgets::banner(ui, Tone::Warning, format!("Excluded: {reason}"));
        }
        let doubts = study.doubts_about(session);
        if !doubts.is_empty() {
            let (tone, lead) = if session.checked {
                (Tone::Info, "Checked. ")
            } else {
                (Tone::Warning, "")
            };
            widgets::banner(ui, tone, format!("{lead}{}", doubts.join("\n")));
        }
        ui.horizontal_wrapped(|ui| {
            for mark in Mark::ALL
                .into_iter()
                .filter(|mark| mark.obstacle(session, None).is_none())
            {
                if widgets::button(ui, marking::words(mark).0).clicked() {
                    self.marking = Some(Marking::new(mark, Subject::Session(session.id)));
                }
            }
            if widgets::button(ui, "Rename").clicked() {
                self.held_back.rename(session.id);
            }
        });
        let watch = section(ui, "Games", !session.games.is_empty(), |ui| {
            let name = |game: &_| study.game_name(session, game);
            let marks = |ui: &mut Ui, game: &_| self.game_marks(ui, session, game, &name(game));
            game_list::with_extra(ui, &session.games, name, GAME_MARKS_WIDTH, marks)
        });
        section(ui, "Answers", !session.answers.is_empty(), |ui| {
            answers(ui, &revision.protocol, session)
        });
        let history: Vec<_> = study
            .log
            .iter()
            .rev()
            .filter(|entry| entry.session == Some(session.id))
            .collect();
        section(ui, "Notes and history", !history.is_empty(), |ui| {
            log::table(ui, study, &history)
        });
        watch.flatten()
    }

    fn game_marks(&mut self, ui: &mut Ui, session: &Session, game: &GameRecord, name: &str) {
        ui.spacing_mut().item_spacing.x = GAP;
        let marks = [
            (Mark::Included, "Include"),
            (Mark::Excluded, "Exclude"),
            (Mark::Repeat, "Repeat"),
        ];
        let offered = marks
            .into_iter()
            .filter(|(mark, _)| mark.obstacle(session, Some(game)).is_none());
        for (mark, label) in offered.filter(|(mark, _)| !game.superseded || *mark == Mark::Included)
        {
            if widgets::link_button(ui, label, format!("{label} {name}")).clicked() {
                self.marking = Some(Marking::new(
                    mark,
                    Subject::Game {
                        session: session.id,
                        game: game.id,
                    },
                ));
            }
        }
    }
}

/// The language and the next visit. The arm is told only at the end, so that the facilitator stays blind to it.
fn placement(protocol: &Protocol, session: &Session) -> Option<String> {
    let is_over = session.state == SessionState::Finished;
    let arm = session
        .arm
        .as_ref()
        .and_then(|id| protocol.arm(id))
        .filter(|_| is_over);
    let mut languages = protocol
        .languages()
        .into_iter()
        .filter(|_| !protocol.translations.is_empty());
    let language = languages.find(|(tag, _)| session.language.as_deref() == Some(tag));
    let next = session.next_visit(protocol);
    let parts = [
        arm.map(|arm| format!("Arm: {}.", arm.name)),
        language.map(|(_, name)| format!("Language: {name}.")),
        next.map(|it| format!("Visit {} is from {} to {}.", it.number, it.opens, it.closes)),
    ];
    parts
        .into_iter()
        .flatten()
        .reduce(|all, part| format!("{all} {part}"))
}

fn section<R>(
    ui: &mut Ui,
    title: &str,
    has_any: bool,
    contents: impl FnOnce(&mut Ui) -> R,
) -> Option<R> {
    ui.add_space(GAP);
    widgets::heading(ui, title);
    if !has_any {
        widgets::note(ui, "None so far.");
    }
    has_any.then(|| ui.push_id(title, |ui| widgets::card(ui, contents)).inner)
}

fn answers(ui: &mut Ui, protocol: &Protocol, session: &Session) {
    for (item, answer) in protocol
        .items
        .iter()
        .filter_map(|item| Some((item, session.answers.get(&item.id)?)))
    {
        let condition = item
            .condition
            .as_ref()
            .and_then(|id| protocol.condition(id));
        let about = condition
            .map(|condition| &condition.name)
            .or(item.row.as_ref().map(|row| &row.text));
        ui.columns_const(|[question, given]| {
            let label = &item.question.label;
            widgets::note(
                question,
                about.map_or_else(|| label.clone(), |about| format!("{label}: {about}")),
            );
            given.vertical(|ui| ui.label(in_words(item, answer)));
        });
    }
}

fn in_words(item: &Item, answer: &Answer) -> String {
    let level = item
        .question
        .domain
        .levels()
        .iter()
        .find(|level| answer.is(level.code) && !level.label.is_empty());
    level.map_or_else(
        || {
            answer
                .number()
                .filter(|_| item.is_derived())
                .map_or_else(|| answer.to_string(), analysis::words::number)
        },
        |level| format!("{} ({answer})", level.label),
    )
}
