//! The personal links, and everyone's private link and id on a platform.

use egui::{DragValue, Ui};
use store::Links;
use study::{Invitation, ParticipantCode, Study};

use super::Edit;
use crate::widgets::{self, Column, Table};

const UNUSED: [Column<'_>; 2] = [Column::wide("Unused", 110.0), Column::text("", 150.0)];

const PEOPLE: [Column<'_>; 4] = [
    Column::text("Participant", 110.0),
    Column::text("State", 150.0),
    Column::wide("On a platform", 260.0),
    Column::text("", 150.0),
];

pub(super) struct People {
    count: usize,
    /// The code of someone from the lab who is to get a link.
    code: String,
}

impl Default for People {
    fn default() -> Self {
        Self {
            count: 10,
            code: String::new(),
        }
    }
}

impl People {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        study: &Study,
        invitation: &Invitation,
        links: &Links,
    ) -> Option<Edit> {
        let personal = ui.push_id("personal", |ui| {
            widgets::card(ui, |ui| self.personal(ui, invitation, links))
        });
        let private = ui.push_id("private", |ui| {
            widgets::card(ui, |ui| self.private(ui, study, invitation, links))
        });
        personal.inner.or(private.inner)
    }

    fn personal(&mut self, ui: &mut Ui, invitation: &Invitation, links: &Links) -> Option<Edit> {
        widgets::heading(ui, "Personal links");
        widgets::note(
            ui,
            "Each takes one person, under a code that you know beforehand, even while the open link is paused or full.",
        );
        let unused = links.unused();
        let mut edit: Option<Edit> = None;
        ui.horizontal(|ui| {
            ui.add(DragValue::new(&mut self.count).range(1..=Links::MAX_UNUSED))
                .accessible_name("Number of links");
            let count = self.count;
            if widgets::button(ui, "Make links").clicked() {
                edit = Some(Box::new(move |store| store.add_personal_links(count)));
            }
            if widgets::button_if(ui, !unused.is_empty(), "Copy all unused").clicked() {
                let lines: Vec<_> = unused
                    .iter()
                    .map(|(code, token)| format!("{code}\t{}", invitation.url(token)))
                    .collect();
                ui.ctx().copy_text(lines.join("\n"));
            }
        });
        if !unused.is_empty() {
            let ctx = ui.ctx().clone();
            Table::new(&UNUSED).show(ui, &unused, |row, (code, token)| {
                row.text(code.as_str());

                if row.link("Copy personal link", format!("Copy the link of {code}")) {
                    ctx.copy_text(invitation.url(token));
                }
            });
        }
        edit
    }

    fn private(
        &mut self,
        ui: &mut Ui,
        study: &Study,
        invitation: &Invitation,
        links: &Links,
    ) -> Option<Edit> {
        widgets::heading(ui, "Who has come");
        widgets::note(
            ui,
            "A private link opens that person’s session, so give it to nobody else. Ids on a platform are in no export or report.",
        );
        let people = links.people(study);
        if !people.is_empty() {
            let ctx = ui.ctx().clone();
            Table::new(&PEOPLE).show(ui, &people, |row, (session, token)| {
                row.text(session.code.as_str());
                row.text(session.standing());
                let id = links.platform_ids.get(&session.id);
                row.text(id.map_or("–".to_owned(), |id| {
                    format!("{} {}", id.platform.label(), id.participant)
                }));
                match token {
                    Some(token)
                        if row.link(
                            "Copy private link",
                            format!("Copy the link of {}", session.code),
                        ) =>
                    {
                        ctx.copy_text(invitation.url(token))
                    }
                    Some(_) => {}
                    None => row.weak("At another station"),
                }
            });
        }
        let code = self.code.parse::<ParticipantCode>().ok();
        let row = |ui: &mut Ui| {
            let label = ui.label("To let someone from the lab go on by link, type their code");
            let field = egui::TextEdit::singleline(&mut self.code)
                .char_limit(40)
                .desired_width(120.0);
            widgets::styled_field(ui, field).labelled_by(label.id);
            widgets::button_if(ui, code.is_some(), "Give them a link").clicked()
        };
        let is_asked = ui.horizontal(row).inner;
        code.filter(|_| is_asked).map(|code| {
            Box::new(move |store: &mut store::Store| store.private_link(&code).map(drop)) as Edit
        })
    }
}
