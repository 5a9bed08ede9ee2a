//! Bots, reviews and simulated people, on the real game.
#![cfg(test)]

mod any_rules;
mod chess;
mod coaching;
mod construct;
mod features;
mod habits;
mod luck;
mod oracle;
mod people;
mod performance;
mod policies;
mod puzzles;
#[path = "../../../tests/games/random_rules.rs"]
mod random_rules;
mod reach;
mod review;
mod scenarios;
mod table;
mod tic_tac_toe;
mod total_tetris;
mod tug_of_war;
