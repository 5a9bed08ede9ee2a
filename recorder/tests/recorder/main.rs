//! Recording, verifying, resuming and seeking, on games of random keys.
#![cfg(test)]

mod corpus;
mod determinism;
mod mashing;
mod qtr;
#[path = "../../../games/tests/games/random_rules.rs"]
mod random_rules;
mod recording;
mod replay;
mod rules_versions;
mod tampering;
mod turns;
