//! The server, as a browser meets it. `.ci/browser-test` has the real one.
#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

mod browser;
mod fuzzed;
mod http;
mod joining;
mod lab;
mod leaving;
mod mutation;
mod playing;
mod questions;
mod recruiting;
