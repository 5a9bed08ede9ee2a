//! The study behind the links. The file is the truth: whatever is kept here can be dropped and read again.

mod acting;
mod answers;
mod chores;
mod joining;
mod open_session;
mod tabs;
mod viewing;

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::Arc;

use store::{Links, ServedStore};
use study::{Change, Id, Invitation, Link, Protocol, Receipt, Session, SessionState, Study, Time};

use self::chores::{Chore, Chores, Done};
use self::open_session::OpenSession;
use self::tabs::Tabs;
use crate::exchange::Fields;
use crate::limits::{self, Allowance};
use crate::pages::Pages;
use crate::{Reply, Request, Result};

/// While anything changes, a backup is made this often.
const BACKUP_MS: u32 = 10 * 60_000;
/// Idle sessions are looked for this often.
const SWEEP_MS: u32 = 5000;

/// What the facilitator should know.
#[derive(Debug)]
pub enum News {
    /// Someone has withdrawn themselves.
    Withdrawn(Box<Receipt>),
    Trouble(String),
    /// The study can be saved again.
    Recovered,
}

/// What is known of whoever has one link.
#[derive(Default)]
struct Visitor {
    allowance: Allowance,
    tabs: Tabs,
    active_at: Option<Time>,
}

/// A withdrawal that was asked for here.
struct Leaver {
    session: Id,
    /// In their language.
    protocol: Arc<Protocol>,
    is_erased: bool,
}

/// Answers requests. It holds the study's lock, and makes a last backup when it is dropped.
pub struct Service {
    // First, so that its thread has ended when the study is let go.
    chores: Chores,
    store: ServedStore,
    /// As stored, with what is `pending`.
    study: Study,
    links: Links,
    invitation: Invitation,
    open: BTreeMap<Id, OpenSession>,
    /// By token, as is the next.
    visitors: BTreeMap<String, Visitor>,
    leavers: BTreeMap<String, Leaver>,
    pending: Vec<Change>,
    pages: Pages,
    tell: Box<dyn Fn(News) + Send>,
    /// Why the latest round failed.
    failure: Option<String>,
    started_at: Time,
    swept_at: Time,
    /// Since when there has been something that no backup holds.
    unbacked_since: Option<Time>,
}

impl Service {
    /// Only pages of `version` are listened to.
    pub fn open(path: &Path, version: &str, tell: impl Fn(News) + Send + 'static) -> Result<Self> {
        let mut store = ServedStore::begin(path)?;
        let invitation = store.store().invite(|_| {})?;
        Ok(Self {
            chores: Chores::new(store.upkeep()),
            study: store.store().study()?,
            store,
            links: Links::default(),
            invitation,
            open: BTreeMap::new(),
            visitors: BTreeMap::new(),
            leavers: BTreeMap::new(),
            pending: Vec::new(),
            pages: Pages::new(version)?,
            tell: Box::new(tell),
            failure: None,
            started_at: Time::now(),
            swept_at: Time::now(),
            unbacked_since: None,
        })
    }

    pub(crate) fn listen_at(&mut self, url: String) -> Result<Invitation> {
        Ok(self
            .store
            .store()
            .invite(|invitation| invitation.local_url = url)?)
    }

    /// A reply for each request. All that they changed is on disk by then, or else all are refused.
    pub fn answer(&mut self, requests: &[Request], now: Time) -> Vec<Reply> {
        let round = catch_unwind(AssertUnwindSafe(|| self.round(requests, now)));
        let failure = match round {
            Ok(Ok(replies)) => {
                if self.failure.take().is_some() {
                    (self.tell)(News::Recovered);
                }
                return replies;
            }
            Ok(Err(error)) => error.to_string(),
            Err(_) => "a fault in qtetris stopped a request. Please report it.".to_owned(),
        };
        self.pending.clear();
        self.open.clear();
        if self.failure.replace(failure.clone()).as_ref() != Some(&failure) {
            (self.tell)(News::Trouble(format!(
                "Nothing can be saved, so participants have to wait: {failure}"
            )));
        }
        vec![Reply::unavailable(); requests.len()]
    }

    fn round(&mut self, requests: &[Request], now: Time) -> Result<Vec<Reply>> {
        if self.failure.is_some() {
            self.store.reopen()?;
        }
        // Before the file is read, so that it is read as the chores have left it.
        let done = self.chores.done();
        self.take_in(done);
        if self.store.has_changed()? {
            self.read()?;
        }
        if now.ms_since(self.swept_at) >= SWEEP_MS {
            self.sweep(now)?;
        }
        let replies = requests
            .iter()
            .map(|request| self.reply(request, now))
            .collect();
        if !self.pending.is_empty() {
            let changes = std::mem::take(&mut self.pending);
            self.store.commit(&changes)?;
            // A page that is left open must not keep the backups coming.
            let is_only_time = |change: &Change| matches!(change, Change::TimeOnStep { .. });
            if !changes.iter().all(is_only_time) {
                self.unbacked_since.get_or_insert(now);
            }
        }
        if self
            .unbacked_since
            .take_if(|since| now.ms_since(*since) >= BACKUP_MS)
            .is_some()
        {
            self.chores.add(Chore::BackUp);
        }
        Ok(replies)
    }

