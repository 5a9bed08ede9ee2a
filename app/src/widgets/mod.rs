//! The parts that every screen is made of.

mod buttons;
mod fields;
mod held_keys;
mod icon;
mod key_cap;
mod layout;
mod navigation;
mod table;
mod text;

pub(crate) use buttons::{
    button, danger_button, focus_ring, icon_button, paint_choice_card, primary_button, segmented,
};
pub(crate) use fields::{PathField, PathKind, secret_field, styled_field, submitted, text_field};
pub(crate) use held_keys::{PressOnce, presses};
pub(crate) use icon::Icon;
pub(crate) use key_cap::{Cap, CapFace, key_cap, key_label};
pub(crate) use layout::{card, from_the_right, page, strip, top_bar};
pub(crate) use navigation::{
    action_or_cancel, default_button, dialog, escape, focus_first, link_button, submit_button, tabs,
};
pub(crate) use table::{Column, Row, Table};
pub(crate) use text::{
    Tone, badge, banner, busy, describe, fitted, heading, note, quoted, sentence, title,
};
