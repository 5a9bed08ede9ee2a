//! Quantum Tetris on screen: live play, replays and illustrations.

mod bindings;
mod bindings_editor;
mod clip;
mod draw;
mod illustration;
mod live;
mod replay;
mod words;

pub use bindings::Bindings;
pub use clip::Clip;
pub use draw::{Mark, paint_puzzle};
pub use illustration::Illustration;
pub use live::{KeyTime, LiveGame, PlayEvent};
pub use replay::ReplayViewer;
pub use replay::{Alignment, LoadedReplay, Practice, ReviewAction, verdict_on_puzzle};
