//! A participant's keys and text size, as lines of the study's log. There they outlast a crash, follow a merge and go
//! with a withdrawal.

use std::collections::BTreeMap;

use games::tetris::Key;
use study::{Flow, Session};

use play::tetris::Bindings;

/// In percent.
pub(super) const TEXT_SIZES: [u8; 5] = [90, 100, 115, 130, 150];

/// The standard keys stand in for a line that cannot be read.
pub(super) fn keys(session: &Session) -> Bindings {
    let read = |line: &str| {
        let entry = |entry: &str| {
            let (id, names) = entry.split_once(": ")?;
            let action = Key::ALL.into_iter().find(|action| action.id() == id)?;
            Some((
                action,
                names.split(' ').map(str::to_owned).collect::<Vec<_>>(),
            ))
        };
        Bindings::try_from(
            line.split(", ")
                .map(entry)
                .collect::<Option<BTreeMap<_, _>>>()?,
        )
        .ok()
    };
    session
        .preferences
        .keys
        .as_deref()
        .and_then(read)
        .unwrap_or_default()
}

pub(super) fn keep_keys(flow: &mut Flow, bindings: &Bindings) {
    if *bindings != keys(flow.session()) {
        let names = BTreeMap::from(bindings.clone());
        let entries: Vec<_> = names
            .iter()
            .map(|(action, keys)| format!("{}: {}", action.id(), keys.join(" ")))
            .collect();
        flow.keep_keys(entries.join(", "));
    }
}

pub(super) fn text_size(session: &Session) -> u8 {
    let kept = session.preferences.text_size.as_deref();
    TEXT_SIZES
        .into_iter()
        .find(|size| kept == Some(&format!("{size}%")))
        .unwrap_or(100)
}

/// Waits for consent, because nothing is kept about someone who declines.
pub(super) fn keep_text_size(flow: &mut Flow, size: u8) {
    if flow.session().has_consented() && size != text_size(flow.session()) {
        flow.keep_text_size(format!("{size}%"));
    }
}
