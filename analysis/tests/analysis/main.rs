//! Who counts, the numbers against R's, and output folders.
#![cfg(test)]

mod arms;
mod conclusions;
mod counting;
mod export;
mod filters;
mod findings;
mod folder;
#[allow(dead_code, reason = "each test program uses a part of it")]
#[path = "../../../data/store/tests/store/lab.rs"]
mod lab;
mod measures;
mod parquet;
mod reference;
mod strategy;
mod studies;
mod within_game;
