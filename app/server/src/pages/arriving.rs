//! The pages before there is a session.

use minijinja::value::Serde;
use minijinja::{Value, context};
use study::{ParticipantCode, PlatformId, Protocol, Session};

use super::{Pages, canvas, paragraphs};
use crate::{Result, recruiting};

/// Someone who has opened a link. What is known of them travels in the query, from one page to the next.
pub(crate) struct Arrival<'a> {
    pub(crate) main: &'a Protocol,
    /// In their language.
    pub(crate) protocol: &'a Protocol,
    pub(crate) id: Option<&'a PlatformId>,
    /// That of a personal link.
    pub(crate) code: Option<&'a ParticipantCode>,
    /// Whether they have said that they are not the one who used the browser before.
    pub(crate) is_someone_else: bool,
}

impl Arrival<'_> {
    fn query(&self, language: &str, view: Option<&str>) -> String {
        let mut query = form_urlencoded::Serializer::new(String::new());
        query.extend_pairs(self.id.into_iter().flat_map(recruiting::parameters));
        query.append_pair("language", language);
        query.extend_pairs(self.is_someone_else.then_some(("new", "1")));
        query.extend_pairs(view.map(|view| ("view", view)));
        format!("?{}", query.finish())
    }

    fn languages(&self, view: Option<&str>) -> Value {
        let link = |(tag, name): (&str, &str)| context!(tag, name, url => self.query(tag, view));
        Value::from(
            self.main
                .languages()
                .into_iter()
                .map(link)
                .collect::<Vec<_>>(),
        )
    }
}

impl Pages {
    /// The checks of their browser or, once those are passed, the consent page. Its answer comes with `ticket`.
    pub(crate) fn joining(
        &self,
        arrival: &Arrival<'_>,
        has_passed: bool,
        ticket: &[(&str, String)],
    ) -> Result<String> {
        let protocol = arrival.protocol;
        let consent_view = Some("consent");
        let ticket = Value::from(Serde(ticket));
        if let Some(consent) = protocol.consent.as_ref().filter(|_| has_passed) {
            let code = arrival.code.map_or("…", ParticipantCode::as_str);
            let text = paragraphs(&protocol.fill(&consent.text, code));
            let page = context!(title => consent.title.as_str(), text, ticket, languages => arrival.languages(consent_view));
            return self.outside("consent.html", protocol, page);
        }
        let next = protocol
            .consent
            .as_ref()
            .map(|_| arrival.query(protocol.main_language(), consent_view));
        let page = context! {
            title => protocol.words.get("browser_checks_title"),
            text => paragraphs(protocol.words.get("browser_checks_text")),
            checks => canvas::checks(protocol)?,
            next => Serde(next),
            ticket,
            languages => arrival.languages(None),
        };
        self.outside("checks.html", protocol, page)
    }

    /// A computer may be shared, so it asks. `unfinished` is the token and the session that can go on.
    pub(crate) fn known_browser(
        &self,
        arrival: &Arrival<'_>,
        unfinished: Option<(&str, &Session)>,
    ) -> Result<String> {
        let words = &arrival.protocol.words;
        let with_code =
            |word| unfinished.map(|(_, session)| words.fill(word, &[("code", &session.code)]));
        let text =
            with_code("browser_known").unwrap_or_else(|| words.get("browser_used").to_owned());
        let page = context! {
            title => words.get("browser_next_visit_title"),
            text => paragraphs(&text),
            token => Serde(unfinished.map(|(token, _)| token)),
            go_on => Serde(with_code("browser_go_on")),
            someone_else => arrival.query(arrival.protocol.main_language(), None),
        };
        self.outside("known.html", arrival.protocol, page)
    }

    /// `word` says why.
    pub(crate) fn closed(&self, arrival: &Arrival<'_>, word: &str) -> Result<String> {
        let words = &arrival.protocol.words;
        let page = context!(title => words.get("browser_closed_title"), text => paragraphs(words.get(word)));
        self.outside("text.html", arrival.protocol, page)
    }
}
