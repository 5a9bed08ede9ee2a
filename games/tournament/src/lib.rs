//! The referee of a round robin between Qubit Tug-of-War bots, which are built in or are programs of the user's.
//!
//! `docs/other-games.md` has the lines that such a program reads and writes.
//!
//! ```
//! use std::time::Duration;
//!
//! use games::Seed;
//! use tournament::{Entrant, Standings, Tournament};
//!
//! let tournament = Tournament {
//!     entrants: Entrant::all(&["random".to_owned(), "weird".to_owned()])?,
//!     rules: Default::default(),
//!     seed: Seed(1),
//!     games_a_side: 2,
//!     time: Duration::from_secs(5),
//! };
//! let mut standings = Standings::new(tournament.entrants.len());
//! for index in 0..tournament.games() {
//!     standings.add(&tournament.play(index, &|| false)?);
//! }
//! let (_, leader) = standings.ranked()[0];
//! assert_eq!(leader.total().games, 4);
//! # Ok::<(), tournament::Error>(())
//! ```

mod bout;
mod entrant;
mod error;
mod messages;
mod process_tree;
mod program;
mod round_robin;
mod standings;
mod transcript;

pub use bout::{Bout, Forfeit};
pub use entrant::Entrant;
pub use error::{Error, Result};
pub use round_robin::Tournament;
pub use standings::{Standing, Standings, Tally};
pub use transcript::Transcript;
