//! Awaiting-based games on screen: what they all share.

mod board;
mod computer;
mod history;
mod live;
mod loaded;
mod panel;
mod play;
mod rules;
mod viewer;

pub use board::{Board, Scene};
pub use live::{LiveMatch, live};
pub use panel::result_text;
pub use rules::{explained, rules_button};
pub use viewer::MatchViewer;
