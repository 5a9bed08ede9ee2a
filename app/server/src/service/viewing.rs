//! Which page a session's link shows. Loading one takes no step.

use play::OwnGame;
use study::flow::Step;
use study::{Link, Time};

use super::open_session::OpenSession;
use super::{Leaver, Service};
use crate::exchange::Fields;
use crate::pages::{Place, Typed};
use crate::recruiting::WayBack;
use crate::{Reply, Request, Result};

impl Service {
    pub(super) fn view(
        &mut self,
        open: &mut OpenSession,
        link: &Link,
        query: &Fields,
        now: Time,
    ) -> Result<Reply> {
        let visitor = self.visitors.entry(link.token.clone()).or_default();
        let page = visitor.tabs.open(now);
        visitor.active_at = Some(now);
        let is_stopped = open.is_stopped();
        let view = query.text("view");
        if !is_stopped && view.is_empty() {
            open.show_step(now);
            open.take_up_game(self.store.store())?;
        }
        let flow = &open.flow;
        let session = flow.session();
        let place = Place {
            flow,
            token: &link.token,
            page,
            is_stopped,
        };
        let watched = || {
            OwnGame::all(flow)
                .into_iter()
                .find(|game| game.id.short() == query.text("game"))
        };
        let html = match (view, flow.step()) {
            ("leave", _) if session.has_consented() => self.pages.leaving(&place),
            ("replay", Step::Debrief) if let Some(game) = watched() => {
                self.pages
                    .replay(&place, game.name, &self.store.store().recording(game.id)?)
            }
            ("", step) if is_stopped || step.is_last() => {
                let id = self.links.platform_ids.get(&session.id);
                let way_back = link
                    .platform
                    .and_then(|platform| WayBack::of(&self.invitation, platform, id, session, now));
                self.pages.ending(&place, link.platform, way_back, now)
            }
            ("", Step::Game(slot)) if let Some(game) = &open.game => {
                self.pages.game(&place, slot, game.id, &game.recording())
            }
            ("", _) => self.pages.step(&place, &Typed::default()),
            _ => return Ok(Reply::redirect(&link.token)),
        };
        Ok(Reply::page(html?))
    }

    /// Answers someone who has asked to withdraw.
    pub(super) fn see_off(&self, leaver: &Leaver, request: &Request) -> Result<Reply> {
        Ok(match (&request.form, leaver.is_erased) {
            (Some(_), false) => Reply::under_way(),
            (None, false) => Reply::unavailable(),
            (Some(_), true) => Reply::go(&request.token),
            (None, true) => Reply::page(self.pages.withdrawn(&leaver.protocol)?),
        })
    }
}
