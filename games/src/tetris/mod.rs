//! Quantum Tetris, after Evrenoglou, *Quantum-Inspired Games: Gameplay in Quantum Tetris* (Leiden,
//! 2024).
//!
//! [`Position`] and [`Falling`] are the seedless, timeless geometry; [`Tetris`] adds the deal and
//! the clock. `docs/rules.md` states the rules and marks which are the thesis's and which are ours.

mod catalogue;
mod chart;
mod checks;
mod deal;
mod dealer;
mod dealt;
mod drawing;
mod falling;
mod field;
mod flight;
mod game;
mod goal;
mod gravity;
mod keys;
mod mode;
mod options;
mod paint;
mod piece;
mod piece_set;
mod position;
mod resolution;
mod round_end;
mod rules;
mod settling;
mod setup;
mod shape;
mod superposition;
pub mod trace;
mod version;
mod view;

pub use chart::{Chart, Pose};
pub use checks::RulesError;
pub(crate) use checks::within;
pub use deal::{Deal, Pick, Placement};
pub use dealt::Dealt;
pub use drawing::DrawingError;
pub use falling::{Falling, Turn};
pub use field::Field;
pub use flight::Flight;
pub use game::Tetris;
pub use goal::{Challenge, Goal};
pub use keys::{HeldKeys, Input, Key, Side};
pub use mode::Mode;
pub use options::{Colours, Options, SoftDrop, Turning};
pub use paint::{Colour, Paint};
pub use piece::{Piece, PieceError};
pub use piece_set::{PieceSet, PieceSetError};
pub use position::Position;
pub use resolution::{Collapse, Fall, Resolution, ResolutionStep, points};
pub use round_end::{RoundEnd, StepSnapshot};
pub use rules::Rules;
pub use setup::{Limit, ScriptedRound, Setup};
pub use shape::Shape;
pub use superposition::Superposition;
pub use version::{Handling, UnknownHandling, UnknownVersion, Version};
pub use view::View;
