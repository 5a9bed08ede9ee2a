//! The pages, as HTML. Templates escape every value, so a protocol's text and a participant's stay text.

mod arriving;
mod canvas;
mod ending;
mod pictures;
mod questions;
mod reading;
mod steps;

use minijinja::value::Serde;
use minijinja::{Environment, Value, context};
use study::protocol::Words;
use study::{Flow, Protocol, Time};

pub(crate) use self::arriving::Arrival;
use self::pictures::Pictures;
pub(crate) use self::questions::Typed;
use crate::Result;

macro_rules! templates {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../templates/", $name)))),*] };
}

/// A name that ends in .html turns escaping on.
pub(crate) const TEMPLATES: [(&str, &str); 12] = templates![
    "frame.html",
    "parts.html",
    "text.html",
    "checks.html",
    "consent.html",
    "known.html",
    "step.html",
    "briefing.html",
    "questions.html",
    "canvas.html",
    "ending.html",
    "leaving.html"
];

pub(crate) struct Pages {
    templates: Environment<'static>,
    version: String,
    pictures: Pictures,
}

/// A session, and the page of it that is being made.
pub(crate) struct Place<'a> {
    pub(crate) flow: &'a Flow,
    pub(crate) token: &'a str,
    pub(crate) page: Time,
    pub(crate) is_stopped: bool,
}

impl Place<'_> {
    fn paragraphs(&self, text: &str) -> Value {
        paragraphs(
            &self
                .flow
                .protocol()
                .fill(text, self.flow.session().code.as_str()),
        )
    }
}

/// A blank line parts them.
fn paragraphs(text: &str) -> Value {
    let all = text.split("\n\n").filter(|it| !it.trim().is_empty());
    Value::from(all.map(str::to_owned).collect::<Vec<_>>())
}

/// The templates' function `w`, which gives the words for an id.
fn wording(words: &Words) -> Value {
    let words = words.clone();
    Value::from_function(move |id: &str| words.get(id).to_owned())
}

fn is_right_to_left(protocol: &Protocol) -> bool {
    let language = protocol
        .main_language()
        .split('-')
        .next()
        .unwrap_or_default();
    ["ar", "ckb", "dv", "fa", "he", "ps", "sd", "ug", "ur", "yi"].contains(&language)
}

/// Whom to ask, if the protocol says.
fn contact(protocol: &Protocol) -> Option<String> {
    let contact = protocol.contact.trim();
    (!contact.is_empty()).then(|| {
        protocol
            .words
            .fill("browser_contact", &[("contact", contact)])
    })
}

impl Pages {
    pub(crate) fn new(version: &str) -> Result<Self> {
        let mut templates = Environment::new();
        for (name, text) in TEMPLATES {
            templates.add_template(name, text)?;
        }
        templates.add_global("version", version.to_owned());
        Ok(Self {
            templates,
            version: version.to_owned(),
            pictures: Pictures::default(),
        })
    }

    pub(crate) fn version(&self) -> &str {
        &self.version
    }

    /// It tells nothing of the study, not even its language.
    pub(crate) fn unknown(&self) -> Result<String> {
        let words = Words::default();
        let page = context!(title => words.get("browser_unknown_title"), text => paragraphs(words.get("browser_unknown_text")));
        Ok(self
            .templates
            .get_template("text.html")?
            .render(context!(w => wording(&words), language => "en", page))?)
    }

    /// A page for someone who has no session.
    fn outside(&self, template: &str, protocol: &Protocol, page: Value) -> Result<String> {
        self.render(template, protocol, Value::UNDEFINED, page)
    }

    fn inside(&self, template: &str, place: &Place<'_>, page: Value) -> Result<String> {
        let flow = place.flow;
        let (step, steps) = flow.progress();
        let is_at_work = !flow.step().is_last() && !place.is_stopped;
        let progress = flow
            .protocol()
            .words
            .fill("session_progress", &[("step", step), ("steps", steps)]);
        let session = context! {
            token => place.token,
            page => place.page.to_string(),
            step => flow.session().steps.len(),
            code => flow.session().code.as_str(),
            progress => Serde(is_at_work.then_some(progress)),
        };
        self.render(template, flow.protocol(), session, page)
    }

    fn render(
        &self,
        template: &str,
        protocol: &Protocol,
        session: Value,
        page: Value,
    ) -> Result<String> {
        let all = context! {
            w => wording(&protocol.words),
            language => protocol.main_language(),
            is_right_to_left => is_right_to_left(protocol),
            study => protocol.participant_title.as_str(),
            contact => Serde(contact(protocol)),
            session,
            page,
        };
        Ok(self.templates.get_template(template)?.render(all)?)
    }
}
