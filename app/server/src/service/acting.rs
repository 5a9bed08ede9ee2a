//! What a session's pages ask for. Each request can be sent twice without harm.

use std::sync::Arc;

use games::tetris::Key;
use play::tetris::Bindings;
use study::flow::Step;
use study::{Flow, Link, Time};
use web::Stretch;

use super::chores::Chore;
use super::open_session::OpenSession;
use super::{Leaver, Service, answers};
use crate::exchange::Fields;
use crate::following::{FollowedGame, Refusal};
use crate::pages::{Place, Typed};
use crate::{Reply, Result};

impl Service {
    pub(super) fn act(
        &mut self,
        open: &mut OpenSession,
        link: &Link,
        form: &Fields,
        now: Time,
    ) -> Result<Reply> {
        let action = form.text("action");
        let next = Reply::go(&link.token);
        // From any page, since nobody may be kept from leaving.
        match action {
            "withdraw" => return Ok(self.begin_withdrawal(&open.flow, link)),
            "stop" => {
                open.flow.come_back();
                open.flow.leave(true);
                return Ok(next);
            }
            _ if open.is_stopped() => return Ok(Reply::stale()),
            _ => {}
        }
        let Ok(page) = form.text("page").parse() else {
            return Ok(Reply::stale());
        };
        let visitor = self.visitors.entry(link.token.clone()).or_default();
        if let Some(refusal) = visitor.tabs.hear_from(page) {
            return Ok(refusal);
        }
        open.hear_from(form.text("step"), now);
        // A page that is merely open does not hold a place.
        if action == "ping" {
            return Ok(Reply::done());
        }
        visitor.active_at = Some(now);
        visitor.tabs.outdate_others();
        open.flow.come_back();
        if action == "play" {
            return self.play(open, form, now);
        }
        if form.text("step") != open.flow.session().steps.len().to_string() {
            return Ok(next);
        }
        open.flow.update_places(&self.study);
        let stays = match open.flow.step() {
            Step::Questions(_) => answers::take(&mut open.flow, form),
            Step::Briefing(_) if matches!(action, "key" | "usual_keys") => {
                Some(change_key(&mut open.flow, form))
            }
            Step::Briefing(_) | Step::Break if action == "continue" => {
                (!open.flow.proceed()).then(Typed::default)
            }
            Step::Game(_) if action == "start" && open.game.is_none() => {
                open.game = FollowedGame::open(&mut open.flow, self.store.store())?;
                None
            }
            Step::EndOfVisit(_) if action == "visit" && open.flow.is_next_visit_due(now) => {
                open.flow.begin_next_visit();
                None
            }
            _ => None,
        };
        let Some(typed) = stays else { return Ok(next) };
        let place = Place {
            flow: &open.flow,
            token: &link.token,
            page,
            is_stopped: false,
        };
        Ok(Reply::update(&self.pages.step(&place, &typed)?))
    }

    fn play(&mut self, open: &mut OpenSession, form: &Fields, now: Time) -> Result<Reply> {
        let Ok(stretch) = serde_json::from_str::<Stretch>(form.text("stretch")) else {
            return Ok(Reply::refusal(400, "That is no stretch of a game."));
        };
        open.take_up_game(self.store.store())?;
        let Some(game) = open
            .game
            .as_mut()
            .filter(|game| game.id.to_string() == form.text("game"))
        else {
            // The reply to a game's last stretch may have been lost.
            let mut games = open.flow.session().games.iter();
            let is_saved = games.any(|game| {
                game.id.to_string() == form.text("game")
                    && !game.is_unfinished()
                    && game.progress.checksum.0 == stretch.checksum
            });
            return Ok(if is_saved {
                Reply::done()
            } else {
                Reply::stale()
            });
        };
        match game.take(&stretch, &mut open.flow, now) {
            Err(Refusal::TooSoon) => return Ok(Reply::too_soon()),
            Err(Refusal::Unsound) => return Ok(Reply::stale()),
            Ok(()) => {}
        }
        if let Some(game) = open.game.take_if(|game| game.is_over()) {
            let session = open.flow.session().id;
            self.chores.add(Chore::CheckOpponent {
                session,
                game: game.id,
                recording: Box::new(game.recording()),
            });
        }
        Ok(Reply::done())
    }

    fn begin_withdrawal(&mut self, flow: &Flow, link: &Link) -> Reply {
        let session = flow.session().id;
        let leaver = Leaver {
            session,
            protocol: Arc::clone(flow.protocol()),
            is_erased: false,
        };
        self.leavers.insert(link.token.clone(), leaver);
        self.chores.add(Chore::Withdraw(session));
        Reply::under_way()
    }
}

fn change_key(flow: &mut Flow, form: &Fields) -> Typed {
    let mut bindings = Bindings::of(flow.session());
    let mut is_taken = true;
    if let Some(action) = Key::ALL
        .into_iter()
        .find(|action| action.id() == form.text("for"))
    {
        let key =
            egui::Key::from_name(form.text("sign")).or(egui::Key::from_name(form.text("place")));
        is_taken = key.is_some_and(|key| bindings.rebind(action, key));
    } else {
        bindings = Bindings::default();
    }
    bindings.keep(flow);
    Typed {
        changes_keys: true,
        has_refused_key: !is_taken,
        ..Typed::default()
    }
}
