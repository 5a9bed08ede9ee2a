//! Inviting people by link: the server, the links, and who has come.

mod open_link;
mod people;
mod qr;
mod settings;
mod starting;

use std::sync::Arc;

use egui::{Context, Ui};
use store::{Links, Store};
use study::{Invitation, Study};

use self::open_link::OpenLink;
use self::people::People;
use self::settings::Settings;
use self::starting::Starting;
use super::open_study::{OpenStudy, StudyFile};
use super::tab::TAB_WIDTH;
use super::{Command, Env, Screen};
use crate::background::Background;
use crate::serving;
use crate::widgets::{self, Tone};

/// A change to the study's links.
type Edit = Box<dyn FnOnce(&mut Store) -> store::Result<()> + Send>;

/// Whether the edits went through, and the links after them.
type Reading = (store::Result<()>, Links);

struct Invite {
    open: OpenStudy,
    links: Links,
    /// The study as it was when the links were last read, and whether it was served.
    read_at: Option<(Arc<Study>, bool)>,
    reading: Option<Background<anyhow::Result<Reading>>>,
    waiting: Vec<Edit>,
    failure: Option<String>,
    warning: Option<&'static str>,
    starting: Starting,
    open_link: OpenLink,
    people: People,
    settings: Option<Settings>,
}

pub(crate) fn open(env: &Env, study: StudyFile) -> Box<dyn Screen> {
    Box::new(Invite {
        warning: Invitation::warning(&study.study),
        open: OpenStudy::new(study),
        links: Links::default(),
        read_at: None,
        reading: None,
        waiting: Vec::new(),
        failure: None,
        starting: Starting::new(&env.ctx),
        open_link: OpenLink::default(),
        people: People::default(),
        settings: None,
    })
}

impl Screen for Invite {
    fn show(&mut self, ui: &mut Ui, env: &mut Env) -> Option<Command> {
        let back = widgets::top_bar(ui, "Back", "Invite by link", |_| {});
        if let Some(invitation) = self
            .links
            .invitation
            .as_ref()
            .filter(|_| self.open_link.is_large)
        {
            self.open_link.show_large(ui, invitation);
            self.open_link.is_large = !back && !widgets::escape(ui);
            return None;
        }
        self.open.follow(env);
        self.open.show_news(ui);
        let edit = widgets::page(ui, TAB_WIDTH, |ui| self.page(ui, env));
        let mut saved = None;
        self.settings.take_if(|settings| {
            widgets::wide_dialog(ui, "Link settings", 680.0, |ui| {
                settings.form(ui, &mut saved)
            })
        });
        for edit in edit.into_iter().chain(saved) {
            self.failure = None;
            self.waiting.push(edit);
        }
        self.keep_up(&env.ctx, env.serving.of(&self.open.path).is_some());
        back.then_some(Command::Back)
    }
}

impl Invite {
    fn page(&mut self, ui: &mut Ui, env: &mut Env) -> Option<Edit> {
        if let Err(error) = serving::bundle() {
            widgets::banner(ui, Tone::Info, widgets::sentence(&error.to_string()));
            return None;
        }
        ui.scope(|ui| {
            self.failure
                .as_ref()
                .map(|failure| widgets::failure(ui, failure))
        });
        if let Some(warning) = self.warning {
            widgets::banner(ui, Tone::Warning, warning);
        }
        let study = &self.open.study;
        if env.serving.of(&self.open.path).is_none() {
            widgets::card(ui, |ui| {
                self.starting.show(
                    ui,
                    &self.open,
                    self.links.invitation.as_ref(),
                    &mut env.serving,
                )
            });
        }
        let invitation = self.links.invitation.as_ref()?;
        let mut sets = false;
        let of_link = ui.push_id("open", |ui| {
            widgets::card(ui, |ui| {
                self.open_link.show(ui, study, invitation, &mut sets)
            })
        });
        if sets {
            self.settings = Some(Settings::of(invitation, study));
        }
        let of_people = ui.push_id("people", |ui| {
            self.people.show(ui, study, invitation, &self.links)
        });
        of_link.inner.or(of_people.inner)
    }

    /// Makes the edits that wait, and reads the links whenever they may have changed.
    fn keep_up(&mut self, ctx: &Context, is_served: bool) {
        match Background::finish(&mut self.reading) {
            Some(Ok((edited, links))) => {
                self.links = links;
                self.failure = edited
                    .err()
                    .map(|error| error.to_string())
                    .or(self.failure.take());
                ctx.request_repaint();
            }
            Some(Err(error)) => self.failure = Some(error.to_string()),
            None => {}
        }
        let is_current = |(study, was_served): &(_, bool)| {
            Arc::ptr_eq(study, &self.open.study) && *was_served == is_served
        };
        if self.reading.is_some()
            || self.waiting.is_empty() && self.read_at.as_ref().is_some_and(is_current)
        {
            return;
        }
        self.read_at = Some((Arc::clone(&self.open.study), is_served));
        let edits = std::mem::take(&mut self.waiting);
        let path = self.open.path.clone();
        self.reading = Some(Background::spawn(ctx, move || {
            let mut store = Store::open(&path)?;
            let edited = edits.into_iter().try_for_each(|edit| edit(&mut store));
            Ok((edited, store.links()?))
        }));
    }
}
