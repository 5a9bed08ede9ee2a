//! Tests of the store, and of sessions that are saved in it.
#![cfg(test)]

mod assignment;
mod backups;
mod cancel;
mod copies;
mod experiment;

mod flow;
mod folder;
mod format_1;
mod formats;
mod identity;

mod lab;

mod merge;
mod merge_laws;
mod mutation;
mod other_games;

mod replays;
mod revisions;
mod session_store;
mod stations;

mod file;
mod targets;

mod verify;
mod withdraw;
