//! The arm and the language: what a session has although nobody is asked for it.

use study::Study;
use study::protocol::{Arm, language_name};

pub(crate) const ARM: &str = "arm";
pub(crate) const LANGUAGE: &str = "language";
pub(crate) const MODE: &str = "mode";

/// The name of a session's [`ARM`], [`LANGUAGE`] or [`MODE`] as a column, a filter and a grouping. An older protocol may have a
/// question with that id, which keeps it. No id has a dot.
pub(crate) fn session_field(study: &Study, name: &str) -> String {
    let mut protocols = study.revisions.iter().map(|it| &it.protocol);
    if protocols.any(|it| it.item(name).is_some()) {
        format!("session.{name}")
    } else {
        name.to_owned()
    }
}

/// Each arm that any revision has, under its newest name. Those of the newest revision come first.
pub(crate) fn all_arms(study: &Study) -> Vec<&Arm> {
    let mut arms: Vec<&Arm> = Vec::new();
    for arm in study
        .revisions
        .iter()
        .rev()
        .flat_map(|it| &it.protocol.arms)
    {
        if arms.iter().all(|known| known.id != arm.id) {
            arms.push(arm);
        }
    }
    arms
}

/// The tag and the name of each language that a revision or a session has.
pub(crate) fn all_languages(study: &Study) -> Vec<(&str, &str)> {
    let offered = study
        .revisions
        .iter()
        .rev()
        .flat_map(|it| it.protocol.languages());
    let spoken = study
        .sessions
        .iter()
        .filter_map(|it| it.language.as_deref());
    let mut all: Vec<(&str, &str)> = Vec::new();
    for (tag, name) in offered.chain(spoken.map(|tag| (tag, language_name(tag)))) {
        if all.iter().all(|(known, _)| *known != tag) {
            all.push((tag, name));
        }
    }
    all
}
