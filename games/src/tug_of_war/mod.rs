//! Qubit Tug-of-War, from Henry Yuen's course COMS 4281 at Columbia (2022): two teams play gates on
//! one turning qubit.

mod card;
mod game;
mod odds;
mod qubit;
mod rules;
mod view;

pub use card::{Card, Hand, Move};
pub use game::TugOfWar;
pub use odds::Odds;
pub use qubit::Qubit;
pub use rules::{Deck, Options, Rules};
pub use view::{Holding, Turn, View};
