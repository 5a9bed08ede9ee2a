//! The last page of a visit or a session, and the ways to leave before it.

use minijinja::context;
use minijinja::value::Serde;
use play::OwnGame;
use study::flow::Step;
use study::protocol::built_in;
use study::{Flow, Platform, Protocol, SessionState, Time, Timing};

use super::{Pages, Place, canvas, paragraphs};
use crate::Result;
use crate::recruiting::WayBack;

/// The lab's words send people to the facilitator, so a browser has its own. But those that a protocol has
/// written itself hold for both.
fn away_from_the_lab(protocol: &Protocol, word: &str) -> String {
    let words = &protocol.words;
    let is_ours = |tag| {
        built_in(tag)
            .and_then(|all| all.get(word))
            .is_some_and(|it| it == words.get(word))
    };
    if is_ours(protocol.main_language()) || is_ours("en") {
        words.get(&format!("browser_{word}")).to_owned()
    } else {
        words.get(word).to_owned()
    }
}

/// The title and the text.
fn between_visits(flow: &Flow, now: Time) -> (&str, String) {
    let protocol = flow.protocol();
    let words = &protocol.words;
    let Some(next) = flow.session().next_visit(protocol) else {
        return (words.get("visit_title"), String::new());
    };
    match next.timing(now) {
        Timing::Due => (words.get("browser_next_visit_title"), String::new()),
        Timing::Late => (
            words.get("browser_closed_title"),
            words.get("browser_too_late").to_owned(),
        ),
        Timing::Early => {
            let text = away_from_the_lab(protocol, "visit_text");
            let text = text
                .replace("{opens}", &next.opens.to_string())
                .replace("{closes}", &next.closes.to_string());
            (words.get("visit_title"), text)
        }
    }
}

impl Pages {
    pub(crate) fn ending(
        &self,
        place: &Place<'_>,
        platform: Option<Platform>,
        way_back: Option<WayBack>,
        now: Time,
    ) -> Result<String> {
        let flow = place.flow;
        let protocol = flow.protocol();
        let words = &protocol.words;
        let debrief = (
            protocol.debrief.title.as_str(),
            protocol.debrief.text.clone(),
        );
        let (title, text) = match flow.step() {
            _ if place.is_stopped => debrief,
            Step::Declined => (
                words.get("declined_title"),
                away_from_the_lab(protocol, "declined_text"),
            ),
            Step::ScreenedOut => (
                words.get("screened_title"),
                away_from_the_lab(protocol, "screened_text"),
            ),
            Step::EndOfVisit(_) => between_visits(flow, now),
            _ => debrief,
        };
        // Someone who may come back must not study their games first.
        let games = if flow.step() == Step::Debrief {
            OwnGame::all(flow)
        } else {
            Vec::new()
        };
        let game = |game: OwnGame| context!(id => game.id.short(), name => game.name, result => game.result);
        let of_platform = |word| platform.map(|it| words.fill(word, &[("platform", it.label())]));
        let stopped = of_platform("browser_stopped_platform")
            .unwrap_or_else(|| words.get("browser_stopped").to_owned());
        // They may have come back on another computer.
        let is_visit_due = !place.is_stopped && flow.is_next_visit_due(now);
        let checks = is_visit_due.then(|| canvas::checks(protocol)).transpose()?;

        let page = context! {
            title,
            text => place.paragraphs(&text),
            has_joined => flow.session().has_consented(),
            checks => checks.unwrap_or_default(),
            games => games.into_iter().map(game).collect::<Vec<_>>(),
            way_back => Serde(&way_back),
            stopped => Serde(place.is_stopped.then_some(stopped)),
            way_back_text => Serde(of_platform("browser_return_text")),
            way_back_button => Serde(of_platform("browser_return")),
        };
        self.inside("ending.html", place, page)
    }

    pub(crate) fn leaving(&self, place: &Place<'_>) -> Result<String> {
        let session = place.flow.session();
        let can_stop = session.state == SessionState::InProgress || session.is_idle;
        let title = place.flow.protocol().words.get(if can_stop {
            "browser_leave"
        } else {
            "browser_withdraw"
        });
        self.inside("leaving.html", place, context!(title, can_stop))
    }

    pub(crate) fn withdrawn(&self, protocol: &Protocol) -> Result<String> {
        let words = &protocol.words;
        let page = context!(title => words.get("browser_withdrawn_title"), text => paragraphs(words.get("browser_withdrawn_text")));
        self.outside("text.html", protocol, page)
    }
}
