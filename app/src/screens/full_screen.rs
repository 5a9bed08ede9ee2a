//! Filling the whole screen, outside a participant's session.

use egui::{Context, Key, ViewportCommand};

pub(crate) const KEY: Key = Key::F11;

fn is_on(ctx: &Context) -> bool {
    ctx.input(|input| input.viewport().fullscreen == Some(true))
}

pub(crate) fn toggle(ctx: &Context) {
    ctx.send_viewport_cmd(ViewportCommand::Fullscreen(!is_on(ctx)));
}

/// For a button that toggles it.
pub(super) fn label(ctx: &Context) -> &'static str {
    if is_on(ctx) {
        "Leave full screen"
    } else {
        "Full screen"
    }
}
