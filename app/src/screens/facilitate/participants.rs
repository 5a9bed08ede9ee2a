//! The table of participants, with their state and scores.

use egui::{TextEdit, Ui};
use study::{Id, Mark, ParticipantCode, Session, Study};

use super::marking::{self, Marking, Subject};
use super::{OpenStudy, TAB_WIDTH, Tab, badges};
use crate::screens::{Destination, Env};
use crate::widgets::{self, Column, Row, Table};

const SCORE_WIDTH: f32 = 104.0;

enum Clicked {
    Session(Id),
    Game(Id),
}

#[derive(Default)]
pub(super) struct ParticipantsTab {
    /// Only codes that hold this are listed.
    sought: String,
    marking: Option<Marking>,
}

impl Tab for ParticipantsTab {
    fn show(&mut self, ui: &mut Ui, open: &mut OpenStudy, _: &mut Env) -> Option<Destination> {
        let choice = widgets::page(ui, TAB_WIDTH, |ui| self.page(ui, &open.study));
        Marking::show(&mut self.marking, ui, open);
        Some(match choice? {
            Clicked::Game(game) => Destination::Replay {
                source: open.path.clone(),
                game,
            },
            Clicked::Session(session) => Destination::Participant {
                study: open.file(),
                session,
            },
        })
    }
}

impl ParticipantsTab {
    fn page(&mut self, ui: &mut Ui, study: &Study) -> Option<Clicked> {
        widgets::from_the_right(ui, |ui| {
            if widgets::button(ui, marking::words(Mark::NoShow).0).clicked() {
                let code = study
                    .free_codes("")
                    .next()
                    .map(|code| code.to_string())
                    .unwrap_or_default();
                self.marking = Some(Marking::new(Mark::NoShow, Subject::Absentee(code)));
            }
            if study.sessions.is_empty() {
                ui.vertical(|ui| widgets::heading(ui, "Nobody has taken part yet"));
                return;
            }
            let field = TextEdit::singleline(&mut self.sought)
                .char_limit(40)
                .desired_width(140.0);
            widgets::styled_field(ui, field.hint_text("Find a code"))
                .accessible_name("Find a code");
            ui.vertical(|ui| {
                widgets::note(
                    ui,
                    "Choose a code to see a participant, or a score to watch that game.",
                )
            });
        });
        if study.sessions.is_empty() {
            widgets::note(
                ui,
                "Choose “Run a participant” to begin. Try it yourself first, as a pilot.",
            );
            return None;
        }
        let sought = self
            .sought
            .parse()
            .ok()
            .map(|code: ParticipantCode| code.key());
        let is_sought = |session: &&Session| {
            sought
                .as_ref()
                .is_none_or(|sought| session.code.key().contains(sought))
        };
        let sessions: Vec<_> = study.sessions.iter().filter(is_sought).collect();
        widgets::card(ui, |ui| table(ui, study, &sessions))
    }
}

fn table(ui: &mut Ui, study: &Study, sessions: &[&Session]) -> Option<Clicked> {
    let mut columns = vec![
        Column::wide("Code", 110.0),
        Column::text("State", 200.0),
        Column::text("Started", 136.0),
    ];
    // The conditions that do not fit are on each participant's own screen.
    let room = ((ui.available_width() - Table::width(&columns)) / SCORE_WIDTH).max(0.0) as usize;
    let conditions = &study.protocol().conditions[..room.min(study.protocol().conditions.len())];
    columns.extend(
        conditions
            .iter()
            .map(|condition| Column::number(&condition.name, SCORE_WIDTH - Table::GAP)),
    );
    let mut choice = None;
    Table::new(&columns).show(ui, sessions, |row, session| {
        let code = session.code.as_str();
        if row.link(code, format!("Participant {code}")) {
            choice = Some(Clicked::Session(session.id));
        }
        row.cell(|ui| badges::show(ui, session));
        row.weak(session.started_at.local());
        for condition in conditions {
            choice = score(row, session, condition).or(choice.take());
        }
    });
    choice
}

fn score(
    row: &mut Row<'_, '_>,
    session: &Session,
    condition: &study::protocol::Condition,
) -> Option<Clicked> {
    let games: Vec<_> = session
        .games
        .iter()
        .filter(|game| game.condition == condition.id && game.counts())
        .collect();
    let name = format!("{} {}", session.code, condition.name);
    match games[..] {
        [] => row.weak("–"),
        [game] if game.played.is_none() => row.text(game.progress.outcome.score.to_string()),
        [game] => {
            let score = game.outcome_text();
            let watch = row.link(&score, format!("Watch {name}: {score}"));
            return watch.then_some(Clicked::Game(game.id));
        }
        _ => {
            let see = row.link(format!("{} games", games.len()), format!("See {name}"));
            return see.then_some(Clicked::Session(session.id));
        }
    }
    None
}
