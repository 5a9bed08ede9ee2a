//! Tests of the protocol. Those of a session are with the store's, as a session is worth only what is saved of it.
#![cfg(test)]

mod draft;
mod experiment;
mod protocol;
mod templates;
mod words;

const SHORT: &str = include_str!("../../../store/tests/store/short.toml");

/// The short protocol with the first `from` replaced.
fn edited(from: &str, to: &str) -> String {
    assert!(SHORT.contains(from), "{from}");
    SHORT.replacen(from, to, 1)
}
