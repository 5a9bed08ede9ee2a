//! Draws one moment of a game. Live play, replays and illustrations all go through here.

mod advice;
mod animation;
mod cells;
mod chains;
mod challenge;
mod effects;
mod field;
mod futures;
mod layout;
mod legend;
mod panels;
mod preview;

pub(super) use advice::{paint_aftermath, paint_branch, paint_suggestion};
pub(super) use animation::{Moment, SETTLE_TICKS};
pub(super) use cells::Grid;
pub(super) use field::{paint_field, paint_notice, paint_waiting_rows};
pub(super) use layout::GameLayout;
pub use layout::paint_puzzle;
pub use legend::Mark;
pub(super) use panels::KeyDisplay;
