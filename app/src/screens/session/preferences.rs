//! A participant's text size, as a line of the study's log.

use study::{Flow, Session};

/// In percent.
pub(super) const TEXT_SIZES: [u8; 5] = [90, 100, 115, 130, 150];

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
