//! A game on screen, live or replayed. Nothing here stores or navigates.
//!
//! Each game has a module of the name that it has in `games` and `bots`. The caller brings the clock, and takes the
//! recording away to keep it:
//!
//! ```
//! use std::time::Duration;
//!
//! use games::Seed;
//! use games::tetris::{Handling, Rules, Setup, Version};
//! use play::tetris::{Bindings, LiveGame};
//! use recorder::Recorder;
//! use study::protocol::Words;
//!
//! let ctx = egui::Context::default();
//! play::theme::install(&ctx);
//! let rules = Rules::preset(Version::Classical, Handling::Standard);
//! let recorder = Recorder::new(Setup::new(rules), Seed(1));
//! let title = "A first game".to_owned();
//! let mut game = LiveGame::new(recorder, title, Bindings::default(), &Words::default(), Duration::ZERO);
//! for frame in 0..60 {
//!     let now = frame * Duration::from_millis(16);
//!     let output = ctx.run_ui(egui::RawInput::default(), |ui| {
//!         game.logic(ui.ctx(), now);
//!         game.show(ui, now);
//!     });
//!     output.drop_without_applying_deltas();
//! }
//! assert!(!game.is_over());
//! ```

mod aids;
pub mod background;
mod canvas;
mod chess;
mod keys;
mod own_games;
pub mod playback;
pub mod sound;
mod still;
pub mod tetris;
pub mod theme;
mod tic_tac_toe;
mod tug_of_war;
pub mod turns;
pub mod widgets;

pub use aids::Aids;
pub use own_games::{AnyViewer, OwnGame};
pub use still::still;
