//! What protocols and puzzles have in common: TOML that people write, and its mistakes with their lines.

mod checks;
mod mistake;
mod rules;

pub(crate) use checks::{counted, filled, first_repeat, identifier, within};
pub use mistake::ProtocolError;
pub(crate) use mistake::{Checked, Mistake, read_toml};
pub use rules::rules_with;
pub(crate) use rules::{changed_rules, refused_rules};

/// The TOML reader would keep Windows line ends inside the texts that participants read.
pub(crate) fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
