//! From a link to a session. Nothing is stored, and no place is taken, until someone has answered the consent page.

use std::sync::Arc;

use study::{Change, Flow, Link, PlatformId, Session, SessionState, Time};

use super::Service;
use super::open_session::OpenSession;
use crate::exchange::Fields;
use crate::pages::Arrival;
use crate::{Reply, Request, Result, limits, recruiting};

/// What the codes of the open link begin with, so that none is one that a facilitator types in the lab.
const OPEN_MARK: &str = "W";
const COOKIE_DAYS: u32 = 90;

impl Service {
    /// Answers the open link, or a `personal` one that nobody has used.
    pub(super) fn receive(
        &mut self,
        request: &Request,
        personal: Option<&Link>,
        query: &Fields,
        form: Option<&Fields>,
        now: Time,
    ) -> Result<Reply> {
        let lead_to = |token: &str| {
            if form.is_some() {
                Reply::go(token)
            } else {
                Reply::redirect(token)
            }
        };
        // The consent page has the token to be, so that an answer which is sent twice makes one session.
        if let Some(link) = form
            .and_then(|form| self.links.private.get(form.text("token")))
            .filter(|it| it.session.is_some())
        {
            return Ok(self.remembered(Reply::go(&link.token), &link.token));
        }
        let main = Arc::clone(self.study.protocol());
        let id = recruiting::platform_id(query);
        let mut arrival = Arrival {
            main: &main,
            protocol: main.shown_in(query.get("language")),
            id: id.as_ref().ok().and_then(Option::as_ref),
            code: personal.and_then(|link| link.code.as_ref()),
            is_someone_else: query.get("new").is_some(),
        };
        let earlier = request
            .cookie(&self.cookie_name())
            .and_then(|token| self.session_behind(token));
        let repeat = arrival
            .id
            .and_then(|id| self.earlier_visit(id, earlier.map(|(_, it)| it)));
        if let Some(Some(token)) = repeat {
            return Ok(lead_to(token));
        }
        let refusal = match (&id, repeat) {
            (Err(recruiting::Unfilled), _) => Some("browser_bad_link"),
            (_, Some(_)) => Some("browser_repeat"),
            _ => self.obstacle(personal),
        };
        // Someone with a link or an id of their own need not be asked who they are.
        let is_unknown = personal.is_none() && matches!(id, Ok(None)) && !arrival.is_someone_else;
        let earlier = earlier.filter(|_| is_unknown);
        let page = match (form, earlier, refusal) {
            (Some(form), None, None) => return self.join(&arrival, personal, form, now),
            (Some(_), ..) => return Ok(Reply::stale()),
            (None, Some((token, session)), _) => {
                arrival.is_someone_else = true;
                // Once they are idle or done, whoever comes is more likely the next at a shared computer.
                let is_at_work = session.state == SessionState::InProgress;
                self.pages
                    .known_browser(&arrival, is_at_work.then_some((token, session)))
            }
            (None, None, Some(word)) => self.pages.closed(&arrival, word),
            (None, None, None) => {
                let ticket = [
                    ("token", store::fresh_token()),
                    ("revision", self.study.revision().id.to_string()),
                ];
                self.pages
                    .joining(&arrival, query.text("view") == "consent", &ticket)
            }
        };
        Ok(Reply::page(page?))
    }

    /// The id of the words for why nobody can begin by this link.
    fn obstacle(&self, personal: Option<&Link>) -> Option<&'static str> {
        if let Some(link) = personal {
            let is_free = link
                .code
                .as_ref()
                .is_some_and(|code| self.study.check_code_is_free(code).is_ok());
            return (!is_free).then_some("browser_repeat");
        }
        let is_full = self.study.places_taken_by_link() >= self.invitation.places(&self.study)
            || self.study.by_link().count() >= limits::SESSIONS;
        self.invitation
            .is_paused
            .then_some("browser_paused")
            .or(is_full.then_some("browser_full"))
    }

    fn session_behind<'a>(&'a self, token: &str) -> Option<(&'a str, &'a Session)> {
        let link = self.links.private.get(token)?;
        Some((&link.token, self.study.session(link.session?)?))
    }

    /// `Some` if someone with `id` has begun before, with their token if this is surely them. The id alone does not
    /// show that: other studies know it, or it can be guessed.
    fn earlier_visit(
        &self,
        id: &PlatformId,
        in_this_browser: Option<&Session>,
    ) -> Option<Option<&str>> {
        let mut known = self.links.platform_ids.iter();
        let (session, earlier) = known
            .find(|(_, it)| (it.platform, &it.participant) == (id.platform, &id.participant))?;
        let is_them = in_this_browser.is_some_and(|it| it.id == *session)
            || id.submission.is_some() && id.submission == earlier.submission;
        Some(
            self.links
                .of(*session)
                .filter(|_| is_them)
                .map(|link| link.token.as_str()),
        )
    }

    fn join(
        &mut self,
        arrival: &Arrival<'_>,
        personal: Option<&Link>,
        form: &Fields,
        now: Time,
    ) -> Result<Reply> {
        let token = personal.map_or(form.text("token"), |link| &link.token);
        let is_usable = personal.is_some()
            || store::is_token(token)
                && !self.links.private.contains_key(token)
                && !self.leavers.contains_key(token);
        // Consent to an earlier text is no consent to this one.
        let is_current = form.text("revision") == self.study.revision().id.to_string();
        let code = arrival
            .code
            .cloned()
            .or_else(|| self.study.free_codes(OPEN_MARK).next());
        let agrees = match form.text("action") {
            "agree" => Some(true),
            "decline" if arrival.protocol.consent.is_some() => Some(false),
            _ => None,
        };
        let (Some(code), Some(agrees), true) = (code, agrees, is_usable && is_current) else {
            return Ok(Reply::stale());
        };
        let mut flow = Flow::start_by_link(&self.study, code, arrival.protocol.main_language())?;
        flow.consent(agrees);
        let session = flow.session().id;
        self.keep(OpenSession::new(flow));
        let link = Link {
            token: token.to_owned(),
            code: None,
            session: Some(session),
            platform: arrival.id.map(|id| id.platform),
        };
        self.links.private.insert(link.token.clone(), link.clone());
        self.pending.push(Change::Link(link));
        if let Some(id) = arrival.id.filter(|_| agrees) {
            self.links.platform_ids.insert(session, id.clone());
            self.pending.push(Change::PlatformId(session, id.clone()));
        }
        self.visitors.entry(token.to_owned()).or_default().active_at = Some(now);
        let reply = Reply::go(token);
        Ok(if agrees {
            self.remembered(reply, token)
        } else {
            reply
        })
    }

    fn cookie_name(&self) -> String {
        format!("qtetris-{}", self.study.id.short())
    }

    /// With a cookie, by which the open link finds the session again after its tab has been closed.
    fn remembered(&self, reply: Reply, token: &str) -> Reply {
        let is_secure = self
            .invitation
            .public_url
            .as_ref()
            .is_some_and(|url| url.starts_with("https:"));
        let cookie = format!(
            "{}={token}; Max-Age={}; HttpOnly; SameSite=Lax{}",
            self.cookie_name(),
            COOKIE_DAYS * 24 * 3600,
            if is_secure { "; Secure" } else { "" }
        );
        Reply {
            cookie: Some(cookie),
            ..reply
        }
    }
}
