//! The rules of each game, as pure functions of settings, seed and timed inputs: no clock, no I/O,
//! no floats.
//!
//! ```
//! use games::tetris::{Handling, Input, Key, Rules, Setup, Tetris, Version};
//! use games::{Game, Seed, Tick};
//!
//! let setup = Setup::new(Rules::preset(Version::FixedAge, Handling::Standard));
//! let mut game = Tetris::new(&setup, Seed(7));
//! let mut rounds = Vec::new();
//! game.advance_to(Tick(30), &mut rounds);
//! game.apply(Input::press(Key::HardDrop), &mut rounds)?;
//!
//! // Seed 7 always begins with an I.
//! assert_eq!(Tetris::record(&rounds[0]).dealt, "I");
//! # Ok::<(), games::Refused>(())
//! ```

#![deny(clippy::float_arithmetic)]

mod any;
mod checksum;
pub mod chess;
mod game;
mod kind;
mod list;
mod random;
mod rules_version;
mod seat;
pub mod tetris;
pub mod tic_tac_toe;
pub mod tug_of_war;
pub mod turns;

pub use any::AnySettings;
pub use checksum::Checksum;
pub use game::{CollapseRecord, Ending, Game, MoveRecord, Outcome, Refused, RoundRecord, Tick};
pub use kind::GameKind;
pub use random::{NotASeed, Random, Seed};
pub use rules_version::{UnknownRules, Versioned};
pub use turns::AnyMatch;
