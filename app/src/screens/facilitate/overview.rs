//! The Overview tab: progress, order balance, and what to look into.

use std::sync::Arc;

use egui::{ProgressBar, RichText, Ui};
use study::{Concern, Id, Overview, Study};

use super::by_link::ByLink;
use super::{OpenStudy, TAB_WIDTH, Tab, badges, visits};
use crate::screens::folder_notice::FolderNotice;
use crate::screens::{Destination, Env};
use crate::theme::{self, GAP_SMALL, TEXT_TITLE};
use crate::widgets::{self, Column, Table, Tone};

/// More warnings than this are folded away.
const WARNINGS_SHOWN: usize = 4;
const MAX_WARNINGS: usize = 200;

#[derive(Default)]
pub(super) struct OverviewTab {
    /// With the snapshot that it is of.
    overview: Option<(Arc<Study>, Overview, Vec<Concern>)>,
    by_link: ByLink,
    folder: FolderNotice,
    shows_all_warnings: bool,
}

impl Tab for OverviewTab {
    fn show(&mut self, ui: &mut Ui, open: &mut OpenStudy, env: &mut Env) -> Option<Destination> {
        open.follow(env);
        self.overview
            .take_if(|(study, ..)| !Arc::ptr_eq(study, &open.study));
        let read = || {
            (
                Arc::clone(&open.study),
                open.study.overview(),
                open.study.concerns(),
            )
        };
        let (study, overview, concerns) = self.overview.get_or_insert_with(read);
        let mut invites = false;
        let see = widgets::page(ui, TAB_WIDTH, |ui| {
            widgets::card(ui, |ui| {
                widgets::from_the_right(ui, |ui| {
                    // The thesis's study is one in a lab. The Stations tab has the button all the same.
                    if !study.protocol().is_a_replication() || study.by_link().next().is_some() {
                        invites = widgets::button(ui, "Invite by link").clicked();
                    }
                    ui.vertical(|ui| progress(ui, study, overview));
                })
            });
            let at_work = self.by_link.show(ui, study);
            self.folder.show(ui, Some(open.path.clone()));
            let see = warnings(ui, study, concerns, &mut self.shows_all_warnings);
            let see = see.or(visits::show(ui, study)).or(at_work);
            widgets::card(ui, |ui| balance(ui, study, overview));
            let revision = &study.revision().label;
            let station = &study.station.name;
            widgets::note(
                ui,
                format!(
                    "Protocol revision {revision}, station {station}, in {}",
                    open.path.display()
                ),
            );
            see
        });
        see.map(|session| Destination::Participant {
            study: open.file(),
            session,
        })
        .or(invites.then(|| Destination::Invitation(open.file())))
    }
}

fn progress(ui: &mut Ui, study: &Study, overview: &Overview) {
    let counted = overview.counted;
    let target = study.protocol().target_participants;
    let who = if study.is_simulated() {
        "simulated participants"
    } else {
        "participants"
    };
    ui.label(RichText::new(format!("{counted} of {target} {who}")).font(theme::bold(TEXT_TITLE)));
    let bar = ProgressBar::new(counted as f32 / target.max(1) as f32).desired_height(8.0);
    ui.add(bar.fill(if counted == 0 {
        theme::palette(ui).background
    } else {
        theme::palette(ui).accent
    }))
    .accessible_name("Progress toward the target");
    if study.sessions.is_empty() {
        widgets::note(
            ui,
            "Read the protocol, then choose “Run a participant” and try it yourself as a pilot.",
        );
        return;
    }
    ui.horizontal_wrapped(|ui| {
        for &(state, count) in overview.states.iter().filter(|(_, count)| *count > 0) {
            widgets::badge(
                ui,
                badges::tone(state),
                format!("{count} {}", state.label().to_lowercase()),
            );
        }
    });
    let pilots = study
        .sessions
        .iter()
        .filter(|session| session.pilot)
        .count();
    let excluded = study
        .sessions
        .iter()
        .filter(|session| session.excluded.is_some() && !session.is_excluded_by_rule)
        .count();
    let aside = [(pilots, "marked as a pilot"), (excluded, "excluded")]
        .into_iter()
        .filter(|(count, _)| *count > 0);
    let aside: Vec<_> = aside.map(|(count, why)| format!("{count} {why}")).collect();
    if !aside.is_empty() {
        widgets::note(ui, format!("Not counted: {}.", aside.join(", ")));
    }
    for (rule, count) in &overview.planned_exclusions {
        widgets::note(ui, format!("{count} excluded. {rule}."));
    }
}

/// Returns the participant to look at.
fn warnings(ui: &mut Ui, study: &Study, concerns: &[Concern], shows_all: &mut bool) -> Option<Id> {
    let shown = concerns.len().min(if *shows_all {
        MAX_WARNINGS
    } else {
        WARNINGS_SHOWN
    });
    let mut see = None;
    for concern in &concerns[..shown] {
        widgets::from_the_right(ui, |ui| {
            if let Some(session) = concern.session.and_then(|id| study.session(id))
                && widgets::button(ui, "Look")
                    .accessible_name(format!("Look at {}", session.code))
                    .clicked()
            {
                see = Some(session.id);
            }
            ui.vertical(|ui| widgets::banner(ui, Tone::Warning, &concern.text));
        });
    }
    match concerns.len() - shown {
        0 => {}
        more if *shows_all => {
            _ = widgets::note(
                ui,
                format!("{more} more are on the pages of earlier participants."),
            )
        }
        more => *shows_all = widgets::button(ui, format!("Show {more} more")).clicked(),
    }
    if shown > 0 {
        ui.add_space(GAP_SMALL);
    }
    see
}

fn balance(ui: &mut Ui, study: &Study, overview: &Overview) {
    widgets::heading(ui, "Order balance");
    widgets::note(
        ui,
        "The next person gets the order that this station has used least. An abandoned session frees its order.",
    );
    let name = |id: &String| {
        study
            .protocol()
            .condition(id)
            .map_or_else(|| id.clone(), |it| it.name.clone())
    };
    Table::new(&[Column::wide("Order", 200.0), Column::number("People", 70.0)]).show(
        ui,
        &overview.orders,
        |row, (ids, held)| {
            row.text(ids.iter().map(name).collect::<Vec<_>>().join("  ›  "));
            row.text(held.to_string());
        },
    );
}
