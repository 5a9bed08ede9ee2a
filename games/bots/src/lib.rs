//! Players that choose their moves from what a person would see, and press keys to make them.
//!
//! ```
//! use bots::tetris::{Bot, Policy};
//! use games::tetris::{Handling, Rules, Setup, Version};
//! use games::{Game, Seed};
//!
//! let setup = Setup::new(Rules::preset(Version::Classical, Handling::Standard));
//! let mut bot = Bot::new(Policy::Bcts, Version::Classical, Seed(1));
//! let game = bot.play(&setup, Seed(1), &mut |round| round.outcome.rounds < 100);
//!
//! // A hundred pieces are twice what the field holds.
//! assert_eq!(game.outcome().rounds, 100);
//! assert!(game.outcome().rows > 20);
//! ```

mod chess;
pub mod construct;
mod mean;
mod noise;
mod opponent;
pub mod puzzle;
pub mod tetris;
pub mod tic_tac_toe;
pub mod tug_of_war;
mod weight_search;

pub use mean::Mean;
pub use opponent::{Level, Opponent, levels};
pub use weight_search::WeightSearch;
