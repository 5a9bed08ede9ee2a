//! A request and its reply, with HTTP left out.
//!
//! Every page is a `GET` of a link. All else is a `POST` of a form to that link, whose field `action` says what is
//! wanted, and whose reply is JSON for the page's script.

use std::collections::BTreeMap;

use serde_json::json;

use crate::limits;

#[derive(Clone, Debug, Default)]
pub struct Request {
    /// The secret part of its link.
    pub token: String,
    pub query: String,
    /// The header `Cookie`.
    pub cookies: String,
    /// The body, if it is a `POST`.
    pub form: Option<Vec<u8>>,
}

impl Request {
    /// `link` is a token, perhaps with a query.
    pub fn get(link: &str) -> Self {
        let (token, query) = link.split_once('?').unwrap_or((link, ""));
        Self {
            token: token.to_owned(),
            query: query.to_owned(),
            ..Self::default()
        }
    }

    pub(crate) fn cookie(&self, name: &str) -> Option<&str> {
        let mut cookies = self
            .cookies
            .split(';')
            .filter_map(|it| it.trim().split_once('='));
        cookies
            .find(|(known, _)| *known == name)
            .map(|(_, value)| value)
    }
}

/// A form or a query. Of a name that is repeated, the last value holds.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fields(BTreeMap<String, String>);

impl Fields {
    pub(crate) fn parse(bytes: &[u8]) -> Self {
        Self(
            form_urlencoded::parse(bytes)
                .into_owned()
                .take(limits::FIELDS)
                .collect(),
        )
    }

    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    /// Empty if it is missing.
    pub(crate) fn text(&self, name: &str) -> &str {
        self.get(name).unwrap_or_default()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply {
    pub status: u16,
    pub media_type: &'static str,
    pub body: String,
    /// The header `Set-Cookie`.
    pub cookie: Option<String>,
    /// Where a `GET` is sent on to.
    pub location: Option<String>,
}

impl Reply {
    fn new(status: u16, media_type: &'static str, body: String) -> Self {
        Self {
            status,
            media_type,
            body,
            cookie: None,
            location: None,
        }
    }

    fn json(status: u16, value: &serde_json::Value) -> Self {
        Self::new(status, "application/json", value.to_string())
    }

    pub(crate) fn page(html: String) -> Self {
        Self::new(200, "text/html; charset=utf-8", html)
    }

    pub(crate) fn redirect(link: &str) -> Self {
        Self {
            status: 303,
            location: Some(link.to_owned()),
            ..Self::page(String::new())
        }
    }

    /// It is on disk.
    pub(crate) fn done() -> Self {
        Self::json(200, &json!({}))
    }

    /// The page is to load `link`.
    pub(crate) fn go(link: &str) -> Self {
        Self::json(200, &json!({ "go": link }))
    }

    /// The page stays, and takes over what has changed in `html`.
    pub(crate) fn update(html: &str) -> Self {
        Self::json(200, &json!({ "html": html }))
    }

    /// It has begun. The page asks again until it is done.
    pub(crate) fn under_way() -> Self {
        Self::json(202, &json!({}))
    }

    /// Nothing was taken, and the page has to be loaded again: it is of another version, step or game.
    pub(crate) fn stale() -> Self {
        Self::json(409, &json!({ "problem": "stale" }))
    }

    /// A later page of the session has taken over.
    pub(crate) fn elsewhere() -> Self {
        Self::json(409, &json!({ "problem": "elsewhere" }))
    }

    /// Nothing was taken. With 429 or 503, the page sends it again.
    pub(crate) fn refusal(status: u16, why: &str) -> Self {
        Self::new(status, "text/plain; charset=utf-8", why.to_owned())
    }

    pub(crate) fn too_soon() -> Self {
        Self::refusal(
            429,
            "That came too soon. Please wait a moment, and load the page again.",
        )
    }

    pub(crate) fn unavailable() -> Self {
        Self::refusal(
            503,
            "The study cannot be reached just now. Please load the page again in a moment.",
        )
    }
}
