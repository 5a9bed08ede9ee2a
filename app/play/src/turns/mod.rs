//! Turn-based games on screen: what they all share.

mod board;
mod computer;
mod history;
mod in_session;
mod live;
mod loaded;
mod panel;
mod play;
mod rules;
mod viewer;

pub use board::{Board, Scene};
pub use computer::has_true_opponent;
pub use in_session::SessionMatch;
pub use live::{LiveMatch, live};
pub use panel::result_text;
pub use rules::{explained, rules_button};
pub use viewer::MatchViewer;