    /// Takes in what the facilitator has done. A session that they have marked is opened anew.
    fn read(&mut self) -> Result<()> {
        self.study = self.store.store().study()?;
        self.links = self.store.store().links()?;
        if let Some(invitation) = &self.links.invitation {
            self.invitation = invitation.clone();
        }
        let study = &self.study;
        self.open.retain(|id, open| {
            study
                .session(*id)
                .is_some_and(|stored| open.has_marks_of(stored))
        });
        Ok(())
    }

    fn take_in(&mut self, done: Vec<Done>) {
        for done in done {
            match done {
                Done::Trouble(text) => (self.tell)(News::Trouble(text)),
                Done::Withdrawal(session, Ok(receipt)) => {
                    let leavers = self.leavers.values_mut();
                    leavers
                        .filter(|it| it.session == session)
                        .for_each(|it| it.is_erased = true);
                    (self.tell)(News::Withdrawn(receipt));
                }
                // Their page asks again.
                Done::Withdrawal(session, Err(error)) => {
                    self.leavers.retain(|_, leaver| leaver.session != session);
                    (self.tell)(News::Trouble(format!(
                        "Session {} asks to withdraw, and could not be erased: {error}",
                        session.short()
                    )));
                }
            }
        }
    }

    /// Gives up the sessions that nothing has been heard of, and lets go of what is kept for them.
    fn sweep(&mut self, now: Time) -> Result<()> {
        self.swept_at = now;
        let limit = self.invitation.idle_minutes * 60_000;
        let is_idle = |link: &&Link| {
            let active_at = self.visitors.get(&link.token).and_then(|it| it.active_at);
            now.ms_since(active_at.unwrap_or(self.started_at)) >= limit
        };
        let idle = self.links.private.values().filter(is_idle);
        let idle: BTreeSet<_> = idle.filter_map(|link| link.session).collect();
        // Someone from the lab who has yet to open their link is not waited for.
        let is_awaited = |it: &&Session| {
            it.state == SessionState::InProgress
                && (it.is_by_link() || self.open.contains_key(&it.id))
        };
        let awaited = self
            .study
            .sessions
            .iter()
            .filter(is_awaited)
            .map(|it| it.id);
        for session in awaited.filter(|id| idle.contains(id)).collect::<Vec<_>>() {
            self.with_session(session, |_, open| {
                open.flow.go_idle();
                Ok(())
            })?;
        }
        self.open
            .retain(|id, open| !idle.contains(id) || open.is_on_screen(now));
        Ok(())
    }

    /// What goes wrong with one person, such as a damaged game, must not stop the others.
    fn reply(&mut self, request: &Request, now: Time) -> Reply {
        self.route(request, now).unwrap_or_else(|error| {
            (self.tell)(News::Trouble(format!(
                "A participant could not go on: {error}"
            )));
            Reply::unavailable()
        })
    }

    fn route(&mut self, request: &Request, now: Time) -> Result<Reply> {
        let token = &request.token;
        if let Some(leaver) = self.leavers.get(token) {
            return self.see_off(leaver, request);
        }
        let link = self.links.private.get(token).cloned();
        let rate = match link {
            Some(_) => limits::PRIVATE_LINK,
            None if *token == self.invitation.token => limits::OPEN_LINK,
            None if request.form.is_some() => return Ok(Reply::stale()),
            None => {
                return Ok(Reply {
                    status: 404,
                    ..Reply::page(self.pages.unknown()?)
                });
            }
        };
        if !self
            .visitors
            .entry(token.clone())
            .or_default()
            .allowance
            .take(rate, now)
        {
            return Ok(Reply::too_soon());
        }
        let form = request.form.as_deref().map(Fields::parse);
        if form
            .as_ref()
            .is_some_and(|form| form.text("version") != self.pages.version())
        {
            return Ok(Reply::stale());
        }
        let query = Fields::parse(request.query.as_bytes());
        match (link, form) {
            (
                Some(
                    link @ Link {
                        session: Some(session),
                        ..
                    },
                ),
                form,
            ) => {
                let reply = self.with_session(session, |service, open| match &form {
                    Some(form) => service.act(open, &link, form, now),
                    None => service.view(open, &link, &query, now),
                })?;
                Ok(reply.unwrap_or_else(Reply::stale))
            }
            (personal, form) => {
                self.receive(request, personal.as_ref(), &query, form.as_ref(), now)
            }
        }
    }

    /// Does `work` on a session, and queues what it changes. `None` if the study has no such session.
    fn with_session<T>(
        &mut self,
        id: Id,
        work: impl FnOnce(&mut Self, &mut OpenSession) -> Result<T>,
    ) -> Result<Option<T>> {
        let stored = || Some(OpenSession::of(&self.study, self.study.session(id)?));
        let Some(mut open) = self.open.remove(&id).or_else(stored) else {
            return Ok(None);
        };
        let done = work(self, &mut open);
        self.keep(open);
        done.map(Some)
    }

    fn keep(&mut self, mut open: OpenSession) {
        let changes = open.flow.take_changes();
        // Quotas, codes, arms and orders follow from the study, which has to know of everyone at once.
        let is_mid_game =
            |change: &Change| matches!(change, Change::Play(_, log) if log.progress.end.is_none());
        if !changes.iter().all(is_mid_game) {
            self.study.keep(open.flow.as_stored());
        }
        self.pending.extend(changes);
        self.open.insert(open.flow.session().id, open);
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        if self.unbacked_since.is_some() {
            self.chores.add(Chore::BackUp);
        }
        let done = self.chores.finish();
        self.take_in(done);
    }
}
