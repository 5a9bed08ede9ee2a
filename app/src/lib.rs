//! The qtetris app: its screens and its commands. What is public here is so for the tests and the benchmarks.

mod animation;
pub mod cli;
pub mod clock;
pub mod demo;
mod ethics;
pub mod home;
mod pin;
mod screens;
mod serving;
mod settings;
mod speaker;
mod widgets;
pub mod window;

use play::background;
pub use play::theme;
