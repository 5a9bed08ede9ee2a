//! The parts that every screen is made of.

mod buttons;
mod icon;
mod key_cap;
mod layout;
mod navigation;
mod text;
mod volume;

pub use crate::keys::presses;
pub use buttons::{
    button, danger_button, focus_ring, icon_button, paint_choice_card, primary_button, segmented,
};
pub use icon::Icon;
pub use key_cap::{Cap, CapFace, key_cap, key_label};
pub use layout::{card, from_the_right, page, strip, top_bar};
pub use navigation::{
    action_or_cancel, default_button, dialog, escape, focus_first, link_button, submit_button,
    tabs, wide_dialog,
};
pub use text::{
    Tone, badge, banner, busy, describe, fitted, heading, note, quoted, sentence, title,
};
pub use volume::volume_slider;
