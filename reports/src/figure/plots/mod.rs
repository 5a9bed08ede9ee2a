//! Each kind of figure, made from the axes, frames and text in the folder above.

mod boxes;
mod cloud;
mod curve;
mod departures;
mod estimates;
mod forest;
mod heat;
mod likert;
mod paths;
mod power;
mod slot;
mod survival;
mod swarm;
mod task_results;
pub(super) mod ticked;
