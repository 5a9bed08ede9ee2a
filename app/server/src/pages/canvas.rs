//! What is drawn on a canvas: a game, a replay, an illustration, and the trial of a computer.

use base64::prelude::{BASE64_STANDARD, Engine};
use games::tetris::{Handling, Rules, Setup, Version};
use minijinja::{Value, context};
use play::tetris::Bindings;
use play::turns::SessionMatch;
use recorder::{AnyRecording, qtr};
use study::flow::Slot;
use study::{Id, Protocol};
use web::{Content, Scene};

use super::{Pages, Place, is_right_to_left};
use crate::Result;

/// As JSON. A canvas neither joins nor turns round the letters of a script that runs from right to left, so it is
/// given English then.
pub(super) fn scene(protocol: &Protocol, content: Content) -> Result<String> {
    let mut scene = Scene {
        content,
        words: protocol.words.translated(),
        shows_futures: protocol.show_futures,
        has_sound: protocol.sound,
    };
    if is_right_to_left(protocol) {
        scene.words.clear();
        if let Content::Game { title, .. } | Content::Replay { title, .. } = &mut scene.content {
            title.clear();
        }
    }
    Ok(serde_json::to_string(&scene)?)
}

/// What the macro `checked` needs.
pub(super) fn checks(protocol: &Protocol) -> Result<Value> {
    let setup = Setup::new(Rules::preset(Version::Classical, Handling::Standard));
    let probe = scene(protocol, Content::Illustration(Box::new(setup)))?;
    Ok(context!(probe, slow_ms => recorder::Frames::SLOW_MS))
}

fn packed(recording: &AnyRecording) -> Result<String> {
    Ok(BASE64_STANDARD.encode(qtr::write_any(recording, &qtr::Label::default())?))
}

impl Pages {
    pub(crate) fn game(
        &self,
        place: &Place<'_>,
        slot: Slot,
        game: Id,
        recording: &AnyRecording,
    ) -> Result<String> {
        let flow = place.flow;
        let (title, _) = slot.announcement(flow.protocol(), flow.session().arm.as_deref());
        let content = Content::Game {
            title: title.clone(),
            recording: packed(recording)?,
            keys: Bindings::of(flow.session()).into(),
            rules: SessionMatch::rules(flow, slot),
        };
        let page =
            context!(title, game => game.to_string(), scene => scene(flow.protocol(), content)?);
        self.inside("canvas.html", place, page)
    }

    pub(crate) fn replay(
        &self,
        place: &Place<'_>,
        title: String,
        recording: &AnyRecording,
    ) -> Result<String> {
        let content = Content::Replay {
            title: title.clone(),
            recording: packed(recording)?,
        };
        self.inside(
            "canvas.html",
            place,
            context!(title, scene => scene(place.flow.protocol(), content)?),
        )
    }
}
